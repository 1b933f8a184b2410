//! `Playback`: advances the simulation (the "run") in fixed ticks as real time passes, and feeds it the player's input.
//! It also pauses, slows, steps and rewinds it.

use std::time::Duration;

use glam::DVec2;

use super::disposal::drop_in_background;
use super::mouse_steering;
use crate::character::{Button, Input};
use crate::clock::Instant;
use crate::geometry::wrap_degrees;
use crate::lab::Run;
use crate::property::{Diagnostic, Edit, Path};
use crate::scene::{Assets, Command, InputChange, ObjectId, Relocation, Scene, is_tuning};
use crate::sim::{Event, EventKind};

/// The view stops this many degrees from level, since it would flip over at 90.
const MAX_PITCH: f64 = 89.0;
/// A view that turns further than this in a tick has been set, as at a respawn, and is not drawn on its way.
const MAX_SWING: f64 = 30.0;
/// A scene too heavy for real time runs slowly, rather than freezing the window to catch up.
const TICK_BUDGET: Duration = Duration::from_millis(25);
/// A longer frame counts as this many seconds, so that a stall is not followed by a leap.
const MAX_FRAME_SECONDS: f64 = 0.5;

/// What the player did during one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayerInput {
    /// The movement and the buttons. Its `look` is ignored. A button counts if it was down at any time in the frame.
    pub held: Input,
    /// The change in the view's heading and pitch.
    pub turn: DVec2,
}

impl PlayerInput {
    /// Whether the player is doing more than looking around.
    pub fn is_playing(&self) -> bool {
        self.held.is_moving() || self.held.action
    }
}

/// What the run has done since the last frame.
pub struct FrameEvents {
    pub events: Vec<Event>,
    /// The simulated seconds that have passed.
    pub simulated: f64,
    /// The run has been put at another time, and did not play its way there.
    pub has_jumped: bool,
    /// The recording has outgrown its memory, and now starts at this time.
    pub(super) recording_trimmed_to: Option<f64>,
    /// The properties that a timeline or a script had set, and that were dropped because an edit clashed with them.
    pub(super) dropped_overrides: Vec<Path>,
}

/// A jump to another time of the recording. In a heavy scene it takes several frames.
#[derive(Clone, Copy)]
struct Seek {
    time: f64,
    /// The seconds before `time` that are replayed on the way, so that ghosts have them.
    lead: f64,
    /// On arrival, the rest of the recording is dropped and play goes on from there.
    resumes: bool,
}

pub struct Playback {
    run: Run,
    /// The current scene, which a rewound run takes up as it resumes.
    scene: Scene,
    /// The first tick of the recording, as it was last reported to the user.
    reported_first_tick: u64,
    pub paused: bool,
    /// The simulated seconds for each real one.
    pub speed: f64,
    /// The simulated time that does not yet fill a tick.
    accumulator: f64,
    /// How far the player has turned the view since the last tick, or has yet to turn a flyer.
    turn: DVec2,
    /// How far the view turned by itself in the last tick.
    swing: DVec2,
    /// The buttons pressed since the last tick, so that a tap between two ticks still counts.
    tapped: Input,
    /// What the run was last told that the player holds. `None` until the player first plays:
    /// only changes are sent, so a timeline or a bot keeps the controls until then.
    sent_input: Option<Input>,
    events: Vec<Event>,
    dropped_overrides: Vec<Path>,
    simulated: f64,
    has_jumped: bool,
    seeking: Option<Seek>,
    /// The time that the scene's timeline is being played to, as fast as it goes.
    skipping_to: Option<f64>,
    /// The character's last change of state, and its reason, in words.
    pub last_state_change: Option<String>,
}

fn with_buttons_of(mut input: Input, other: &Input) -> Input {
    for button in Button::ALL {
        if button.is_down(other) {
            button.set(&mut input, true);
        }
    }
    input
}

