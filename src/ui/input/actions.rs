//! Input mapping: the actions that keys and gamepad buttons can be bound to, their default bindings, and turning the
//! devices' state into the player's input.

use glam::DVec2;

use crate::character::{Button, Input};
use crate::platform::{Devices, OperatingSystem};
use crate::property::choice;
use crate::scene::ControlSettings;
use crate::sim::Sim;
use crate::ui::widgets::values;
use crate::workspace::{PlayerInput, Preferences};

choice! {
    pub enum Action {
        Forward = "forward",
        Back = "back",
        Left = "left",
        Right = "right",
        RollLeft = "roll_left",
        RollRight = "roll_right",
        Pointer = "pointer",
        Camera = "camera",
        Respawn = "respawn",
        Retry = "retry",
        Swap = "swap",
        Prefer = "prefer",
        PreviousFavorite = "previous_favorite",
        NextFavorite = "next_favorite",
        NudgeDown = "nudge_down",
        NudgeUp = "nudge_up",
        Pause = "pause",
        Step = "step",
        SlowMotion = "slow_motion",
        Restart = "restart",
        Drop = "drop",
        Help = "help",
        Build = "build",
        Audit = "audit",
        Screenshot = "screenshot",
        Clip = "clip",
        Mute = "mute",
        GameOnly = "game_only",
    }
}

impl Action {
    pub const MOVEMENT: [Self; 4] = [Self::Forward, Self::Back, Self::Left, Self::Right];
    pub const ROLL: [Self; 2] = [Self::RollLeft, Self::RollRight];
}

impl Bindable for Action {
    fn id(&self) -> &'static str {
        self.name()
    }

    fn description_and_defaults(&self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Forward => ("Forward", &["W", "Up"]),
            Self::Back => ("Back", &["S", "Down"]),
            Self::Left => ("Left", &["A", "Left"]),
            Self::Right => ("Right", &["D", "Right"]),
            Self::RollLeft => ("Roll left, with flying steering", &["Z"]),
            Self::RollRight => ("Roll right, with flying steering", &["X"]),
            Self::Pointer => ("Mouse look or pointer", &["Tab"]),
            Self::Camera => ("First or third person", &["V", "PadRightThumb"]),
            Self::Respawn => ("Put the character back at the start", &["R", "PadSelect"]),
            Self::Retry => ("Go back a few seconds, and retry them with this tuning", &["T", "PadLeftTrigger"]),
            Self::Swap => ("Swap tunings A and B", &["B", "PadRightTrigger"]),
            Self::Prefer => ("Prefer this one, in a blind trial", &["Enter", "PadNorth"]),
            Self::PreviousFavorite => ("Previous favourite", &["LeftBracket", "PadDPadUp"]),
            Self::NextFavorite => ("Next favourite", &["RightBracket", "PadDPadDown"]),
            Self::NudgeDown => ("Nudge it down", &["Minus", "PadDPadLeft"]),
            Self::NudgeUp => ("Nudge it up", &["Equal", "PadDPadRight"]),
            Self::Pause => ("Pause", &["P", "PadStart"]),
            Self::Step => ("Step one tick", &["Period"]),
            Self::SlowMotion => ("Slow motion", &["Comma"]),
            Self::Restart => ("Reset the whole scene, with its props and its clock", &["F5"]),
            Self::Drop => ("Drop the character at the pointer", &["G"]),
            Self::Help => ("Controls card", &["F1"]),
            Self::Build => ("Build mode", &["F2"]),
            Self::Audit => ("Level audit", &["F3"]),
            Self::Screenshot => ("Screenshot", &["F12"]),
            Self::Clip => ("Save a clip of the last ten seconds", &["F10"]),
            Self::Mute => ("Sound on or off", &["M"]),
            Self::GameOnly => ("Give the whole window to the game", OperatingSystem::CURRENT.game_only_keys()),
        }
    }
}

impl Bindable for Button {
    fn id(&self) -> &'static str {
        self.name()
    }

    fn description_and_defaults(&self) -> (&'static str, &'static [&'static str]) {
        (self.label(), self.default_bindings())
    }
}

