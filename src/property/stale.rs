//! What changing a property puts out of date in a run.

bitflags::bitflags! {
    /// A look is none of these. A property that declares nothing is all of them, which can be slow but never wrong.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Stale: u8 {
        /// Only what is read afresh in each tick.
        const RULES = 1;
        /// Its collider, footprint or heights.
        const SHAPE = 1 << 1;
        /// A prop's mass, and what the water does to it.
        const HULL = 1 << 2;
        const WAVES = 1 << 3;
        /// The beds and banks in the terrain.
        const CARVING = 1 << 4;
        /// What water bakes from the ground.
        const FIELDS = 1 << 5;
    }
}
