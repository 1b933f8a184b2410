//! What the lab is asked to work out.

use glam::DVec2;

use crate::lab::{Measure, solve};
use crate::property::Path;
use crate::scene::Scene;
use crate::workspace::Lab;
use crate::workspace::jobs::{Finished, Jobs, Lane};

pub enum LabRequest {
    /// Finds the value of `path` that gives the measure as it was typed, and sets it when found.
    Solve {
        measure: Measure,
        typed: String,
        path: Path,
    },
    ForgetUnsolved,
    /// `None` turns the audit off.
    AuditAround(Option<DVec2>),
    /// The seconds by which the network preview's clock is ahead. `None` turns it off.
    OffsetClock(Option<f64>),
}

pub fn handle(request: LabRequest, lab: &mut Lab, scene: &Scene, jobs: &mut Jobs) {
    match request {
        LabRequest::Solve { measure, typed, path } => {
            let typed = typed.trim().trim_end_matches(measure.unit()).trim();
            let target = typed.parse().ok().filter(|target: &f64| target.is_finite());
            lab.unsolved = target.is_none().then(|| format!("\"{typed}\" is not a number, such as 2.5"));
            if let Some(target) = target {
                let scene = scene.clone();
                jobs.start(Lane::Solve, move || {
                    Finished::Solved(solve(&scene, measure, target, &path).map(|value| (path, value)))
                });
            }
        }
        LabRequest::ForgetUnsolved => lab.unsolved = None,
        LabRequest::AuditAround(center) => lab.audit_center = center,
        LabRequest::OffsetClock(offset) => lab.clock_offset = offset,
    }
}
