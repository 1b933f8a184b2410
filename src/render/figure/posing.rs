//! Poses a figure for one frame: as the built-in model or as the designer's rig, and out of solids.

use glam::Mat4;

use super::solids::NearbySolids;
use super::{Animation, body, fish, rigged};
use crate::render::frame::Swimmer;
use crate::render::shapes::Instance;
use crate::render::view::linear;
use crate::render::{Figure, Frame};
use crate::sim::CharacterModel;

/// A swimmer within this many of its heights of the camera is seen close up.
const CLOSE_UP: f64 = 8.0;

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
        Self::posed(&frame.character_model, figure, frame, animation, seconds, true)
    }

    /// The same for another swimmer, which is kept out of solids only while it is near enough for that to show.
    pub fn of_swimmer(swimmer: &Swimmer, frame: &Frame, animation: &mut Animation, seconds: f64) -> Self {
        let Swimmer { figure, model, .. } = swimmer;
        let is_near = figure.feet.distance(frame.camera.position) < CLOSE_UP * figure.height;
        Self::posed(model, figure, frame, animation, seconds, is_near)
    }

    fn posed(
        model: &CharacterModel,
        figure: &Figure,
        frame: &Frame,
        animation: &mut Animation,
        seconds: f64,
        avoids_solids: bool,
    ) -> Self {
        let length = model
            .rig
            .as_ref()
            .zip(model.settings.scale)
            .map_or(0.0, |(rig, scale)| f64::from(rig.posture(None).length) * scale);
        let range = 1.5 * figure.height.max(length);
        let solids = if avoids_solids { NearbySolids::of(figure, frame, range) } else { NearbySolids::none(figure) };
        animation.arch.follow(figure, animation.pitch, &solids, seconds);
        match &model.rig {
            None if model.is_fish() => {
                Self::Parts(dyed(animation.fish.pose(figure, &mut animation.correction, &solids, seconds), model))
            }
            Some(rig) => Self::Bones(rigged::pose(rig, model, figure, animation, &solids, seconds)),
            None => Self::Parts(dyed(body::pose(figure, animation, &solids, seconds), model)),
        }
    }
}

/// Gives a built-in figure's orange parts the model's own colour, if it has one.
fn dyed(mut parts: Vec<Instance>, model: &CharacterModel) -> Vec<Instance> {
    if let Some(color) = model.settings.color {
        for part in parts.iter_mut().filter(|part| [body::SUIT, fish::BACK, fish::FIN].contains(&part.color)) {
            part.color = linear(color).extend(1.0);
        }
    }
    parts
}
