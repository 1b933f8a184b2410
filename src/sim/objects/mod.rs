//! The kinds of object, one file each: how it is built and follows edits, what a moment keeps of it, where it is,
//! and what the Add menu offers.

mod camera;
pub mod character;
mod exclusion;
mod figure;
mod gate;
mod ladder;
pub mod prop;
mod script;
mod solid;
mod sound;
mod terrain;
mod volume;
pub mod water;
mod world;

use std::sync::Arc;

use glam::DVec3;

use super::environment_sync::sync_environment;
use super::resources::{Events, Files};
use super::start::Start;
use super::{Sim, World};
use crate::geometry::{Aabb, Pose, SharedShape};
use crate::scene::{Changes, Collection, ObjectId, Scene};

/// In the order in which the window lists them.
pub const KINDS: &[ObjectKind] = &[
    character::KIND,
    camera::KIND,
    figure::KIND,
    sound::KIND,
    ObjectKind::settings(Collection::Controls),
    world::KIND,
    terrain::KIND,
    water::KIND,
    volume::KIND,
    exclusion::KIND,
    script::KIND,
    gate::KIND,
    ladder::KIND,
    prop::KIND,
    solid::KIND,
];

/// A shape, and where it stands.
pub type Placed = (Pose, SharedShape);

pub struct ObjectKind {
    pub collection: Collection,
    /// Makes the entities match the scene, rebuilding only what the changes have put out of date.
    follow: fn(&mut Building<'_>, &Changes),
    /// Corrects the places in the world that knew one by its old name.
    pub(super) renamed: fn(&mut World, &Arc<str>, &Arc<str>),
    /// Writes how they are now into a moment.
    pub(super) save: fn(&World, &mut Scene),
    /// The room that one takes up now, if it has a place in the world.
    pub shape: fn(&World, &ObjectId) -> Option<Placed>,
    /// A click on that shape selects it. The ground and the water have indexes of their own for that.
    pub is_clickable: bool,
    /// The Add menu's labels, each with the properties of what it adds, around the point where it is put.
    additions: &'static [(&'static str, &'static str)],
}

impl ObjectKind {
    /// A table that is only read, and builds nothing.
    const fn settings(collection: Collection) -> Self {
        Self {
            collection,
            follow: |_, _| (),
            renamed: |_, _, _| (),
            save: |_, _| (),
            shape: |_, _| None,
            is_clickable: false,
            additions: &[],
        }
    }

    pub fn of(collection: Collection) -> &'static Self {
        KINDS.iter().find(|kind| kind.collection == collection).expect("every collection has a kind")
    }
}

/// What a kind works with as it follows the scene.
struct Building<'a> {
    world: &'a mut World,
    files: &'a mut Files,
    events: &'a mut Events,
    /// Until the first tick there is no past to go on from.
    has_begun: bool,
}

/// Makes the entities follow the scene. The caller then syncs the environment with them.
pub fn follow(sim: &mut Sim, changes: &Changes) {
    let Sim { world, files, events, start, playhead } = sim;
    let mut building = Building { world, files, events, has_begun: *start == Start::Begun };
    for &collection in Collection::ALL {
        let has_changes = changes.of(collection).next().is_some();
        // These sense the water as they are built. Once the run is under way, the next tick does that for props.
        let senses_water =
            collection == Collection::Character || (collection == Collection::Props && !playhead.has_started());
        if has_changes && senses_water {
            sync_environment(building.world, building.files);
            building.world.environment.water.bake();
        }
        (ObjectKind::of(collection).follow)(&mut building, changes);
        if has_changes && matches!(collection, Collection::World | Collection::Water | Collection::Terrain) {
            building.world.are_fields_stale = true;
        }
    }
}

/// Something that the Add menu places whole.
#[derive(Clone, Copy, Debug)]
pub struct Addition {
    pub collection: Collection,
    pub label: &'static str,
    pub table: &'static str,
}

pub fn additions() -> impl Iterator<Item = Addition> {
    Collection::ALL.iter().flat_map(|&collection| {
        ObjectKind::of(collection).additions.iter().map(move |&(label, table)| Addition { collection, label, table })
    })
}

fn cuboid(pose: Pose, half: DVec3) -> Placed {
    (pose, SharedShape::cuboid(half.x, half.y, half.z))
}

fn filling(bounds: Aabb) -> Placed {
    cuboid(Pose::from_translation(bounds.center()), bounds.half_extents())
}

/// The fastest that a scene file can start anything, in m/s.
const MOST_SPEED: f64 = 10_000.0;

/// Keeps what has flown off within the ranges that a scene file allows.
fn within(vector: DVec3, limit: f64) -> DVec3 {
    vector.clamp(DVec3::splat(-limit), DVec3::splat(limit))
}
