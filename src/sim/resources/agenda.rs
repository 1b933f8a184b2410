//! `Agenda`: the steps that wait for their delay to pass, and the values that are on their way to a target.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{EventKind, Events};
use crate::kernel::math::EPSILON;
use crate::property::{Change, Edit, Path, Value};
use crate::scene::{Command, ObjectId, Steps, append_leaf_edits, renamed_path};

/// No more steps than this can wait, which bounds a trigger that fires much faster than its steps come due.
const MAX_WAITING: usize = 10_000;

/// A property that moves at a steady rate.
#[derive(Clone)]
pub struct Ease {
    pub from: Value,
    pub to: Value,
    pub seconds: f64,
    pub elapsed: f64,
}

#[derive(Clone, Default)]
pub struct Agenda {
    /// The run's time at which each step is due, with its commands, in order of that time.
    waiting: Vec<(f64, Vec<Command>)>,
    eases: BTreeMap<Path, Ease>,
}

impl Agenda {
    /// The agenda of a run that starts with these steps waiting.
    pub fn starting_with(steps: &Steps) -> Self {
        let mut agenda = Self::default();
        agenda.add(steps, 0.0);
        agenda
    }

    /// Makes each of the `steps` due after its delay from `now`, or else says why not.
    pub fn schedule(&mut self, steps: &Steps, now: f64, events: &mut Events) {
        if self.waiting.len() + steps.entries().len() > MAX_WAITING {
            events.emit(EventKind::Refused { text: format!("more steps are waiting than the limit of {MAX_WAITING}") });
        } else {
            self.add(steps, now);
        }
    }

    fn add(&mut self, steps: &Steps, now: f64) {
        for entry in steps.entries() {
            let place = self.waiting.partition_point(|(due, _)| *due <= now + entry.at);
            self.waiting.insert(place, (now + entry.at, entry.commands.clone()));
        }
    }

    pub fn take_due(&mut self, now: f64) -> Vec<Command> {
        let count = self.waiting.partition_point(|(due, _)| *due <= now + EPSILON);
        self.waiting.drain(..count).flat_map(|(_, commands)| commands).collect()
    }

    pub fn start_ease(&mut self, path: Path, ease: Ease) {
        self.eases.insert(path, ease);
    }

    /// Stops the eases of the properties that these `edits` take over.
    pub fn stop_eases(&mut self, edits: &[Edit]) {
        if self.eases.is_empty() {
            return;
        }
        let mut leaves = Vec::new();
        for edit in edits {
            match &edit.change {
                Change::Set(value) => append_leaf_edits(edit.path.clone(), value, &mut leaves),
                _ => leaves.push(edit.clone()),
            }
        }
        self.eases
            .retain(|path, _| !leaves.iter().any(|leaf| path.starts_with(&leaf.path) || leaf.path.starts_with(path)));
    }

    /// Moves every ease on by `dt`, and returns the edits that give the properties their new values.
    pub fn advance_eases(&mut self, dt: f64) -> Vec<Edit> {
        let mut edits = Vec::new();
        self.eases.retain(|path, ease| {
            ease.elapsed += dt;
            let has_arrived = ease.elapsed + EPSILON >= ease.seconds;
            let between = if has_arrived { None } else { ease.from.lerp(&ease.to, ease.elapsed / ease.seconds) };
            edits.push(Edit::set(path.clone(), between.unwrap_or_else(|| ease.to.clone())));
            !has_arrived
        });
        edits
    }

    pub fn follow_rename(&mut self, old: &ObjectId, name: &Arc<str>) {
        for command in self.waiting.iter_mut().flat_map(|(_, commands)| commands) {
            command.follow_rename(old, name);
        }
        let eases = std::mem::take(&mut self.eases).into_iter();
        self.eases = eases.map(|(path, ease)| (renamed_path(&path, old, name), ease)).collect();
    }

    /// All that is still to happen, as delays from `now` and commands.
    pub fn remaining(&self, now: f64) -> Vec<(f64, Vec<Command>)> {
        let mut steps = Vec::new();
        for (path, ease) in &self.eases {
            let edits = vec![Edit::set(path.clone(), ease.to.clone())];
            steps.push((0.0, vec![Command::Ease { edits, seconds: ease.seconds - ease.elapsed }]));
        }
        steps.extend(self.waiting.iter().map(|(due, commands)| ((due - now).max(0.0), commands.clone())));
        steps
    }
}
