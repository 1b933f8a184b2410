//! Turns the objects of a scene into entities of the simulation. Each kind of object has a file that says how it is
//! built and updated by edits, how its state is saved, what shape it has, and what the Add menu offers.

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
mod rope;
mod script;
pub mod solid;
mod sound;
pub mod swimmer;
mod terrain;
mod trigger;
mod volume;
pub mod water;
mod world;

pub use kind::{ObjectKind, Template};
pub use placed::PlacedShape;

use self::kind::BuildContext;
use super::World;
use super::resources::{Events, Playhead, RunFiles, StartPhase};
use crate::scene::{Changes, Collection};

/// Every kind of object, in the order in which the window lists them.
pub const KINDS: &[ObjectKind] = &[
    character::KIND,
    camera::KIND,
    figure::KIND,
    sound::KIND,
    ObjectKind::inert(Collection::Controls),
    world::KIND,
    terrain::KIND,
    water::KIND,
    volume::KIND,
    exclusion::KIND,
    script::KIND,
    trigger::KIND,
    swimmer::KIND,
    gate::KIND,
    ladder::KIND,
    prop::KIND,
    rope::KIND,
    solid::KIND,
];

impl ObjectKind {
    pub fn of(collection: Collection) -> &'static Self {
        KINDS.iter().find(|kind| kind.collection == collection).expect("every collection has a kind")
    }
}

/// Makes the entities match the scene. The caller then syncs the environment with them.
pub fn sync(
    world: &mut World,
    files: &mut RunFiles,
    events: &mut Events,
    start: StartPhase,
    playhead: &Playhead,
    changes: &Changes,
) {
    let mut context = BuildContext { world, files, events, has_begun: start == StartPhase::Begun };
    for &collection in Collection::ALL {
        let has_changes = changes.of(collection).next().is_some();
        // Props sense the water as they are built. Once the run is under way, the next tick does that for them.
        if has_changes && collection == Collection::Props && !playhead.has_started() {
            context.prepare_water();
        }
        (ObjectKind::of(collection).sync)(&mut context, changes);
        if has_changes && matches!(collection, Collection::World | Collection::Water | Collection::Terrain) {
            context.world.are_fields_stale = true;
        }
    }
}

/// An item of the Add menu.
#[derive(Clone, Copy, Debug)]
pub struct Addition {
    pub collection: Collection,
    pub template: Template,
}

pub fn additions() -> impl Iterator<Item = Addition> {
    Collection::ALL.iter().flat_map(|&collection| {
        ObjectKind::of(collection).templates.iter().map(move |&template| Addition { collection, template })
    })
}
