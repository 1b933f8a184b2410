//! Turning frames into fixed ticks: play, pause, slow motion, rewind and the player's input.

use std::time::{Duration, Instant};

use glam::DVec2;

use super::Workspace;
use crate::character::Input;
use crate::geometry::wrap_degrees;
use crate::lab::Run;
use crate::scene::{Command, InputChange};
use crate::sim::{Event, EventKind};

const STEEPEST_PITCH: f64 = 89.0;
/// A scene too heavy for real time runs slowly, rather than freezing the window to catch up.
const TICK_BUDGET: Duration = Duration::from_millis(60);
const LONGEST_FRAME: f64 = 0.5;

/// What the player did during one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayerInput {
    /// Its `look` is ignored. A button counts if it was down at any time in the frame.
    pub held: Input,
    /// The change in the view's heading and pitch.
    pub turn: DVec2,
}

pub struct Playback {
    pub paused: bool,
    /// Simulated seconds for each real one.
    pub speed: f64,
    /// Simulated time that does not yet fill a tick.
    leftover: f64,
    /// How far the view has turned since the last tick.
    turn: DVec2,
    /// Buttons pressed since the last tick, so that a tap between two ticks still counts.
    tapped: Input,
    /// What the run was last told that the player holds. `None` until the player first plays:
    /// only changes are sent, so a timeline or a bot keeps the controls until then.
    sent: Option<Input>,
    events: Vec<Event>,
    simulated: f64,
    /// The time that the scene's timeline is being played to, as fast as it goes.
    skipping_to: Option<f64>,
    /// The last change of state, and its reason.
    pub last_change: Option<String>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            paused: false,
            speed: 1.0,
            leftover: 0.0,
            turn: DVec2::ZERO,
            tapped: Input::default(),
            sent: None,
            events: Vec::new(),
            simulated: 0.0,
            skipping_to: None,
            last_change: None,
        }
    }
}

impl Playback {
    /// The events, and the simulated seconds, since this was last called.
    pub fn take_news(&mut self) -> (Vec<Event>, f64) {
        (std::mem::take(&mut self.events), std::mem::take(&mut self.simulated))
    }
}

fn with_buttons_of(input: Input, other: &Input) -> Input {
    Input {
        jump: input.jump || other.jump,
        crouch: input.crouch || other.crouch,
        sprint: input.sprint || other.sprint,
        action: input.action || other.action,
        ..input
    }
}

impl Workspace {
    /// The view's heading and pitch, which turn at the frame rate.
    pub fn look(&self) -> DVec2 {
        let look = self.sim().input().look;
        if self.playback.turn == DVec2::ZERO {
            return look;
        }
        let turned = look + self.playback.turn;
        DVec2::new(wrap_degrees(turned.x), turned.y.clamp(-STEEPEST_PITCH, STEEPEST_PITCH))
    }

    /// How far from the tick before to the last tick the picture should be.
    pub fn tick_fraction(&self) -> f64 {
        if self.playback.paused { 1.0 } else { (self.playback.leftover / self.sim().dt()).min(1.0) }
    }

    /// Runs the ticks that `seconds` of real time hold.
    pub fn advance(&mut self, seconds: f64, input: PlayerInput) {
        let held = Input { look: DVec2::ZERO, ..input.held };
        let plays = held.movement != DVec2::ZERO || held.jump || held.crouch || held.action;
        if plays && self.run.is_rewound() {
            self.resume();
        }
        if plays && self.playback.sent.is_none() {
            self.run.take_over();
            self.playback.sent = Some(*self.sim().input());
        }
        let pitch = self.sim().input().look.y;
        let playback = &mut self.playback;
        playback.turn += input.turn;
        if playback.turn != DVec2::ZERO {
            playback.turn.y = (pitch + playback.turn.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH) - pitch;
        }
        playback.tapped = with_buttons_of(held, &playback.tapped);
        if playback.paused {
            playback.tapped = held;
            self.skip_ahead();
            return;
        }

        playback.skipping_to = None;
        let simulated = seconds.min(LONGEST_FRAME) * playback.speed;
        playback.leftover += simulated;
        playback.simulated += simulated;
        let started = Instant::now();
        while self.playback.leftover >= self.sim().dt() && !self.playback.paused {
            self.playback.leftover -= self.sim().dt();
            self.tick();
            self.playback.tapped = held;
            if started.elapsed() > TICK_BUDGET {
                self.playback.leftover %= self.sim().dt();
            }
        }
    }