/// Everything that has keys: the movement, the character's buttons, and then the editor's shortcuts.
pub fn bindables() -> impl Iterator<Item = &'static dyn Bindable> {
    let (movement, shortcuts) = Action::ALL.split_at(Action::MOVEMENT.len() + Action::ROLL.len());
    let actions = |actions: &'static [Action]| actions.iter().map(|action| action as &dyn Bindable);
    actions(movement).chain(Button::ALL.iter().map(|button| button as &dyn Bindable)).chain(actions(shortcuts))
}

/// Something that keys and pad buttons can be bound to.
pub trait Bindable: Sync {
    /// Its key in the preferences.
    fn id(&self) -> &'static str;

    /// What it does, and the keys and buttons that it starts with.
    fn description_and_defaults(&self) -> (&'static str, &'static [&'static str]);

    fn description(&self) -> &'static str {
        let (description, _) = self.description_and_defaults();
        description
    }

    fn bindings<'a>(&self, preferences: &'a Preferences) -> Vec<&'a str> {
        if let Some(chosen) = preferences.bindings.get(self.id()) {
            return chosen.iter().map(String::as_str).collect();
        }
        // A key that the user has given to something else stays with that.
        let is_taken = |name: &str| preferences.bindings.values().flatten().any(|chosen| chosen == name);
        let (_, defaults) = self.description_and_defaults();
        defaults.iter().copied().filter(|name| !is_taken(name)).collect()
    }

    fn is_bound_to(&self, name: &str, preferences: &Preferences) -> bool {
        self.bindings(preferences).contains(&name)
    }

    /// Its first key, as printed on the keyboard, or else its button on a pad.
    fn key(&self, preferences: &Preferences) -> String {
        let first = self.bindings(preferences).into_iter().min_by_key(|name| name.starts_with("Pad"));
        first.map_or_else(|| "unbound".to_owned(), key_label)
    }

    /// Its first button on a pad, or nothing.
    fn pad_button(&self, preferences: &Preferences) -> String {
        let label = self.bindings(preferences).into_iter().find(|name| name.starts_with("Pad")).map(key_label);
        values::sentence_case(label.unwrap_or_default().trim_start_matches("Pad "))
    }

    /// Whether one of its keys was down at any time in the frame. Mouse buttons count only while
    /// the mouse is captured, since otherwise they work the interface.
    fn is_held(&self, devices: &Devices, preferences: &Preferences, mouse_counts: bool) -> bool {
        let was_down =
            |name: &str| devices.held.contains(name) || devices.presses.iter().any(|press| press.name == name);
        self.bindings(preferences)
            .into_iter()
            .any(|name| (mouse_counts || !name.starts_with("Mouse")) && was_down(name))
    }
}

pub fn key_label(name: &str) -> String {
    let short = [
        ("LeftBracket", "["),
        ("RightBracket", "]"),
        ("Minus", "-"),
        ("Equal", "="),
        ("Period", "."),
        ("Comma", ","),
        ("LeftControl", "Ctrl"),
        ("LeftShift", "Shift"),
        ("PadSouth", "Pad A"),
        ("PadEast", "Pad B"),
        ("PadWest", "Pad X"),
        ("PadNorth", "Pad Y"),
        ("PadLeftThumb", "Pad left stick click"),
        ("PadRightThumb", "Pad right stick click"),
        ("PadLeftTrigger", "Pad LB"),
        ("PadRightTrigger", "Pad RB"),
        ("PadLeftTrigger2", "Pad LT"),
        ("PadRightTrigger2", "Pad RT"),
    ];
    short
        .iter()
        .find(|(long, _)| *long == name)
        .map_or_else(|| name.trim_start_matches("Key").replacen("Pad", "Pad ", 1), |(_, short)| (*short).to_owned())
}

/// The movement to the right and forward that comes from the movement keys.
pub fn key_movement(devices: &Devices, preferences: &Preferences, mouse_counts: bool) -> DVec2 {
    let [forward, back, left, right] =
        Action::MOVEMENT.map(|action| f64::from(action.is_held(devices, preferences, mouse_counts)));
    DVec2::new(right - left, forward - back)
}

