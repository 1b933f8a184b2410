//! Making the world follow the scene. Settings are written; what is moving keeps moving.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rapier3d_f64::prelude::ColliderHandle;

use super::Sim;
use crate::geometry::{Ground, Ladder, Model, Pose, Shape, SharedShape, Solid, Terrain};
use crate::property::{Change, Edit, Mistake, Objects, Value};
use crate::scene::{Collection, ObjectId};
use crate::water::{Body, Exclusion, Joints, Registry, Volume, carve};

/// The terrain before and after water has carved it.
#[derive(Clone)]
pub struct Land {
    uncarved: Arc<Terrain>,
    carved: Arc<Terrain>,
    collider: (Pose, SharedShape),
}

/// Which properties of one object a batch of edits has set. Setting a pose teleports even if the
/// scene already held that value, so comparing settings would not do.
#[derive(Default)]
pub struct Written<'a> {
    everything: bool,
    keys: Vec<&'a str>,
}

impl Written<'_> {
    pub fn has(&self, key: &str) -> bool {
        self.everything || self.keys.contains(&key)
    }

    /// Whether the whole object was added or deleted.
    pub fn is_whole(&self) -> bool {
        self.everything
    }
}

impl Sim {
    pub(super) fn build_world(&mut self) {
        self.clock.set(self.scene.world.water_time, 0.0);
        self.follow_scene(self.scene.objects().collect(), &[]);
        self.detect_splashes();
        self.disturbed = false;
    }

    pub(super) fn follow_scene(&mut self, mut touched: BTreeSet<ObjectId>, edits: &[Edit]) {
        let mut written = BTreeMap::<ObjectId, Written<'_>>::new();
        for (edit, (id, rest)) in edits.iter().filter_map(|edit| Some((edit, ObjectId::split(&edit.path)?))) {
            let written = written.entry(id).or_default();
            match (rest.first(), &edit.change) {
                (Some(key), _) => written.keys.push(key),
                (None, Change::Set(Value::Table(table))) => written.keys.extend(table.keys().map(String::as_str)),
                (None, _) => written.everything = true,
            }
        }
        let untouched = Written::default();
        let written = |id: &ObjectId| written.get(id).unwrap_or(&untouched);

        let world = ObjectId::only(Collection::World);
        if touched.contains(&world) {
            self.follow_world(written(&world));
        }
        self.add_dependent_water(&mut touched, written(&world).has("gravity"));
        let of = |collection: Collection| touched.iter().filter(move |id| id.collection == collection);
        let any = |collections: &[Collection]| touched.iter().any(|id| collections.contains(&id.collection));

        let mut reshapes_land = any(&[Collection::Terrain]);
        let bodies = if any(&[Collection::Water]) { self.scene.water.clone() } else { Objects::default() };
        let fed: BTreeSet<&str> =
            bodies.iter().filter(|(_, body)| body.enabled).filter_map(|(_, body)| body.downstream()).collect();
        for id in of(Collection::Water) {
            reshapes_land |= self.follow_body(id, fed.contains(&*id.name));
        }
        for id in of(Collection::Volumes) {
            let settings = self.scene.volumes.find(&id.name).filter(|volume| volume.enabled);
            self.replace(id, settings.map(|settings| Arc::new(Volume::new(id.name.clone(), settings.clone()))));
        }
        for id in of(Collection::Exclusions) {
            let settings = self.scene.exclusions.find(&id.name).filter(|exclusion| exclusion.enabled);
            self.replace(id, settings.map(|settings| Exclusion::new(settings)));
        }
        if any(&[Collection::Water, Collection::Volumes, Collection::Exclusions]) {
            let entities = &self.entities;
            let registry = Registry::new(
                entities.copies(Collection::Water),
                entities.copies(Collection::Volumes),
                entities.copies(Collection::Exclusions),
            );
            self.water.registry = Arc::new(registry);
        }

        if reshapes_land {
            self.follow_terrain(any(&[Collection::Terrain]));
        }
        of(Collection::Solids).for_each(|id| self.follow_solid(id));
        if reshapes_land || any(&[Collection::Solids]) {
            let land = self.entities.copies::<Land>(Collection::Terrain).pop();
            self.water.ground = Arc::new(Ground::new(
                self.entities.copies(Collection::Solids),
                land.map(|land| (land.carved, land.collider)),
            ));
        }
        for id in of(Collection::Ladders) {
            let settings = self.scene.ladders.find(&id.name).filter(|ladder| ladder.enabled);
            self.replace(id, settings.map(|settings| Ladder::new(id.name.clone(), settings)));
        }
        if any(&[Collection::Ladders]) {
            self.ladders = self.entities.copies(Collection::Ladders).into();
        }

        of(Collection::Props).for_each(|id| self.follow_prop(id, written(id)));
        of(Collection::Character).for_each(|id| self.follow_character(written(id)));
        of(Collection::Scripts).for_each(|id| self.follow_script(id, written(id)));
        self.disturbed = true;
    }

