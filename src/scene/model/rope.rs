//! The settings of a rope, which ties a prop to a point in the world or to another prop.

use glam::DVec3;

use crate::property::tunables;

tunables! {
    pub struct RopeSettings {
        /// When off, the rope is left out of the world.
        enabled: bool = true;
        /// The name of the prop that the rope holds.
        prop: String = String::new() => required();
        /// The point where the rope is tied to the prop, in the prop's own axes.
        attach: DVec3 = DVec3::ZERO => unit("m");
        /// The name of a prop at the rope's other end. If it is empty, that end is fixed in the world.
        anchor_prop: String = String::new();
        /// The position of the rope's other end, in the world, or in the Anchor Prop's own axes if there is one.
        anchor: DVec3 = DVec3::ZERO => unit("m");
        /// The rope's length. It pulls only when it is taut. If left out, it is the distance between the two ends at
        /// the start.
        length: Option<f64> = None => range(0.01, 1e6).slider(0.5, 30.0).unit("m");
    }
}