impl Playback {
    pub(super) fn new(scene: Scene, assets: Assets) -> Self {
        Self {
            run: Run::new(scene.clone(), assets),
            scene,
            reported_first_tick: 0,
            paused: false,
            speed: 1.0,
            accumulator: 0.0,
            turn: DVec2::ZERO,
            swing: DVec2::ZERO,
            tapped: Input::default(),
            sent_input: None,
            events: Vec::new(),
            dropped_overrides: Vec::new(),
            simulated: 0.0,
            has_jumped: false,
            seeking: None,
            skipping_to: None,
            last_state_change: None,
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub(super) fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(super) fn take_frame_events(&mut self) -> FrameEvents {
        let log = self.run.log();
        let start = log.first_tick();
        let has_start_moved = self.reported_first_tick != start;
        self.reported_first_tick = start;
        FrameEvents {
            events: std::mem::take(&mut self.events),
            dropped_overrides: std::mem::take(&mut self.dropped_overrides),
            simulated: std::mem::take(&mut self.simulated),
            has_jumped: std::mem::take(&mut self.has_jumped),
            recording_trimmed_to: has_start_moved.then(|| log.point(start).time),
        }
    }

    /// Updates the run to the edited `scene`. The `written` edits are those that made it.
    pub(super) fn follow(&mut self, scene: &Scene, written: &[Edit]) {
        self.finish_seek();
        let old = std::mem::replace(&mut self.scene, scene.clone());
        // Tuning while rewound only moves the ghosts, so the recording is kept for more scrubbing.
        let only_tunes = |edit: &Edit| is_tuning(&edit.path) || ObjectId::split(&edit.path).is_none();
        if !self.run.is_rewound() {
            self.dropped_overrides.extend(self.run.follow(scene, written));
        } else if !old.edits_to(scene).iter().all(only_tunes) {
            self.catch_up_after_rewind();
        }
    }

    /// Applies a command to the run and not to the saved scene, as for grabbing and respawning.
    pub(super) fn command(&mut self, command: Command) -> Result<(), Diagnostic> {
        self.truncate_recording();
        self.run.command(command)
    }

    pub(super) fn relocate(&mut self, relocation: &Relocation) {
        self.run.relocate(relocation);
        relocation.scene(&mut self.scene);
    }

    pub(super) fn restart(&mut self, scene: Scene) {
        let fresh =
            Self { paused: self.paused, speed: self.speed, ..Self::new(scene, self.run.sim().files.assets.clone()) };
        drop_in_background(std::mem::replace(self, fresh));
    }

    /// The view's heading and pitch, which turn at the frame rate.
    pub fn look(&self) -> DVec2 {
        self.turned_look() - self.swing * (1.0 - self.tick_fraction())
    }

    /// The view as the last tick left it, with the player's turning since.
    fn turned_look(&self) -> DVec2 {
        let look = self.run.sim().input().look;
        if self.turn == DVec2::ZERO || mouse_steering::is_steering(self.run.sim()) {
            return look;
        }
        let turned = look + self.turn;
        DVec2::new(wrap_degrees(turned.x), self.allowed_pitch(turned.y))
    }

    fn allowed_pitch(&self, pitch: f64) -> f64 {
        self.run.sim().scene().camera.allowed_pitch(pitch.clamp(-MAX_PITCH, MAX_PITCH))
    }

    /// The interpolation factor for drawing, from 0 at the tick before the last to 1 at the last tick.
    pub fn tick_fraction(&self) -> f64 {
        if self.paused { 1.0 } else { (self.accumulator / self.run.sim().dt()).min(1.0) }
    }

    /// Runs the ticks that `seconds` of real time hold.
    pub(super) fn advance(&mut self, seconds: f64, input: PlayerInput) {
        let held = Input { look: DVec2::ZERO, ..input.held };
        let is_playing = input.is_playing();
        if let Some(seek) = &mut self.seeking {
            seek.resumes |= is_playing;
            self.paused &= !is_playing;
            return self.seek_for(TICK_BUDGET);
        }
        if is_playing && self.run.is_rewound() {
            self.resume();
        }
        if is_playing && self.sent_input.is_none() {
            self.run.take_over();
            self.sent_input = Some(self.run.sim().input());
        }
        let pitch = self.run.sim().input().look.y;
        self.turn += input.turn;
        if self.turn != DVec2::ZERO && !mouse_steering::is_steering(self.run.sim()) {
            self.turn.y = self.allowed_pitch(pitch + self.turn.y) - pitch;
        }
        self.tapped = with_buttons_of(held, &self.tapped);
        if self.paused {
            self.tapped = held;
            self.skip_ahead();
            return;
        }

        self.skipping_to = None;
        // Time stands still while the water's fields are baked, so that the run is the same however long that takes.
        if !self.run.sim().water().is_baked() {
            return;
        }
        let simulated = seconds.min(MAX_FRAME_SECONDS) * self.speed;
        self.accumulator += simulated;
        self.simulated += simulated;
        let started = Instant::now();
        while self.accumulator >= self.run.sim().dt() && !self.paused {
            self.accumulator -= self.run.sim().dt();
            self.tick();
            self.tapped = held;
            if started.elapsed() > TICK_BUDGET {
                self.accumulator %= self.run.sim().dt();
            }
        }
    }

    /// Runs ticks toward `skipping_to`, for as long as this frame's budget lasts.
    fn skip_ahead(&mut self) {
        let started = Instant::now();
        while let Some(time) = self.skipping_to
            && started.elapsed() < TICK_BUDGET
        {
            if self.run.sim().has_lasted(time) || !self.run.sim().is_playing_timeline() {
                self.skipping_to = None;
            } else {
                self.single_step();
            }
        }
    }

    /// Pauses, and runs one tick.
    pub(super) fn single_step(&mut self) {
        self.paused = true;
        self.simulated += self.run.sim().dt();
        self.tick();
    }

    fn tick(&mut self) {
        let was_rewound = self.run.is_rewound();
        if !was_rewound {
            self.send_input();
        }
        let before = self.run.sim().input().look;
        let events = self.run.step();
        let swing = (self.run.sim().input().look - before).map(wrap_degrees);
        self.swing = if swing.length() < MAX_SWING { swing } else { DVec2::ZERO };
        if was_rewound && !self.run.is_rewound() {
            self.paused = true;
            self.catch_up_after_rewind();
        }
        for event in &events {
            if let EventKind::State { from, to, reason } = &event.kind {
                self.last_state_change = Some(format!("{from:?} to {to:?}: {reason}"));
            }
        }
        self.events.extend(events);
    }

    fn send_input(&mut self) {
        let mut held = self.tapped;
        let mut look = None;
        if mouse_steering::is_steering(self.run.sim()) {
            let push = mouse_steering::take_push(&mut self.turn, self.run.sim());
            held.movement = (held.movement + push).clamp(DVec2::NEG_ONE, DVec2::ONE);
        } else if self.turn != DVec2::ZERO {
            look = Some(self.turned_look());
            self.turn = DVec2::ZERO;
        }
        let mut change = InputChange::default();
        if let Some(sent_input) = &mut self.sent_input {
            change = InputChange::between(sent_input, &held).unwrap_or_default();
            *sent_input = held;
        }
        change.look = look;
        if change != InputChange::default() {
            self.command(Command::Input(change)).expect("input is never refused");
        }
    }

    /// Pauses with the whole world as it was at `time`, or as the scene's timeline will have it then.
    /// The `lead` seconds before it are kept for ghosts to replay.
    pub(super) fn seek(&mut self, time: f64, lead: f64) {
        self.start_seek(Seek { time, lead, resumes: false });
    }

    pub fn is_seeking(&self) -> bool {
        self.seeking.is_some()
    }

    /// The run's time, or the time that it is on its way to.
    pub fn playhead(&self) -> f64 {
        self.seeking.map_or(self.run.sim().time(), |seek| seek.time.min(self.run.log().duration()))
    }

    fn start_seek(&mut self, seek: Seek) {
        self.paused = !seek.resumes;
        self.turn = DVec2::ZERO;
        self.seeking = Some(seek);
    }

    /// Whatever acts on the run must find it at the time that was asked for, and not on the way there.
    pub(super) fn finish_seek(&mut self) {
        self.seek_for(Duration::MAX);
    }

    /// Goes on with the seek that is under way, for up to `budget`.
    fn seek_for(&mut self, budget: Duration) {
        let Some(Seek { time, lead, resumes }) = self.seeking else { return };
        let before = self.run.sim().time();
        let started = Instant::now();
        let has_arrived = self.run.seek_while(self.run.log().tick_at(time), lead, || started.elapsed() < budget);
        if self.run.sim().time() != before {
            // Splashes and wakes fade with time, so the renderer must be told that some has passed.
            self.simulated += (self.run.sim().time() - before).abs().max(0.25);
            self.last_state_change = None;
            self.has_jumped = true;
        }
        if !has_arrived {
            return;
        }
        self.seeking = None;
        if !self.run.is_rewound() {
            self.catch_up_after_rewind();
        }
        self.skipping_to = (time > self.run.log().duration()).then_some(time);
        if resumes {
            self.truncate_recording();
        }
    }

    /// Plays on from the tick that is shown, with the current scene.
    pub(super) fn resume(&mut self) {
        self.truncate_recording();
        self.paused = false;
    }

    /// Goes back to the start of the last `seconds` of play, for another try with the current tuning.
    pub(super) fn retry(&mut self, seconds: f64) {
        if let Some(start) = self.run.take(seconds).start() {
            self.start_seek(Seek { time: start, lead: seconds, resumes: true });
        }
    }

    /// Makes the tick that is shown the end of the recording.
    fn truncate_recording(&mut self) {
        if self.run.is_rewound() {
            self.catch_up_after_rewind();
        }
    }

    /// Brings a run that was rewound up to date with the scene and with what the player holds.
    fn catch_up_after_rewind(&mut self) {
        self.dropped_overrides.extend(self.run.resume(&self.scene));
        if let Some(sent_input) = &mut self.sent_input {
            *sent_input = self.run.sim().input();
        }
        if self.run.sim().world().is_holding_prop() {
            self.run.command(Command::Release).expect("letting go is never refused");
        }
    }
}
