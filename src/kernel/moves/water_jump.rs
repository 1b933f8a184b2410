//! Jumping out of the water.

use crate::kernel::body::Body;
use crate::kernel::host::Host;
use crate::kernel::math::VECTOR_EPSILON;
use crate::kernel::swim::sections::LEAVING;
use crate::kernel::tick::Tick;
use crate::property::tunables;

/// The event of a water jump's start.
pub const WATER_JUMPED: &str = "water_jump";
/// A jump needs room to lift the collider this many heights, besides what it takes to break the surface.
const CLEARANCE: f64 = 0.03;

tunables! {
    pub struct WaterJumpSettings {
        /// The upward speed of a jump out of the water. Raise it to reach higher ledges.
        speed: f64 = 6.0 => key("water_jump_speed").positive(12.0).unit("m/s");
        /// How far under water the top of the head may be for a water jump, as a fraction of the character's height.
        depth: f64 = 1.0 / 18.0 => key("water_jump_depth").range(0.0, 10.0).slider(0.0, 0.5).under(LEAVING);
        /// If the player presses Jump while too deep, the press is remembered for this long, and becomes a water jump
        /// if the swimmer reaches the surface in time.
        buffer: f64 = 0.0 => key("jump_buffer").positive(0.6).unit("s").under(LEAVING).switches_on_to(0.15);
    }

    /// Jumping out of the water.
    pub struct WaterJump {
        /// It is on the rise of a water jump or a breach, and cannot swim until that ends.
        is_rising: bool = false => key("water_jumping");
        /// It has not landed since a water jump or a breach.
        is_airborne: bool = false => key("leaping");
        /// How much longer a Jump pressed too deep still counts.
        buffer_left: f64 = 0.0 => key("jump_buffer_left").at_least(0.0).unit("s");
    }
}

impl WaterJump {
    /// Returns whether a jump starts, for a swimmer the top of whose head is at the height `head`.
    pub fn begin(
        &mut self,
        settings: &WaterJumpSettings,
        body: &mut Body,
        head: f64,
        tick: &Tick,
        host: &mut impl Host,
    ) -> bool {
        let head_depth = body.water.surface.unwrap_or(f64::INFINITY) - head;
        let is_shallow = head_depth <= settings.depth * body.height + VECTOR_EPSILON;
        if is_shallow && (tick.pressed.jump || self.buffer_left > 0.0) && !WaterJump::is_roofed_in(body, host) {
            self.take_off();
            self.buffer_left = 0.0;
            body.velocity.y = settings.speed;
            host.tell(WATER_JUMPED);
            return true;
        }
        self.buffer_left = if tick.pressed.jump { settings.buffer } else { (self.buffer_left - tick.dt).max(0.0) };
        false
    }

    /// Whether a roof keeps the whole collider under water. A jump there would only break off the swim.
    fn is_roofed_in(body: &Body, host: &mut impl Host) -> bool {
        let depth = body.water.surface.unwrap_or(0.0) - body.center().y - body.reach_below(body.axis);
        depth > 0.0 && !host.has_room_above(depth.min(body.radius) + CLEARANCE * body.height)
    }

    /// Ends the rise at its top, or on the ground. The engine calls it before it chooses the state.
    pub fn update(&mut self, body: &Body, is_on_ground: bool) {
        if body.velocity.y <= 0.0 || is_on_ground {
            self.is_rising = false;
        }
    }

    pub fn take_off(&mut self) {
        self.is_rising = true;
        self.is_airborne = true;
    }

    pub fn land(&mut self) {
        self.is_airborne = false;
    }

    pub fn leave_water(&mut self) {
        self.buffer_left = 0.0;
    }
}
