//! What swimlab's own walking and climbing carry from tick to tick. The ports leave it out.

use std::sync::Arc;

use glam::DVec2;

use crate::property::tunables;

tunables! {
    pub struct GroundMemory {
        /// The heading from it to the ladder that it holds.
        ladder_heading: Option<f64> = None => unit("°");
        /// It has let go of the ladder that it still touches.
        left_ladder: bool = false;
        /// The prop that it stands on, has jumped from, or is climbing onto.
        base: Option<MovementBase> = None => key("deck");
    }

    pub struct MovementBase {
        /// The prop's id.
        prop: Arc<str> = Arc::default();
        /// The prop's velocity under the character, along X and Z.
        velocity: DVec2 = DVec2::ZERO => unit("m/s");
    }
}
