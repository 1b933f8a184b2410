//! What the swim keeps between ticks, and what the phases of one tick hand on.

use glam::{DVec2, DVec3};

use crate::kernel::math::{at_height, horizontal};
use crate::property::{choice, tunables};

choice! {
    #[derive(Default)]
    pub enum Steering {
        #[default]
        View = "view",
        Level = "level",
        Body = "body",
    }
}

tunables! {
    /// What the swim keeps between ticks.
    pub struct SwimMemory {
        /// It has reached the float line, and not left it.
        afloat: bool = false;
        /// The float line carried it in the last tick.
        is_carried: bool = false => key("carried");
        /// It meant to go down in the last tick.
        dives: bool = false;
        /// How much of full input moved it in the last tick.
        effort: f64 = 0.0 => range(0.0, 1.0);
        /// The speed that the last tick planned for it, which a wall may have taken away.
        planned_speed: f64 = 0.0 => at_least(0.0).unit("m/s");
        /// How much of Idle Delay has passed.
        idle_time: f64 = 0.0 => at_least(0.0).unit("s");
        /// How far through its stroke it is.
        stroke_phase: f64 = 0.0 => range(0.0, 1.0);
    }
}

/// The values that can differ between the surface and under water, for one of the two.
#[derive(Clone, Debug, Default)]
pub struct Handling {
    pub max_speed: f64,
    pub acceleration: f64,
    pub friction: f64,
    pub turn_rate: f64,
    pub steering: Steering,
}

/// What the swimmer finds, wishes and does in one tick. Each phase fills in its part.
#[derive(Clone, Debug, Default)]
pub struct SwimPlan {
    pub handling: Handling,
    pub is_head_out: bool,
    /// The height of the surface, and its normal.
    pub surface: f64,
    pub normal: DVec3,
    /// How far the body is above its float line. A surface that is too steep has none.
    pub above_line: Option<f64>,
    /// The body is on the float line, or held by its spring.
    pub is_at_surface: bool,
    /// The change in velocity that streams and the fluid's lift give in this tick.
    pub pushed: DVec3,

    /// The way that the player wants to go, no longer than 1.
    pub wish: DVec3,
    /// The wish for the surface, which ignores pitch.
    pub level_wish: DVec2,
    pub dives: bool,
    /// The swimmer is at the surface and means to stay there.
    pub stays_up: bool,
    /// The swimmer has had no input for Idle Delay.
    pub is_idle: bool,
    pub top_speed: f64,
    pub wished_velocity: DVec3,

    /// The velocity through the water, until the water has carried it.
    pub velocity: DVec3,
    /// The same along the surface, for a swimmer who stays up. The float line chooses between the two.
    pub gliding: DVec3,

    /// How far the engine should move the body.
    pub displacement: DVec3,
    /// How far the engine should then move it up onto the float line, without changing its velocity.
    pub settling: f64,
    /// The swimmer means to go nowhere sideways, so the engine should not let it slide on ground that can be stood on.
    pub grips_ground: bool,
    /// The displacement is the start of a breach.
    pub leaps: bool,
}

impl SwimPlan {
    pub fn has_input(&self) -> bool {
        self.wish.length_squared() > 1e-12
    }

    /// How much of full input moves the swimmer. Pushing up against the float line moves it nowhere.
    pub fn effort(&self) -> f64 {
        let length = if self.stays_up { self.level_wish.length() } else { self.wish.length() };
        length.min(1.0)
    }

    /// How fast this velocity through the water closes on the surface.
    pub fn closing_speed(&self, relative: DVec3) -> f64 {
        relative.dot(self.normal) / self.normal.y
    }

    /// The vector with this level part that lies in the surface.
    pub fn along_surface(&self, level_part: DVec2) -> DVec3 {
        at_height(level_part, 0.0 - horizontal(self.normal).dot(level_part) / self.normal.y)
    }
}
