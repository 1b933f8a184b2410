//! What the camera carries from one step to the next.

use glam::DVec3;

use crate::property::tunables;

tunables! {
    /// What the camera carries from one step to the next.
    pub struct CameraMemory {
        /// How much of Follow Delay has passed.
        left_alone: f64 = 0.0 => at_least(0.0).unit("s");
        /// How much longer a flyer who is upside down counts as looping.
        loop_time: f64 = 0.0 => at_least(0.0).unit("s");
        /// How far it has yet to settle. Left out, it starts settled.
        rig: Option<CameraArm> = None;
        /// Where it was in its last step. Left out, it starts in its place.
        travel: Option<CameraTravel> = None;
    }

    /// The values that the camera eases toward where it should be.
    pub struct CameraArm {
        /// The offset from the character's feet to the point that lags behind them.
        trail: DVec3 = DVec3::ZERO => unit("m");
        /// The height above the feet of the point that it looks through.
        height: f64 = 0.0 => at_least(0.0).unit("m");
        /// The part of its distance that walls leave it.
        room: f64 = 1.0 => range(0.0, 1.0);
        /// The part of its height over a diver that a roof leaves it.
        headroom: f64 = 1.0 => range(0.0, 1.0);
        /// How far it has passed to its values under water.
        diving: f64 = 0.0 => range(0.0, 1.0);
        /// How far it has crossed to the underside of the surface.
        under_surface: f64 = 0.0 => key("submerged").range(0.0, 1.0);
        /// How much of Speed Field Of View is added.
        haste: f64 = 0.0 => range(0.0, 1.0);
    }

    /// What the camera needs to fly to its place without a jump. Each point is measured from the character's feet.
    pub struct CameraTravel {
        /// Where the camera was.
        position: DVec3 = DVec3::ZERO => unit("m");
        /// Where it would have been with nothing in its way.
        orbit: DVec3 = DVec3::ZERO => unit("m");
        /// A point that it can see, on its way back to the character.
        waypoint: DVec3 = DVec3::ZERO => unit("m");
        /// The pitch that the player had given the view.
        pitch: f64 = 0.0 => unit("°");
        /// How far the view was tilted from that, to keep the character in the picture.
        tilt: f64 = 0.0 => unit("°");
        /// How long something has been between it and its place.
        lost_time: f64 = 0.0 => at_least(0.0).unit("s");
    }
}
