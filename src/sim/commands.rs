//! Applies commands to the simulation: input, edits of the scene, respawns, grabs and pushes. They come from the
//! player, from the scene's timeline (a list of timed commands) and from scripts.

use std::sync::Arc;

use super::components::{PLAYER_NAME, Script};
use super::resources::StartPhase;
use super::systems::Respawning;
use super::{EventKind, Sim, objects, start, systems};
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
            Command::Input(change) => change.apply(&mut world.player_controls().input),
            Command::Edit(edits) => {
                let changes = edit_scene(self, edits)?;
                sync_edits(self, &changes);
            }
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
            Command::Push { object, impulse } if &**object == PLAYER_NAME => {
                objects::character::push(&world.entities, *impulse)
            }
            Command::Push { object, impulse } => {
                world.scene.prop_exists(object)?;
                // How far a push moves a prop depends on how it lies in the water.
                start::rebuild_if_edited(world, &mut self.start);
                objects::prop::push(&world.entities, &world.environment, world.time.dt(), object, *impulse);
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
    if commands.is_empty() {
        return sim.sync_and_bake();
    }
    let known: Vec<Diagnostic> = sim.files.faults().cloned().collect();
    for command in &commands {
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
        if let Err(refusal) = sim.apply_without_syncing(&order.command) {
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
