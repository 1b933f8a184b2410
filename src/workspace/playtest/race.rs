//! The ghost that the player races through a course of gates: their own best run so far, or a round that a playtester
//! recorded. A tester's round can also be watched as a replay.

use glam::DVec3;

use crate::geometry::GateSettings;
use crate::lab::{Run, Trail, TrailPoint};
use crate::property::Objects;
use crate::scene::CourseProgress;
use crate::sim::{Event, EventKind};

/// A replay that is further than this from the recorded path, in metres, has left it. A path is kept to 1 cm.
const MAX_REPLAY_DRIFT: f64 = 0.05;

pub struct RaceGhost {
    pub name: String,
    pub trail: Trail,
    /// The time on its trail at which it passed the first gate.
    pub started: Option<f64>,
    /// The time at each gate, in seconds since the first.
    pub splits: Vec<f64>,
}

impl RaceGhost {
    /// Where it had got to on the course, at `time` on its trail.
    pub fn progress_at(&self, time: f64) -> CourseProgress {
        let Some(clock) = self.started.map(|started| time - started) else { return CourseProgress::default() };
        let splits = self.splits.iter().copied().take_while(|split| *split <= clock).collect();
        CourseProgress { splits, clock: clock.max(0.0), passed_at: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ReplayMode {
    /// The round is replayed as it was played.
    Watch,
    /// The round's input is replayed with this tuning, beside a ghost of what the tester did.
    Retune(String),
    /// The round is a ghost beside the player.
    Race,
}

/// A tester's round that has been brought into the view.
pub struct ImportedRun {
    pub opponent: RaceGhost,
    pub mode: ReplayMode,
}

#[derive(Default)]
pub struct Race {
    best: Option<RaceGhost>,
    /// The course on which `best` was swum.
    gates: Objects<GateSettings>,
    pub imported_run: Option<ImportedRun>,
}

impl Race {
    pub(in crate::workspace) fn update(&mut self, run: &Run, events: &[Event]) {
        if self.gates != run.sim().scene().gates {
            self.best = None;
            self.gates = run.sim().scene().gates.clone();
        }
        let is_taken_over =
            |imported_run: &ImportedRun| imported_run.mode == ReplayMode::Watch && run.planned_end().is_none();
        if self.imported_run.as_ref().is_some_and(is_taken_over) {
            self.end_replay();
        }
        let is_own = self.imported_run.as_ref().is_none_or(|imported_run| imported_run.mode == ReplayMode::Race);
        if !is_own {
            return;
        }
        for event in events {
            if let EventKind::Finish { time, .. } = event.kind
                && (run.log().first_tick()..=run.log().last_tick()).contains(&event.tick)
            {
                self.keep_if_best(run, event.tick, time);
            }
        }
    }

    /// Keeps the course that ended at `tick` and took `time`, if it is the fastest so far.
    fn keep_if_best(&mut self, run: &Run, tick: u64, time: f64) {
        let splits = &run.sim().world().course().splits;
        let best_time = self.best.as_ref().and_then(|best| best.splits.last());
        if splits.last() == Some(&time) && best_time.is_none_or(|best| time < *best) {
            let end = run.log().point(tick).time;
            let trail = Trail::of(run.log().points_between(end - time - run.sim().dt(), end));
            self.best =
                Some(RaceGhost { name: "best".to_owned(), trail, started: Some(end - time), splits: splits.clone() });
        }
    }

    /// The run is the player's own again, so a round that was being replayed is now raced.
    pub(in crate::workspace) fn end_replay(&mut self) {
        if let Some(imported_run) = &mut self.imported_run {
            imported_run.mode = ReplayMode::Race;
        }
    }

    /// The ghost whose splits the run is compared with.
    pub fn opponent(&self, run: &Run) -> Option<&RaceGhost> {
        if self.watched(run).is_some() {
            return None;
        }
        self.imported_run.as_ref().map(|imported_run| &imported_run.opponent).or(self.best.as_ref())
    }

    /// The opponent at the run's `time`, with its velocity. In a race the two set off from the first gate together.
    pub fn ghost(&self, run: &Run, time: f64) -> Option<(&RaceGhost, TrailPoint, DVec3)> {
        let opponent = self.opponent(run)?;
        let world = run.sim().world();
        let is_replay = self.imported_run.as_ref().is_some_and(|imported_run| imported_run.mode != ReplayMode::Race);
        let is_running = (1..world.environment.gates.len()).contains(&world.course().splits.len());
        let time = match opponent.started {
            Some(started) if !is_replay => {
                if !is_running {
                    return None;
                }
                started + world.course().clock + time - run.sim().time()
            }
            _ => time,
        };
        opponent.trail.at(time).map(|(point, velocity)| (opponent, point, velocity))
    }

    fn watched(&self, run: &Run) -> Option<&RaceGhost> {
        let imported_run = self
            .imported_run
            .as_ref()
            .filter(|imported_run| imported_run.mode == ReplayMode::Watch && run.planned_end().is_some());
        imported_run.map(|imported_run| &imported_run.opponent)
    }

    /// The round that is being watched, if the replay of its input has left its recorded path. That happens when the
    /// level or the program's version has changed, and the recorded path is then shown instead.
    pub fn drifted(&self, run: &Run) -> Option<&RaceGhost> {
        let opponent = self.watched(run)?;
        let passed = opponent.trail.0.partition_point(|point| point.time <= run.sim().time());
        let point = opponent.trail.0.get(passed.saturating_sub(1))?;
        // A recorded point's time is rounded.
        let replayed = run.log().point(run.log().tick_at(point.time + 1e-4)).feet.as_dvec3();
        (replayed.distance(point.position) > MAX_REPLAY_DRIFT).then_some(opponent)
    }
}
