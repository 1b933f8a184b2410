//! `Command`: everything that can act on a running simulation, from player input to live edits. The interface,
//! timelines and scripts all produce these, and a recording is a list of them.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::collection::Collection;
use super::object::ObjectId;
use crate::character::{Button, Input};
use crate::property::{Edit, Path, choice};

choice! {
    pub enum Meter {
        Breath = "breath",
        Stamina = "stamina",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Input(InputChange),
    /// Input for one of the other swimmers.
    Drive {
        swimmer: Arc<str>,
        input: InputChange,
    },
    /// Live edits, checked and applied together.
    Edit(Vec<Edit>),
    /// Edits whose numbers move at a steady rate, and arrive after this many seconds.
    Ease {
        edits: Vec<Edit>,
        seconds: f64,
    },
    /// Fills the character's meters.
    Refill(Vec<Meter>),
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
    /// An impulse in newton seconds on a prop, or on `"character"`. At a `point` in the world, it also spins a prop.
    Push {
        object: Arc<str>,
        impulse: DVec3,
        point: Option<DVec3>,
    },
    /// Multiplies the character's top speeds for one tick.
    ScaleSpeed(f64),
}

impl Command {
    /// The edits that the command makes, at once or over time.
    pub fn edits(&self) -> &[Edit] {
        match self {
            Self::Edit(edits) | Self::Ease { edits, .. } => edits,
            _ => &[],
        }
    }

    /// The object that the command acts on without editing it.
    pub fn subject(&self) -> Option<ObjectId> {
        match self {
            Self::Push { object, .. } if &**object == "character" => None,
            Self::Grab { prop, .. } | Self::Push { object: prop, .. } => {
                Some(ObjectId::new(Collection::Props, prop.clone()))
            }
            Self::Drive { swimmer, .. } => Some(ObjectId::new(Collection::Swimmers, swimmer.clone())),
            _ => None,
        }
    }

    /// Makes the command name the object `old` by its new `name`.
    pub fn follow_rename(&mut self, old: &ObjectId, name: &Arc<str>) {
        let is_subject = self.subject().as_ref() == Some(old);
        match self {
            Self::Edit(edits) | Self::Ease { edits, .. } => {
                for edit in edits {
                    edit.path = renamed_path(&edit.path, old, name);
                }
            }
            Self::Grab { prop: id, .. } | Self::Push { object: id, .. } | Self::Drive { swimmer: id, .. }
                if is_subject =>
            {
                *id = name.clone();
            }
            Self::Rename { object, .. } if object == old => object.name = name.clone(),
            _ => {}
        }
    }
}

/// `path`, once the object `old` has its new `name`.
pub fn renamed_path(path: &Path, old: &ObjectId, name: &Arc<str>) -> Path {
    if !path.starts_with(&old.path()) {
        return path.clone();
    }
    Path::new(ObjectId::new(old.collection, name.clone()).path().iter().chain(&path[2..]))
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
