//! `Run`: a simulation that is always being recorded, so that it can be rewound, replayed, retried and saved. It also
//! keeps the simulation in step with the user's edits to the scene. Timelines and scripts change only the simulation's
//! own copy of the scene, and those changes are called overrides.

use std::collections::{BTreeSet, HashSet};

use super::keyframes::{Keyframe, Keyframes};
use super::log::{Log, LoggedCommand, MarkKind, Point};
use super::memory;
use super::take::{Take, Takes};
use crate::character::MoveEvent;
use crate::character::RespawnPoint;
use crate::kernel::moves::breach::BREACHED;
use crate::kernel::moves::dash::DASHED;
use crate::kernel::moves::water_jump::WATER_JUMPED;
use crate::property::{Change, Diagnostic, Edit, Field, Path, Value};
use crate::scene::{Assets, Collection, Command, InputChange, ObjectId, Relocation, Scene, Timeline};
use crate::sim::{Event, EventKind, FileRead, Moment, RunFiles, Sim};

/// Ghosts meet the props that were within this distance of the character.
const GHOST_REACH: f64 = 12.0;

/// Whether a command changes only the running simulation, or comes from an edit of the user's scene.
#[derive(Clone, Copy, PartialEq)]
enum CommandTarget {
    SimOnly,
    SimAndScene,
}

#[derive(Clone)]
pub struct Run {
    sim: Sim,
    /// The scene as the user had it at the sim's tick.
    authored: Scene,
    log: Log,
    keyframes: Keyframes,
    /// The player's last seconds of input and surroundings, which ghosts replay.
    takes: Takes,
    /// Whether the sim shows an earlier tick, while the log still holds what came after.
    rewound: bool,
    /// Whether the player has taken control from the scene's timeline.
    taken_over: bool,
}

impl Run {
    pub fn new(scene: Scene, assets: Assets) -> Self {
        let mut sim = Sim::with_files(scene.clone(), RunFiles::recorded(assets));
        sim.files.take_reads();
        sim.record_player(GHOST_REACH);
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
        if self.taken_over { None } else { self.sim.scene().timeline.entries().last().map(|entry| entry.at) }
    }

    pub fn is_rewound(&self) -> bool {
        self.rewound
    }

    /// Corrects the paths of files, in the run and all that it has recorded, after the scene was saved in another folder.
    pub fn relocate(&mut self, relocation: &Relocation) {
        let kept = self.keyframes.iter_mut().map(|Keyframe { sim, authored }| (sim, authored));
        for (sim, authored) in kept.chain([(&mut self.sim, &mut self.authored)]) {
            sim.relocate(relocation);
            relocation.scene(authored);
        }
        for logged in &mut self.log.commands {
            relocation.command(&mut logged.command);
        }
    }

    /// Stops the scene's timeline, because the player now plays.
    pub fn take_over(&mut self) {
        self.taken_over = true;
        self.sim.playhead.stop();
    }

    /// Carries out a command that the user's scene does not get. The run must not be rewound.
    pub fn command(&mut self, command: Command) -> Result<(), Diagnostic> {
        self.apply_and_log(command, CommandTarget::SimOnly)?;
        self.sim.sync();
        Ok(())
    }

    /// Updates the simulation to match `scene`, which the user has edited. `written` are the edits that made it. They
    /// are applied even where they changed nothing, since that clears an override, or teleports. Returns the paths of
    /// the overrides that clashed with them, and were dropped.
    pub fn follow(&mut self, scene: &Scene, written: &[Edit]) -> Vec<Path> {
        self.follow_tunings(scene);
        let mut edits = self.authored.edits_to(scene);
        if let Some((object, name)) = self.authored.renaming_in(scene, &edits)
            && let Ok(renaming) = self.authored.rename_object_edits(&object, &name)
            && self.apply_and_log(Command::Rename { object, name }, CommandTarget::SimAndScene).is_ok()
        {
            self.authored.apply(&renaming).expect("the scene has been renamed so");
            edits = self.authored.edits_to(scene);
        }
        let changed: HashSet<Path> = edits.iter().map(|edit| edit.path.clone()).collect();
        let repeats = |edit: &&Edit| matches!(edit.change, Change::Set(_)) && !changed.contains(&edit.path);
        edits.extend(written.iter().filter(repeats).cloned());
        edits.retain(|edit| ObjectId::split(&edit.path).is_some());
        edits.extend(carving_edits(scene, &edits));
        edits.extend(respawn_point_edit(scene, self.sim.scene(), &edits));
        let mut dropped = Vec::new();
        if !edits.is_empty() && self.apply_and_log(Command::Edit(edits.clone()), CommandTarget::SimAndScene).is_err() {
            dropped = self.drop_clashing_overrides(scene, &edits);
        }
        self.sim.sync();
        self.authored = scene.clone();
        self.sim.replace_timeline(scene.timeline.clone());
        dropped
    }

