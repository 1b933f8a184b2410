//! The tunables of swimming.

use super::plan::{Handling, Steering};
use super::sections::{BODY, DIVING, DRAG, FLOATING};
use crate::kernel::moves::breach::BreachSettings;
use crate::kernel::moves::duck_dive::DuckDiveSettings;
use crate::kernel::moves::mantle::MantleSettings;
use crate::kernel::moves::water_jump::WaterJumpSettings;
use crate::property::{choice, tunables};

/// The float line lies at least this much immersion past Leave Depth, so that floating never ends a swim.
const FLOAT_MARGIN: f64 = 0.05;

choice! {
    pub enum Thrust {
        Capped = "capped",
        Constant = "constant",
        WholeSpeed = "whole_speed",
    }

    pub enum SwimCollider {
        Body = "body",
        Upright = "upright",
    }

    pub enum DiveBy {
        Aim = "aim",
        Button = "button",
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
        sink_speed: f64 = 0.6 => positive(3.0).unit("m/s").overridden_by("rise_speed");
        /// How fast the body turns toward where it is going. It bends the path only with `body` or `fly` steering.
        turn_rate: f64 = 540.0 => positive(1080.0).unit("°/s");
        /// `capped` pushes only until the wished speed is reached along the wish. `constant` always pushes, and the speed
        /// is then cut back, as in Unreal: turns are sharper. `whole_speed` pushes only while the whole speed, in any
        /// direction, is under the wished speed, as in Quake.
        thrust: Thrust = Thrust::Capped => under(DRAG);
        /// Friction that is added while there is no input. It shortens the glide and leaves the rest alone.
        braking: f64 = 0.0 => positive(10.0).unit("/s").under(DRAG);
        /// Drag that grows with speed: a plunge or a dash ends soon, and a slow glide lasts.
        quadratic_drag: f64 = 0.0 => positive(2.0).unit("/m").under(DRAG);
        /// How quickly the velocity swings round to the wish. Higher carves, and lower skids.
        turn_friction: f64 = 0.0 => positive(10.0).unit("/s").under(DRAG);
        /// Off lets a turning swimmer gain speed past Max Speed, as in Quake III.
        limit_speed: bool = true => under(DRAG);
        /// Multiplies the top speed while Sprint is held.
        sprint_scale: f64 = 1.5 => positive(3.0).under(DRAG);
        /// Multiplies the top speed while the head is out of the water.
        surface_speed_scale: f64 = 1.0 => positive(2.0).under(DRAG);
        /// Multiplies the upward or downward part of the wished velocity.
        vertical_speed_scale: f64 = 1.0 => positive(2.0).under(DRAG);
        /// Strokes a second. 0 is steady thrust.
        stroke_rate: f64 = 0.0 => range(0.0, 15.0).slider(0.0, 3.0).unit("/s").under(DRAG).switches_on_to(1.2);
        /// How much of the thrust is lost between strokes.
        stroke_depth: f64 = 0.5 => range(0.0, 1.0).needs("stroke_rate").under(DRAG);
        /// The immersion at which the body floats. It is never less than Leave Depth plus 0.05.
        float_depth: f64 = 0.75 => range(0.1, 1.0).under(FLOATING);
        /// With no input at the surface, stay there instead of sinking.
        tread_water: bool = false => under(FLOATING);
        /// Above 0, with no input it rises at this speed instead of sinking, and rests at the float line.
        rise_speed: f64 = 0.0 => positive(3.0).unit("m/s").under(FLOATING).switches_on_to(0.6);
        /// How long it waits without input before it starts to sink or rise.
        idle_delay: f64 = 0.0 => positive(5.0).unit("s").under(FLOATING);
        /// Above 0, the float line is a spring that bobs this often, and holds the body until it dives.
        bob_frequency: f64 = 0.0 => range(0.0, 8.0).slider(0.0, 3.0).unit("Hz").under(FLOATING).switches_on_to(0.8);
        /// How soon the bobbing dies away. At 1 it settles without a bob.
        bob_damping: f64 = 0.3 => positive(1.5).needs("bob_frequency").under(FLOATING);
        /// How much the fluid's density matters: above 0, brine lifts the swimmer and oil lets it sink.
        buoyancy: f64 = 1.0 => positive(2.0).under(FLOATING);
        /// `aim`: swimming downward leaves the surface. `button`: only Crouch does, wherever the view points.
        dive_by: DiveBy = DiveBy::Aim => under(DIVING);
        /// At the surface, input dives only when it points further down than this.
        dive_angle: f64 = 20.0 => range(0.0, 89.0).unit("°").when("dive_by", &["aim"]).under(DIVING);
        /// Leaving the surface head first.
        duck_dive: DuckDiveSettings = DuckDiveSettings::default() => flatten();
        /// `body` turns the capsule to lie along the swimmer, so it collides as it is drawn. `upright` keeps it standing, as
        /// Unity, Unreal and Quake do.
        collider: SwimCollider = SwimCollider::Body => under(DIVING);
        /// The upright capsule's height while diving, as a fraction of its standing height. Lower fits lower tunnels.
        swim_height: f64 = 1.0 => range(0.1, 1.0).when("collider", &["upright"]).under(DIVING);
        /// The fraction of its vertical speed that the character keeps when swimming starts.
        /// Lower gives a shallower plunge.
        entry_speed_kept: f64 = 1.0 => range(0.0, 1.0).under(DIVING);
        /// `view` swims where the view points. `level` ignores its pitch, as suits a chase camera.
        /// `body` swims where the body faces, so Turn Rate bends the path. With `fly`, the stick turns and pitches the body,
        /// Stroke swims ahead, and the camera follows by itself.
        steering: Steering = Steering::View => under(BODY);
        /// How quickly a turn builds and dies. 0 is at once.
        turn_acceleration: f64 = 0.0 => positive(2000.0).unit("°/s²").under(BODY).switches_on_to(600.0);
        /// How far the body leans into a turn at the full Turn Rate.
        bank: f64 = 0.0 => range(0.0, 90.0).unit("°").under(BODY);
        /// How fast the body pitches toward where it is going. 0 is at once, or 120 with `fly` steering. It bends the path only
        /// with `body` or `fly` steering.
        pitch_rate: f64 = 0.0 => positive(540.0).unit("°/s").under(BODY);
        /// How far the body pitches up or down. With `fly` steering, 180 allows loops.
        pitch_limit: f64 = 90.0 => range(0.0, 180.0).unit("°").under(BODY);
        /// How fast Roll turns the body about its length.
        roll_rate: f64 = 180.0 => range(0.0, 3600.0).slider(0.0, 540.0).unit("°/s").when("steering", &["fly"]).under(BODY);
        /// How fast the body rolls belly-down while it is not steered. 0 keeps any roll.
        level_rate: f64 = 90.0 => positive(360.0).unit("°/s").when("steering", &["fly"]).under(BODY).switches_on_to(90.0);
        /// Leaping out on the speed of a rise.
        breach: BreachSettings = BreachSettings::default() => flatten();
        /// Jumping out of the water.
        water_jump: WaterJumpSettings = WaterJumpSettings::default() => flatten();
        /// Climbing out onto a ledge.
        mantle: MantleSettings = MantleSettings::default() => flatten();
        /// What differs while the head is out of the water. What it leaves out is as under water.
        surface: SurfaceSettings = SurfaceSettings::default();
        /// Of the states that can run, the highest runs.
        priority: f64 = 30.0 => slider(0.0, 50.0).advanced();
        /// Off: the character never swims.
        enabled: bool = true => advanced();
    }

    pub struct SurfaceSettings {
        /// The speed at full input, at the surface.
        max_speed: Option<f64> = None => positive(12.0).unit("m/s");
        /// How quickly it gets up to speed, at the surface.
        acceleration: Option<f64> = None => positive(20.0).unit("/s");
        /// How quickly the water takes speed away, at the surface.
        friction: Option<f64> = None => positive(10.0).unit("/s");
        /// How fast the body turns, at the surface.
        turn_rate: Option<f64> = None => positive(1080.0).unit("°/s");
        /// How it is steered, at the surface.
        steering: Option<Steering> = None;
    }
}

impl SwimSettings {
    /// The immersion at the float line.
    pub fn float_line(&self) -> f64 {
        self.float_depth.max(self.leave_depth + FLOAT_MARGIN)
    }

    /// The values that hold with the head out of the water, or else under it.
    pub fn handling(&self, is_head_out: bool) -> Handling {
        let mut chosen = Handling {
            max_speed: self.max_speed,
            acceleration: self.acceleration,
            friction: self.friction,
            turn_rate: self.turn_rate,
            steering: self.steering,
        };
        if is_head_out {
            chosen.max_speed = self.surface.max_speed.unwrap_or(chosen.max_speed);
            chosen.acceleration = self.surface.acceleration.unwrap_or(chosen.acceleration);
            chosen.friction = self.surface.friction.unwrap_or(chosen.friction);
            chosen.turn_rate = self.surface.turn_rate.unwrap_or(chosen.turn_rate);
            chosen.steering = self.surface.steering.unwrap_or(chosen.steering);
        }
        chosen
    }
}
