//! The window's key and mouse events, made to mean the same on every system and layout.
//!
//! Windows and macOS name a key by its physical place, and send its character after it. X11 names it by its letter, and
//! reports the modifiers as they were before each event, so the modifiers are tracked here.

use std::collections::BTreeSet;

use egui::{Event, Key, Modifiers};
use glam::DVec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::keyboard_layout::{Layout, is_moved_by_layouts, key_name};
use super::{Devices, OperatingSystem, Press};

pub struct InputEvents {
    system: OperatingSystem,
    /// Reads the keyboard's layout. It is called at each key, and has an answer only on X11.
    layout: Box<dyn Fn() -> Option<Layout>>,
    pub is_captured: bool,
    pub has_focus: bool,
    held: BTreeSet<String>,
    presses: Vec<Press>,
    /// The last key, while its character may still come.
    pending: Option<(Press, Modifiers)>,
    /// This frame's keys and text, as egui should have had them.
    pub typing: Vec<Event>,
    pub wants_paste: bool,
    /// The modifiers as they were when a mouse button last went down or up in this frame. By its end they may have been
    /// let go.
    pub click_modifiers: Option<Modifiers>,
    /// Where the captured mouse was last reported.
    pointer: Option<DVec2>,
    motion: DVec2,
}

impl InputEvents {
    pub fn new(system: OperatingSystem, layout: impl Fn() -> Option<Layout> + 'static) -> Self {
        Self {
            system,
            layout: Box::new(layout),
            is_captured: false,
            has_focus: true,
            held: BTreeSet::new(),
            presses: Vec::new(),
            pending: None,
            typing: Vec::new(),
            wants_paste: false,
            click_modifiers: None,
            pointer: None,
            motion: DVec2::ZERO,
        }
    }

    /// Ends a frame's events.
    pub fn take(&mut self) -> Devices {
        self.finish_press();
        Devices {
            held: self.held.clone(),
            presses: std::mem::take(&mut self.presses),
            command_held: self.modifiers().command,
            mouse_motion: std::mem::take(&mut self.motion),
            ..Devices::default()
        }
    }

    pub fn modifiers(&self) -> Modifiers {
        let is_held = |key: &str| {
            self.held.iter().any(|name| name.strip_suffix(key).is_some_and(|side| matches!(side, "Left" | "Right")))
        };
        let mac_cmd = self.system == OperatingSystem::Mac && is_held("Super");
        // Windows spells AltGr, with which many layouts type, as Ctrl and Alt.
        let ctrl = is_held("Control") && !self.held.contains("RightAlt");
        let command = if self.system == OperatingSystem::Mac { mac_cmd } else { ctrl };
        Modifiers { alt: is_held("Alt"), ctrl, shift: is_held("Shift"), mac_cmd, command }
    }

    fn press(&mut self, name: String, label: Option<String>, repeat: bool) {
        self.finish_press();
        let modifiers = self.modifiers();
        self.held.insert(name.clone());
        self.pending =
            Some((Press { name, label, command: modifiers.command, shift: modifiers.shift, repeat }, modifiers));
        self.has_focus = true;
    }

    /// Completes the pending press, and gives egui its event.
    fn finish_press(&mut self) {
        let Some((mut press, modifiers)) = self.pending.take() else { return };
        let key = Key::from_name(press.layout_key().trim_start_matches("Key").trim_start_matches("Kp"));
        match key {
            Some(Key::C) if modifiers.command => self.typing.push(Event::Copy),
            Some(Key::X) if modifiers.command => self.typing.push(Event::Cut),
            Some(Key::V) if modifiers.command => self.wants_paste = true,
            Some(key) => {
                self.typing.push(Event::Key { key, physical_key: None, pressed: true, repeat: press.repeat, modifiers })
            }
            None => {}
        }
        if self.system == OperatingSystem::Mac && press.name == "Backspace" {
            press.label = Some("Delete".into());
        }
        self.presses.push(press);
    }

    /// miniquad calls keys such as é `Unknown`, so the keyboard is asked which of those are down.
    fn sync_nameless_keys(&mut self, layout: &Layout) {
        for key in layout.nameless_keys() {
            if !key.is_down {
                self.held.remove(&key.place);
            } else if !self.held.contains(&key.place) {
                self.press(key.place.clone(), None, false);
            }
        }
    }
}

