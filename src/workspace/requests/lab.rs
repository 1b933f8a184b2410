//! Handles the requests to the analysis tools: solving for the settings that give a wanted measure (such as a glide of
//! 2.5 m), the audit of where the level can be swum, and the preview of a network client's clock error.

use glam::DVec2;

use crate::lab::{Measure, Target, solve};
use crate::property::Path;
use crate::scene::Scene;
use crate::workspace::Lab;
use crate::workspace::job_result::JobResult;
use crate::workspace::jobs::{Jobs, Lane};

pub enum LabRequest {
    /// Finds the values of the `paths` that give each measure as it was typed, and sets them when found.
    Solve {
        typed: Vec<(Measure, String)>,
        paths: Vec<Path>,
    },
    ClearSolveError,
    /// Centres the level audit here. `None` turns it off.
    AuditAround(Option<DVec2>),
    /// Sets the seconds by which the network preview's clock is ahead. `None` turns it off.
    OffsetClock(Option<f64>),
}

pub fn handle(request: LabRequest, lab: &mut Lab, scene: &Scene, jobs: &mut Jobs) {
    match request {
        LabRequest::Solve { typed, paths } => match typed.iter().map(read_target).collect::<Result<Vec<_>, _>>() {
            Ok(targets) => {
                let scene = scene.clone();
                lab.solve_error = None;
                jobs.start_cancellable(Lane::Solve, move |cancelled| {
                    JobResult::Solved(solve(&scene, &targets, &paths, cancelled))
                });
            }
            Err(why) => lab.solve_error = Some(why),
        },
        LabRequest::ClearSolveError => lab.solve_error = None,
        LabRequest::AuditAround(center) => lab.audit_center = center,
        LabRequest::OffsetClock(offset) => lab.clock_offset = offset,
    }
}

fn read_target((measure, typed): &(Measure, String)) -> Result<Target, String> {
    let typed = typed.trim().trim_end_matches(measure.unit()).trim();
    let value = typed.parse().ok().filter(|value: &f64| value.is_finite());
    Ok(Target { measure: *measure, value: value.ok_or_else(|| format!("\"{typed}\" is not a number, such as 2.5"))? })
}
