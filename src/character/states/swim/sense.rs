//! What the swimmer finds at the start of a tick, and the work that the phases hand on.

use glam::{DVec2, DVec3};

use crate::character::Character;
use crate::character::sensor::LEAST_UPWARD_NORMAL;
use crate::character::settings::Handling;
use crate::character::step::Step;
use crate::geometry::{at_height, horizontal};

/// This close under the float line counts as on it.
pub const LINE_TOLERANCE: f64 = 0.03;

/// A bobbing body that is this many heights under the line has dived, whatever took it there.
pub const SPRING_REACH: f64 = 2.0;

#[derive(Clone, Copy, Default)]
pub struct Motion {
    /// Relative to the water, until the water has carried it.
    pub velocity: DVec3,
    /// Its speed after drag, which no limit takes away.
    pub coasting_speed: f64,
}

pub struct Swim {
    pub handling: Handling,
    pub surface: f64,
    pub normal: DVec3,
    /// How far the body is above its float line, where the surface has one.
    pub above_line: Option<f64>,
    /// On the float line, or held by its spring.
    pub is_at_surface: bool,
    pub water_velocity: DVec3,
    pub fluid_friction: f64,
    /// The change in velocity that streams and the fluid's lift give in this tick.
    pub pushed: DVec3,

    /// No longer than 1.
    pub wish: DVec3,
    /// The wish for the surface, which ignores pitch.
    pub level_wish: DVec2,
    pub dives: bool,
    /// It is at the surface and means to stay there.
    pub stays_up: bool,
    /// It has had no input for Idle Delay.
    pub is_idle: bool,
    pub top_speed: f64,
    pub wished_velocity: DVec3,

    pub free: Motion,
    /// The same along the surface, for a swimmer who means to stay there. The float line chooses between the two.
    pub gliding: Option<Motion>,
    /// How far the float line moves the body, apart from its velocity.
    pub settling: f64,
}

impl Swim {
    pub fn sense(character: &Character, step: &Step<'_>) -> Self {
        let (settings, reading) = (step.settings, &character.reading);
        let (surface, water) = (reading.surface.unwrap_or(character.position.y), &reading.middle);
        let above_line = character.position.y + settings.swim.float_line() * settings.height - surface;
        let lift = settings.swim.buoyancy * step.around.gravity * (water.density - 1.0);
        let mut swim = Self {
            handling: settings.swim.handling(character.is_surface_swimming(settings)),
            is_at_surface: false,
            surface,
            normal: reading.normal,
            above_line: (reading.normal.y >= LEAST_UPWARD_NORMAL).then_some(above_line),
            water_velocity: water.velocity,
            fluid_friction: water.friction,
            pushed: (water.stream_force / 1000.0 + DVec3::Y * lift) * (reading.immersion * step.around.dt),
            free: Motion { velocity: step.mover.velocity - water.velocity, ..Motion::default() },
            wish: DVec3::ZERO,
            level_wish: DVec2::ZERO,
            dives: false,
            stays_up: false,
            is_idle: false,
            top_speed: 0.0,
            wished_velocity: DVec3::ZERO,
            gliding: None,
            settling: 0.0,
        };
        let is_sprung = character.memory.afloat && settings.swim.bob_frequency > 0.0;
        let reach = if is_sprung { SPRING_REACH * settings.height } else { LINE_TOLERANCE * settings.size() };
        let is_rushing =
            settings.swim.breach_speed > 0.0 && swim.closing(swim.free.velocity) >= settings.swim.breach_speed - 1e-9;
        // One that is about to breach must not be caught just short of the line.
        let highest_passing = if is_rushing && !character.memory.afloat { 0.0 } else { -reach };
        swim.is_at_surface = swim.above_line.is_some_and(|above| above > highest_passing);
        swim
    }

    pub fn has_input(&self) -> bool {
        self.wish.length_squared() > 1e-12
    }

    /// How fast this velocity through the water closes on the surface.
    pub fn closing(&self, velocity: DVec3) -> f64 {
        velocity.dot(self.normal) / self.normal.y
    }

    /// The vector with this level part that lies in the surface.
    pub fn along_surface(&self, level_part: DVec2) -> DVec3 {
        at_height(level_part, 0.0 - horizontal(self.normal).dot(level_part) / self.normal.y)
    }

    pub fn motions(&mut self) -> impl Iterator<Item = &mut Motion> {
        [&mut self.free].into_iter().chain(&mut self.gliding)
    }
}
