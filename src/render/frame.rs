//! `Frame`: everything that the renderer draws at one instant, as plain data. The sound is made from it too.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::Camera;
use crate::buoyancy::PropSettings;
use crate::character::{Capsule, State};
use crate::geometry::{Aabb, Gate, Ground, Ladder, Model, Pose, SharedShape, Solid};
use crate::sim::{CharacterModel, Event, SoundBank, Trigger};
use crate::water::{Exclusion, Water};

/// sRGB and opacity, each from 0 to 1.
pub type Rgba = [f32; 4];

#[derive(Clone, Default)]
pub struct Frame {
    pub camera: Camera,
    pub water: Water,
    pub ground: Arc<Ground>,
    pub solids: Arc<[Arc<Solid>]>,
    pub moving_solids: Vec<Solid>,
    pub gravity: f64,
    pub props: Vec<Prop>,
    pub ropes: Vec<Rope>,
    /// The triggers that have an appearance.
    pub triggers: Vec<Trigger>,
    pub swimmers: Vec<Swimmer>,
    pub ladders: Arc<[Arc<Ladder>]>,
    /// The rings of the race course, in order.
    pub gates: Arc<[Arc<Gate>]>,
    pub gates_passed: usize,
    pub character: Option<Figure>,
    /// A ghost's animation carries over from the ghost at the same index in the last frame.
    pub ghosts: Vec<Ghost>,
    pub character_model: Arc<CharacterModel>,
    pub sounds: Arc<SoundBank>,
    /// The run's time, in seconds.
    pub time: f64,
    /// The events since the last frame.
    pub events: Vec<Event>,
    /// Simulated seconds since the last frame: 0 while paused.
    pub seconds: f64,
    /// Real seconds since the last frame, by which ghosts move their limbs.
    pub real_seconds: f64,
    /// Whether the run has jumped to this time, as in a rewind.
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
    /// The prop's collider.
    pub shape: SharedShape,
    /// The prop's bounds, in its own axes.
    pub bounds: Aabb,
    /// The air in the prop's hollow parts, in its own axes.
    pub air: Vec<Exclusion>,
}

#[derive(Clone, Copy)]
pub struct Rope {
    pub ends: [DVec3; 2],
    pub length: f64,
}

#[derive(Clone)]
pub struct Swimmer {
    pub id: Arc<str>,
    pub figure: Figure,
    pub model: Arc<CharacterModel>,
}

/// The state of the character, a swimmer or a ghost, from which its body is posed and drawn.
#[derive(Clone, Debug)]
pub struct Figure {
    pub feet: DVec3,
    pub velocity: DVec3,
    /// The body's heading, in degrees.
    pub facing: f64,
    /// The view's heading and pitch, in degrees.
    pub look: DVec2,
    /// The height when standing.
    pub height: f64,
    /// The collider, as long and as turned as it is now.
    pub capsule: Capsule,
    /// Whether the body lies along the collider. Otherwise it leans out of an upright one to swim.
    pub follows_collider: bool,
    /// The body's pitch in degrees. Without it, the body lies along its path.
    pub pitch: Option<f64>,
    /// The bank and a flyer's roll to the right, in degrees.
    pub bank: f64,
    pub roll: f64,
    /// The way that the body points, and the way that its back does, without the bank.
    pub forward: DVec3,
    pub up: DVec3,
    /// Whether the stick turns the body.
    pub flying: bool,
    pub state: State,
    pub crouching: bool,
    /// The share of the body that is under water, from 0 to 1.
    pub immersion: f64,
    /// Whether it swims with its head under water. Any other swimming is at the surface.
    pub diving: bool,
    pub water_jumping: bool,
    pub mantle: Option<Mantling>,
    pub dashing: bool,
    /// Whether it is in a duck dive: the head-first tuck that takes a swimmer under from the surface.
    pub duck_diving: bool,
    /// Whether it has leapt out of the water, and is still in the air.
    pub breaching: bool,
    /// Whether almost no stamina is left.
    pub tired: bool,
    /// Whether almost no breath is left.
    pub choking: bool,
    /// The phase of the stroke, from 0 to 1. Without it, speed sets the pace.
    pub stroke_phase: Option<f64>,
    /// The opacity, from 0 to 1. Seen from its own eyes, the figure leaves only its shadow and its wake.
    pub opacity: f64,
}

impl Figure {
    /// How far the collider's axis is from upright, in radians.
    pub fn tilt(&self) -> f64 {
        self.capsule.axis.y.clamp(-1.0, 1.0).acos()
    }
}

/// A climb out of the water onto a ledge.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mantling {
    /// How far the climb has got, from 0 to 1.
    pub progress: f64,
    /// How far ahead of the feet the ledge's edge is, and how far above them.
    pub edge: DVec2,
}

/// The sRGB colours that the ghosts of pinned tunings (swim settings kept for comparison) take in turn.
pub const PIN_COLORS: [[u8; 3]; 5] =
    [[255, 110, 200], [140, 245, 110], [190, 150, 255], [255, 240, 100], [100, 255, 230]];

/// A translucent figure that replays a swim.
#[derive(Clone, Debug)]
pub struct Ghost {
    pub figure: Figure,
    pub color: Rgba,
}

#[derive(Clone, Debug)]
pub struct Splash {
    /// The id of the body or volume.
    pub water: Arc<str>,
    /// `"character"`, a prop's id, or a swimmer's path.
    pub object: Arc<str>,
    pub position: DVec3,
    pub size: f64,
}

/// Debug lines and triangles that the editor draws over the world. Water never hides them.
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
    /// Whether the line shows through solids too.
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
    /// A prop, which is outlined where it is drawn between two ticks.
    Prop(Arc<str>),
    Body(Arc<str>),
    Volume(Arc<str>),
    /// Any box, in the axes of a pose.
    Bounds(Pose, Aabb),
}
