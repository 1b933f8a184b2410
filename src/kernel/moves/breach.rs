//! Leaping out of the water on the speed of a rise.

use glam::DVec3;

use super::water_jump::WaterJump;
use crate::kernel::body::Body;
use crate::kernel::host::Host;
use crate::kernel::math::VECTOR_EPSILON;
use crate::kernel::swim::plan::SwimPlan;
use crate::kernel::swim::sections::LEAVING;
use crate::kernel::tick::Tick;
use crate::property::tunables;

/// The event of a breach's start.
pub const BREACHED: &str = "breach";

tunables! {
    pub struct BreachSettings {
        /// A swimmer who reaches the surface while rising at least this fast leaps out of the water, like a dolphin. 0
        /// turns it off.
        speed: f64 = 0.0 => key("breach_speed").positive(12.0).unit("m/s").under(LEAVING).switches_on_to(3.0);
        /// Multiplies the swimmer's velocity at the start of a breach.
        scale: f64 = 1.0 => key("breach_scale").positive(2.0).needs("breach_speed").under(LEAVING);
    }

    /// Leaping out of the water on the speed of a rise.
    pub struct Breach {
        /// It is in the air after a breach.
        is_in_flight: bool = false => key("breaching");
    }
}

impl Breach {
    /// Whether a body that closes on the surface at `closing_speed` will leap.
    pub fn is_fast_enough(settings: &BreachSettings, closing_speed: f64) -> bool {
        settings.speed > 0.0 && closing_speed >= settings.speed - VECTOR_EPSILON
    }

    /// Plans a leap if the body reaches the float line fast enough in this tick. The tick is split at the line, so
    /// that the leap is as high at any tick rate.
    pub fn leap(settings: &BreachSettings, plan: &mut SwimPlan, body: &mut Body, tick: &Tick) {
        let Some(above) = plan.above_line else { return };
        let closing_speed = plan.closing_speed(plan.velocity - body.water.velocity);
        if plan.is_on_float_line || !Self::is_fast_enough(settings, closing_speed) {
            return;
        }
        let flight = tick.dt + above / closing_speed;
        if flight <= 0.0 {
            return;
        }
        let fall = DVec3::NEG_Y * (tick.gravity * flight);
        let rise = Body::limit_velocity(plan.velocity) * (tick.dt - flight);
        body.velocity = Body::limit_velocity(plan.velocity * settings.scale + fall);
        plan.displacement = rise + (body.velocity - fall / 2.0) * flight;
        plan.leaps = true;
    }

    /// Starts the flight once the engine has made the leap, unless a roof has stopped it.
    pub fn confirm(&mut self, water_jump: &mut WaterJump, body: &Body, host: &mut impl Host) {
        if body.velocity.y > 0.0 {
            self.is_in_flight = true;
            water_jump.take_off();
            host.tell(BREACHED);
        }
    }

    pub fn land(&mut self) {
        self.is_in_flight = false;
    }
}
