//! `Command`: everything that can act on a running simulation, from player input to live edits. The interface,
//! timelines and scripts all produce these, and a recording is a list of them.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::character::{Button, Input};
use crate::property::Edit;
use crate::scene::ObjectId;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Input(InputChange),
    /// Live edits, checked and applied together.
    Edit(Vec<Edit>),
    /// Gives an object another name, and keeps its state.
    Rename {
        object: ObjectId,
        name: Arc<str>,
    },
    /// Puts the character back where the scene starts it.
    Respawn,
    /// Pulls a prop's origin toward `target` until the next grab or a release.
    Grab {
        prop: Arc<str>,
        target: DVec3,
    },
    Release,
    /// An impulse in newton seconds on a prop, or on `"character"`.
    Push {
        object: Arc<str>,
        impulse: DVec3,
    },
    /// Multiplies the character's top speeds for one tick.
    ScaleSpeed(f64),
}

/// The parts of the input that change. The rest keep their values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputChange {
    pub movement: Option<DVec2>,
    pub look: Option<DVec2>,
    pub roll: Option<f64>,
    /// The new state of each button that changes, in the order of [`Button::ALL`].
    pub buttons: [Option<bool>; Button::ALL.len()],
}

impl InputChange {
    /// The same change, which also presses or releases `button`.
    pub fn with(mut self, button: Button, is_down: bool) -> Self {
        self.buttons[button as usize] = Some(is_down);
        self
    }

    /// The buttons that the change presses or releases.
    pub fn changed_buttons(&self) -> impl Iterator<Item = (Button, bool)> {
        Button::ALL.iter().zip(self.buttons).filter_map(|(&button, is_down)| Some((button, is_down?)))
    }

    /// The change from `old` to `new`, or `None` if they are the same.
    pub fn between(old: &Input, new: &Input) -> Option<Self> {
        let mut change = Self {
            movement: (old.movement != new.movement).then_some(new.movement),
            look: (old.look != new.look).then_some(new.look),
            roll: (old.roll != new.roll).then_some(new.roll),
            ..Self::default()
        };
        for &button in Button::ALL {
            if button.is_down(old) != button.is_down(new) {
                change = change.with(button, button.is_down(new));
            }
        }
        (old != new).then_some(change)
    }

    pub fn apply(&self, input: &mut Input) {
        input.movement = self.movement.unwrap_or(input.movement);
        input.look = self.look.unwrap_or(input.look);
        input.roll = self.roll.unwrap_or(input.roll);
        for (button, is_down) in self.changed_buttons() {
            button.set(input, is_down);
        }
    }
}
