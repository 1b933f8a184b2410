//! The hecs world, with the scene's stable ids for its entities.

use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::{Component, DynamicBundle, Entity, EntityBuilder, Ref, RefMut, World};
use rapier3d_f64::prelude::ColliderHandle;

use super::splash::Wetness;
use super::sync::Land;
use super::{Player, Prop};
use crate::geometry::{Ladder, Solid};
use crate::scene::{Collection, ObjectId};
use crate::water::{Body, Exclusion, Volume};

/// hecs iterates in an order that depends on a world's history. A system whose result depends on
/// order goes by id instead, through [`Entities::of`].
#[derive(Default)]
pub struct Entities {
    pub world: World,
    by_id: Arc<BTreeMap<ObjectId, Entity>>,
}

impl Entities {
    pub fn insert(&mut self, id: ObjectId, components: impl DynamicBundle) {
        self.remove(&id);
        Arc::make_mut(&mut self.by_id).insert(id, self.world.spawn(components));
    }

    pub fn remove(&mut self, id: &ObjectId) {
        if self.by_id.contains_key(id)
            && let Some(entity) = Arc::make_mut(&mut self.by_id).remove(id)
        {
            self.world.despawn(entity).expect("an id's entity is alive");
        }
    }

    pub fn get<T: Component>(&self, id: &ObjectId) -> Option<Ref<'_, T>> {
        self.world.get::<&T>(*self.by_id.get(id)?).ok()
    }

    pub fn get_mut<T: Component>(&self, id: &ObjectId) -> Option<RefMut<'_, T>> {
        self.world.get::<&mut T>(*self.by_id.get(id)?).ok()
    }

    /// The `T` of each entity of a collection, in order of id.
    pub fn of<T: Component>(&self, collection: Collection) -> impl Iterator<Item = Ref<'_, T>> {
        let members =
            self.by_id.range(ObjectId::only(collection)..).take_while(move |(id, _)| id.collection == collection);
        members.filter_map(|(_, entity)| self.world.get::<&T>(*entity).ok())
    }

    pub fn copies<T: Component + Clone>(&self, collection: Collection) -> Vec<T> {
        self.of::<T>(collection).map(|component| T::clone(&component)).collect()
    }
}

impl Clone for Entities {
    fn clone(&self) -> Self {
        let mut world = World::new();
        let mut builder = EntityBuilder::new();
        for entity in self.world.iter() {
            macro_rules! copy {
                ($($component:ty),+) => {$(
                    if let Some(component) = entity.get::<&$component>() {
                        builder.add(<$component>::clone(&component));
                    }
                )+};
            }
            copy!(Arc<Body>, Arc<Volume>, Exclusion, Solid, Land, Ladder, ColliderHandle, Prop, Player, Wetness);
            assert_eq!(builder.component_types().count(), entity.len(), "a component is missing from the list above");
            world.spawn_at(entity.entity(), builder.build());
        }
        Self { world, by_id: self.by_id.clone() }
    }
}
