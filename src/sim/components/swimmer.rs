//! The component that makes a character one of the other swimmers, which steer themselves.

use std::sync::Arc;

use super::CharacterModel;
use crate::scene::{InputChange, SwimmerSettings};

#[derive(Clone)]
pub struct Swimmer {
    pub id: Arc<str>,
    pub settings: Arc<SwimmerSettings>,
    pub model: Arc<CharacterModel>,
    /// The index of the point of its path that it is swimming to.
    pub(in crate::sim) next_point: usize,
    pub(in crate::sim) is_touching_player: bool,
    /// Whether its behaviour steered it in the last tick.
    pub(in crate::sim) was_steering: bool,
    /// The input that commands have given it for the coming tick, which overrides its behaviour.
    pub(in crate::sim) driven: Vec<InputChange>,
}
