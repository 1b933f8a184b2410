//! The character as it is now.

use glam::{DVec2, DVec3};

use super::collision::{Capsule, Footing};
use super::{CharacterSettings, Memory, Reading, State};
use crate::geometry::{heading_of, wrap_degrees};

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    /// Of the feet.
    pub position: DVec3,
    pub velocity: DVec3,
    pub facing: f64,
    pub state: State,
    pub reading: Reading,
    pub memory: Memory,
    /// For each of [`State::RUNNABLE`], whether it can run now.
    pub can_run: [bool; 4],
    pub(super) footing: Option<Footing>,
}

impl Character {
    pub fn teleport(&mut self, position: DVec3) {
        self.position = position;
        let Memory { jump_held, crouch_held, dash_held, crouching, lying, stamina_used, breath_used, .. } = self.memory;
        self.memory = Memory {
            jump_held,
            crouch_held,
            dash_held,
            crouching,
            lying,
            stamina_used,
            breath_used,
            ..Memory::default()
        };
    }

    /// Turns the body toward the level direction `wish`, if there is one.
    pub(super) fn turn_toward(&mut self, wish: DVec2, most_degrees: f64) {
        if wish.length_squared() > 1e-12 {
            let turn = wrap_degrees(heading_of(wish) - self.facing);
            self.facing = wrap_degrees(self.facing + turn.clamp(-most_degrees, most_degrees));
        }
    }

    pub fn can_swim(&self) -> bool {
        self.can_run[State::Swim as usize]
    }

    /// How tall its capsule is now.
    pub fn stature(&self, settings: &CharacterSettings) -> f64 {
        settings.capsule_height(self.memory.crouching, self.memory.lying)
    }

    pub(super) fn capsule(&self, settings: &CharacterSettings) -> Capsule {
        Capsule { radius: settings.capsule_radius(), height: self.stature(settings) }
    }

    /// The height of the top of its capsule.
    pub fn head(&self, settings: &CharacterSettings) -> f64 {
        self.position.y + self.stature(settings)
    }

    pub fn eye(&self, settings: &CharacterSettings) -> DVec3 {
        self.position + DVec3::Y * self.stature(settings) * settings.eye_height
    }

    pub fn eye_to_surface(&self, settings: &CharacterSettings) -> Option<f64> {
        self.reading.surface.map(|surface| self.eye(settings).y - surface)
    }

    pub fn is_touching_surface(&self, settings: &CharacterSettings) -> bool {
        self.reading.is_wet() && self.reading.surface.is_some_and(|surface| surface <= self.head(settings))
    }

    pub fn is_diving(&self, settings: &CharacterSettings) -> bool {
        self.state == State::Swim && self.reading.surface.is_some_and(|surface| surface > self.head(settings))
    }

    pub fn is_surface_swimming(&self, settings: &CharacterSettings) -> bool {
        self.state == State::Swim && !self.is_diving(settings)
    }
}
