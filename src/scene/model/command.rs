//! Everything that can act on a run. The interface, timelines and scripts all speak this.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::character::Input;
use crate::property::Edit;
use crate::scene::ObjectId;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Input(InputChange),
    /// Live edits, checked and applied together.
    Edit(Vec<Edit>),
    /// Gives an object another name. It goes on as it was.
    Rename {
        object: ObjectId,
        name: Arc<str>,
    },
    /// Puts the character back where the scene starts it.
    Respawn,
    /// Draws a prop's origin toward `target` until the next grab or a release.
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

/// The parts of the input that change. The rest hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputChange {
    pub movement: Option<DVec2>,
    pub look: Option<DVec2>,
    pub jump: Option<bool>,
    pub crouch: Option<bool>,
    pub sprint: Option<bool>,
    pub dash: Option<bool>,
    pub action: Option<bool>,
}

impl InputChange {
    /// `None` if the two are the same.
    pub fn between(old: &Input, new: &Input) -> Option<Self> {
        fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
            (old != new).then_some(new)
        }
        (old != new).then(|| Self {
            movement: changed(old.movement, new.movement),
            look: changed(old.look, new.look),
            jump: changed(old.jump, new.jump),
            crouch: changed(old.crouch, new.crouch),
            sprint: changed(old.sprint, new.sprint),
            dash: changed(old.dash, new.dash),
            action: changed(old.action, new.action),
        })
    }

    pub fn apply(&self, input: &mut Input) {
        *input = Input {
            movement: self.movement.unwrap_or(input.movement),
            look: self.look.unwrap_or(input.look),
            jump: self.jump.unwrap_or(input.jump),
            crouch: self.crouch.unwrap_or(input.crouch),
            sprint: self.sprint.unwrap_or(input.sprint),
            dash: self.dash.unwrap_or(input.dash),
            action: self.action.unwrap_or(input.action),
        };
    }
}
