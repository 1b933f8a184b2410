//! A character's state from tick to tick, and the questions that can be asked of it.

use glam::{DVec2, DVec3};

use super::collision::{Capsule, GroundContact};
use super::{CharacterSettings, Memory, Reading, State};
use crate::kernel::body::Body;
use crate::kernel::controls;
use crate::kernel::math::{horizontal, turn_toward};
use crate::kernel::posture;
use crate::kernel::sensor::MIN_UPWARD_NORMAL;

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    /// The position of the feet.
    pub position: DVec3,
    pub velocity: DVec3,
    pub facing: f64,
    pub state: State,
    pub reading: Reading,
    pub memory: Memory,
    /// For each of [`State::RUNNABLE`], whether it can run now.
    pub can_run: [bool; 4],
    pub(super) ground_contact: Option<GroundContact>,
}

impl Character {
    /// Moves it, and ends whatever it was doing. It keeps its meters, its capsule and the buttons that it holds.
    pub fn teleport(&mut self, position: DVec3) {
        self.position = position;
        let before = std::mem::take(&mut self.memory);
        self.memory.held = before.held;
        self.memory.pose.crouching = before.pose.crouching;
        self.memory.pose.lying = before.pose.lying;
        self.memory.pose.extra_height = before.pose.extra_height;
        self.memory.pose.axis = before.pose.axis;
        self.memory.moves.stamina.used = before.moves.stamina.used;
        self.memory.moves.breath.used = before.moves.breath.used;
    }

    /// The character as the kernel takes it.
    pub fn body(&self, settings: &CharacterSettings) -> Body {
        Body {
            feet: self.position,
            velocity: self.velocity,
            facing: self.facing,
            state: self.state,
            height: settings.height,
            stature: self.stature(settings),
            radius: settings.capsule_radius(),
            axis: self.memory.pose.axis,
            lift: self.memory.pose.lift,
            eye_height: settings.eye_height,
            water: self.reading.for_kernel(),
        }
    }

    /// Turns the body toward the level direction `wish`, if there is one.
    pub(super) fn turn_toward(&mut self, wish: DVec2, max_degrees: f64) {
        self.facing = turn_toward(self.facing, wish, max_degrees);
    }

    /// The breath that is left, from 0 to 1, or `None` while that meter is off.
    pub fn breath(&self, settings: &CharacterSettings) -> Option<f64> {
        settings.moves.breath.enabled.then_some(self.memory.moves.breath.left())
    }

    /// The stamina that is left, from 0 to 1, or `None` while that meter is off.
    pub fn stamina(&self, settings: &CharacterSettings) -> Option<f64> {
        settings.moves.stamina.enabled.then_some(self.memory.moves.stamina.left())
    }

    pub fn has_drowned(&self, settings: &CharacterSettings) -> bool {
        self.memory.moves.breath.has_drowned(&settings.moves.breath)
    }

    /// Whether the stick turns its body now.
    pub fn is_flying(&self, settings: &CharacterSettings) -> bool {
        controls::is_flying(&self.body(settings), &self.memory, settings)
    }

    pub fn can_swim(&self) -> bool {
        self.can_run[State::Swim as usize]
    }

    /// How long its capsule is now.
    pub fn stature(&self, settings: &CharacterSettings) -> f64 {
        posture::stature(&self.memory.pose, settings)
    }

    pub fn capsule(&self, settings: &CharacterSettings) -> Capsule {
        let pose = &self.memory.pose;
        Capsule { radius: settings.capsule_radius(), height: self.stature(settings), axis: pose.axis, lift: pose.lift }
    }

    /// The height of the top of its capsule, as if that stood upright.
    pub fn head(&self, settings: &CharacterSettings) -> f64 {
        self.position.y + self.stature(settings)
    }

    pub fn eye(&self, settings: &CharacterSettings) -> DVec3 {
        self.body(settings).eye()
    }

    pub fn eye_to_surface(&self, settings: &CharacterSettings) -> Option<f64> {
        let eye = self.eye(settings);
        // A lying body's eye is ahead of its feet, where a sloping surface is higher or lower.
        let normal = self.reading.normal;
        let fall = horizontal(normal).dot(horizontal(eye - self.position)) / normal.y.max(MIN_UPWARD_NORMAL);
        Some(eye.y - (self.reading.surface? - fall))
    }

    pub fn is_touching_surface(&self, settings: &CharacterSettings) -> bool {
        self.reading.is_wet() && self.reading.surface.is_some_and(|surface| surface <= self.head(settings))
    }

    pub fn is_diving(&self, settings: &CharacterSettings) -> bool {
        self.body(settings).is_diving()
    }

    pub fn is_surface_swimming(&self, settings: &CharacterSettings) -> bool {
        self.state == State::Swim && !self.is_diving(settings)
    }
}
