//! `Stale`: dirty flags for the parts of the running simulation that must be rebuilt after a setting changes.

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
        /// The beds and banks that rivers and lakes carve into the terrain.
        const CARVING = 1 << 4;
        /// The surf and the river flow fields, which are baked from the ground.
        const FIELDS = 1 << 5;
    }
}
