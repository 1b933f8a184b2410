//! What swimlab works out for Godot, so that the add-on needs no solver: the terrain, rivers' currents and surf.

mod river;
mod surf;
mod terrain;

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::format::{Node, Resource, Variant};
use super::paths::{BAKED, plain_name};
use super::roster::Roster;
use crate::scene::{Assets, Collection, ObjectId, Scene};
use crate::sim::Sim;
use crate::water::{BodySettings, Water};

#[derive(Default)]
pub struct Baked {
    /// Each resource, by its path in the project.
    pub files: BTreeMap<String, Resource>,
    pub terrain: Option<Node>,
}

impl Baked {
    /// It fails if a file that the level needs does not load.
    pub fn of(scene: &Scene, assets: &Assets) -> Result<Self> {
        // The level is exported as the scene starts it, and not as a run has left it.
        let start = Sim::new(scene.clone(), assets.clone());
        if let Some(fault) = start.files.faults_of_the_run().next() {
            bail!("{fault}");
        }
        let mut baked = Self::default();
        if let Some(land) = start.world().environment.ground.terrain() {
            baked.terrain = Some(terrain::node(land, &start.water().registry, &mut baked.files));
        }
        baked.add_water(start.water());

        // Water that a step turns on later is baked as if it were on.
        let roster = Roster::of(scene);
        let mut later = scene.clone();
        for (id, body) in roster.scene.water.iter() {
            if !body.enabled && roster.is_used(&ObjectId::new(Collection::Water, id.clone())) {
                later.water.insert(id, BodySettings { enabled: true, ..BodySettings::clone(body) });
            }
        }
        if later.water != scene.water {
            baked.add_water(Sim::new(later, assets.clone()).water());
        }
        Ok(baked)
    }

    fn add_water(&mut self, water: &Water) {
        water.bake();
        for body in &water.registry.bodies {
            let path = water_path(&body.id);
            if self.files.contains_key(&path) {
                continue;
            }
            if let Some(shape) = body.footprint.river() {
                self.files.insert(path, river::channel(water, body, shape));
            } else if let Some(field) = body.fields.surf() {
                self.files.insert(path, surf::resource(body, &field));
            }
        }
    }

    /// The channel of the river `id`, or the surf of another body, if it has any.
    pub fn of_water(&self, id: &str) -> Variant {
        let path = water_path(id);
        if self.files.contains_key(&path) {
            Variant::File("Resource", path)
        } else {
            Variant::Literal("null".to_owned())
        }
    }
}

fn water_path(id: &str) -> String {
    format!("{BAKED}/water_{}.tres", plain_name(id))
}
