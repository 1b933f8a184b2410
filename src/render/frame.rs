//! What there is to draw at one instant, as plain data.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::Camera;
use crate::buoyancy::PropSettings;
use crate::character::State;
use crate::geometry::{Aabb, Gate, Ground, Ladder, Model, Pose, Solid};
use crate::sim::{CharacterModel, Event, SoundBank};
use crate::water::{Exclusion, Water};

/// sRGB and opacity, each from 0 to 1.
pub type Rgba = [f32; 4];

#[derive(Clone, Default)]
pub struct Frame {
    pub camera: Camera,
    pub water: Water,
    pub ground: Arc<Ground>,
    pub solids: Arc<[Arc<Solid>]>,
    pub gravity: f64,
    pub props: Vec<Prop>,
    pub ladders: Arc<[Arc<Ladder>]>,
    /// In order, and how many of them have been passed.
    pub gates: (Arc<[Arc<Gate>]>, usize),
    pub character: Option<Figure>,
    /// A ghost's animation carries over from the ghost at the same index in the last frame.
    pub ghosts: Vec<Ghost>,
    pub character_model: Arc<CharacterModel>,
    pub sounds: Arc<SoundBank>,
    /// Of the run, in seconds.
    pub time: f64,
    /// Those since the last frame.
    pub events: Vec<Event>,
    /// Simulated seconds since the last frame: 0 while paused.
    pub seconds: f64,
    /// Real seconds since the last frame, by which ghosts move their limbs.
    pub real_seconds: f64,
    /// The run has been put at this time, as in a rewind.
    pub has_jumped: bool,
    pub overlay: Overlay,
}

#[derive(Clone)]
pub struct Prop {
    pub id: Arc<str>,
    pub settings: Arc<PropSettings>,
    pub model: Option<Arc<Model>>,
    pub pose: Pose,
    pub velocity: DVec3,
    /// In its own axes.
    pub bounds: Aabb,
    /// What its hollow parts hold, in its own axes too.
    pub air: Vec<Exclusion>,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub feet: DVec3,
    pub velocity: DVec3,
    /// The body's heading, in degrees.
    pub facing: f64,
    /// The view's heading and pitch, in degrees.
    pub look: DVec2,
    /// When standing.
    pub height: f64,
    /// Of its capsule now.
    pub stature: f64,
    /// In degrees. Without it, the body lies along its path.
    pub pitch: Option<f64>,
    /// Degrees to its right.
    pub bank: f64,
    pub state: State,
    pub crouching: bool,
    pub immersion: f64,
    /// Swimming with the head under water. Any other swimming is at the surface.
    pub diving: bool,
    pub water_jumping: bool,
    pub mantle: Option<Mantling>,
    pub dashing: bool,
    pub ducking: bool,
    pub breaching: bool,
    /// Next to no stamina is left.
    pub tired: bool,
    /// Next to no breath is left.
    pub choking: bool,
    /// From 0 to 1 through a stroke. Without it, speed sets the pace.
    pub stroke_phase: Option<f64>,
    /// From 0 to 1. Seen from its own eyes, it leaves only its shadow and its wake.
    pub opacity: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mantling {
    /// From 0 to 1.
    pub progress: f64,
    /// From the feet: how far ahead the ledge's edge is, and how far up.
    pub edge: DVec2,
}

/// Of the ghosts of kept tunings, in turn, in sRGB.
pub const PIN_COLORS: [[u8; 3]; 5] =
    [[255, 110, 200], [140, 245, 110], [190, 150, 255], [255, 240, 100], [100, 255, 230]];

#[derive(Clone, Debug)]
pub struct Ghost {
    pub figure: Figure,
    pub color: Rgba,
}

#[derive(Clone, Debug)]
pub struct Splash {
    /// The id of the body or volume.
    pub water: Arc<str>,
    /// `"character"`, or a prop's id.
    pub object: Arc<str>,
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
    /// It is outlined where it is drawn, between two ticks.
    Prop(Arc<str>),
    Body(Arc<str>),
    Volume(Arc<str>),
    /// Any box, in the axes of a pose.
    Bounds(Pose, Aabb),
}
