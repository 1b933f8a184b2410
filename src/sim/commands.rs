//! Carrying out commands, from the player or from the timeline.

use super::grab::Grab;
use super::{EventKind, Sim};
use crate::property::Mistake;
use crate::scene::Command;

impl Sim {
    /// Carries out `command` now, so that it holds for the next tick. A refused one changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<(), Mistake> {
        match command {
            Command::Input(change) => change.apply(&mut self.input),
            Command::Edit(edits) => {
                let touched = self.scene.apply(edits)?;
                self.follow_scene(touched, edits);
            }
            Command::Respawn => self.respawn_character(),
            Command::Grab { prop, target } => {
                self.scene.prop_exists(prop)?;
                self.grab = Some(Grab { prop: prop.clone(), target: *target });
            }
            Command::Release => self.grab = None,
            Command::Push { object, impulse } if &**object == "character" => self.push_character(*impulse),
            Command::Push { object, impulse } => {
                self.scene.prop_exists(object)?;
                self.push_prop(object, *impulse);
            }
            Command::ScaleSpeed(factor) => self.speed_scale = (self.speed_scale * factor).min(1e6),
        }
        Ok(())
    }

    /// The timeline's commands that take effect in the coming tick, each handed out once.
    pub fn take_due_commands(&mut self) -> Vec<Command> {
        // Keeps rounding from delaying an entry that is written at the very start of a tick.
        let now = self.time() + 1e-9;
        let Some(next) = &mut self.next_entry else { return Vec::new() };
        let waiting = self.scene.timeline.entries().get(*next..).unwrap_or_default();
        let due = &waiting[..waiting.iter().take_while(|entry| entry.at <= now).count()];
        *next += due.len();
        due.iter().flat_map(|entry| entry.commands.iter().cloned()).collect()
    }

    pub(super) fn play_timeline(&mut self) {
        for command in self.take_due_commands() {
            let known = self.faults.clone();
            let refusal = self.apply(&command).err();
            let unloaded =
                self.faults.iter().filter(|(id, fault)| known.get(id) != Some(fault)).map(|(_, fault)| fault.clone());
            for mistake in refusal.into_iter().chain(unloaded).collect::<Vec<_>>() {
                self.emit(self.tick + 1, EventKind::Refused { text: mistake.to_string() });
            }
        }
    }

    pub fn is_holding_prop(&self) -> bool {
        self.grab.is_some()
    }

    pub fn is_playing_timeline(&self) -> bool {
        self.next_entry.is_some_and(|next| next < self.scene.timeline.entries().len())
    }

    pub fn stop_timeline(&mut self) {
        self.next_entry = None;
    }
}
