//! The rows of the card of controls that say how the character is steered. They follow the steering in use.

use super::actions::{Action, Bindable};
use crate::character::{Button, CharacterSettings};
use crate::workspace::Preferences;

pub struct ControlRow {
    pub does: &'static str,
    pub keys: String,
    pub pad: String,
}

impl ControlRow {
    pub fn of(bindable: &dyn Bindable, does: &'static str, preferences: &Preferences) -> Self {
        Self { does, keys: bindable.key(preferences), pad: bindable.pad_button(preferences) }
    }
}

/// The rows for moving, looking, rising and diving. `mouse` says what to do with the mouse to turn the view.
pub fn steering_rows(character: Option<&CharacterSettings>, mouse: &str, preferences: &Preferences) -> Vec<ControlRow> {
    let keys = |actions: &[Action]| actions.iter().map(|action| action.key(preferences)).collect::<Vec<_>>().join(" ");
    let row = |does: &'static str, keys: String, pad: &str| ControlRow { does, keys, pad: pad.to_owned() };
    let all_four = keys(&[Action::Forward, Action::Left, Action::Back, Action::Right]);
    let mut rows = if character.is_some_and(CharacterSettings::is_side_on) {
        vec![
            row("go left and right", keys(&[Action::Left, Action::Right]), "Left stick"),
            row("swim or climb up and down", keys(&[Action::Forward, Action::Back]), "Left stick"),
        ]
    } else if character.is_some_and(CharacterSettings::can_fly) {
        vec![
            row("swim ahead", Button::Stroke.key(preferences), &Button::Stroke.pad_button(preferences)),
            row("turn and pitch, or walk", all_four, "Left stick"),
            row("turn and pitch, or look", mouse.to_owned(), ""),
            row("roll", keys(&[Action::RollLeft, Action::RollRight]), "Right stick"),
        ]
    } else {
        vec![row("walk and swim", all_four, "Left stick"), row("look and steer", mouse.to_owned(), "Right stick")]
    };
    rows.push(ControlRow::of(&Button::Jump, "jump, swim up", preferences));
    rows.push(ControlRow::of(&Button::Crouch, "crouch, dive", preferences));
    rows
}
