//! The kinds of object, one file each: how it is built and follows edits, what a moment keeps of it, where it is,
//! and what the Add menu offers.

mod camera;
pub mod character;
mod exclusion;
mod figure;
mod gate;
mod kind;
mod ladder;
mod limits;
mod placed;
pub mod prop;
mod script;
mod solid;
mod sound;
mod terrain;
mod volume;
pub mod water;
mod world;

pub use kind::ObjectKind;
pub use placed::PlacedShape;

use self::kind::BuildContext;
use super::World;
use super::environment_sync::sync_environment;
use super::resources::{Events, Playhead, RunFiles, StartPhase};
use crate::scene::{Changes, Collection};

/// Every kind of object, in the order in which the window lists them.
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

impl ObjectKind {
    pub fn of(collection: Collection) -> &'static Self {
        KINDS.iter().find(|kind| kind.collection == collection).expect("every collection has a kind")
    }
}

/// Makes the entities follow the scene. The caller then syncs the environment with them.
pub fn sync(
    world: &mut World,
    files: &mut RunFiles,
    events: &mut Events,
    start: StartPhase,
    playhead: &Playhead,
    changes: &Changes,
) {
    let mut building = BuildContext { world, files, events, has_begun: start == StartPhase::Begun };
    for &collection in Collection::ALL {
        let has_changes = changes.of(collection).next().is_some();
        // Characters and props sense the water as they are built. Once the run is under way, the next tick does that for props.
        let senses_water =
            collection == Collection::Character || (collection == Collection::Props && !playhead.has_started());
        if has_changes && senses_water {
            sync_environment(building.world, building.files);
            building.world.environment.water.bake();
        }
        (ObjectKind::of(collection).sync)(&mut building, changes);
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