    /// Hands the simulation the stored tunings that swimmers use. The others do not affect a run, and are not recorded.
    fn follow_tunings(&mut self, scene: &Scene) {
        let mut used: BTreeSet<&str> = scene.swimmers.iter().map(|(_, swimmer)| swimmer.tuning.as_str()).collect();
        // A step can give a swimmer any tuning.
        if !scene.step_lists().is_empty() && !used.is_empty() {
            used.extend(scene.tunings.ids().map(AsRef::as_ref));
        }
        for name in used {
            let path = Path::new(["tunings", name]);
            let running = self.sim.scene().tunings.find(name);
            let is_edited = self.authored.tunings.find(name) != scene.tunings.find(name);
            let is_newly_used = !self.authored.swimmers.iter().any(|(_, swimmer)| swimmer.tuning == name);
            let mut edits = Vec::new();
            match (running, scene.tunings.find(name)) {
                (Some(old), Some(new)) if is_edited || is_newly_used => old.diff(new, &path, &mut edits),
                (None, Some(new)) => edits.push(Edit::spawn(path, new.to_brief_value())),
                (Some(_), None) => edits.push(Edit::delete(path)),
                _ => {}
            }
            if !edits.is_empty() {
                // Only a deletion can be refused, while the run's own swimmers still use the tuning.
                self.apply_and_log(Command::Edit(edits), CommandTarget::SimOnly).ok();
            }
        }
    }

    /// Resets to `scene` the objects whose overrides clash with its `edits`, or every object if that is not enough.
    /// Returns the paths that lose their override.
    fn drop_clashing_overrides(&mut self, scene: &Scene, edits: &[Edit]) -> Vec<Path> {
        let object_of = |edit: &Edit| ObjectId::split(&edit.path).map(|(object, _)| object);
        let edited: BTreeSet<ObjectId> = edits.iter().filter_map(object_of).collect();
        let mut all = self.sim.scene().edits_to(scene);
        all.retain(|edit| object_of(edit).is_some());
        let mut applied = all.clone();
        applied.retain(|edit| object_of(edit).is_some_and(|object| edited.contains(&object)));
        if self.apply_and_log(Command::Edit(applied.clone()), CommandTarget::SimAndScene).is_err() {
            applied = all;
            self.apply_and_log(Command::Edit(applied.clone()), CommandTarget::SimAndScene)
                .expect("a valid scene can always be reached");
        }
        let wanted: HashSet<&Path> = edits.iter().map(|edit| &edit.path).collect();
        applied.into_iter().map(|edit| edit.path).filter(|path| !wanted.contains(path)).collect()
    }

    fn apply_and_log(&mut self, command: Command, target: CommandTarget) -> Result<(), Diagnostic> {
        assert!(!self.rewound, "a rewound run resumes before anything acts on it");
        self.sim.apply_without_syncing(&command)?;
        if matches!(command, Command::Edit(_) | Command::Rename { .. }) {
            self.log.mark(self.sim.time(), MarkKind::Edit);
        }
        let authored = target == CommandTarget::SimAndScene;
        self.log.push(LoggedCommand { tick: self.sim.tick(), command, authored, reads: self.sim.files.take_reads() });
        self.keep_log_within_budget();
        Ok(())
    }

    fn keyframe_budget(&self) -> usize {
        memory::BUDGET.saturating_sub(self.log.bytes() + self.takes.bytes())
    }

