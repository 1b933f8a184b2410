//! Keeps the editor's analysis tools up to date, by starting background jobs when their inputs change: the swim's
//! measures (top speed and so on), the ghosts that replay the last seconds of input with other settings, and the audit
//! of where the level can be swum.

use glam::DVec2;

use super::ghosts::{GhostKind, Ghosts};
use super::job_result::JobResult;
use super::jobs::{Jobs, Lane};
use super::{Document, Playback};
use crate::lab::{Audit, Drift, Measures, Take, Track};
use crate::scene::Scene;
use crate::sim::Sim;

/// The audit covers this many metres around its centre.
const AUDIT_RADIUS: f64 = 30.0;

/// What the ghosts were last worked out from.
#[derive(Clone, Copy, PartialEq)]
struct GhostInputs {
    revision: u64,
    span: (f64, f64),
    is_retuned: bool,
    clock_offset: Option<f64>,
}

#[derive(Default)]
pub struct Lab {
    /// The swim's measures. The interface reads them through `Workspace::visible`.
    pub(super) measures: Option<Measures>,
    pub ghosts: Ghosts,
    pub audit: Option<Audit>,
    /// Where the audit is centred, or `None` while it is off.
    pub audit_center: Option<DVec2>,
    /// How many seconds the water's clock is ahead for the ghost of a network client, or `None` for no such ghost.
    pub clock_offset: Option<f64>,
    /// Why the last solve failed.
    pub solve_error: Option<String>,
    /// The tuning has been edited since the player last played.
    is_retuned: bool,
    /// The scene that the measures were last taken from.
    measured: Option<Scene>,
    ghost_inputs: Option<GhostInputs>,
    /// The document's revision and the centre that the audit was last made for.
    audited: Option<(u64, DVec2)>,
}

impl Lab {
    /// Whether the ghosts' replay ends at the present, as it does during play. They then race beside the character
    /// instead of looping.
    pub fn are_ghosts_live(&self, playback: &Playback) -> bool {
        let run = playback.run();
        !playback.paused && !run.is_rewound() && run.sim().time() - self.ghosts.span.1 < 0.5
    }

    pub(super) fn clear_ghosts(&mut self, jobs: &mut Jobs) {
        self.ghosts = Ghosts::default();
        self.ghost_inputs = None;
        self.is_retuned = false;
        jobs.cancel(Lane::Ghosts);
    }

    pub(super) fn note_tuning_edit(&mut self) {
        self.is_retuned = true;
    }

    pub(super) fn update_measures(&mut self, scene: &Scene, jobs: &mut Jobs) {
        if !self.measured.as_ref().is_some_and(|old| old.character == scene.character && old.world == scene.world) {
            let scene = self.measured.insert(scene.clone()).clone();
            jobs.start(Lane::Measures, move || JobResult::Measured(Measures::of(&scene).ok()));
        }
    }

    pub(super) fn update_ghosts(&mut self, document: &Document, playback: &Playback, seconds: f64, jobs: &mut Jobs) {
        let is_playing = playback.run().sim().input().is_steered() && !playback.paused;
        if is_playing && !document.is_in_gesture() {
            self.is_retuned = false;
        }
        let has_pinned = document.scene().tunings.iter().any(|(_, tuning)| tuning.ghost);
        if !(self.is_retuned || has_pinned || self.clock_offset.is_some()) {
            return self.clear_ghosts(jobs);
        }
        let take = playback.run().take(seconds);
        let Some(span) = take.start().zip(take.end()) else { return };
        let inputs = GhostInputs {
            revision: document.revision(),
            span,
            is_retuned: self.is_retuned,
            clock_offset: self.clock_offset,
        };
        if self.ghost_inputs.replace(inputs) != Some(inputs) {
            let scene = document.scene().clone();
            jobs.start_cancellable(Lane::Ghosts, move |cancelled| {
                JobResult::GhostsSimulated(simulate_ghosts(&take, &scene, inputs, cancelled))
            });
        }
    }

    pub(super) fn update_audit(&mut self, document: &Document, sim: &Sim, jobs: &mut Jobs) {
        let Some(center) = self.audit_center else {
            self.audit = None;
            self.audited = None;
            return jobs.cancel(Lane::Audit);
        };
        let is_current =
            |(revision, at): (u64, DVec2)| revision == document.revision() && at.distance(center) < AUDIT_RADIUS / 4.0;
        if !self.audited.is_some_and(is_current) {
            self.audited = Some((document.revision(), center));
            let scene = document.scene().clone();
            let mut around = sim.world().scenery().without_props();
            // The clock skips past any fade, so that an edit to the waves is audited as it will be.
            around.water.elapsed += 60.0;
            jobs.start_cancellable(Lane::Audit, move |cancelled| {
                JobResult::Audited(Audit::of(&scene, &around, center, AUDIT_RADIUS, cancelled))
            });
        }
    }
}

fn simulate_ghosts(take: &Take, scene: &Scene, inputs: GhostInputs, cancelled: &dyn Fn() -> bool) -> Ghosts {
    let mut ghosts = Ghosts { span: inputs.span, ..Ghosts::default() };
    let Some(tuning) = &scene.character else { return ghosts };
    ghosts.tracks.push((GhostKind::Recorded, Track::recorded(take, tuning)));
    if inputs.is_retuned {
        ghosts.tracks.push((GhostKind::Retuned, Track::replayed(take, tuning, 0.0)));
    }
    for (index, (name, pinned)) in scene.tunings.iter().enumerate().filter(|(_, (_, pinned))| pinned.ghost) {
        if cancelled() {
            return ghosts;
        }
        ghosts.tracks.push((GhostKind::Pinned(index, name.clone()), Track::replayed(take, &pinned.character, 0.0)));
    }
    if let Some(offset) = inputs.clock_offset {
        let drift = Drift::of(take, tuning, offset);
        ghosts.drift = Some((drift.worst_surface_gap, drift.disagreement));
        ghosts.tracks.push((GhostKind::Client, drift.client));
    }
    ghosts
}
