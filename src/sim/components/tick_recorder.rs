//! The component that records a character's state, input and surroundings in each tick. A ghost can then replay those
//! ticks with other swim settings, without a world.

use glam::DVec3;

use crate::character::{Character, Input, Surroundings};

/// Only a character that has this component is recorded. Its parts are boxed, since every copy of a run reserves room
/// for many of each component.
#[derive(Clone)]
pub struct TickRecorder {
    /// How many metres beyond the character's own reach props are recorded, since a ghost strays from it.
    pub reach: f64,
    /// The first part of the record, from before the props moved.
    pub start: Option<Box<TickStart>>,
    pub finished: Option<Box<CharacterTick>>,
}

#[derive(Clone)]
pub struct TickStart {
    pub character: Character,
    /// The surroundings before the tick, if an edit made the character sense them again.
    pub resensed: Option<Surroundings>,
}

/// All that went into one tick of a character.
#[derive(Clone)]
pub struct CharacterTick {
    /// The character once commands had acted on it, before it moved.
    pub start: Character,
    /// Whether commands put the character at `start`, so that a ghost must jump there too.
    pub teleported: bool,
    /// The change in velocity that pushes gave it.
    pub kick: DVec3,
    /// The world before the tick, if an edit made the character sense it again.
    pub resensed: Option<Surroundings>,
    pub around: Surroundings,
    pub input: Input,
}
