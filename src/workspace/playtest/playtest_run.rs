//! The state machine of one tester's session in a playtest. They swim one round with each tuning (a set of swim
//! settings), rate it, and at the end rank them all. The result is saved after each step.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use glam::DVec3;

use super::request::TesterRequest;
use super::store::{ResultFolders, ResultStore};
use crate::character::MoveEvent;
use crate::exchange::playtest::{Ending, Results, Round, balanced_order};
use crate::kernel::moves::breath::OUT_OF_BREATH;
use crate::scene::{Assets, Command, Plan, Scene, SceneFile};
use crate::sim::EventKind;
use crate::workspace::{FrameEvents, Playback, PlayerInput};

/// A longer frame is a hidden tab or a sleeping computer, which says nothing of the frame rate.
const MAX_FRAME_SECONDS: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaytestStage {
    Welcome,
    Briefing,
    Playing,
    Paused,
    Questions,
    Ranking,
    Done,
}

/// One tester's session. Each tester gets the tunings in another order, and a `place` is an index into that order.
pub struct PlaytestRun {
    scene: Scene,
    plan: Plan,
    /// The scene with each of the plan's tunings.
    rounds: Vec<Scene>,
    assets: Assets,
    store: Box<dyn ResultStore>,
    /// How the names of this test's results start.
    prefix: String,
    pub(super) results: Results,
    stage: PlaytestStage,
    place: usize,
    playback: Playback,
    /// When the first gate was passed in the round that is being played.
    first_gate_time: Option<f64>,
    /// Where the character has drowned in that round.
    drowned: Vec<DVec3>,
    /// The frames of that round so far, and the real seconds that they took.
    frames: (u32, f64),
    /// Where the result last went, or why it could not.
    saved: Option<Result<PathBuf>>,
    /// Whether this session continues one that was left unfinished.
    is_resumed: bool,
}

impl PlaytestRun {
    /// Starts a run, or resumes one that was left unfinished, unless another `tester` is named.
    pub fn open(file: &SceneFile, scene: Scene, home: &Path, tester: Option<u32>) -> Result<Self> {
        Self::with_store(file, scene, Box::new(ResultFolders::new(file, home)), tester)
    }

    /// The same, with the results kept in `store`.
    pub fn with_store(
        file: &SceneFile,
        scene: Scene,
        store: Box<dyn ResultStore>,
        tester: Option<u32>,
    ) -> Result<Self> {
        let plan = scene.plan().map_err(|diagnostic| file.text.error(diagnostic))?.clone();
        let rounds: Vec<Scene> = plan.tunings.iter().map(|name| scene.round_with(name)).collect::<Result<_, _>>()?;
        let assets = file.assets();
        let fingerprint = scene.fingerprint_of_tunings();
        let playback = Playback::new(rounds[0].clone(), assets.clone());
        if let Some(fault) = playback.run().sim().files.faults_of_the_run().next() {
            bail!(file.text.error(fault.clone()));
        }
        let pack = file.pack.as_ref().map(|pack| pack.id.clone());
        let prefix = format!("result-{}-", pack.as_ref().unwrap_or(&fingerprint));
        let last = store.results(&prefix).find(|results| {
            results.check_against(&plan.tunings, &fingerprint).is_ok()
                && tester.is_none_or(|tester| results.number == Some(tester))
        });
        let mut playtest_run = Self {
            scene,
            plan,
            rounds,
            assets,
            store,
            prefix,
            results: Results { pack, ..Results::default() },
            stage: PlaytestStage::Welcome,
            place: 0,
            playback,
            first_gate_time: None,
            drowned: Vec::new(),
            frames: (0, 0.0),
            saved: None,
            is_resumed: false,
        };
        match last {
            Some(last) if last.ranking.is_some() && playtest_run.store.needs_collecting() => {
                playtest_run.results = last;
                playtest_run.stage = PlaytestStage::Done;
            }
            Some(last) if last.ranking.is_none() && playtest_run.is_in_order(&last) => {
                playtest_run.results = last;
                playtest_run.is_resumed = true;
            }
            last => {
                let after_last = last.and_then(|last| last.number).map(|number| number.wrapping_add(1));
                playtest_run.start_new_tester(
                    tester.or(after_last).unwrap_or_else(|| fastrand::u32(1..=2 * playtest_run.count() as u32)),
                );
            }
        }
        playtest_run.set_up_round(0);
        Ok(playtest_run)
    }