impl EventHandler for InputEvents {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, keycode: KeyCode, _: KeyMods, repeat: bool) {
        let name = format!("{keycode:?}");
        let layout = (self.layout)().unwrap_or_default();
        if keycode == KeyCode::Unknown {
            self.sync_nameless_keys(&layout);
        } else if let Some(place) = layout.place_of(&name) {
            self.press(place.to_owned(), Some(name), repeat);
        } else {
            // With Ctrl, Windows sends a character only for a letter.
            let awaits_character =
                self.system == OperatingSystem::Windows && self.modifiers().command && is_moved_by_layouts(&name);
            self.press(name, awaits_character.then(String::new), repeat);
        }
    }

    fn key_up_event(&mut self, keycode: KeyCode, _: KeyMods) {
        let name = format!("{keycode:?}");
        let layout = (self.layout)().unwrap_or_default();
        self.finish_press();
        self.held.remove(layout.place_of(&name).unwrap_or(&name));
        if keycode == KeyCode::Unknown {
            self.sync_nameless_keys(&layout);
        } else if self.system == OperatingSystem::Mac && name.ends_with("Super") {
            // A key that is let go while Cmd is down sends no event.
            self.held.retain(|name| !is_moved_by_layouts(name));
        }
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        let follows_its_key = self.system != OperatingSystem::Linux;
        let shortcut = self.pending.as_mut().filter(|(press, _)| press.command && is_moved_by_layouts(&press.name));
        if follows_its_key && let Some((press, _)) = shortcut {
            // Windows sends Ctrl+A as the character 1. A letter of another alphabet goes by its place.
            let typed = if character.is_ascii_control() { (character as u8 | 0x40).into() } else { character };
            press.label = typed.is_ascii().then(|| key_name(typed).unwrap_or_default());
        }
        self.finish_press();
        // macOS sends its function keys as characters for private use.
        if !self.modifiers().command && !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character) {
            self.typing.push(Event::Text(character.to_string()));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.click_modifiers = Some(self.modifiers());
        self.press(format!("Mouse{button:?}"), None, false);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.click_modifiers = Some(self.modifiers());
        self.held.remove(&format!("Mouse{button:?}"));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let pointer = DVec2::new(x.into(), y.into());
        if let Some(last) = self.pointer.replace(pointer)
            && self.is_captured
        {
            self.motion += pointer - last;
        }
    }

    /// This is also sent when the window loses the keyboard, after which no release will come.
    fn window_minimized_event(&mut self) {
        self.held.clear();
        self.has_focus = false;
    }

    fn window_restored_event(&mut self) {
        self.has_focus = true;
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    const AZERTY: &str = "\u{ff1b}&é\"'(-è_çà)=  azertyuiop^$  qsdfghjklmù² *wxcvbn,;:!    ";

    fn x11(down: &'static [u8]) -> InputEvents {
        let keysyms: Vec<u32> = AZERTY.chars().map(u32::from).collect();
        InputEvents::new(OperatingSystem::Linux, move || Layout::new(&keysyms, |keycode| down.contains(&keycode)))
    }

    /// The place and the meaning of the last press.
    fn press(keys: &mut InputEvents, codes: &[KeyCode], character: Option<char>) -> (String, String) {
        for code in codes {
            keys.key_down_event(*code, KeyMods::default(), false);
        }
        if let Some(character) = character {
            keys.char_event(character, KeyMods::default(), false);
        }
        let press = keys.take().presses.pop().unwrap();
        (press.name.clone(), press.layout_key().to_owned())
    }

    #[test]
    fn on_a_french_keyboard_ctrl_a_is_a_at_the_place_of_q_on_every_system() {
        let expected = ("Q".to_owned(), "A".to_owned());
        assert_eq!(press(&mut x11(&[]), &[LeftControl, A], None), expected);
        assert_eq!(
            press(&mut InputEvents::new(OperatingSystem::Windows, || None), &[LeftControl, Q], Some('\u{1}')),
            expected
        );
        assert_eq!(press(&mut InputEvents::new(OperatingSystem::Mac, || None), &[LeftSuper, Q], Some('a')), expected);
    }

    #[test]
    fn a_key_that_is_no_letter_is_no_shortcut_and_another_alphabet_goes_by_place() {
        assert_eq!(press(&mut InputEvents::new(OperatingSystem::Windows, || None), &[LeftControl, Q], None).1, "");
        assert_eq!(
            press(&mut InputEvents::new(OperatingSystem::Mac, || None), &[LeftSuper, Q], Some('\'')).1,
            "Apostrophe"
        );
        assert_eq!(press(&mut InputEvents::new(OperatingSystem::Mac, || None), &[LeftSuper, S], Some('ы')).1, "S");
    }

    #[test]
    fn on_x11_a_key_is_held_and_let_go_by_its_place_even_if_it_has_no_name() {
        let mut keys = x11(&[11]);
        assert_eq!(press(&mut keys, &[Z], None).0, "W");
        assert_eq!(press(&mut keys, &[Unknown], None).0, "Key2");
        keys.key_up_event(Z, KeyMods::default());
        assert_eq!(Vec::from_iter(keys.take().held), ["Key2"]);
    }

    #[test]
    fn on_a_mac_cmd_v_pastes_and_leaves_no_key_held_and_the_key_marked_delete_deletes() {
        let mut keys = InputEvents::new(OperatingSystem::Mac, || None);
        press(&mut keys, &[LeftSuper, V], Some('v'));
        keys.key_up_event(LeftSuper, KeyMods::default());
        assert_eq!((keys.take().held.len(), keys.wants_paste), (0, true));
        assert_eq!(press(&mut keys, &[Backspace], Some('\u{7f}')).1, "Delete");
        assert!(matches!(keys.typing[..], [Event::Key { key: Key::Backspace, .. }]));
    }
}
