//! The ghosts that the lab has worked out for the last take.

use std::sync::Arc;

use crate::lab::Track;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GhostKind {
    /// What was played.
    Recorded,
    /// The same input with the tuning as it is now.
    Retuned,
    /// A pinned tuning, with its place among them.
    Pinned(usize, Arc<str>),
    /// The tuning as it is now, with the water clock offset as a network client's may be.
    Client,
}

#[derive(Default)]
pub struct Ghosts {
    pub tracks: Vec<(GhostKind, Track)>,
    /// The worst gap in surface height, and the seconds of disagreement about swimming.
    pub drift: Option<(f64, f64)>,
    /// When the take began and ended.
    pub span: (f64, f64),
}
