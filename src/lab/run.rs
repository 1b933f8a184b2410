//! A run that is always recorded, and so can be rewound, replayed, retried and saved.

use std::collections::HashSet;
use std::path::PathBuf;

use super::keyframes::{Keyframe, Keyframes};
use super::log::Logged;
use super::take::{Lived, Takes};
use super::{Log, MarkKind, Point, Take};
use crate::property::{Change, Edit, Field, Mistake, Path};
use crate::scene::{Assets, Command, InputChange, ObjectId, Scene, Timeline};
use crate::sim::{Event, EventKind, Sim};

/// Ghosts meet the props that were within this distance of the character.
const GHOST_REACH: f64 = 12.0;

#[derive(Clone)]
pub struct Run {
    sim: Sim,
    /// The scene as the user had it at the sim's tick.
    authored: Scene,
    log: Log,
    keyframes: Keyframes,
    takes: Takes,
    /// The sim shows an earlier tick, and the log still holds what came after.
    rewound: bool,
    taken_over: bool,
}

impl Run {
    pub fn new(scene: Scene, assets: Assets) -> Self {
        let sim = Sim::new(scene.clone(), assets);
        let mut run = Self {
            keyframes: Keyframes::new(Keyframe { sim: sim.clone(), authored: scene.clone() }),
            sim,
            authored: scene,
            log: Log::default(),
            takes: Takes::default(),
            rewound: false,
            taken_over: false,
        };
        run.log_point();
        run
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// The time of the timeline's last entry, unless the player has taken over.
    pub fn planned_end(&self) -> Option<f64> {
        self.sim.scene().timeline.entries().last().map(|entry| entry.at).filter(|_| !self.taken_over)
    }

    pub fn is_rewound(&self) -> bool {
        self.rewound
    }

    /// Makes the paths in later edits relative to `folder`, for a scene that was saved there.
    pub fn move_to(&mut self, folder: PathBuf) {
        self.keyframes.sims_mut().chain([&mut self.sim]).for_each(|sim| sim.move_to(folder.clone()));
    }

    /// Stops the scene's timeline, because the player now plays.
    pub fn take_over(&mut self) {
        self.taken_over = true;
        self.sim.stop_timeline();
    }

    /// Acts on the run alone. The run must not be rewound.
    pub fn command(&mut self, command: Command) -> Result<(), Mistake> {
        self.carry_out(command, false)
    }

    /// Follows the user's scene to `scene`. `written` are the edits that made it: they are sent
    /// even where they changed nothing, which is what clears an override, or teleports.
    pub fn follow(&mut self, scene: &Scene, written: &[Edit]) {
        let mut edits = self.authored.edits_to(scene);
        let changed: HashSet<Path> = edits.iter().map(|edit| edit.path.clone()).collect();
        let repeats = |edit: &&Edit| matches!(edit.change, Change::Set(_)) && !changed.contains(&edit.path);
        edits.extend(written.iter().filter(repeats).cloned());
        edits.retain(|edit| ObjectId::split(&edit.path).is_some());
        if !edits.is_empty() && self.carry_out(Command::Edit(edits), true).is_err() {
            // The edit clashes with the overlay, so the scene takes the overlay's place.
            let mut all = self.sim.scene().edits_to(scene);
            all.retain(|edit| ObjectId::split(&edit.path).is_some());
            self.carry_out(Command::Edit(all), true).expect("a valid scene can always be reached");
        }
        self.authored = scene.clone();
    }

    fn carry_out(&mut self, command: Command, authored: bool) -> Result<(), Mistake> {
        debug_assert!(!self.rewound, "a rewound run resumes before anything acts on it");
        self.sim.apply(&command)?;
        if matches!(command, Command::Edit(_)) {
            self.log.mark(self.sim.time(), MarkKind::Edit);
        }
        self.log.commands.push(Logged { tick: self.sim.tick(), command, authored });
        Ok(())
    }

    /// Runs one tick, and returns its events. A rewound run replays what was recorded.
    pub fn step(&mut self) -> Vec<Event> {
        if self.rewound {
            let events = self.replay_tick();
            self.finish_rewind_at_end();
            return events;
        }
        let mut events = Vec::new();
        for command in self.sim.take_due_commands() {
            let refusal = self.command(command).err();
            events.extend(refusal.map(|mistake| Event {
                tick: self.sim.tick() + 1,
                kind: EventKind::Refused { text: mistake.to_string() },
            }));
        }
        events.append(&mut self.advance());
        self.log_point();
        for event in &events {
            match &event.kind {
                EventKind::Splash { object, .. } if &**object == "character" => {
                    self.log.mark(self.sim.time(), MarkKind::Splash)
                }
                EventKind::WaterJump => self.log.mark(self.sim.time(), MarkKind::WaterJump),
                _ => {}
            }
        }
        self.keyframes.offer(&self.sim, &self.authored);
        events
    }

    fn advance(&mut self) -> Vec<Event> {
        match self.sim.step_recording(GHOST_REACH) {
            Some(beat) => {
                let mut overrides = Vec::new();
                self.authored.character.diff(&self.sim.scene().character, &Path::new(["character"]), &mut overrides);
                self.takes.push(Lived { beat, time: self.sim.time(), overrides });
            }
            None => self.takes = Takes::default(),
        }
        self.sim.take_events()
    }

    fn log_point(&mut self) {
        self.sim.script_plots().for_each(|(name, value)| self.log.curves.add(name, self.sim.time(), value));
        self.log.points.push(Point::of(self.sim.time(), self.sim.player().as_ref().map(|player| &player.character)));
    }

    fn replay_commands(&mut self) {
        let tick = self.sim.tick();
        for logged in self.log.commands_in(tick, tick + 1) {
            // A file that has gone since is a fault in the sim, not a refusal, so this holds.
            self.sim.apply(&logged.command).expect("a command that was carried out can be again");
            if let (Command::Edit(edits), true) = (&logged.command, logged.authored)
                && self.authored.apply(edits).is_err()
            {
                self.authored = self.sim.scene().clone();
            }
        }
    }

    fn replay_tick(&mut self) -> Vec<Event> {
        // The log holds the timeline's commands too.
        self.sim.take_due_commands();
        self.replay_commands();
        self.advance()
    }

    fn finish_rewind_at_end(&mut self) {
        if self.sim.tick() == self.log.last_tick() {
            self.replay_commands();
            self.leave_rewind();
        }
    }

    fn leave_rewind(&mut self) {
        self.rewound = false;
        if self.taken_over {
            self.sim.stop_timeline();
        }
    }

    /// Puts the whole world as it was after `tick`. What came after stays, until [`Self::resume`].
    /// It gets there through the `lead` seconds before, which ghosts can then live again.
    pub fn seek(&mut self, tick: u64, lead: f64) {
        let tick = tick.min(self.log.last_tick());
        if tick == self.sim.tick() {
            return;
        }
        // Replaying many props is slow, so their ghosts make do with less.
        let lead = lead * 100.0 / self.sim.scene().props.len().max(100) as f64;
        let keyframe = self.keyframes.at_or_before(self.log.tick_at(self.log.points[tick as usize].time - lead));
        let is_on_the_way = self.rewound && (keyframe.sim.tick()..tick).contains(&self.sim.tick());
        if !is_on_the_way {
            (self.sim, self.authored, self.takes) = (keyframe.sim.clone(), keyframe.authored.clone(), Takes::default());
        }
        self.rewound = true;
        while self.sim.tick() < tick {
            self.replay_tick();
        }
        self.finish_rewind_at_end();
    }

    /// Forgets what came after the tick that is shown, and goes on from there with `scene`.
    pub fn resume(&mut self, scene: &Scene) {
        if self.rewound {
            self.log.truncate(self.sim.tick());
            self.keyframes.truncate(self.sim.tick());
            self.leave_rewind();
        }
        self.follow(scene, &[]);
    }

    /// The last `seconds` of play; in a rewound run, those before the tick that is shown.
    pub fn take(&self, seconds: f64) -> Take {
        if self.rewound { self.takes.recent() } else { self.takes.play() }.clone().last(seconds)
    }

    /// The scene at tick 0 with a timeline of all that was done, which replays to the same bits.
    pub fn recording(&self) -> Scene {
        let commands =
            self.log.commands.iter().map(|logged| (self.log.points[logged.tick as usize].time, logged.command.clone()));
        // An entry that does nothing marks how long the recording is.
        let end = (self.log.duration(), Command::Input(InputChange::default()));
        Scene { timeline: Timeline::of(commands.chain([end])), ..self.keyframes.start().authored.clone() }
    }
}