    /// Forgets the older half of a recording whose commands have come to fill their share of the memory.
    fn keep_log_within_budget(&mut self) {
        while self.log.bytes() > memory::MAX_FOR_LOG {
            let now = self.sim.tick();
            let middle = self.log.first_tick().midpoint(self.log.last_tick());
            let has_later = self.keyframes.at_or_before(now).sim.tick() > middle;
            self.keyframes.start_after(middle, Keyframe { sim: self.sim.clone(), authored: self.authored.clone() });
            let start = self.keyframes.start().sim.tick();
            // A copy that is taken now has had this tick's commands already.
            self.log.start_at(start, if has_later { start } else { now + 1 });
        }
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
            if let Err(refusal) = self.apply_and_log(command, CommandTarget::SimOnly) {
                events.push(Event {
                    tick: self.sim.tick() + 1,
                    character: None,
                    kind: EventKind::Refused { text: refusal.to_string() },
                });
            }
        }
        events.append(&mut self.advance());
        let reads = self.sim.files.take_reads();
        if !reads.is_empty() {
            self.log.tick_reads.insert(self.sim.tick() - 1, reads);
        }
        self.log_point();
        for event in &events {
            match &event.kind {
                EventKind::Splash { object, .. } if &**object == "character" => {
                    self.log.mark(self.sim.time(), MarkKind::Splash)
                }
                EventKind::Move(MoveEvent { kind: WATER_JUMPED | BREACHED, .. }) => {
                    self.log.mark(self.sim.time(), MarkKind::Leap)
                }
                EventKind::Move(MoveEvent { kind: DASHED, .. }) => self.log.mark(self.sim.time(), MarkKind::Dash),
                _ => {}
            }
        }
        self.keyframes.add_if_due(&self.sim, &self.authored, self.keyframe_budget());
        self.keep_log_within_budget();
        events
    }

    fn advance(&mut self) -> Vec<Event> {
        self.sim.step();
        match self.sim.take_player_tick() {
            Some(tick) => {
                let mut overrides = Vec::new();
                self.authored.character.diff(&self.sim.scene().character, &Path::new(["character"]), &mut overrides);
                self.takes.push(tick, self.sim.time(), overrides);
            }
            None => self.takes = Takes::default(),
        }
        // Notices, sounds, marks and races are all the player's.
        let mut events = self.sim.take_events();
        events.retain(|event| !event.is_about_another_character());
        events
    }

    fn log_point(&mut self) {
        self.sim.world().scripts().for_each_plot(|name, value| self.log.curves.add(name, self.sim.time(), value));
        let mut point = Point::of(self.sim.time(), self.sim.world().player().as_ref().map(|player| &player.character));
        if let Some(tick) = self.takes.recent().last_tick() {
            point.has_input = tick.character.input.is_moving() || tick.character.input.action;
            point.teleported = tick.character.teleported;
        }
        self.log.points.push(point);
    }

    fn replay_commands(&mut self) {
        let tick = self.sim.tick();
        for logged in self.log.commands_in(tick, tick + 1) {
            self.sim.files.replay(&logged.reads);
            self.sim.apply_without_syncing(&logged.command).expect("a command that was carried out can be again");
            let followed = match &logged.command {
                Command::Edit(edits) if logged.authored => self.authored.apply(edits),
                Command::Rename { object, name } if logged.authored => {
                    self.authored.rename_object_edits(object, name).and_then(|edits| self.authored.apply(&edits))
                }
                _ => Ok(()),
            };
            if followed.is_err() {
                self.authored = self.sim.scene().clone();
            }
        }
    }

    fn replay_tick(&mut self) -> Vec<Event> {
        // The log holds the timeline's commands too.
        self.sim.take_due_commands();
        self.replay_commands();
        self.sim.files.replay(self.log.tick_reads.get(&self.sim.tick()).map_or(&[], Vec::as_slice));
        self.advance()
    }

    fn finish_rewind_at_end(&mut self) {
        if self.sim.tick() == self.log.last_tick() {
            self.replay_commands();
            self.sim.sync();
            self.leave_rewind();
        }
    }

    fn leave_rewind(&mut self) {
        self.rewound = false;
        if self.taken_over {
            self.sim.playhead.stop();
        }
    }

    /// Puts the whole world as it was after `tick`. What came after stays, until [`Self::resume`].
    /// It gets there through the `lead` seconds before, which ghosts can then replay.
    pub fn seek(&mut self, tick: u64, lead: f64) {
        self.seek_while(tick, lead, || true);
    }

    /// Does as much of a [`Self::seek`] as there is time for, and at least one tick of it. Returns whether it has
    /// arrived. If not, the same call goes on from there.
    pub fn seek_while(&mut self, tick: u64, lead: f64, has_time: impl Fn() -> bool) -> bool {
        let tick = tick.clamp(self.log.first_tick(), self.log.last_tick());
        if tick == self.sim.tick() {
            return true;
        }
        // Replaying many props is slow, so a scene with many gets a shorter lead.
        let lead = lead * 100.0 / self.sim.scene().props.len().max(100) as f64;
        let keyframe = self.keyframes.at_or_before(self.log.tick_at(self.log.point(tick).time - lead));
        let is_on_the_way = self.rewound && (keyframe.sim.tick()..tick).contains(&self.sim.tick());
        if !is_on_the_way {
            self.sim = keyframe.sim.clone();
            self.authored = keyframe.authored.clone();
            self.takes = Takes::default();
        }
        self.rewound = true;
        while self.sim.tick() < tick {
            self.replay_tick();
            if !has_time() {
                break;
            }
        }
        self.finish_rewind_at_end();
        self.sim.tick() == tick
    }

    /// Forgets what came after the tick that is shown, and goes on from there with `scene`. Returns as [`Self::follow`].
    pub fn resume(&mut self, scene: &Scene) -> Vec<Path> {
        if self.rewound {
            self.log.truncate(self.sim.tick());
            self.keyframes.truncate(self.sim.tick());
            self.leave_rewind();
        }
        self.follow(scene, &[])
    }

    /// The latest ticks, whether the player was idle in them or not.
    pub fn latest_ticks(&self) -> &Take {
        self.takes.recent()
    }

    /// The last `seconds` of play; in a rewound run, those before the tick that is shown.
    pub fn take(&self, seconds: f64) -> Take {
        if self.rewound { self.takes.recent() } else { self.takes.play() }.clone().last(seconds)
    }

    /// The scene at the start, with a timeline of all that was done, which replays to the same bits. If the start has
    /// been dropped to save memory, it begins with a snapshot saved as a scene (a `Moment`), and is only as exact as
    /// that.
    pub fn recording(&self) -> Scene {
        let start = &self.keyframes.start().sim;
        let mut scene = if start.tick() == 0 { start.scene().clone() } else { Moment::of(start).scene };
        for (name, text) in start.world().scripts().file_texts() {
            scene.apply(&inline_script_edits(&name, &text)).expect("a script's text can stand in for its file");
        }
        let commands =
            self.log.commands.iter().map(|logged| (self.log.point(logged.tick).time, with_script_texts(logged)));
        // An entry that does nothing marks how long the recording is.
        let end = (self.log.duration(), Command::Input(InputChange::default()));
        let entries = commands.chain([end]).map(|(time, command)| (time - start.time(), command));
        Scene { timeline: Timeline::of(entries), ..scene }
    }
}

