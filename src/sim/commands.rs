//! Applies commands to the simulation: input, edits of the scene, respawns, grabs and pushes. They come from the
//! player, from the scene's timeline (a list of timed commands), from triggers' steps and from scripts.

use std::sync::Arc;

use super::components::{PLAYER_NAME, Script};
use super::resources::StartPhase;
use super::systems::Respawning;
use super::{EventKind, Sim, easing, objects, start, systems};
use crate::property::{Diagnostic, Edit};
use crate::scene::{Changes, Collection, Command, ObjectId};
use crate::script::{ScriptCommand, ScriptError};

impl Sim {
    /// Carries out `command` now, so that it holds for the next tick. A refused one changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<(), Diagnostic> {
        self.apply_without_syncing(command)?;
        self.sync_and_bake();
        Ok(())
    }

    /// Like [`Self::apply`], but queries do not see the result until [`Self::sync`] or the next tick. A tick's many
    /// commands then share the cost of one sync.
    pub fn apply_without_syncing(&mut self, command: &Command) -> Result<(), Diagnostic> {
        if matches!(command, Command::Respawn | Command::Push { .. }) {
            self.sync_and_bake();
        }
        let world = &mut self.world;
        match command {
            Command::Input(change) => {
                let mut controls = world.player_controls();
                change.apply(&mut controls.input);
                change.apply(&mut controls.player_input);
            }
            Command::Drive { swimmer, input } => {
                let id = ObjectId::new(Collection::Swimmers, swimmer.clone());
                world.scene.exists(&id)?;
                objects::swimmer::drive(&world.entities, &id, *input);
            }
            Command::Edit(edits) => {
                edit(self, edits)?;
                self.world.agenda.stop_eases(edits);
            }
            Command::Ease { edits, seconds } => {
                let at_once = easing::start(world, edits, *seconds)?;
                edit(self, &at_once)?;
            }
            Command::Refill(meters) => objects::character::refill(&world.entities, meters),
            Command::Rename { object, name } => rename(self, object, name)?,
            Command::Respawn => {
                if let Some(player) = world.query::<Respawning<'_>>().view().get_mut(world.player) {
                    systems::respawn(player, &mut world.scenery());
                }
            }
            Command::Grab { prop, target } => {
                world.scene.prop_exists(prop)?;
                objects::prop::grab(&mut world.entities, prop, *target);
            }
            Command::Release => objects::prop::release(&mut world.entities),
            Command::Push { object, impulse, .. } if &**object == PLAYER_NAME => {
                objects::character::push(&world.entities, *impulse)
            }
            Command::Push { object, impulse, point } => {
                world.scene.prop_exists(object)?;
                // How far a push moves a prop depends on how it lies in the water.
                start::rebuild_if_edited(world, &mut self.start);
                objects::prop::push(&world.entities, &world.environment, world.time.dt(), object, *impulse, *point);
            }
            Command::ScaleSpeed(factor) => {
                let mut controls = world.player_controls();
                controls.speed_scale = (controls.speed_scale * factor).min(1e6);
            }
        }
        Ok(())
    }

    /// The timeline's commands that take effect in the coming tick, each handed out once.
    pub fn take_due_commands(&mut self) -> Vec<Command> {
        self.playhead.advance(&self.world.scene.timeline, self.world.time.elapsed())
    }
}

fn edit(sim: &mut Sim, edits: &[Edit]) -> Result<(), Diagnostic> {
    let changes = edit_scene(sim, edits)?;
    sync_edits(sim, &changes);
    Ok(())
}

fn edit_scene(sim: &mut Sim, edits: &[Edit]) -> Result<Changes, Diagnostic> {
    let world = &mut sim.world;
    let mut edited = world.scene.edited(edits)?;
    let changes = Changes::between(&world.scene, &edited, edits);
    if sim.playhead.has_started() {
        objects::water::keep_beds_through_tides(&mut edited, &world.scene, &changes, edits);
    }
    // Before the first tick, moving the character moves its start, and so its respawn point too.
    if sim.start == StartPhase::Begun {
        objects::character::keep_respawn_point(&mut edited, &world.scene, &changes);
    }
    world.scene = edited;
    Ok(changes)
}

