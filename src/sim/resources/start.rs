//! Whether a run has begun, and whether it was edited before that.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StartPhase {
    /// The run is as loading left it.
    Fresh,
    /// Edits have left a history behind them, in the order of the colliders and in what objects have sensed.
    Edited,
    Begun,
}
