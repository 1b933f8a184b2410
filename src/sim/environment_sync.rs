//! Rebuilds the simulation's spatial indexes of water and ground after entities have changed, and requests a new bake
//! of the surf and flow fields that depend on them.
//!
//! Its cost grows with the scene, so a tick does it once for all of its edits.

use std::sync::Arc;

use super::World;
use super::resources::RunFiles;
use crate::scene::{Collection, ObjectId};
use crate::water::{Fields, WaterBody};

pub fn sync_environment(world: &mut World, files: &mut RunFiles) {
    world.environment.sync(&mut world.entities);
    let have_solids_changed = world.settled_solids.update(&world.environment.solids, world.time.elapsed());
    if std::mem::take(&mut world.are_fields_stale) || have_solids_changed {
        request_fields(world, files);
        world.environment.sync(&mut world.entities);
    }
}

/// Requests a bake of the fields that the bodies need over the ground as it now is.
fn request_fields(world: &mut World, files: &mut RunFiles) {
    let environment = &world.environment;
    let feels_ground =
        |body: &&Arc<WaterBody>| body.settings.shoaling || body.settings.flow_around || !body.fields.is_empty();
    let bodies: Vec<&Arc<WaterBody>> = environment.water.registry.bodies.iter().filter(feels_ground).collect();
    if bodies.is_empty() {
        return;
    }
    let solids = &world.settled_solids.solids;
    let mut ground = environment.ground.clone();
    if !Arc::ptr_eq(solids, &environment.solids) {
        ground = Arc::new(ground.with_solids(solids));
    }
    for body in bodies {
        let id = ObjectId::new(Collection::Water, body.id.clone());
        files.clear_fault(&id);
        let fields = body.needed_fields(&ground, solids, &files.assets.fields).unwrap_or_else(|error| {
            files.set_fault(&id, if body.settings.shoals() { "shoaling" } else { "flow_around" }, error.to_string());
            Fields::default()
        });
        if fields != body.fields {
            world.entities.put(&id, (Arc::new(WaterBody { fields, ..WaterBody::clone(body) }),));
        }
    }
}
