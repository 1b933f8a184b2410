//! `Environment`: the parts of the world that physics does not move (water, ground, ladders and gates), indexed for
//! queries. It shares the entities' components, so it is cheap to copy for each tick of a recording.

use std::sync::Arc;

use crate::geometry::{Gate, GatheredShapes, Ground, Ladder, Solid};
use crate::scene::{Collection, ObjectId};
use crate::sim::components::{CarvedTerrain, CharacterModel, Pawn, SoundBank, StaticCollider};
use crate::sim::entities::Entities;
use crate::water::{Depths, Exclusion, Registry, Volume, Water, WaterBody};

#[derive(Clone, Default)]
pub struct Environment {
    pub water: Water,
    pub ground: Arc<Ground>,
    pub solids: Arc<[Arc<Solid>]>,
    pub ladders: Arc<[Arc<Ladder>]>,
    /// The gates, in the order in which they are passed.
    pub gates: Arc<[Arc<Gate>]>,
    pub gravity: f64,
    pub character_model: Arc<CharacterModel>,
    pub sounds: Arc<SoundBank>,
}

impl Environment {
    /// Rebuilds each index whose components have been put or removed.
    pub(in crate::sim) fn sync(&mut self, entities: &mut Entities) {
        let touched = entities.take_touched();
        if touched.has::<Arc<WaterBody>>() || touched.has::<Arc<Volume>>() || touched.has::<Arc<Exclusion>>() {
            self.water.registry = Arc::new(Registry::new(
                entities.shared(Collection::Water),
                entities.shared(Collection::Volumes),
                entities.shared(Collection::Exclusions),
            ));
        }
        if touched.has::<Arc<Solid>>() {
            self.solids = entities.shared(Collection::Solids).into();
        }
        if touched.has::<StaticCollider>() {
            let id = ObjectId::only(Collection::Terrain);
            let terrain = entities.get::<CarvedTerrain>(&id).zip(entities.cloned::<StaticCollider>(&id));
            let terrain = terrain.map(|(land, fixed)| (land.carved.clone(), (fixed.pose, fixed.shape)));
            self.ground = Arc::new(Ground::new(&self.solids, terrain));
            self.water.depths = Depths::over(&self.ground);
            for pawn in &mut entities.query::<&mut Pawn>() {
                pawn.nearby_shapes = GatheredShapes::default();
            }
        }
        if touched.has::<Arc<Gate>>() {
            let mut gates = entities.shared::<Gate>(Collection::Gates);
            gates.sort_by_cached_key(|gate| gate.order);
            self.gates = gates.into();
        }
        if touched.has::<Arc<CharacterModel>>() {
            self.character_model = entities.shared(Collection::Figure).pop().unwrap_or_default();
        }
        if touched.has::<Arc<SoundBank>>() {
            self.sounds = entities.shared(Collection::Sound).pop().unwrap_or_default();
        }
        if touched.has::<Arc<Ladder>>() {
            self.ladders = entities.shared(Collection::Ladders).into();
        }
    }

    /// The height of the lowest ground or water.
    pub fn lowest(&self) -> f64 {
        let registry = &self.water.registry;
        let bounds = registry.volumes.iter().map(|volume| volume.bounds()).chain(self.ground.bounds());
        bounds
            .map(|bounds| bounds.mins.y)
            .chain(registry.bodies.iter().map(|body| body.lowest()))
            .fold(f64::MAX, f64::min)
    }
}