    fn replace(&mut self, id: &ObjectId, component: Option<impl hecs::Component>) {
        match component {
            Some(component) => self.entities.insert(id.clone(), (component,)),
            None => self.entities.remove(id),
        }
    }

    fn follow_world(&mut self, written: &Written<'_>) {
        let (world, now) = (&self.scene.world, self.time());
        if world.tick_rate != self.tick_rate {
            (self.epoch, self.tick_rate) = ((self.tick, now), world.tick_rate);
        }
        self.clock.pin(world.water_pinned, now);
        if written.has("water_time") {
            self.clock.set(world.water_time, now);
        }
        self.read_clock();
    }

    /// Gravity sets every wave's speed, and a river's ends follow the rivers that it meets.
    fn add_dependent_water(&self, touched: &mut BTreeSet<ObjectId>, gravity_changed: bool) {
        if gravity_changed || touched.iter().any(|id| id.collection == Collection::Water) {
            let was_joined = |id: &str| {
                self.water
                    .registry
                    .body(id)
                    .and_then(|body| body.footprint.river())
                    .is_some_and(|river| river.joints.fed)
            };
            for (id, settings) in self.scene.water.iter() {
                let downstream = settings.downstream();
                let depends = gravity_changed || downstream.is_some() || was_joined(id);
                let ids = depends.then_some(&**id).into_iter().chain(downstream);
                touched.extend(ids.map(|id| ObjectId::new(Collection::Water, id)));
            }
        }
    }

    /// Returns whether the terrain must be carved again.
    fn follow_body(&mut self, id: &ObjectId, is_fed: bool) -> bool {
        let previous = self.entities.get::<Arc<Body>>(id).map(|body| Arc::clone(&body));
        let body = self.scene.water.find(&id.name).filter(|settings| settings.enabled).map(|settings| {
            let joints = Joints::of(settings, is_fed, &self.scene.water);
            Arc::new(Body::new(
                id.name.clone(),
                settings.clone(),
                joints,
                self.scene.world.gravity,
                previous.as_deref(),
                self.time(),
            ))
        });
        let cut = |body: &Option<Arc<Body>>| {
            let body = body.as_ref().filter(|body| body.settings.carve)?;
            Some((Arc::as_ptr(&body.footprint), body.settings.level, body.settings.depth(), body.settings.bank_width))
        };
        let reshapes_land = cut(&previous) != cut(&body);
        self.replace(id, body);
        reshapes_land
    }

    fn follow_terrain(&mut self, regenerate: bool) {
        let id = ObjectId::only(Collection::Terrain);
        let kept = self.entities.get::<Land>(&id).filter(|_| !regenerate).map(|land| land.uncarved.clone());
        self.remove_fixed(&id);
        let Some(settings) = self.scene.terrain.clone().filter(|terrain| terrain.enabled) else { return };
        let uncarved = kept.or_else(|| {
            let map = (!settings.file.is_empty()).then(|| self.assets.height_map(&settings.file)).transpose();
            Some(Arc::new(Terrain::new(Arc::new(settings), self.or_fault(&id, map)?.as_deref())))
        });
        let Some(uncarved) = uncarved else { return };
        let mut carved = Terrain::clone(&uncarved);
        carve(&mut carved, self.water.registry.bodies.iter().map(AsRef::as_ref));
        let collider = carved.collider();
        let handle = self.physics.insert_fixed(collider.0, collider.1.clone());
        self.entities.insert(id, (Land { uncarved, carved: Arc::new(carved), collider }, handle));
    }

    fn follow_solid(&mut self, id: &ObjectId) {
        self.remove_fixed(id);
        let Some(settings) = self.scene.solids.find(&id.name).filter(|solid| solid.enabled).cloned() else { return };
        let Some(model) = self.load_model(id, settings.shape, &settings.file) else { return };
        if let Some(solid) = Solid::new(id.name.clone(), settings, model) {
            let handle = self.physics.insert_fixed(solid.pose, solid.shape.clone());
            self.entities.insert(id.clone(), (solid, handle));
        }
    }

    fn remove_fixed(&mut self, id: &ObjectId) {
        self.faults.remove(id);
        if let Some(handle) = self.entities.get::<ColliderHandle>(id).map(|handle| *handle) {
            self.physics.remove_fixed(handle);
        }
        self.entities.remove(id);
    }

    /// The model that a shape needs, if it needs one. `None` if that did not load.
    pub(super) fn load_model(&mut self, id: &ObjectId, shape: Shape, file: &str) -> Option<Option<Arc<Model>>> {
        let model = (shape == Shape::Mesh).then(|| self.assets.model(file)).transpose();
        self.or_fault(id, model)
    }

    /// Notes why an object's file did not load.
    pub(super) fn or_fault<T>(&mut self, id: &ObjectId, loaded: anyhow::Result<T>) -> Option<T> {
        loaded
            .map_err(|error| self.faults.insert(id.clone(), Mistake::at(id.path().join("file"), format!("{error:#}"))))
            .ok()
    }
}