    fn skip_ahead(&mut self) {
        let started = Instant::now();
        while let Some(time) = self.playback.skipping_to.filter(|_| started.elapsed() < TICK_BUDGET) {
            if self.sim().has_lasted(time) || !self.sim().is_playing_timeline() {
                self.playback.skipping_to = None;
            } else {
                self.single_step();
            }
        }
    }

    /// Pauses, and runs one tick.
    pub fn single_step(&mut self) {
        self.playback.paused = true;
        self.playback.simulated += self.sim().dt();
        self.tick();
    }

    fn tick(&mut self) {
        let was_rewound = self.run.is_rewound();
        if !was_rewound {
            self.send_input();
        }
        let events = self.run.step();
        if was_rewound && !self.run.is_rewound() {
            self.playback.paused = true;
            self.rejoin();
        }
        for event in &events {
            match &event.kind {
                EventKind::State { from, to, reason } => {
                    self.playback.last_change = Some(format!("{from:?} to {to:?}: {reason}"))
                }
                EventKind::Respawn => self.notices.say("The character fell out of the world, and has respawned"),
                EventKind::Refused { text } => self.notices.error(format!("The timeline skipped a step: {text}")),
                _ => {}
            }
        }
        self.playback.events.extend(events);
    }

    fn send_input(&mut self) {
        let look = (self.playback.turn != DVec2::ZERO).then(|| self.look());
        self.playback.turn = DVec2::ZERO;
        let held = self.playback.tapped;
        let change =
            self.playback.sent.as_mut().and_then(|sent| InputChange::between(&std::mem::replace(sent, held), &held));
        let change = InputChange { look, ..change.unwrap_or_default() };
        if change != InputChange::default() {
            self.command(Command::Input(change));
        }
    }

    /// Pauses with the whole world as it was at `time`, or as the scene's timeline will have it then.
    pub fn seek(&mut self, time: f64) {
        self.playback.paused = true;
        self.playback.turn = DVec2::ZERO;
        let before = self.sim().time();
        self.run.seek(self.run.log().tick_at(time), self.preferences.ghost_seconds);
        if self.sim().time() != before {
            // The picture eases into each pose, so it must be told that time has passed.
            self.playback.simulated += (self.sim().time() - before).abs().max(0.25);
            self.playback.last_change = None;
        }
        if !self.run.is_rewound() {
            self.rejoin();
        }
        self.playback.skipping_to = (time > self.run.log().duration()).then_some(time);
    }

    /// Puts the character back at its start, and the ghosts of its last swim away.
    pub fn respawn(&mut self) {
        self.lab.forget_run();
        self.command(Command::Respawn);
    }

    /// Plays on from the tick that is shown, with today's scene.
    pub fn resume(&mut self) {
        self.branch();
        self.playback.paused = false;
    }

    /// Goes back to the start of the last play, for another try with today's tuning.
    pub fn retry(&mut self) {
        if let Some(start) = self.run.take(self.preferences.ghost_seconds).start() {
            self.seek(start);
            self.resume();
        }
    }

    /// Makes the tick that is shown the end of the recording.
    pub(super) fn branch(&mut self) {
        if self.run.is_rewound() {
            self.rejoin();
        }
    }

    /// Brings a run that was rewound up to date with the scene and with what the player holds.
    fn rejoin(&mut self) {
        self.run.resume(&self.scene);
        let held = *self.sim().input();
        self.playback.sent = self.playback.sent.map(|_| held);
        if self.sim().is_holding_prop() {
            self.command(Command::Release);
        }
    }

    /// Runs the scene again from its start.
    pub fn restart(&mut self) {
        self.run = Run::new(self.scene.clone(), self.sim().assets().moved_to(self.file.folder()));
        self.playback = Playback { paused: self.playback.paused, speed: self.playback.speed, ..Playback::default() };
        self.lab.forget_run();
    }
}
