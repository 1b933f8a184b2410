//! Keeping the lab's results up to date with the scene and the run, off the interface's thread.

use std::sync::Arc;

use anyhow::Result;
use glam::DVec2;

use super::{Worker, Workspace};
use crate::geometry::{level, lift};
use crate::lab::{Audit, Drift, Measure, Measures, Take, Track, solve};
use crate::property::{Edit, Path};
use crate::scene::{Preset, Scene};

const AUDIT_RADIUS: f64 = 30.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GhostKind {
    /// What was played.
    Recorded,
    /// The same input with the tuning as it is now.
    Retuned,
    /// A pinned tuning, with its place among them.
    Pinned(usize, Arc<str>),
    /// The tuning as it is now, with the water clock off.
    Client,
}

#[derive(Default)]
pub struct Ghosts {
    pub tracks: Vec<(GhostKind, Track)>,
    /// The worst gap in surface height, and the seconds of disagreement about swimming.
    pub drift: Option<(f64, f64)>,
    /// When the take began and ended.
    pub span: (f64, f64),
}

/// What the ghosts were last worked out from.
#[derive(Clone, Copy, PartialEq)]
struct GhostInputs {
    revision: u64,
    span: (f64, f64),
    retuned: bool,
    clock_offset: Option<f64>,
}

#[derive(Default)]
pub struct Lab {
    pub measures: Option<Measures>,
    pub ghosts: Ghosts,
    pub audit: Option<Audit>,
    /// Where the audit is centred, or `None` while it is off.
    pub audit_center: Option<DVec2>,
    /// How many seconds the network preview's clock is ahead, or `None` while it is off.
    pub clock_offset: Option<f64>,
    /// A tuning from a file, waiting to be looked over.
    pub imported: Option<Preset>,
    /// Who won how many rounds in the last blind trial, in words.
    pub last_trial: Option<String>,
    /// Why the last solve failed.
    pub unsolved: Option<String>,
    /// The tuning has been edited since the player last played.
    retuned: bool,
    measured: Option<Scene>,
    ghost_inputs: Option<GhostInputs>,
    audited: Option<(u64, DVec2)>,
    measuring: Worker<Option<Measures>>,
    reliving: Worker<Ghosts>,
    auditing: Worker<Option<Audit>>,
    solving: Worker<Result<(Path, f64)>>,
}

impl Lab {
    pub(super) fn forget_run(&mut self) {
        (self.ghosts, self.ghost_inputs, self.reliving, self.retuned) = Default::default();
    }

    pub(super) fn note_tuning_edit(&mut self) {
        self.retuned = true;
    }

    pub fn is_solving(&self) -> bool {
        self.solving.is_busy()
    }
}

impl Workspace {
    /// Finds the value of `path` that gives the measure, and sets it when found.
    pub fn solve_for(&mut self, measure: Measure, target: f64, path: Path) {
        let scene = self.scene.clone();
        self.lab.unsolved = None;
        self.lab.solving.request(move || solve(&scene, measure, target, &path).map(|value| (path, value)));
    }

    /// The place that an audit should survey unless the editor's camera is elsewhere.
    pub fn character_place(&self) -> DVec2 {
        self.sim().player().map_or(DVec2::ZERO, |player| level(player.character.position))
    }

    /// During play a take ends now, so its ghosts race beside the character instead of repeating.
    pub fn are_ghosts_live(&self) -> bool {
        !self.playback.paused && !self.run.is_rewound() && self.sim().time() - self.lab.ghosts.span.1 < 0.5
    }

    pub(super) fn tend_lab(&mut self) {
        match self.lab.solving.poll() {
            Some(Ok((path, value))) => {
                self.notices.say(format!("Set {path} to {value}"));
                self.act(&path.to_string(), vec![Edit::set(path, value)]);
            }
            Some(Err(error)) => self.lab.unsolved = Some(format!("{error:#}")),
            None => {}
        }
        self.tend_measures();
        self.tend_ghosts();
        self.tend_audit();
    }

    fn tend_measures(&mut self) {
        let (lab, scene) = (&mut self.lab, &self.scene);
        if !lab.measured.as_ref().is_some_and(|old| old.character == scene.character && old.world == scene.world) {
            let scene = lab.measured.insert(scene.clone()).clone();
            lab.measuring.request(move || Measures::of(&scene).ok());
        }
        if let Some(measures) = lab.measuring.poll() {
            lab.measures = measures;
        }
    }

    fn tend_ghosts(&mut self) {
        if let Some(ghosts) = self.lab.reliving.poll() {
            self.lab.ghosts = ghosts;
        }
        let is_playing = self.sim().input().movement != DVec2::ZERO && !self.playback.paused;
        if is_playing && !self.history.is_in_gesture() {
            self.lab.retuned = false;
        }
        let has_pinned = self.scene.tunings.iter().any(|(_, tuning)| tuning.ghost);
        if self.blind.is_some() || !(self.lab.retuned || has_pinned || self.lab.clock_offset.is_some()) {
            return self.lab.forget_run();
        }
        let take = self.run.take(self.preferences.ghost_seconds);
        let Some(span) = take.start().zip(take.end()) else { return };
        let inputs = GhostInputs {
            revision: self.revision,
            span,
            retuned: self.lab.retuned,
            clock_offset: self.lab.clock_offset,
        };
        if self.lab.ghost_inputs.replace(inputs) != Some(inputs) {
            let scene = self.scene.clone();
            self.lab.reliving.request(move || relive(&take, &scene, inputs));
        }
    }

    fn tend_audit(&mut self) {
        if let Some(audit) = self.lab.auditing.poll() {
            self.lab.audit = audit;
        }
        let Some(center) = self.lab.audit_center else {
            (self.lab.audit, self.lab.audited) = (None, None);
            return;
        };
        if !self
            .lab
            .audited
            .is_some_and(|(revision, at)| revision == self.revision && at.distance(center) < AUDIT_RADIUS / 4.0)
        {
            self.lab.audited = Some((self.revision, center));
            let mut around = self.sim().surroundings(lift(center, 0.0), 0.0);
            // Past any fade, so that an edit to the waves is audited as it will be.
            around.water.elapsed += 60.0;
            let scene = self.scene.clone();
            self.lab.auditing.request(move || Audit::survey(&scene, &around, center, AUDIT_RADIUS));
        }
    }
}

fn relive(take: &Take, scene: &Scene, inputs: GhostInputs) -> Ghosts {
    let mut ghosts = Ghosts { span: inputs.span, ..Ghosts::default() };
    let Some(tuning) = &scene.character else { return ghosts };
    ghosts.tracks.push((GhostKind::Recorded, Track::recorded(take, tuning)));
    if inputs.retuned {
        ghosts.tracks.push((GhostKind::Retuned, Track::relived(take, tuning, 0.0)));
    }
    for (index, (name, pinned)) in scene.tunings.iter().enumerate().filter(|(_, (_, pinned))| pinned.ghost) {
        ghosts.tracks.push((GhostKind::Pinned(index, name.clone()), Track::relived(take, &pinned.character, 0.0)));
    }
    if let Some(offset) = inputs.clock_offset {
        let drift = Drift::of(take, tuning, offset);
        ghosts.drift = Some((drift.worst_surface_gap, drift.disagreement));
        ghosts.tracks.push((GhostKind::Client, drift.client));
    }
    ghosts
}
