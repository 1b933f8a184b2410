//! Works out how deep in the water each prop lies that was added or moved since the last tick, before buoyancy needs
//! it.

use crate::scene::{Collection, ObjectId};
use crate::sim::components::{Floating, JustPlaced, Prop, PropMotion};
use crate::sim::entities::Entities;
use crate::sim::resources::Environment;

/// Measures how each such prop lies in the water, now that all of the tick's edits are in.
pub fn measure_placed_props(entities: &mut Entities, environment: &Environment, dt: f64) {
    let mut measured = Vec::new();
    for (prop, motion, floating, _) in &mut entities.query::<(&Prop, &PropMotion, &mut Floating, &JustPlaced)>() {
        floating.submersion = Floating::new(prop, motion, environment, dt).submersion;
        measured.push(ObjectId::new(Collection::Props, prop.id.clone()));
    }
    for id in &measured {
        entities.take::<JustPlaced>(id);
    }
}
