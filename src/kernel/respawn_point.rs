//! Where the character comes back to after a script or a timeline has moved it.

use glam::{DVec2, DVec3};

use crate::property::tunables;

tunables! {
    pub struct RespawnPoint {
        /// The position of the feet after a respawn.
        position: DVec3 = DVec3::ZERO => unit("m");
        /// The view's heading and pitch.
        look: DVec2 = DVec2::ZERO => unit("°");
        /// The body's heading. If left out, the body faces the way that the view does.
        facing: Option<f64> = None => unit("°");
        /// The velocity after a respawn.
        velocity: DVec3 = DVec3::ZERO => range(-10_000.0, 10_000.0).unit("m/s");
    }
}

impl RespawnPoint {
    /// The character's properties that say where it starts. Setting one during a run teleports it.
    pub const START_KEYS: [&str; 4] = ["position", "look", "facing", "velocity"];
}
