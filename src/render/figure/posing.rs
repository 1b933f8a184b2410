//! Poses a figure for one frame: as the built-in model or as the designer's rig, and out of solids.

use glam::Mat4;

use super::solids::NearbySolids;
use super::{Animation, body, rigged};
use crate::render::shapes::Instance;
use crate::render::{Figure, Frame};

/// A figure that is ready to draw, in metres from its feet.
pub enum PosedFigure {
    /// The built-in figure's parts.
    Parts(Vec<Instance>),
    /// A rig's skinning matrices.
    Bones(Vec<Mat4>),
}

impl PosedFigure {
    /// Call this once a frame, after the `animation` has advanced by `seconds`.
    pub fn of(figure: &Figure, frame: &Frame, animation: &mut Animation, seconds: f64) -> Self {
        let model = &frame.character_model;
        let length = model
            .rig
            .as_ref()
            .zip(model.settings.scale)
            .map_or(0.0, |(rig, scale)| f64::from(rig.posture(None).length) * scale);
        let solids = NearbySolids::of(figure, frame, 1.5 * figure.height.max(length));
        animation.arch.follow(figure, animation.pitch, &solids, seconds);
        match &model.rig {
            None if model.is_fish() => {
                Self::Parts(animation.fish.pose(figure, &mut animation.correction, &solids, seconds))
            }
            Some(rig) => Self::Bones(rigged::pose(rig, model, figure, animation, &solids, seconds)),
            None => Self::Parts(body::pose(figure, animation, &solids, seconds)),
        }
    }
}
