//! Scripts in a run: starting them, running them after each tick, and obeying them in the next.

mod benchmark;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use benchmark::benchmark_script;
use serde::Serialize;

use super::sync::Written;
use super::{Event, EventKind, Sim};
use crate::character::Input;
use crate::property::{Edit, Mistake, Path};
use crate::scene::{Command, ObjectId, Scene, ScriptProgress, ScriptSettings, Timeline};
use crate::script::{self, HelixValue, Order, Output, Program, ScriptError, Sensed, World};
use crate::water::Water;

/// Prints past this are dropped until the events are taken.
const MOST_UNREAD_BYTES: usize = 64 << 20;

#[derive(Clone, Default)]
pub struct Scripts {
    running: BTreeMap<Arc<str>, Running>,
    /// The size of the prints among the events that have not been taken.
    pub(super) unread_bytes: usize,
}

#[derive(Clone)]
struct Running {
    settings: Arc<ScriptSettings>,
    /// What its file held when it started, if it has one that could be read.
    file_text: Option<Arc<String>>,
    program: Result<Arc<Program>, ScriptError>,
    /// What its last tick left.
    last: Output,
}

/// The breath that a script is holding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breath {
    /// Seconds so far.
    pub held: f64,
    /// The seconds that a full meter stands for.
    pub capacity: f64,
}

struct EndOfTick<'a> {
    sim: &'a Sim,
    sensed: Option<Sensed<'a>>,
    events: &'a [Event],
}

impl World for EndOfTick<'_> {
    fn clock(&self) -> (u64, f64, f64) {
        (self.sim.tick, self.sim.time(), self.sim.dt())
    }

    fn scene(&self) -> &Scene {
        &self.sim.scene
    }

    fn water(&self) -> &Water {
        &self.sim.water
    }

    fn input(&self) -> &Input {
        &self.sim.input
    }

    fn sensed(&self) -> Option<&Sensed<'_>> {
        self.sensed.as_ref()
    }

    fn traced_character(&self) -> Option<impl Serialize> {
        self.sim.character_state()
    }

    fn traced_prop(&self, id: &str) -> Option<impl Serialize> {
        self.sim.prop(id).map(|prop| self.sim.prop_state(&prop))
    }

    fn traced_events(&self) -> impl Serialize {
        self.events
    }
}

impl Sim {
    pub(super) fn follow_script(&mut self, id: &ObjectId, written: &Written<'_>) {
        let settings = self.scene.scripts.find(&id.name).filter(|script| script.enabled).cloned();
        let previous = self.scripts.running.get(&id.name).map(|running| &running.settings);
        if previous == settings.as_ref() && !written.has("source") && !written.has("file") {
            return;
        }
        self.faults.remove(id);
        let is_resuming = self.scripts.running.remove(&id.name).is_none() && self.tick == 0;
        let Some(settings) = settings else { return };

        let file_text = (!settings.file.is_empty()).then(|| self.assets.text(&settings.file)).transpose();
        let program = match &file_text {
            Ok(text) => Program::compile(text.as_deref().unwrap_or(&settings.source)).map(Arc::new),
            Err(error) => Err(ScriptError { line: None, message: format!("{error:#}") }),
        };
        let saved = settings.pending.entries().iter().filter(|_| is_resuming).flat_map(|entry| &entry.commands);
        let last = Output {
            memory: settings.memory.clone(),
            progress: settings.progress.clone(),
            orders: saved.map(|command| Order { command: command.clone(), line: None }).collect(),
            ..Output::default()
        };
        if let Err(error) = &program {
            let (key, message) = match error.line.filter(|_| !settings.file.is_empty()) {
                Some(_) => ("file", format!("{}, {error}", settings.file)),
                None => (if settings.file.is_empty() { "source" } else { "file" }, error.to_string()),
            };
            self.faults.insert(id.clone(), Mistake::at(id.path().join(key), message));
        }
        let error = program.as_ref().err().cloned();
        let running = Running { settings, file_text: file_text.ok().flatten(), program, last };
        self.scripts.running.insert(id.name.clone(), running);
        if let Some(error) = error {
            self.stop_script(&id.name, error, self.tick + 1);
        }
    }

    fn stop_script(&mut self, id: &Arc<str>, error: ScriptError, tick: u64) {
        self.emit(tick, EventKind::ScriptError { script: id.clone(), text: error.to_string() });
        if let Some(running) = self.scripts.running.get_mut(id) {
            let progress = ScriptProgress { random: running.last.progress.random, ..ScriptProgress::default() };
            running.last = Output { memory: running.last.memory.clone(), progress, ..Output::default() };
            running.program = Err(error);
        }
    }

