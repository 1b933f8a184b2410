//! Wraps the hecs ECS world, so that entities can be found by their ids in the scene, and the whole world can be cloned
//! for rewinding.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hecs::{Batch, Bundle, Component, Entity, EntityBuilder, EntityRef, Ref, RefMut};
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::scene::{Collection, ObjectId};

/// The components that a system works on. hecs yields them in an order that depends on a world's history, so a
/// system whose result depends on order goes through [`sorted`] or [`Entities::of`].
pub type Query<'a, Q> = hecs::QueryBorrow<'a, Q>;

/// A query's results, in the order of their first component.
pub fn sorted<'q, Key: Component + Ord, Q: hecs::Query>(
    query: &'q mut Query<'_, (&Key, Q)>,
) -> SmallVec<[(&'q Key, Q::Item<'q>); 1]> {
    sorted_where(query, |_| true)
}

/// The same for the results that `matter`, which saves sorting a crowd where few do.
pub fn sorted_where<'q, Key: Component + Ord, Q: hecs::Query>(
    query: &'q mut Query<'_, (&Key, Q)>,
    matter: impl Fn(&Q::Item<'q>) -> bool,
) -> SmallVec<[(&'q Key, Q::Item<'q>); 1]> {
    let mut results: SmallVec<[(&Key, Q::Item<'q>); 1]> = query.iter().filter(|(_, item)| matter(item)).collect();
    results.sort_by_key(|(key, _)| *key);
    results
}

/// Does `work` on `size` entities at a time, on all threads. Each thread reuses one `Scratch`.
pub fn in_batches<Q: hecs::Query, Scratch: Default, T: Send>(
    query: &mut Query<'_, Q>,
    size: usize,
    work: impl Fn(&mut Scratch, Batch<'_, Q>) -> T + Sync + Send,
) -> Vec<T>
where
    for<'a> Q::Item<'a>: Send,
{
    let batches: Vec<_> = query.iter_batched(size as u32).collect();
    // Waking another thread only to wait for it would cost more than a small scene does.
    if batches.len() <= 3 || rayon::current_num_threads() == 1 {
        let mut scratch = Scratch::default();
        batches.into_iter().map(|batch| work(&mut scratch, batch)).collect()
    } else {
        batches.into_par_iter().map_init(Scratch::default, work).collect()
    }
}

/// Clones one type of component from an entity into a builder.
type Copier = fn(EntityRef<'_>, &mut EntityBuilder);

/// A tuple of components. Only what can be cloned gets in, so a world can always be copied.
pub trait Components: Bundle + 'static {
    fn copiers() -> impl IntoIterator<Item = (TypeId, Copier)>;
}

fn copy<T: Component + Clone>(entity: EntityRef<'_>, copy: &mut EntityBuilder) {
    copy.add(T::clone(&entity.get::<&T>().expect("the entity lists this component")));
}

macro_rules! components {
    ($(($($name:ident),+))+) => {$(
        impl<$($name: Component + Clone),+> Components for ($($name,)+) {
            fn copiers() -> impl IntoIterator<Item = (TypeId, Copier)> {
                [$((TypeId::of::<$name>(), copy::<$name> as Copier)),+]
            }
        }
    )+};
}
components!((A)(A, B)(A, B, C)(A, B, C, D));

/// The types of component that were put or removed, so that the indexes over them can be rebuilt.
#[derive(Clone, Default)]
pub struct Touched(BTreeSet<TypeId>);

impl Touched {
    pub fn has<T: Component>(&self) -> bool {
        self.0.contains(&TypeId::of::<T>())
    }
}

#[derive(Default)]
pub struct Entities {
    world: hecs::World,
    by_id: Arc<BTreeMap<ObjectId, Entity>>,
    copiers: BTreeMap<TypeId, Copier>,
    touched: Touched,
}

impl Entities {
    /// Adds or replaces these components of the entity `id`, which is spawned if need be.
    pub fn put<C: Components>(&mut self, id: &ObjectId, components: C) -> Entity {
        for (component, copier) in C::copiers() {
            self.copiers.insert(component, copier);
            self.touched.0.insert(component);
        }
        if let Some(&entity) = self.by_id.get(id) {
            self.world.insert(entity, components).expect("an id's entity is alive");
            return entity;
        }
        let entity = self.world.spawn(components);
        Arc::make_mut(&mut self.by_id).insert(id.clone(), entity);
        entity
    }

    pub fn put_or_remove(&mut self, id: &ObjectId, components: Option<impl Components>) {
        if let Some(components) = components {
            self.put(id, components);
        } else {
            self.remove(id);
        }
    }

    /// Takes one component off the entity `id`.
    pub fn take<T: Component>(&mut self, id: &ObjectId) -> Option<T> {
        let component = self.world.remove_one(*self.by_id.get(id)?).ok()?;
        self.touched.0.insert(TypeId::of::<T>());
        Some(component)
    }

    pub fn remove(&mut self, id: &ObjectId) {
        if let Some(entity) = self.forget_id(id) {
            self.world.despawn(entity).expect("an id's entity is alive");
        }
    }

    /// Gives the entity `id` a `new` id, and returns whether there was such an entity.
    pub fn rename(&mut self, id: &ObjectId, new: &ObjectId) -> bool {
        let Some(entity) = self.forget_id(id) else { return false };
        Arc::make_mut(&mut self.by_id).insert(new.clone(), entity);
        true
    }

    fn forget_id(&mut self, id: &ObjectId) -> Option<Entity> {
        let entity = *self.by_id.get(id)?;
        self.touched.0.extend(self.world.entity(entity).expect("an id's entity is alive").component_types());
        Arc::make_mut(&mut self.by_id).remove(id)
    }

    pub fn take_touched(&mut self) -> Touched {
        std::mem::take(&mut self.touched)
    }

    pub fn query<Q: hecs::Query>(&self) -> Query<'_, Q> {
        self.world.query()
    }

    pub fn find(&self, id: &ObjectId) -> Option<Entity> {
        self.by_id.get(id).copied()
    }

    /// The components of an entity that is known to be alive.
    pub fn entity(&self, entity: Entity) -> EntityRef<'_> {
        self.world.entity(entity).expect("the entity is alive")
    }

    pub fn get<T: Component>(&self, id: &ObjectId) -> Option<Ref<'_, T>> {
        self.world.get::<&T>(*self.by_id.get(id)?).ok()
    }

    pub fn get_mut<T: Component>(&self, id: &ObjectId) -> Option<RefMut<'_, T>> {
        self.world.get::<&mut T>(*self.by_id.get(id)?).ok()
    }

    pub fn cloned<T: Component + Clone>(&self, id: &ObjectId) -> Option<T> {
        self.get::<T>(id).map(|component| T::clone(&component))
    }

    /// The ids of the entities that have a `T`, in order.
    pub fn ids_with<T: Component>(&self) -> Vec<ObjectId> {
        self.by_id.iter().filter(|(_, entity)| self.world.satisfies::<&T>(**entity)).map(|(id, _)| id.clone()).collect()
    }

    /// The `T` of each entity of a collection, in order of id.
    pub fn of<T: Component>(&self, collection: Collection) -> impl Iterator<Item = Ref<'_, T>> {
        self.members(collection).filter_map(|entity| self.world.get::<&T>(entity).ok())
    }

    pub fn of_mut<T: Component>(&self, collection: Collection) -> impl Iterator<Item = RefMut<'_, T>> {
        self.members(collection).filter_map(|entity| self.world.get::<&mut T>(entity).ok())
    }

    fn members(&self, collection: Collection) -> impl Iterator<Item = Entity> {
        let from_first = self.by_id.range(ObjectId::only(collection)..);
        from_first.take_while(move |(id, _)| id.collection == collection).map(|(_, entity)| *entity)
    }

    /// The shared `T` of each entity of a collection, in order of id, for an index to point at.
    pub fn shared<T: Component>(&self, collection: Collection) -> Vec<Arc<T>> {
        self.of::<Arc<T>>(collection).map(|component| Arc::clone(&component)).collect()
    }
}

impl Clone for Entities {
    fn clone(&self) -> Self {
        let mut world = hecs::World::new();
        let mut copy = EntityBuilder::new();
        for entity in self.world.iter() {
            for component in entity.component_types() {
                self.copiers[&component](entity, &mut copy);
            }
            world.spawn_at(entity.entity(), copy.build());
        }
        Self { world, by_id: self.by_id.clone(), copiers: self.copiers.clone(), touched: self.touched.clone() }
    }
}
