//! Builds the entities of a scene's fluid volumes: free-standing boxes and spheres of water, which may hold a current.

use std::sync::Arc;

use super::kind::{BuildContext, Template};
use super::placed::cuboid;
use super::{ObjectKind, PlacedShape};
use crate::geometry::SharedShape;
use crate::scene::{Changes, Collection, ObjectId};
use crate::sim::World;
use crate::water::{Volume, VolumeShape};

const WHIRLPOOL: &str = "{ position = [0, 1, 0], width = 12, length = 12, depth = 9, fluid = false, stream_type = 'vortex', \
    stream_strength = 5000, stream_inward = 1.2, stream_down = 0.3 }";

pub const KIND: ObjectKind = ObjectKind {
    sync,
    renamed: super::water::renamed,
    shape,
    templates: &[
        Template::new("Fluid box", "{ position = [0, 3, 0], width = 6, length = 6, depth = 3 }"),
        Template::new(
            "Fluid ball",
            "{ shape = 'sphere', position = [0, 3, 0], depth = 2.5, place_from_center = true }",
        ),
        Template::new("Stream", "{ width = 3, length = 10, depth = 3, stream_strength = 4000 }"),
        Template::new("Whirlpool", WHIRLPOOL),
    ],
    ..ObjectKind::inert(Collection::Volumes)
};

fn sync(BuildContext { world, .. }: &mut BuildContext<'_>, changes: &Changes) {
    for (id, _) in changes.of(Collection::Volumes) {
        let settings = world.scene.volumes.find(&id.name).filter(|volume| volume.enabled).cloned();
        world.entities.put_or_remove(id, settings.map(|settings| (Arc::new(Volume::new(id.name.clone(), settings)),)));
    }
}

fn shape(world: &World, id: &ObjectId) -> Option<PlacedShape> {
    let volume = world.entities.get::<Arc<Volume>>(id)?;
    Some(match volume.settings.shape {
        VolumeShape::Box => cuboid(volume.pose, volume.half_extents),
        VolumeShape::Sphere => (volume.pose, SharedShape::ball(volume.half_extents.x)),
    })
}
