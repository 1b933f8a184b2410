//! Ghosts: translucent copies of the character that replay the last seconds of the player's input (the "take") with
//! other swim settings. This is the data that the window draws and plots them from.

use std::sync::Arc;

use crate::lab::Track;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GhostKind {
    /// The swim as it was played.
    Recorded,
    /// The same input with the settings as they are now.
    Retuned,
    /// The same input with a tuning that the scene keeps, given by its index and its name.
    Pinned(usize, Arc<str>),
    /// The current settings, with the water's clock offset as a network client's may be.
    Client,
}

#[derive(Default)]
pub struct Ghosts {
    pub tracks: Vec<(GhostKind, Track)>,
    /// How far the `Client` ghost is from the real swim: the worst gap in surface height, in metres, and the seconds in
    /// which only one of them swims.
    pub drift: Option<(f64, f64)>,
    /// The times at which the take began and ended, in seconds.
    pub span: (f64, f64),
}
