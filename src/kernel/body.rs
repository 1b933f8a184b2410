//! The character's place, size and motion, and the water that it is in.

use glam::{DVec2, DVec3};

use super::math::{look_vector, right_of};
use super::shake_damper::ShakeDamper;
use crate::property::{choice, tunables};

/// The default height. The lengths and speeds that no tunable sets are for a character this tall.
pub const USUAL_HEIGHT: f64 = 1.8;
/// This is far above any game's speeds. It bounds the work of a tick, whatever the tuning.
const MAX_SPEED: f64 = 1000.0;
/// A body that rests on a solid moves by less than this, in metres, which must not take its head in and out of the water.
const REST_JITTER: f64 = 1e-6;

choice! {
    /// What the character is doing.
    #[non_exhaustive]
    #[derive(serde::Deserialize)]
    pub enum State {
        /// On a ladder.
        Climb = "climb",
        /// In water deep enough, or climbing out of it.
        Swim = "swim",
        /// On the ground or on a prop, wading included.
        Walk = "walk",
        /// In the air.
        Fall = "fall",
        /// No state can run, because Fall is turned off.
        None = "none",
    }
}

tunables! {
    /// How the body lies and turns.
    pub struct BodyPose {
        /// Its capsule is lowered to crouch.
        crouching: bool = false;
        /// Its capsule is lowered to Swim Height.
        lying: bool = false;
        /// How much longer its capsule stays lowered, after a dive.
        dive_hold: f64 = 0.0 => at_least(0.0).unit("s");
        /// How much taller its capsule still is than those two make it, since it changes height smoothly.
        extra_height: f64 = 0.0 => unit("m");
        /// The direction of its capsule, from the feet to the head.
        axis: DVec3 = DVec3::Y => range(-1.0, 1.0);
        /// How far its capsule is raised, to lie along the surface.
        lift: f64 = 0.0 => range(0.0, 100.0).unit("m");
        /// It lies in water that is too shallow to swim in, and has no room to stand up.
        is_stranded: bool = false => key("stranded");
        /// How much longer it crawls, after it has jammed while standing up.
        crawl_time: f64 = 0.0 => at_least(0.0).unit("s");
        /// How much longer it keeps its axis, after it has wriggled out of a wedge.
        wriggle_time: f64 = 0.0 => at_least(0.0).unit("s");
        /// What keeps its capsule from turning to and fro.
        turn_damper: ShakeDamper = ShakeDamper::default();
        /// What keeps its capsule from rising and sinking by turns.
        lift_damper: ShakeDamper = ShakeDamper::default();
        /// How far the body points up.
        pitch: f64 = 0.0 => range(-90.0, 90.0).unit("°");
        /// How far a flyer has rolled to its right.
        roll: f64 = 0.0 => range(-180.0, 180.0).unit("°");
        /// How far the body leans to its right.
        bank: f64 = 0.0 => range(-90.0, 90.0).unit("°");
        /// How fast it is turning to its left, with Turn Acceleration. A flyer turns about its own axis.
        turn_speed: f64 = 0.0 => unit("°/s");
    }
}

impl BodyPose {
    /// The way that a body with this `facing` points.
    pub fn forward(&self, facing: f64) -> DVec3 {
        look_vector(DVec2::new(facing, self.pitch))
    }

    /// The way that the back of a swimmer with this `facing` points. It ignores the bank.
    pub fn up(&self, facing: f64) -> DVec3 {
        let (sine, cosine) = libm::sincos(self.roll.to_radians());
        look_vector(DVec2::new(facing, self.pitch + 90.0)) * cosine + right_of(facing) * sine
    }
}

/// The engine's one look at the water around the character in each tick.
#[derive(Clone, Debug, Default)]
pub struct WaterReading {
    /// The wet share of the line from the feet to standing height.
    pub immersion: f64,
    /// The height of the surface over the highest wet point, or under the feet.
    pub surface: Option<f64>,
    pub normal: DVec3,
    /// The water's depth, from the surface to the floor.
    pub depth: f64,
    /// The current and the waves, at the middle of the wet part.
    pub velocity: DVec3,
    /// The push of jets, in newtons for each submerged cubic metre.
    pub stream_force: DVec3,
    /// The fluid's density and friction, relative to fresh water.
    pub density: f64,
    pub friction: f64,
    pub is_waterfall: bool,
}

/// The character as the engine has it. The engine fills this in for each call, and takes back what has changed.
#[derive(Clone, Debug)]
pub struct Body {
    /// Where its feet would be if it stood. A lying capsule has turned about its centre, and left them behind.
    pub feet: DVec3,
    pub velocity: DVec3,
    /// The body's heading.
    pub facing: f64,
    pub state: State,
    /// Its height when it stands.
    pub height: f64,
    /// The length of its capsule now.
    pub stature: f64,
    pub radius: f64,
    /// The direction of its capsule, from the feet to the head.
    pub axis: DVec3,
    /// How far its capsule is raised, to lie along the surface.
    pub lift: f64,
    /// The eye's height, as a share of the stature.
    pub eye_height: f64,
    pub water: WaterReading,
}

impl Body {
    /// How many times the usual height it is.
    pub fn size(&self) -> f64 {
        self.height / USUAL_HEIGHT
    }

    /// The centre of its capsule.
    pub fn center(&self) -> DVec3 {
        self.feet + DVec3::Y * (self.stature / 2.0 + self.lift)
    }

    /// From the centre of its capsule to the centre of the cap at its head.
    pub fn half_axis(&self) -> DVec3 {
        self.axis * (self.stature / 2.0 - self.radius)
    }

    /// How far its capsule reaches below its centre when it lies along `direction`.
    pub fn reach_below(&self, direction: DVec3) -> f64 {
        direction.y.abs() * (self.stature / 2.0 - self.radius) + self.radius
    }

    /// How far the eye is from the centre, along the axis.
    pub fn eye_offset(&self) -> f64 {
        self.stature * (self.eye_height - 0.5)
    }

    pub fn eye(&self) -> DVec3 {
        self.center() + self.axis * self.eye_offset()
    }

    /// Whether the surface is more than `level` above the feet.
    pub fn is_covered_to(&self, level: f64) -> bool {
        let Some(surface) = self.water.surface else { return false };
        surface > self.feet.y + level + REST_JITTER
    }

    pub fn is_diving(&self) -> bool {
        self.state == State::Swim && self.is_covered_to(self.stature)
    }

    /// `wanted`, held to a speed that a tick can afford.
    pub fn limit_velocity(wanted: DVec3) -> DVec3 {
        if wanted.is_finite() { wanted.clamp_length_max(MAX_SPEED) } else { DVec3::ZERO }
    }
}