fn sync_edits(sim: &mut Sim, changes: &Changes) {
    sim.sync_objects(changes);
    if !changes.are_only_looks() {
        systems::disturb_characters(sim.world.query());
        if sim.start == StartPhase::Fresh {
            sim.start = StartPhase::Edited;
        }
    }
}

fn rename(sim: &mut Sim, object: &ObjectId, name: &Arc<str>) -> Result<(), Diagnostic> {
    let mut changes = edit_scene(sim, &sim.scene().rename_object_edits(object, name)?)?;
    let renamed = ObjectId::new(object.collection, name.clone());
    sim.world.agenda.follow_rename(object, name);
    // An object whose file did not load has no entity to keep, so it is built again under its new name.
    if !sim.files.has_fault(object) && sim.world.entities.rename(object, &renamed) {
        (objects::ObjectKind::of(object.collection).renamed)(&mut sim.world, &object.name, name);
        changes = changes.with_renaming(object, renamed);
    }
    sync_edits(sim, &changes);
    Ok(())
}

pub fn apply_timeline_commands(sim: &mut Sim) {
    let commands = sim.take_due_commands();
    apply_all(sim, &commands);
}

/// Carries out the steps that have come due, and moves on the changes that take time.
pub fn apply_agenda(sim: &mut Sim) {
    let commands = sim.world.agenda.take_due(sim.time());
    if !commands.is_empty() {
        apply_all(sim, &commands);
    }
    let edits = sim.world.agenda.advance_eases(sim.dt());
    if edits.is_empty() {
        return;
    }
    if edit(sim, &edits).is_err() {
        // Only the changes that no longer fit the scene are stopped.
        for one in edits.chunks(1) {
            if let Err(refusal) = edit(sim, one) {
                sim.world.agenda.stop_eases(one);
                sim.events.emit(EventKind::Refused { text: refusal.to_string() });
            }
        }
    }
    sim.sync_and_bake();
}

/// Applies each command, and reports those that are refused or whose files do not load.
fn apply_all(sim: &mut Sim, commands: &[Command]) {
    if commands.is_empty() {
        return sim.sync_and_bake();
    }
    let known: Vec<Diagnostic> = sim.files.faults().cloned().collect();
    for command in commands {
        if let Err(refusal) = sim.apply_without_syncing(command) {
            sim.events.emit(EventKind::Refused { text: refusal.to_string() });
        }
    }
    sim.sync_and_bake();
    for fault in sim.files.faults().filter(|fault| !known.contains(fault)) {
        sim.events.emit(EventKind::Refused { text: fault.to_string() });
    }
}

/// Applies one script's orders, which are commands with their source lines. Each was valid when it was given, but the
/// scene may have been edited since.
fn apply_orders(sim: &mut Sim, orders: &[ScriptCommand]) -> Result<(), ScriptError> {
    for order in orders {
        if let Command::Input(change) = &order.command {
            // A script's input is not the player's.
            change.apply(&mut sim.world.player_controls().input);
        } else if let Err(refusal) = sim.apply_without_syncing(&order.command) {
            return Err(ScriptError { line: order.line, message: refusal.to_string() });
        }
    }
    Ok(())
}

/// Carries out the commands that scripts gave at the end of the last tick.
pub fn apply_script_commands(sim: &mut Sim) {
    for (name, orders) in systems::take_orders(sim.world.query()) {
        if let Err(error) = apply_orders(sim, &orders) {
            sim.events.emit(EventKind::ScriptError { script: name.clone(), text: error.to_string() });
            if let Some(mut script) = sim.world.entities.get_mut::<Script>(&ObjectId::new(Collection::Scripts, name)) {
                script.stop(error);
            }
        }
    }
    sim.sync_and_bake();
}
