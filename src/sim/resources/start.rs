//! `StartPhase`: whether the simulation has run its first tick, and if not, whether it has been edited since loading.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StartPhase {
    /// No tick has run, and the simulation is as loading left it.
    Fresh,
    /// No tick has run, but edits have changed the order of the colliders and what objects have sensed. That is rebuilt
    /// before the first tick.
    Edited,
    /// The first tick has started.
    Begun,
}
