//! What a scene says about the character.

use glam::{DVec2, DVec3};

use super::body::{State, USUAL_HEIGHT};
use super::memory::Memory;
use super::moves::MoveSettings;
use super::plane::SwimPlane;
use super::respawn_point::RespawnPoint;
use super::swim::plan::Steering;
use super::swim::settings::SwimSettings;
use crate::property::{choice, tunables};

choice! {
    pub enum BodyFacing {
        States = "states",
        View = "view",
    }
}

tunables! {
    pub struct CharacterSettings {
        /// When off, the character is left out of the world.
        enabled: bool = true;
        /// The position of the feet at the start, and after a respawn.
        position: DVec3 = DVec3::ZERO => unit("m").start();
        /// The view's heading and pitch at the start.
        look: DVec2 = DVec2::ZERO => unit("°").start();
        /// The body's heading at the start. If left out, the body faces the way that the view does.
        facing: Option<f64> = None => slider(-180.0, 180.0).unit("°").start();
        /// The character's velocity at the start of a run.
        velocity: DVec3 = DVec3::ZERO => range(-10_000.0, 10_000.0).unit("m/s").start();
        /// Where the character respawns. If left out, it respawns at its start. A teleport by the timeline or a script
        /// fills this in first, so that the respawn point does not move.
        respawn_point: Option<RespawnPoint> = None => memory();
        /// The state that it was in when saved.
        state: State = State::None => memory();
        /// The height of the character's collision capsule when it stands.
        height: f64 = USUAL_HEIGHT => range(0.1, 100.0).slider(0.5, 3.0).unit("m");
        /// The radius of the collision capsule. It is limited to half the height.
        radius: f64 = 0.3 => range(0.02, 50.0).slider(0.1, 1.0).unit("m");
        /// The height of the eye, as a fraction of the capsule's height. It is used for the first-person camera and for
        /// breath.
        eye_height: f64 = 0.93 => range(0.0, 1.0);
        /// The character's mass. A heavier character pushes props harder and weighs them down more.
        mass: f64 = 75.0 => range(0.1, 100_000.0).slider(10.0, 200.0).unit("kg");
        /// The highest step that the character can walk up without jumping.
        step_height: f64 = 0.3 => range(0.0, 50.0).slider(0.0, 1.0).unit("m");
        /// What turns the body. With `states`, the active state turns it at its own Turn Rate. With `view`, it always
        /// faces the way that the view does.
        body_facing: BodyFacing = BodyFacing::States => when("plane", &["none"]);
        /// Choose `xy` for a side-on game. The character then keeps its Z position, and the stick moves it left, right,
        /// up and down.
        plane: SwimPlane = SwimPlane::None;
        /// Multiplies the top speed of every state, such as Walk and Swim.
        speed_scale: f64 = 1.0 => positive(3.0);
        /// How the character swims.
        swim: SwimSettings = SwimSettings::default();
        /// The moves that have a table of their own.
        moves: MoveSettings = MoveSettings::default() => flatten();
        /// How the character walks and wades.
        walk: WalkSettings = WalkSettings::default();
        /// How the character moves in the air.
        fall: FallSettings = FallSettings::default();
        /// How the character climbs ladders.
        climb: ClimbSettings = ClimbSettings::default();
        /// The water sensor, which has extra conditions for when swimming can start and continue.
        sensor: SensorSettings = SensorSettings::default();
        /// Internal state that lets a saved moment continue exactly.
        memory: Memory = Memory::default() => memory();
    }

    pub struct WalkSettings {
        /// The top walking speed on dry ground.
        max_speed: f64 = 5.0 => positive(12.0).unit("m/s");
        /// The upward speed of a jump from the ground.
        jump_speed: f64 = 4.5 => positive(12.0).unit("m/s");
        /// The fraction of the walking speed that is left when wading at Swim Depth. Shallower water slows the
        /// character less.
        wade_speed_scale: f64 = 0.5 => positive(1.0);
        /// How strongly a current drags a wading character. At 1, it drifts at the current's speed times the fraction
        /// of its height that is under water.
        current_scale: f64 = 0.0 => positive(2.0);
        /// How quickly the character starts and stops walking. It also sets how hard it pushes props, and the strongest
        /// stream that it can stand in.
        acceleration: f64 = 40.0 => positive(100.0).unit("m/s²");
        /// How fast the body turns toward where it is going, on the ground and in the air.
        turn_rate: f64 = 720.0 => positive(1440.0).unit("°/s");
        /// Multiplies the top speed while Sprint is held.
        sprint_scale: f64 = 1.5 => positive(3.0);
        /// Multiplies the top speed while crouching.
        crouch_speed_scale: f64 = 0.5 => positive(1.0);
        /// The capsule's height when crouching, as a fraction of its standing height.
        crouch_height: f64 = 0.6 => range(0.1, 1.0);
        /// The steepest ground that the character can stand on.
        max_slope: f64 = 50.0 => range(1.0, 85.0).unit("°");
        /// When several states can run, the one with the highest priority is used.
        priority: f64 = 10.0 => slider(0.0, 50.0);
        /// When off, the character never walks.
        enabled: bool = true;
    }

    pub struct FallSettings {
        /// How strongly the player can steer in the air. It never adds speed beyond Walk's Max Speed.
        air_acceleration: f64 = 14.0 => positive(40.0).unit("m/s²");
        /// When several states can run, the one with the highest priority is used. Fall can always run, so keep it the
        /// lowest.
        priority: f64 = 0.0 => slider(0.0, 50.0);
        /// When off, the character hangs still whenever no other state can run.
        enabled: bool = true;
    }

    pub struct ClimbSettings {
        /// The speed up and down a ladder.
        max_speed: f64 = 2.5 => positive(6.0).unit("m/s");
        /// When on, pulling back keeps climbing down under water. When off, it lets go of the ladder there.
        under_water: bool = true;
        /// When several states can run, the one with the highest priority is used. If this is lower than Swim's
        /// priority, the character cannot grab a ladder from deep water.
        priority: f64 = 40.0 => slider(0.0, 50.0);
        /// When off, the character ignores ladders.
        enabled: bool = true;
    }

    pub struct SensorSettings {
        /// When off, the character cannot sense water, and never swims.
        enabled: bool = true;
        /// Swimming can start only when the capsule's centre is at most this far above the surface. A negative value
        /// means that far below it.
        activation_distance: f64 = 1.0 => slider(-2.0, 2.0).unit("m");
        /// The shallowest water, from surface to floor, in which swimming can start, as a fraction of the character's
        /// height.
        enter_fluid_height: f64 = 0.0 => positive(2.0);
        /// The shallowest water, from surface to floor, in which swimming can continue, as a fraction of the
        /// character's height.
        leave_fluid_height: f64 = 0.0 => positive(2.0);
    }
}

impl CharacterSettings {
    pub fn is_side_on(&self) -> bool {
        self.plane == SwimPlane::Xy
    }

    /// Whether it has flying steering, at the surface or under it. In a plane, the stick always says where to go.
    pub fn can_fly(&self) -> bool {
        !self.is_side_on()
            && (self.swim.steering == Steering::Fly || self.swim.handling(true).steering == Steering::Fly)
    }

    pub fn capsule_radius(&self) -> f64 {
        self.radius.min(self.height / 2.0)
    }

    pub fn capsule_height(&self, crouching: bool, lying: bool) -> f64 {
        let crouched = if crouching { self.walk.crouch_height } else { 1.0 };
        let lowered = if lying { self.swim.swim_height } else { 1.0 };
        (self.height * crouched.min(lowered)).max(2.0 * self.capsule_radius())
    }
}
