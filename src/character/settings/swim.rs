//! The tunables of swimming.

use crate::property::{choice, tunables};

/// The float line lies at least this much immersion past Leave Depth, so that floating never ends a swim.
pub const FLOAT_MARGIN: f64 = 0.05;

choice! {
    pub enum Steering {
        View = "view",
        Level = "level",
        Body = "body",
    }
}

tunables! {
    pub struct SwimSettings {
        /// The immersion at which swimming starts. Lower, and the character swims in the shallows;
        /// higher, and it wades further.
        swim_depth: f64 = 0.6 => range(0.1, 1.0);
        /// Swimming stops below this immersion. Keep it well under Swim Depth, or waves make the
        /// character flicker between walking and swimming.
        leave_depth: f64 = 0.45 => range(0.05, 1.0);
        /// The speed at full input.
        max_speed: f64 = 3.5 => positive(12.0).unit("m/s");
        /// How quickly it gets up to speed. Higher feels snappier. Below Friction, the character
        /// never reaches Max Speed.
        acceleration: f64 = 4.0 => positive(20.0).unit("/s");
        /// How quickly the water takes speed away. Lower gives a longer glide, wider turns and a
        /// deeper plunge.
        friction: f64 = 2.0 => positive(10.0).unit("/s");
        /// How fast it sinks with no input.
        sink_speed: f64 = 0.6 => positive(3.0).unit("m/s");
        /// How fast the body turns toward where it is going. It bends the path only with `body` steering.
        turn_rate: f64 = 540.0 => positive(1080.0).unit("°/s");
        /// The upward speed of a jump from the surface. It sets the highest ledge in reach.
        water_jump_speed: f64 = 6.0 => positive(12.0).unit("m/s");
        /// The immersion at which the body floats. It is never less than Leave Depth plus 0.05.
        float_depth: f64 = 0.75 => range(0.1, 1.0).advanced();
        /// With no input at the surface, stay there instead of sinking.
        tread_water: bool = false => advanced();
        /// At the surface, input dives only when it points further down than this.
        dive_angle: f64 = 20.0 => range(0.0, 89.0).unit("°").advanced();
        /// Off lets a turning swimmer gain speed past Max Speed, as in Quake III.
        limit_speed: bool = true => advanced();
        /// How much the fluid's density matters: above 0, brine lifts the swimmer and oil lets it sink.
        buoyancy: f64 = 0.0 => positive(2.0).advanced();
        /// `view` swims where the view points. `level` ignores its pitch, as suits a chase camera.
        /// `body` swims where the body faces, so Turn Rate bends the path.
        steering: Steering = Steering::View => advanced();
        /// Multiplies the top speed while Sprint is held.
        sprint_scale: f64 = 1.5 => positive(3.0).advanced();
        /// Multiplies the top speed while the head is out of the water.
        surface_speed_scale: f64 = 1.0 => positive(2.0).advanced();
        /// Multiplies the upward or downward part of the wished velocity.
        vertical_speed_scale: f64 = 1.0 => positive(2.0).advanced();
        /// Strokes a second. 0 is steady thrust.
        stroke_rate: f64 = 0.0 => range(0.0, 15.0).slider(0.0, 3.0).unit("/s").advanced();
        /// How much of the thrust is lost between strokes.
        stroke_depth: f64 = 0.5 => range(0.0, 1.0).advanced();
        /// The fraction of its vertical speed that the character keeps when swimming starts.
        /// Lower gives a shallower plunge.
        entry_speed_kept: f64 = 1.0 => range(0.0, 1.0).advanced();
        /// How far under water the top of the head may be for a water jump, as a fraction of the height.
        water_jump_depth: f64 = 1.0 / 18.0 => range(0.0, 10.0).slider(0.0, 0.5).advanced();
        /// For this long, a Jump pressed too deep still becomes a water jump.
        jump_buffer: f64 = 0.0 => positive(0.6).unit("s").advanced();
        /// Pushing at the surface against a ledge up to this far above it climbs out. 0 is off.
        mantle_height: f64 = 0.0 => range(0.0, 100.0).slider(0.0, 2.0).unit("m").advanced();
        /// How long that climb takes.
        mantle_time: f64 = 0.6 => positive(2.0).unit("s").advanced();
        /// Of the states that can run, the highest runs.
        priority: f64 = 30.0 => slider(0.0, 50.0).advanced();
        /// Off: the character never swims.
        enabled: bool = true => advanced();
    }
}

impl SwimSettings {
    /// The immersion at the float line.
    pub fn float_line(&self) -> f64 {
        self.float_depth.max(self.leave_depth + FLOAT_MARGIN)
    }
}