/// The edits that carve the terrain anew where the user has moved a water level. When a timeline or a script moves it,
/// it is a tide, and the ground stays as it is.
fn carving_edits(scene: &Scene, edits: &[Edit]) -> Vec<Edit> {
    let mut carving = Vec::new();
    for edit in edits {
        let keys = edit.path.keys();
        let ["water", name, rest @ ..] = keys.as_slice() else { continue };
        let Some(body) = scene.water.find(name) else { continue };
        if rest == ["level"] {
            carving.push(Edit::set(Path::new(["water", name, "carve_level"]), body.carve_level.to_value()));
        }
        let moved_points = match rest {
            ["points"] => (0..body.points.len()).collect(),
            ["points", index] | ["points", index, "position", ..] => Vec::from_iter(index.parse::<usize>().ok()),
            _ => Vec::new(),
        };
        for index in moved_points {
            if let Some(point) = body.points.get(index) {
                let path = Path::new(["water", name, "points", &index.to_string(), "carve_level"]);
                carving.push(Edit::set(path, point.carve_level.to_value()));
            }
        }
    }
    carving
}

/// The edit that moves the respawn point when the user moves the character. A timeline or a script only teleports it.
fn respawn_point_edit(scene: &Scene, running: &Scene, edits: &[Edit]) -> Option<Edit> {
    let moves_start =
        |edit: &Edit| matches!(edit.path.keys()[..], ["character", key] if RespawnPoint::START_KEYS.contains(&key));
    if !edits.iter().any(moves_start) {
        return None;
    }
    let authored = scene.character.as_ref()?;
    let has_teleported = running.character.as_ref()?.respawn_point.is_some();
    let point = if has_teleported { authored.respawn_point().to_value() } else { authored.respawn_point.to_value() };
    Some(Edit::set("character.respawn_point", point))
}

/// The edits that put a script's text in the place of its file, which may change after the recording is saved.
fn inline_script_edits(script: &str, text: &str) -> [Edit; 2] {
    [("file", ""), ("source", text)]
        .map(|(key, text)| Edit::set(Path::new(["scripts", script, key]), Value::from(text)))
}

fn with_script_texts(LoggedCommand { command, reads, .. }: &LoggedCommand) -> Command {
    let Command::Edit(edits) = command else { return command.clone() };
    let text_edits = |read: &FileRead| Some(inline_script_edits(&read.object.name, read.content::<String>()?));
    let scripts = reads.iter().filter(|read| read.object.collection == Collection::Scripts);
    Command::Edit(edits.iter().cloned().chain(scripts.filter_map(text_edits).flatten()).collect())
}
