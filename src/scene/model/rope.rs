//! The settings of a rope, which ties a prop to a point in the world or to another prop.

use glam::DVec3;

use crate::property::tunables;

tunables! {
    pub struct RopeSettings {
        /// When off, the rope is left out of the world.
        enabled: bool = true;
        /// The id of the prop that the rope holds.
        prop: String = String::new() => required();
        /// The point on that prop, in its own axes.
        attach: DVec3 = DVec3::ZERO => unit("m");
        /// The id of a prop at the other end. Left empty, that end is fixed.
        anchor_prop: String = String::new();
        /// The other end: a point in the world, or in the axes of `anchor_prop`.
        anchor: DVec3 = DVec3::ZERO => unit("m");
        /// The rope pulls only when its ends are this far apart. Left out, it is their distance at the start.
        length: Option<f64> = None => range(0.01, 1e6).slider(0.5, 30.0).unit("m");
    }
}
