//! Dirty flags: the parts of a run that must be rebuilt after a property changes.

bitflags::bitflags! {
    /// A purely visual property sets none of these. One that declares nothing sets all, which can be slow but never
    /// wrong.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Stale: u8 {
        /// Settings that are read afresh in each tick, from which nothing is built.
        const RULES = 1;
        /// The object's collider, footprint or heights.
        const SHAPE = 1 << 1;
        /// A prop's mass and its buoyancy hull.
        const HULL = 1 << 2;
        const WAVES = 1 << 3;
        /// The beds and banks in the terrain.
        const CARVING = 1 << 4;
        /// The fields that water bakes from the ground.
        const FIELDS = 1 << 5;
    }
}