    /// Whether the rounds of `results` were played in the order that its tester's number gives.
    fn is_in_order(&self, results: &Results) -> bool {
        let order = balanced_order(self.count(), results.number.unwrap_or(0));
        let is_at = |(place, round): (usize, &Round)| {
            order.get(place).is_some_and(|index| self.plan.tunings[*index] == round.tuning)
        };
        results.first_tries().enumerate().all(is_at)
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn stage(&self) -> PlaytestStage {
        self.stage
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn saved(&self) -> Option<&Result<PathBuf>> {
        self.saved.as_ref()
    }

    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// The place of the round that is set up, in the tester's order.
    pub fn place(&self) -> usize {
        self.place
    }

    /// The number of tunings.
    pub fn count(&self) -> usize {
        self.rounds.len()
    }

    /// Whether every tuning has been played once, so that any further round is a repeat.
    pub fn is_trying_again(&self) -> bool {
        self.results.first_tries().count() == self.count()
    }

    /// The tester's number, which sets their order of tunings.
    pub fn number(&self) -> u32 {
        self.results.number.unwrap_or(0)
    }

    fn tuning_index_at(&self, place: usize) -> usize {
        balanced_order(self.count(), self.number())[place]
    }

    pub fn handle(&mut self, request: TesterRequest) {
        match request {
            TesterRequest::Welcome(number) => self.start_new_tester(number),
            TesterRequest::Begin(name) => self.begin(&name),
            TesterRequest::Brief(place) => self.brief(place),
            TesterRequest::Play => self.play(),
            TesterRequest::Pause => self.stage = PlaytestStage::Paused,
            TesterRequest::Respawn => self.playback.command(Command::Respawn).expect("a respawn is never refused"),
            TesterRequest::Stop => self.end_round(if self.has_course() { Ending::GaveUp } else { Ending::Stopped }),
            TesterRequest::Answer { ratings, comment } => self.answer(&ratings, &comment),
            TesterRequest::Rank(places) => self.rank(&places),
            TesterRequest::Look(look) => {
                self.results.look = Some(look);
                self.save();
            }
            TesterRequest::Save => self.save(),
        }
    }

    /// Starts afresh for the tester of this `number`.
    fn start_new_tester(&mut self, number: u32) {
        let id = fastrand::u64(..);
        let fresh = Results::begin(&self.scene, format!("Tester {:04x}", id >> 48), id);
        self.results = Results { number: Some(number), pack: self.results.pack.take(), ..fresh };
        self.stage = PlaytestStage::Welcome;
        self.saved = None;
        self.is_resumed = false;
    }

    /// Leaves the welcome. A tester need not give a `name`.
    pub fn begin(&mut self, name: &str) {
        if !name.trim().is_empty() {
            name.trim().clone_into(&mut self.results.tester);
        }
        // A crash in the first round must not lose the tester's number, which sets their order.
        self.save();
        self.go_to_next_stage();
    }

    /// Goes on to whatever the results lack next.
    fn go_to_next_stage(&mut self) {
        let played = self.results.first_tries().count();
        if self.results.first_tries().last().is_some_and(|round| round.ratings.is_none()) {
            self.stage = PlaytestStage::Questions;
            self.place = played - 1;
        } else if played < self.count() {
            self.brief(played);
        } else {
            self.stage = PlaytestStage::Ranking;
        }
    }

    /// Sets up the round at `place`, and shows its briefing.
    pub fn brief(&mut self, place: usize) {
        self.set_up_round(place);
        self.stage = PlaytestStage::Briefing;
    }

    fn set_up_round(&mut self, place: usize) {
        self.playback = Playback::new(self.rounds[self.tuning_index_at(place)].clone(), self.assets.clone());
        self.place = place;
        self.first_gate_time = None;
        self.drowned.clear();
        self.frames = (0, 0.0);
    }

    pub fn play(&mut self) {
        self.stage = PlaytestStage::Playing;
    }

    /// Runs the ticks that `seconds` of real time hold, if a round is being played.
    pub fn advance(&mut self, seconds: f64, input: PlayerInput) -> FrameEvents {
        if self.stage != PlaytestStage::Playing {
            return self.playback.take_frame_events();
        }
        if seconds < MAX_FRAME_SECONDS {
            self.frames = (self.frames.0 + 1, self.frames.1 + seconds);
        }
        self.playback.advance(seconds.min(self.time_left() + 1e-9), input);
        let frame_events = self.playback.take_frame_events();
        let run = self.playback.run();
        let mut has_finished = false;
        for event in &frame_events.events {
            let before = run.log().point((event.tick - 1).max(run.log().first_tick()));
            match event.kind {
                EventKind::Gate { split: 0.0, .. } => self.first_gate_time = Some(before.time),
                EventKind::Move(MoveEvent { kind: OUT_OF_BREATH, .. }) => self.drowned.push(before.feet.as_dvec3()),
                EventKind::Finish { .. } => has_finished = true,
                _ => {}
            }
        }
        if has_finished {
            self.end_round(Ending::Finish);
        } else if run.sim().has_lasted(self.plan.time_limit) {
            self.end_round(Ending::TimeLimit);
        }
        frame_events
    }

    pub fn time_left(&self) -> f64 {
        (self.plan.time_limit - self.playback.run().sim().time()).max(self.playback.run().sim().dt())
    }

    pub fn has_course(&self) -> bool {
        !self.playback.run().sim().world().environment.gates.is_empty()
    }

    fn end_round(&mut self, ending: Ending) {
        let round = Round::of(self.playback.run(), &self.plan.tunings[self.tuning_index_at(self.place)]);
        let (frames, seconds) = self.frames;
        let is_finish = ending == Ending::Finish;
        self.results.rounds.push(Round {
            finished: self.has_course().then_some(is_finish),
            time: if is_finish { round.splits.last().copied() } else { None },
            again: self.is_trying_again(),
            ending: Some(ending),
            started: self.first_gate_time,
            drowned: std::mem::take(&mut self.drowned),
            frame_rate: (seconds > 0.0).then(|| (f64::from(frames) / seconds).round()),
            ..round
        });
        self.save();
        self.go_to_next_stage();
    }

    /// Records a rating from 1 to 5 for each of the plan's questions.
    pub fn answer(&mut self, ratings: &[u8], comment: &str) {
        let ratings: BTreeMap<String, f64> =
            self.plan.questions.iter().cloned().zip(ratings.iter().copied().map(f64::from)).collect();
        if let Some(round) = self.results.rounds.last_mut() {
            let comment = comment.trim();
            round.ratings = Some(ratings);
            round.comment = if comment.is_empty() { None } else { Some(comment.to_owned()) };
        }
        self.save();
        self.go_to_next_stage();
    }

    /// Records the ranking, which lists every place with the best first.
    pub fn rank(&mut self, places: &[usize]) {
        self.results.ranking =
            Some(places.iter().map(|place| self.plan.tunings[self.tuning_index_at(*place)].clone()).collect());
        self.save();
        self.stage = PlaytestStage::Done;
    }

    fn save(&mut self) {
        self.saved = Some(self.store.save(&self.file_name(), &mut self.results));
    }

    /// The name of this tester's result file.
    pub fn file_name(&self) -> String {
        // The id may have come from a file, and must not lead out of the folder.
        let id = self.results.id.iter().flat_map(|id| id.chars()).filter(char::is_ascii_alphanumeric).take(8);
        format!("{}{}.json", self.prefix, id.collect::<String>())
    }
}
