//! Leaving the surface head first, at a press of Crouch.

use crate::kernel::body::Body;
use crate::kernel::swim::plan::SwimPlan;
use crate::kernel::swim::sections::DIVING;
use crate::kernel::tick::Tick;
use crate::property::tunables;

/// How far the body points down as it goes under.
const DIVE_PITCH: f64 = -70.0;
/// The dive ends this many heights under the float line.
const END_DEPTH: f64 = 0.75;
/// It also ends on slowing to this share of Dive Speed.
const END_SPEED: f64 = 0.25;

tunables! {
    pub struct DuckDiveSettings {
        /// The starting speed of a duck dive, which the player does by pressing Crouch at the surface. 0 turns it off.
        speed: f64 = 0.0 => key("dive_speed").positive(8.0).unit("m/s").under(DIVING).switches_on_to(3.0);
    }

    /// Leaving the surface head first, at a press of Crouch.
    pub struct DuckDive {
        /// A duck dive is under way.
        is_under_way: bool = false => key("ducking");
    }
}

impl DuckDive {
    /// The pitch of the dive, for a body that pitches no further than `pitch_limit`.
    pub fn pitch(pitch_limit: f64) -> f64 {
        DIVE_PITCH.max(-pitch_limit)
    }

    /// Starts or ends a dive, and returns whether one has started.
    pub fn update(
        &mut self,
        settings: &DuckDiveSettings,
        plan: &SwimPlan,
        body: &Body,
        tick: &Tick,
        is_gasping: bool,
    ) -> bool {
        let starts = tick.pressed.crouch && settings.speed > 0.0 && plan.is_on_float_line && !is_gasping;
        let is_shallow = plan.above_line.unwrap_or(f64::NEG_INFINITY) > -END_DEPTH * body.height;
        let has_speed = -plan.velocity.y > END_SPEED * settings.speed;
        self.is_under_way = starts || (self.is_under_way && is_shallow && has_speed);
        starts
    }

    /// Gives a dive that has just started its downward speed.
    pub fn kick(settings: &DuckDiveSettings, plan: &mut SwimPlan) {
        plan.velocity.y = plan.velocity.y.min(-settings.speed);
    }

    pub fn leave_water(&mut self) {
        self.is_under_way = false;
    }
}
