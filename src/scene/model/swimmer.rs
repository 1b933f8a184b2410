//! The settings of a swimmer other than the character: where it starts, how it is tuned and drawn, and where it goes.

use glam::DVec3;

use super::figure::FigureSettings;
use super::playtest::CourseProgress;
use super::steps::{MAX_STEPS, Steps};
use crate::character::{Memory, RespawnPoint, State};
use crate::property::{choice, tunables};

pub const MAX_SWIMMERS: usize = 2000;

choice! {
    pub enum Behavior {
        Idle = "idle",
        Path = "path",
        Chase = "chase",
        Flee = "flee",
    }
}

const MOVING: &[&str] = &["path", "chase", "flee"];

tunables! {
    pub struct SwimmerSettings {
        /// When off, the swimmer is left out of the world.
        enabled: bool = true;
        /// The position of the feet at the start, and after a respawn.
        position: DVec3 = DVec3::ZERO => unit("m").start();
        /// The body's heading at the start.
        facing: f64 = 0.0 => slider(-180.0, 180.0).unit("°").start();
        /// The name of one of the scene's stored tunings, or of a built-in preset. If it is empty, the swimmer uses the
        /// default tuning.
        tuning: String = String::new();
        /// `path` swims to each point of Path in turn. `chase` and `flee` swim toward the character or away from it while
        /// it is within Sight, and otherwise follow the path.
        behavior: Behavior = Behavior::Idle;
        /// The distance within which the swimmer notices the character.
        sight: f64 = 15.0 => positive(60.0).unit("m").when("behavior", &["chase", "flee"]);
        /// When on, the swimmer returns to the first point of its path after the last, and repeats it.
        loops: bool = false => key("loop").when("behavior", MOVING);
        /// The points that the swimmer visits, as positions of its feet. It swims straight at each one, and does not
        /// avoid obstacles.
        path: Vec<DVec3> = Vec::new() => max_items(10_000).unit("m").when("behavior", MOVING);
        /// The steps that run when the swimmer touches the character. They are written like timeline entries, and `at`
        /// is a delay.
        touch: Steps = Steps::default() => max_items(MAX_STEPS);
        /// How the swimmer is drawn. It has the same properties as the scene's `[figure]`.
        figure: FigureSettings = FigureSettings::default() => look();
        /// Internal state that lets a saved moment continue exactly.
        memory: SwimmerMemory = SwimmerMemory::default() => memory().start();
    }

    pub struct SwimmerMemory {
        /// Its velocity.
        velocity: DVec3 = DVec3::ZERO => range(-10_000.0, 10_000.0).unit("m/s");
        /// The state that it was in.
        state: State = State::None;
        /// Where it respawns. Left out, at its start.
        respawn_point: Option<RespawnPoint> = None;
        /// The index of the point of its path that it is swimming to.
        next_point: i64 = 0 => at_least(0.0);
        /// It is touching the character.
        is_touching: bool = false => key("touching");
        /// Its progress through the gates.
        course: CourseProgress = CourseProgress::default();
        /// The state of its body and its moves, as in `character.memory`.
        body: Memory = Memory::default();
    }
}
