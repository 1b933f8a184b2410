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
        /// Off leaves it out of the world.
        enabled: bool = true;
        /// Where its feet start, and respawn.
        position: DVec3 = DVec3::ZERO => unit("m").start();
        /// The view's heading and pitch at the start.
        look: DVec2 = DVec2::ZERO => unit("°").start();
        /// The body's heading at the start. Left out, the view's.
        facing: Option<f64> = None => slider(-180.0, 180.0).unit("°").start();
        /// Its velocity at the start of a run.
        velocity: DVec3 = DVec3::ZERO => range(-10_000.0, 10_000.0).unit("m/s").start();
        /// Where it respawns. Left out, at its start. A timeline or a script that teleports it sets this first.
        respawn_point: Option<RespawnPoint> = None => memory();
        /// The state that it was in when saved.
        state: State = State::None => memory();
        /// The height of its capsule when it stands.
        height: f64 = USUAL_HEIGHT => range(0.1, 100.0).slider(0.5, 3.0).unit("m");
        /// The radius of its capsule. It is never more than half the height.
        radius: f64 = 0.3 => range(0.02, 50.0).slider(0.1, 1.0).unit("m");
        /// The eye's height, as a fraction of the capsule's.
        eye_height: f64 = 0.93 => range(0.0, 1.0);
        /// How hard it pushes props and weighs them down.
        mass: f64 = 75.0 => range(0.1, 100_000.0).slider(10.0, 200.0).unit("kg");
        /// The highest step that it walks up.
        step_height: f64 = 0.3 => range(0.0, 50.0).slider(0.0, 1.0).unit("m");
        /// `states`: the active state turns the body. `view`: the body follows the view.
        body_facing: BodyFacing = BodyFacing::States => when("plane", &["none"]);
        /// `xy` is for a side-on game: it keeps its Z, and the stick moves it left, right, up and down.
        plane: SwimPlane = SwimPlane::None;
        /// Multiplies every state's top speed.
        speed_scale: f64 = 1.0 => positive(3.0);
        /// Swimming.
        swim: SwimSettings = SwimSettings::default();
        /// The moves that have a table of their own.
        moves: MoveSettings = MoveSettings::default() => flatten();
        /// Walking and wading.
        walk: WalkSettings = WalkSettings::default();
        /// Falling and jumping.
        fall: FallSettings = FallSettings::default();
        /// Climbing ladders.
        climb: ClimbSettings = ClimbSettings::default();
        /// How it senses water.
        sensor: SensorSettings = SensorSettings::default();
        /// What a saved moment needs to go on as it would have.
        memory: Memory = Memory::default() => memory();
    }

    pub struct WalkSettings {
        /// The speed at full input on dry ground.
        max_speed: f64 = 5.0 => positive(12.0).unit("m/s");
        /// The upward speed of a jump from the ground.
        jump_speed: f64 = 4.5 => positive(12.0).unit("m/s");
        /// Wading slows it smoothly, to this fraction of its speed at Swim Depth.
        wade_speed_scale: f64 = 0.5 => positive(1.0);
        /// How much a current drags a wader. At 1 it drifts at the current's speed times its immersion.
        current_scale: f64 = 0.0 => positive(2.0);
        /// How quickly it starts and stops. It also sets how hard it pushes props, and the strongest stream that it
        /// can stand against.
        acceleration: f64 = 40.0 => positive(100.0).unit("m/s²");
        /// How fast the body turns toward where it is going, on the ground and in the air.
        turn_rate: f64 = 720.0 => positive(1440.0).unit("°/s");
        /// Multiplies the top speed while Sprint is held.
        sprint_scale: f64 = 1.5 => positive(3.0);
        /// Multiplies the top speed while crouching.
        crouch_speed_scale: f64 = 0.5 => positive(1.0);
        /// The capsule's height when crouching, as a fraction of its standing height.
        crouch_height: f64 = 0.6 => range(0.1, 1.0);
        /// The steepest ground that it can stand on.
        max_slope: f64 = 50.0 => range(1.0, 85.0).unit("°");
        /// Of the states that can run, the highest runs.
        priority: f64 = 10.0 => slider(0.0, 50.0);
        /// Off: the character never walks.
        enabled: bool = true;
    }

    pub struct FallSettings {
        /// Steering in the air. It adds no speed past Walk's Max Speed.
        air_acceleration: f64 = 14.0 => positive(40.0).unit("m/s²");
        /// Of the states that can run, the highest runs. Fall can always run.
        priority: f64 = 0.0 => slider(0.0, 50.0);
        /// Off: the character hangs still when no other state can run.
        enabled: bool = true;
    }

    pub struct ClimbSettings {
        /// The speed up and down a ladder.
        max_speed: f64 = 2.5 => positive(6.0).unit("m/s");
        /// Pulling back descends under water too, instead of letting go.
        under_water: bool = true;
        /// Of the states that can run, the highest runs. Below Swim's, ladders cannot be reached
        /// from deep water.
        priority: f64 = 40.0 => slider(0.0, 50.0);
        /// Off: the character ignores ladders.
        enabled: bool = true;
    }

    pub struct SensorSettings {
        /// Without the sensor the character never swims.
        enabled: bool = true;
        /// Swimming starts only with the capsule's centre at most this far above the surface.
        /// Negative means below it.
        activation_distance: f64 = 1.0 => slider(-2.0, 2.0).unit("m");
        /// The least depth of water in which swimming starts, as a fraction of the character's height.
        enter_fluid_height: f64 = 0.0 => positive(2.0);
        /// The least depth of water in which swimming goes on, as a fraction of the character's height.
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
