//! A character's state after a tick, as the trace prints it and scripts read it.

use std::sync::Arc;

use glam::DVec3;
use serde::Serialize;

use crate::character::{Character, CharacterSettings, State};
use crate::sim::World;
use crate::water::Source;

/// The character after a tick. The water's fields are `None` where there is none at or under it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CharacterState {
    /// The position of the feet.
    pub position: DVec3,
    /// The velocity in the world, so a current is included.
    pub velocity: DVec3,
    /// The body's heading, from -180 to 180 degrees.
    pub facing: f64,
    /// The state that has won.
    pub state: State,
    /// The wet fraction of the line from the feet to standing height.
    pub immersion: f64,
    /// Whether it swims with the top of the head out of the water.
    pub surface_swimming: bool,
    /// Whether it swims with the top of the head under water.
    pub diving: bool,
    /// Whether Swim can run, whichever state wins.
    pub can_swim: bool,
    /// Whether the capsule straddles the surface.
    pub touching_surface: bool,
    /// The eye's height minus the surface's.
    pub eye_to_surface: Option<f64>,
    /// The depth of the water, from its surface to the floor.
    pub fluid_height: Option<f64>,
    /// The id of that water.
    pub water: Option<Arc<str>>,
    /// The sort of water that it is.
    pub source: Option<Source>,
    /// Degrees that the body points up.
    pub pitch: f64,
    /// Degrees that the body leans to its right.
    pub bank: f64,
    /// The breath that is left, from 0 to 1, or `None` while breath is off.
    pub breath: Option<f64>,
    /// The stamina that is left, from 0 to 1, or `None` while stamina is off.
    pub stamina: Option<f64>,
    /// The capsule that it collides with.
    pub collider: ColliderState,
    /// The position of the eye, which is inside the collider.
    pub eye: DVec3,
    /// The unit vector along its facing and its pitch.
    pub forward: DVec3,
    /// The unit vector at right angles to `forward` that is up for a level body. It rolls with a flyer, and ignores the bank.
    pub up: DVec3,
}

/// The character's capsule after a tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ColliderState {
    /// The end of its axis that is toward the feet.
    pub tail: DVec3,
    /// The end of its axis that is toward the head.
    pub head: DVec3,
    /// Its radius, in metres.
    pub radius: f64,
}

impl CharacterState {
    pub(crate) fn of(character: &Character, settings: &CharacterSettings) -> Self {
        let reading = &character.reading;
        let capsule = character.capsule(settings);
        let segment = capsule.segment(character.position);
        Self {
            position: character.position,
            velocity: character.velocity,
            facing: character.facing,
            state: character.state,
            immersion: reading.immersion,
            surface_swimming: character.is_surface_swimming(settings),
            diving: character.is_diving(settings),
            can_swim: character.can_swim(),
            touching_surface: character.is_touching_surface(settings),
            eye_to_surface: character.eye_to_surface(settings),
            fluid_height: reading.fluid_height(),
            water: reading.sample.water.clone(),
            source: reading.sample.source,
            pitch: character.memory.pose.pitch,
            bank: character.memory.pose.bank,
            breath: character.breath(settings),
            stamina: character.stamina(settings),
            collider: ColliderState { tail: segment.a, head: segment.b, radius: capsule.radius },
            eye: character.eye(settings),
            forward: character.memory.pose.forward(character.facing),
            up: character.memory.pose.up(character.facing),
        }
    }
}

impl World {
    pub fn character_state(&self) -> Option<CharacterState> {
        self.player().map(|player| CharacterState::of(&player.character, &player.settings))
    }
}
