//! What there is to draw at one instant, as plain data.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::Camera;
use crate::buoyancy::PropSettings;
use crate::geometry::{Aabb, Ladder, Model, Pose, Shape, pose_from};
use crate::water::Water;

/// sRGB and opacity, each from 0 to 1.
pub type Rgba = [f32; 4];

#[derive(Clone, Default)]
pub struct Frame {
    pub camera: Camera,
    /// Holds the solids and the terrain too.
    pub water: Water,
    pub gravity: f64,
    pub props: Vec<Prop>,
    pub ladders: Vec<Ladder>,
    pub character: Option<Figure>,
    /// A ghost's animation carries over from the ghost at the same index in the last frame.
    pub ghosts: Vec<Ghost>,
    /// Those since the last frame.
    pub splashes: Vec<Splash>,
    /// Simulated seconds since the last frame: 0 while paused.
    pub seconds: f64,
    pub overlay: Overlay,
}

#[derive(Clone)]
pub struct Prop {
    pub id: Arc<str>,
    pub settings: Arc<PropSettings>,
    pub model: Option<Arc<Model>>,
    pub pose: Pose,
    pub velocity: DVec3,
}

impl Prop {
    /// In its own axes.
    pub fn bounds(&self) -> Aabb {
        let around = |shape: Shape, size: DVec3| Aabb::from_half_extents(DVec3::ZERO, shape.half_extents(size));
        let settings = &self.settings;
        let parts = settings.parts.iter();
        let parts =
            parts.map(|part| around(part.shape, part.size).transform_by(&pose_from(part.position, part.rotation)));
        parts.reduce(|all, part| Aabb::new(all.mins.min(part.mins), all.maxs.max(part.maxs))).unwrap_or_else(|| {
            match &self.model {
                Some(model) => model.collider(settings.scale).compute_local_aabb(),
                None => around(settings.shape, settings.size),
            }
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Walk,
    Fall,
    Swim,
    Climb,
}

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub feet: DVec3,
    pub velocity: DVec3,
    /// The body's heading, in degrees.
    pub facing: f64,
    /// The view's heading and pitch, in degrees.
    pub look: DVec2,
    /// When standing.
    pub height: f64,
    pub activity: Activity,
    pub crouching: bool,
    pub immersion: f64,
    /// Swimming with the head under water. Any other swimming is at the surface.
    pub diving: bool,
    pub water_jumping: bool,
    pub mantling: bool,
    /// From 0 to 1 through a stroke. Without it, speed sets the pace.
    pub stroke_phase: Option<f64>,
    /// Seen from its own eyes, it leaves only its shadow and its wake.
    pub hidden: bool,
}

#[derive(Clone, Debug)]
pub struct Ghost {
    pub figure: Figure,
    pub color: Rgba,
}

#[derive(Clone, Debug)]
pub struct Splash {
    /// The id of the body or volume.
    pub water: Arc<str>,
    pub position: DVec3,
    pub size: f64,
}

/// Marks that the lab and the editor draw over the world. Water never hides them.
#[derive(Clone, Default)]
pub struct Overlay {
    pub lines: Vec<Line>,
    pub triangles: Vec<Triangle>,
    pub selection: Option<Selection>,
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub from: DVec3,
    pub to: DVec3,
    pub color: Rgba,
    /// Shows through solids too.
    pub on_top: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    pub corners: [DVec3; 3],
    pub color: Rgba,
}

/// What to highlight.
#[derive(Clone, Debug)]
pub enum Selection {
    Solid(Arc<str>),
    Prop(Arc<str>),
    Ladder(Arc<str>),
    Body(Arc<str>),
    Volume(Arc<str>),
    /// Any box, in the axes of a pose.
    Bounds(Pose, Aabb),
}
