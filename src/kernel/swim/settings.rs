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
        /// Swimming starts when this fraction of the character's height is under water. Lower it to swim in the
        /// shallows, or raise it to wade further.
        swim_depth: f64 = 0.6 => range(0.1, 1.0);
        /// Swimming stops when less than this fraction of the character's height is under water. Keep it well below
        /// Swim Depth, or waves will make the character flicker between walking and swimming.
        leave_depth: f64 = 0.45 => range(0.05, 1.0);
        /// The top swimming speed, with a key held or the stick pushed all the way.
        max_speed: f64 = 3.5 => positive(12.0).unit("m/s");
        /// How quickly the swimmer gets up to speed. Higher values feel snappier. If it is lower than Friction, the
        /// swimmer never reaches Max Speed.
        acceleration: f64 = 4.0 => positive(20.0).unit("/s");
        /// How quickly the water slows the swimmer. Lower values give a longer glide, wider turns and a deeper plunge.
        /// If it is higher than Acceleration, it also lowers the top speed. To stop sooner without that, raise Braking.
        friction: f64 = 2.0 => positive(10.0).unit("/s");
        /// How fast the swimmer sinks when there is no input. It is not used while Rise Speed is above 0.
        sink_speed: f64 = 0.6 => positive(3.0).unit("m/s").overridden_by("rise_speed");
        /// How fast the body turns to face the direction of travel. It changes the swimmer's path only with `body` or
        /// `fly` steering.
        turn_rate: f64 = 540.0 => positive(1080.0).unit("°/s");
        /// How input speeds the swimmer up. `capped` pushes until the speed in the input's direction reaches the target
        /// speed. `constant` always pushes and then limits the speed, as Unreal does, which gives sharper turns.
        /// `whole_speed` pushes only while the total speed is below the target speed, as Quake does.
        thrust: Thrust = Thrust::Capped => under(DRAG);
        /// Extra friction that applies only while there is no input. It shortens the glide without lowering the top
        /// speed. High values also slow sinking and rising.
        braking: f64 = 0.0 => positive(10.0).unit("/s").under(DRAG);
        /// Drag that grows with the square of the speed. It ends a plunge or a dash quickly, and has little effect on a
        /// slow glide.
        quadratic_drag: f64 = 0.0 => positive(2.0).unit("/m").under(DRAG);
        /// How quickly the velocity turns toward the input's direction. Higher values carve through turns, and lower
        /// values skid.
        turn_friction: f64 = 0.0 => positive(10.0).unit("/s").under(DRAG);
        /// When off, a swimmer can gain speed beyond Max Speed by turning, as in Quake III.
        limit_speed: bool = true => under(DRAG);
        /// Multiplies the top speed while Sprint is held.
        sprint_scale: f64 = 1.5 => positive(3.0).under(DRAG);
        /// Multiplies the top speed while the head is out of the water.
        surface_speed_scale: f64 = 1.0 => positive(2.0).under(DRAG);
        /// Multiplies the speed of swimming up and down.
        vertical_speed_scale: f64 = 1.0 => positive(2.0).under(DRAG);
        /// The number of strokes each second. The swimmer surges at each stroke and slows between them. 0 gives steady
        /// thrust.
        stroke_rate: f64 = 0.0 => range(0.0, 15.0).slider(0.0, 3.0).unit("/s").under(DRAG).switches_on_to(1.2);
        /// The fraction of the thrust that is lost halfway between two strokes. Higher values give a stronger surge.
        stroke_depth: f64 = 0.5 => range(0.0, 1.0).needs("stroke_rate").under(DRAG);
        /// The fraction of the character's height that is under water when it floats at the surface. The value used is
        /// at least Leave Depth plus 0.05.
        float_depth: f64 = 0.75 => range(0.1, 1.0).under(FLOATING);
        /// When on, a swimmer at the surface stays there with no input, instead of sinking.
        tread_water: bool = false => under(FLOATING);
        /// How fast the swimmer floats up to the surface when there is no input. It replaces Sink Speed. 0 turns it
        /// off.
        rise_speed: f64 = 0.0 => positive(3.0).unit("m/s").under(FLOATING).switches_on_to(0.6);
        /// How long the swimmer waits after the last input before it starts to sink or rise.
        idle_delay: f64 = 0.0 => positive(5.0).unit("s").under(FLOATING);
        /// How many times a second the swimmer bobs at the surface, as if on a spring. The spring holds it at the
        /// surface until it dives. 0 turns it off.
        bob_frequency: f64 = 0.0 => range(0.0, 8.0).slider(0.0, 3.0).unit("Hz").under(FLOATING).switches_on_to(0.8);
        /// How quickly the bobbing dies away. At 1, the swimmer settles without bouncing.
        bob_damping: f64 = 0.3 => positive(1.5).needs("bob_frequency").under(FLOATING);
        /// How strongly the fluid's density affects the swimmer. A dense fluid such as brine lifts it, and a light one
        /// such as oil lets it sink. At 0, every fluid acts like fresh water.
        buoyancy: f64 = 1.0 => positive(2.0).under(FLOATING);
        /// How the player dives from the surface. With `aim`, steering downward dives. With `button`, only Crouch
        /// dives, wherever the view points.
        dive_by: DiveBy = DiveBy::Aim => under(DIVING);
        /// How far below the horizontal the player must steer to dive from the surface.
        dive_angle: f64 = 20.0 => range(0.0, 89.0).unit("°").when("dive_by", &["aim"]).under(DIVING);
        /// Leaving the surface head first.
        duck_dive: DuckDiveSettings = DuckDiveSettings::default() => flatten();
        /// With `body`, the collision capsule turns to lie along the swimmer, so it matches what is drawn. With
        /// `upright`, it always stands, as in Unity, Unreal and Quake.
        collider: SwimCollider = SwimCollider::Body => under(DIVING);
        /// The upright capsule's height while diving, as a fraction of its standing height. Lower it to fit through
        /// lower tunnels.
        swim_height: f64 = 1.0 => range(0.1, 1.0).when("collider", &["upright"]).under(DIVING);
        /// The fraction of its vertical speed that the character keeps when swimming starts. Lower values give a
        /// shallower plunge.
        entry_speed_kept: f64 = 1.0 => range(0.0, 1.0).under(DIVING);
        /// How input sets the swimming direction. `view` swims where the view points. `level` does the same but stays
        /// horizontal, which suits a chase camera. `body` swims where the body faces, so Turn Rate decides how wide a
        /// turn is. With `fly`, the stick turns and pitches the body, the Stroke button swims ahead, and the camera
        /// follows by itself.
        steering: Steering = Steering::View => under(BODY);
        /// How quickly the body speeds up into a turn and slows out of it. At 0, it turns at the full Turn Rate
        /// immediately.
        turn_acceleration: f64 = 0.0 => positive(2000.0).unit("°/s²").under(BODY).switches_on_to(600.0);
        /// How far the body leans into a turn at the full Turn Rate.
        bank: f64 = 0.0 => range(0.0, 90.0).unit("°").under(BODY);
        /// How fast the body tilts up or down toward the direction of travel. At 0 it tilts immediately, or at 120 °/s
        /// with `fly` steering. It changes the swimmer's path only with `body` or `fly` steering.
        pitch_rate: f64 = 0.0 => positive(540.0).unit("°/s").under(BODY);
        /// How far the body can tilt up or down. With `fly` steering, 180 allows loops.
        pitch_limit: f64 = 90.0 => range(0.0, 180.0).unit("°").under(BODY);
        /// How fast the Roll input spins the body about its long axis.
        roll_rate: f64 = 180.0 => range(0.0, 3600.0).slider(0.0, 540.0).unit("°/s").when("steering", &["fly"]).under(BODY);
        /// How fast the body rolls back to belly-down while the player is not steering. At 0, it keeps any roll.
        level_rate: f64 = 90.0 => positive(360.0).unit("°/s").when("steering", &["fly"]).under(BODY).switches_on_to(90.0);
        /// Leaping out on the speed of a rise.
        breach: BreachSettings = BreachSettings::default() => flatten();
        /// Jumping out of the water.
        water_jump: WaterJumpSettings = WaterJumpSettings::default() => flatten();
        /// Climbing out onto a ledge.
        mantle: MantleSettings = MantleSettings::default() => flatten();
        /// Swim values that apply while the head is out of the water. Any that you leave out are the same as under
        /// water.
        surface: SurfaceSettings = SurfaceSettings::default();
        /// When several states can run, the one with the highest priority is used.
        priority: f64 = 30.0 => slider(0.0, 50.0).advanced();
        /// When off, the character never swims.
        enabled: bool = true => advanced();
    }

    pub struct SurfaceSettings {
        /// The top speed while the head is out of the water.
        max_speed: Option<f64> = None => positive(12.0).unit("m/s");
        /// How quickly the swimmer gets up to speed at the surface.
        acceleration: Option<f64> = None => positive(20.0).unit("/s");
        /// How quickly the water slows the swimmer at the surface.
        friction: Option<f64> = None => positive(10.0).unit("/s");
        /// How fast the body turns at the surface.
        turn_rate: Option<f64> = None => positive(1080.0).unit("°/s");
        /// How input sets the swimming direction at the surface.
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