    /// Carries out the commands that scripts gave at the end of the last tick.
    pub(super) fn obey_scripts(&mut self) {
        let given = self.scripts.running.iter_mut().filter(|(_, running)| !running.last.orders.is_empty());
        let given: Vec<_> = given.map(|(id, running)| (id.clone(), std::mem::take(&mut running.last.orders))).collect();
        for (id, orders) in given {
            // Each was valid when it was given, but the scene may have been edited since.
            let obeyed = orders.iter().try_for_each(|order| {
                self.apply(&order.command).map_err(|m| ScriptError { line: order.line, message: m.to_string() })
            });
            if let Err(error) = obeyed {
                self.stop_script(&id, error, self.tick + 1);
            }
        }
    }

    pub(super) fn run_scripts(&mut self) {
        if self.scripts.running.is_empty() {
            return;
        }
        let outcomes: Vec<_> = self.with_sensed(|sensed| {
            let this_tick = self.events.iter().rev().take_while(|event| event.tick == self.tick).count();
            let world = EndOfTick { sim: self, sensed, events: &self.events[self.events.len() - this_tick..] };
            let run = |(id, running): (&Arc<str>, &Running)| {
                let state = (&running.last.memory, &running.last.progress);
                Some((id.clone(), script::run(id, running.program.as_ref().ok()?, state, &world)))
            };
            self.scripts.running.iter().filter_map(run).collect()
        });
        for (id, (mut output, error)) in outcomes {
            std::mem::take(&mut output.prints).into_iter().for_each(|text| self.print(&id, text));
            match error {
                Some(error) => self.stop_script(&id, error, self.tick),
                None => self.scripts.running.get_mut(&id).expect("it has just run").last = output,
            }
        }
    }

    fn print(&mut self, script: &Arc<str>, text: String) {
        if self.scripts.unread_bytes <= MOST_UNREAD_BYTES {
            self.scripts.unread_bytes += text.len() + size_of::<Event>();
            let is_full = self.scripts.unread_bytes > MOST_UNREAD_BYTES;
            let text = if is_full { "(prints are dropped until the next line of the trace)".to_owned() } else { text };
            self.emit(self.tick, EventKind::Print { script: script.clone(), text });
        }
    }

    fn with_sensed<T>(&self, read: impl FnOnce(Option<Sensed<'_>>) -> T) -> T {
        let player = self.player();
        let both = player.as_ref().zip(self.scene.character.as_ref());
        read(both.map(|(player, settings)| Sensed { character: &player.character, settings, water: &self.water }))
    }

    pub(super) fn save_scripts(&self, scene: &mut Scene) {
        for (id, Running { settings, last, .. }) in &self.scripts.running {
            let saved = ScriptSettings {
                memory: last.memory.clone(),
                progress: last.progress.clone(),
                pending: Timeline::of(last.orders.iter().map(|order| (0.0, order.command.clone()))),
                ..ScriptSettings::clone(settings)
            };
            scene.scripts.insert(id, saved);
        }
    }

    /// How strongly scripts tint the view, from 0 to 1.
    pub fn script_overlay(&self) -> f64 {
        self.scripts.running.values().map(|running| running.last.progress.overlay).fold(0.0, f64::max)
    }

    pub fn script_breath(&self) -> Option<Breath> {
        let mut progresses = self.scripts.running.values().map(|running| &running.last.progress);
        progresses.find_map(|progress| Some(Breath { held: progress.breath_held?, capacity: progress.breath_capacity }))
    }

    /// The name and value of each point that scripts plotted in the last tick.
    pub fn script_plots(&self) -> impl Iterator<Item = (&str, f64)> {
        self.scripts.running.values().flat_map(|running| &running.last.plots).map(|(name, value)| (&**name, *value))
    }

    /// Why the script `id` is stopped, if it is.
    pub fn script_error(&self, id: &str) -> Option<&ScriptError> {
        self.scripts.running.get(id)?.program.as_ref().err()
    }

    /// The command that restarts the scripts whose files have changed, if any have. It is an edit
    /// like any other, so that a recording restarts them at the same tick.
    pub fn script_reload(&self) -> Option<Command> {
        let has_changed = |running: &Running| {
            !running.settings.file.is_empty() && self.assets.text(&running.settings.file).ok() != running.file_text
        };
        let changed = self.scripts.running.iter().filter(|(_, running)| has_changed(running));
        let edits: Vec<Edit> = changed
            .map(|(id, running)| Edit::set(Path::new(["scripts", id, "file"]), running.settings.file.as_str()))
            .collect();
        (!edits.is_empty()).then_some(Command::Edit(edits))
    }

    /// The name of each HELIX function, with what it returns now.
    pub fn helix_values(&self) -> Vec<(&'static str, HelixValue)> {
        self.with_sensed(|sensed| sensed.map(|sensed| sensed.helix_values()).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests;