/// Applies a round dead zone, after which the stick rises from nothing along the response curve.
fn apply_stick_response(stick: DVec2, controls: &ControlSettings) -> DVec2 {
    let travel = ((stick.length() - controls.dead_zone) / (1.0 - controls.dead_zone)).clamp(0.0, 1.0);
    if travel > 0.0 { stick.normalize() * travel.powf(controls.response_curve) } else { DVec2::ZERO }
}

/// How the view's heading and pitch change for a motion of the mouse, in pixels.
pub fn mouse_turn(motion: DVec2, controls: &ControlSettings) -> DVec2 {
    -motion * controls.mouse_sensitivity * DVec2::new(1.0, if controls.invert_look { -1.0 } else { 1.0 })
}

/// Whether the character has flying steering, and whether it is flying now.
#[derive(Clone, Copy, PartialEq)]
pub enum Flight {
    Never,
    Grounded,
    Flying,
}

impl Flight {
    pub fn of(sim: &Sim) -> Self {
        match sim.world().player() {
            Some(player) if player.character.is_flying(&player.settings) => Self::Flying,
            Some(player) if player.settings.can_fly() => Self::Grounded,
            _ => Self::Never,
        }
    }
}

pub fn player_input(
    devices: &Devices,
    preferences: &Preferences,
    controls: &ControlSettings,
    flight: Flight,
    captured: bool,
    seconds: f64,
) -> PlayerInput {
    // With the pointer free, Ctrl starts a shortcut: Ctrl+S saves, and does not dive backward.
    let is_shortcut = !captured
        && (devices.command_held
            || devices.presses.iter().any(|press| press.command || press.name.ends_with("Control")));
    let keys = if is_shortcut { &Devices::default() } else { devices };
    let mut right_stick = apply_stick_response(devices.right_stick, controls);
    let movement = key_movement(keys, preferences, captured) + apply_stick_response(devices.left_stick, controls);
    let mut held = Input { movement: movement.clamp(DVec2::NEG_ONE, DVec2::ONE), ..Input::default() };
    for button in Button::ALL {
        button.set(&mut held, button.is_held(keys, preferences, captured));
    }
    held.stroke &= flight != Flight::Never;
    if flight == Flight::Flying {
        // The camera follows a flyer by itself, which frees the right stick to roll.
        let [left, right] = Action::ROLL.map(|action| f64::from(action.is_held(keys, preferences, captured)));
        held.roll = (right - left + std::mem::take(&mut right_stick).x).clamp(-1.0, 1.0);
    }
    let stick = right_stick * controls.stick_sensitivity * seconds / controls.mouse_sensitivity;
    PlayerInput { held, turn: mouse_turn(devices.mouse_motion + DVec2::new(stick.x, -stick.y), controls) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_gives_analogue_speed_past_its_dead_zone() {
        let controls = ControlSettings { response_curve: 2.0, ..ControlSettings::default() };
        for (pushed, forward) in [(0.1, 0.0), (0.575, 0.25), (1.0, 1.0)] {
            let devices =
                Devices { left_stick: DVec2::Y * pushed, right_stick: DVec2::X * pushed, ..Devices::default() };
            let input = player_input(&devices, &Preferences::default(), &controls, Flight::Never, true, 0.5);
            assert!((input.held.movement.y - forward).abs() < 1e-12 && (input.turn.x + 100.0 * forward).abs() < 1e-9);
        }
    }

    #[test]
    fn keys_can_be_rebound_and_ctrl_dives_only_while_playing() {
        let preferences =
            Preferences { bindings: [("back".into(), vec!["K".into()])].into(), ..Preferences::default() };
        let controls = ControlSettings::default();
        let devices =
            Devices { held: ["K", "LeftControl"].map(String::from).into(), command_held: true, ..Devices::default() };
        let playing = player_input(&devices, &preferences, &controls, Flight::Never, true, 0.1).held;
        assert_eq!((playing.movement, playing.crouch), (DVec2::NEG_Y, true));
        assert_eq!(player_input(&devices, &preferences, &controls, Flight::Never, false, 0.1).held, Input::default());
    }
}
