//! Fluid volumes and exclusions as `SwimVolume` nodes.

use std::sync::Arc;

use glam::DVec3;

use super::context::link;
use crate::exchange::godot::format::Node;
use crate::geometry::{at_height, heading_vector};
use crate::scene::{Collection, ObjectId, Scene};
use crate::water::{ExclusionSettings, StreamType, Volume, VolumeSettings, VolumeShape};

pub fn fluid(scene: &Scene, id: &ObjectId, settings: &Arc<VolumeSettings>) -> Node {
    let volume = Volume::new(id.name.clone(), settings.clone());
    let shape = match settings.shape {
        VolumeShape::Box => "box",
        VolumeShape::Sphere if volume.is_bowl() => "bowl",
        VolumeShape::Sphere => "ball",
    };
    let strength = |kind: StreamType| if settings.stream_type == kind { settings.stream_strength } else { 0.0 };
    let direction = at_height(heading_vector(settings.stream_angle), 0.0);
    let is_hanging_box = settings.shape == VolumeShape::Box && !settings.place_from_center;
    Node::new("", "Node3D")
        .placed(volume.pose.translation, settings.rotation)
        .script("water/swim_volume")
        .with("shape", shape)
        .with("size", volume.half_extents * 2.0)
        .with("stream", direction * strength(StreamType::Directional))
        .with("outward_stream", strength(StreamType::Outward))
        .with("vortex_stream", strength(StreamType::Vortex))
        .with("vortex_inward", settings.stream_inward)
        .with("vortex_down", settings.stream_down)
        .with("stream_origin", if is_hanging_box { DVec3::Y * volume.half_extents.y } else { DVec3::ZERO })
        .with("is_fluid", settings.fluid)
        .with("marks", link(scene, Collection::Water, &settings.ocean))
        .with("priority", settings.priority)
        .with("density", settings.density)
        .with("friction", settings.friction)
        .with("color", settings.color)
        .with("visibility", settings.visibility)
}

pub fn exclusion(settings: &ExclusionSettings) -> Node {
    Node::new("", "Node3D")
        .placed(settings.position, settings.rotation)
        .script("water/swim_volume")
        .with("size", settings.size)
        .with("is_dry", true)
}
