//! Level geometry: solids, which block movement, and ladders, which are boxes that the character can climb in.
//! Each has its scene settings and its runtime form.

use std::sync::Arc;

use glam::DVec3;

use super::shape::SIZED;
use super::{Model, MotionSettings, Pose, Shape, SharedShape, pose_from};
use crate::property::{Color, Rotation, tunables};

tunables! {
    pub struct SolidSettings {
        /// When off, the solid is left out of the world.
        enabled: bool = true;
        /// The solid's shape: a primitive, a rock or a coral of the given size, or a mesh from a file. A coral blocks
        /// the gaps between its branches too.
        shape: Shape = Shape::Box;
        /// The position of the solid's centre, or of a mesh file's origin.
        position: DVec3 = DVec3::ZERO => unit("m");
        /// The solid's rotation, about the world's Z first, then its X, then its Y.
        rotation: Rotation = DVec3::ZERO => unit("°");
        /// The solid's full size along each axis. For round shapes, x is the diameter and y the whole length.
        size: DVec3 = DVec3::ONE => at_least(0.001).unit("m").when("shape", SIZED);
        /// A glTF or GLB file, relative to the scene's file.
        file: String = String::new() => file(&["glb", "gltf"]).when("shape", &["mesh"]);
        /// Multiplies the model's size. Use 0.01 for a file in centimetres.
        scale: f64 = 1.0 => range(0.0001, 10_000.0).slider(0.01, 10.0).when("shape", &["mesh"]);
        /// The colour that the solid is drawn in. A mesh uses its own materials.
        color: Color = Color([0.78, 0.78, 0.76]) => when("shape", SIZED).look();
        /// Text shown above the solid, such as a ledge's height.
        label: String = String::new() => look();
        /// When on, the solid is hidden and cannot be clicked in Build mode, so that you can see under a roof. It is
        /// still there in play.
        hide_in_build: bool = false => look();
        /// How the solid moves. It carries and pushes what it meets, and waits where there is no room.
        motion: Option<MotionSettings> = None;
    }

    pub struct LadderSettings {
        /// When off, the ladder is left out of the world.
        enabled: bool = true;
        /// The centre of the box in which the character can climb. The box is not solid.
        position: DVec3 = DVec3::ZERO => unit("m");
        /// The ladder's rotation, about the world's Z first, then its X, then its Y.
        rotation: Rotation = DVec3::ZERO => unit("°");
        /// The box's full size along each axis.
        size: DVec3 = DVec3::ONE => at_least(0.001).unit("m");
    }
}

#[derive(Clone, Debug)]
pub struct Solid {
    pub id: Arc<str>,
    pub settings: Arc<SolidSettings>,
    pub pose: Pose,
    pub shape: SharedShape,
    /// The model of a mesh solid, before `settings.scale` is applied.
    pub model: Option<Arc<Model>>,
}

impl Solid {
    /// Returns `None` for a mesh solid whose model is missing.
    pub fn new(id: Arc<str>, settings: Arc<SolidSettings>, model: Option<Arc<Model>>) -> Option<Self> {
        let shape = match &model {
            Some(model) => model.collider(settings.scale),
            None => settings.shape.collider(settings.size)?,
        };
        Some(Self { id, pose: pose_from(settings.position, settings.rotation), shape, model, settings })
    }
}

#[derive(Clone, Debug)]
pub struct Ladder {
    pub pose: Pose,
    pub half_extents: DVec3,
}

impl Ladder {
    pub fn new(settings: &LadderSettings) -> Self {
        Self { pose: pose_from(settings.position, settings.rotation), half_extents: settings.size / 2.0 }
    }
}
