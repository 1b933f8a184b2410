//! What the swim keeps between ticks, and what the phases of one tick hand on.
//!
//! The float line is the height at which a swimmer rests at the surface. The wish is where the input says to go.

use glam::{DVec2, DVec3};

use crate::kernel::math::{at_height, horizontal};
use crate::property::{choice, tunables};

choice! {
    /// What turns the input into a direction: the view, the view without its pitch, or the way that the body points.
    /// With `Fly`, the stick turns the body and a button swims.
    #[derive(Default)]
    pub enum Steering {
        #[default]
        View = "view",
        Level = "level",
        Body = "body",
        Fly = "fly",
    }
}

tunables! {
    /// What the swim keeps between ticks.
    pub struct SwimMemory {
        /// In the last tick the swimmer was on the float line, and meant to stay there.
        stayed_up: bool = false => key("afloat");
        /// The float line set the swimmer's height in the last tick, so rising water takes the swimmer with it.
        was_held_by_line: bool = false => key("carried");
        /// The swimmer meant to go down in the last tick.
        dives: bool = false;
        /// How much of full input moved the swimmer in the last tick.
        effort: f64 = 0.0 => range(0.0, 1.0);
        /// In the last tick a solid held the swimmer where it was.
        is_blocked: bool = false => key("blocked");
        /// Where a solid last held the swimmer, until it has got clear of that place.
        blocked_at: Option<DVec3> = None => unit("m");
        /// How many times faster the swimmer would have gone sideways in the last tick, had the bed not turned it upward.
        slope_gain: f64 = 1.0 => range(1.0, 4.0);
        /// The upward speed that sliding up a wall gave the swimmer in the last tick.
        wall_lift: f64 = 0.0 => at_least(0.0).unit("m/s");
        /// How much longer a flyer keeps the attitude that it was steered to.
        hold_time: f64 = 0.0 => at_least(0.0).unit("s");
        /// How much of Idle Delay has passed.
        idle_time: f64 = 0.0 => at_least(0.0).unit("s");
        /// How far the swimmer is through a stroke.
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
    /// The character keeps to the plane of X and Y.
    pub is_side_on: bool,
    /// The top of the head is above the surface.
    pub is_head_out: bool,
    /// The height of the surface, and its normal.
    pub surface: f64,
    pub normal: DVec3,
    /// How far the body is above its float line. A surface that is too steep has none.
    pub above_line: Option<f64>,
    /// The body is near enough to the float line for that to catch it, whether or not the swimmer means to dive.
    pub is_on_float_line: bool,
    /// The change in velocity that streams and the fluid's lift give in this tick.
    pub pushed: DVec3,

    /// The way that the player wants to go, no longer than 1.
    pub wish: DVec3,
    /// The wish for the surface, which ignores pitch.
    pub horizontal_wish: DVec2,
    /// The swimmer means to go down, away from the surface.
    pub dives: bool,
    /// The swimmer is on the float line and means to stay there.
    pub stays_up: bool,
    /// The swimmer has had no input for Idle Delay.
    pub is_idle: bool,
    pub top_speed: f64,
    pub wished_velocity: DVec3,

    /// The velocity relative to the water. The last phases add the water's own velocity to it.
    pub velocity: DVec3,
    /// The velocity that the swimmer would have along the surface. It replaces `velocity` if the float line holds.
    pub gliding: DVec3,

    /// Where the feet are before the engine moves the body.
    pub start: DVec3,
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
        let length = if self.stays_up { self.horizontal_wish.length() } else { self.wish.length() };
        length.min(1.0)
    }

    /// How fast this velocity through the water closes on the surface.
    pub fn closing_speed(&self, relative: DVec3) -> f64 {
        relative.dot(self.normal) / self.normal.y
    }

    /// The vector with this horizontal part that lies in the surface.
    pub fn along_surface(&self, horizontal_part: DVec2) -> DVec3 {
        // Subtracting from zero keeps -0 out of the trace.
        at_height(horizontal_part, 0.0 - horizontal(self.normal).dot(horizontal_part) / self.normal.y)
    }
}
