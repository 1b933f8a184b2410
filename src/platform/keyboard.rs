//! The keyboard and mouse, and the corrections that egui's view of them needs.
//!
//! X11 reports the modifiers as they were before each event. egui-macroquad believes it, so there
//! Ctrl+A also types an "a" and Ctrl sticks after its release. We follow the keys ourselves.

use std::collections::BTreeSet;

use egui::{Event, InputState, Key, Modifiers};
use glam::DVec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use crate::platform::{Devices, Press};

/// egui-macroquad divides the wheel by 90, which suits Windows' notches of 120 but not X11's of 1.
const WHEEL_FACTOR: f32 = if cfg!(target_os = "linux") { 90.0 } else { 1.0 };

pub struct Keyboard {
    subscriber: usize,
    pub is_captured: bool,
    held: BTreeSet<String>,
    presses: Vec<Press>,
    /// This frame's keys and text, as egui should have had them.
    typing: Vec<Event>,
    /// As they were when a mouse button last went down or up in this frame. By its end they may have been let go.
    click_modifiers: Option<Modifiers>,
    /// Where the captured mouse was last reported.
    pointer: Option<DVec2>,
    motion: DVec2,
}

impl Keyboard {
    pub fn new() -> Self {
        Self {
            subscriber: register_input_subscriber(),
            is_captured: false,
            held: BTreeSet::new(),
            presses: Vec::new(),
            typing: Vec::new(),
            click_modifiers: None,
            pointer: None,
            motion: DVec2::ZERO,
        }
    }

    pub fn poll(&mut self) -> Devices {
        let subscriber = self.subscriber;
        repeat_all_miniquad_input(self, subscriber);
        Devices {
            held: self.held.clone(),
            presses: std::mem::take(&mut self.presses),
            command_held: self.modifiers().command,
            mouse_motion: std::mem::take(&mut self.motion),
            ..Devices::default()
        }
    }

    fn modifiers(&self) -> Modifiers {
        let is_held = |key: &str| {
            self.held.iter().any(|name| name.strip_suffix(key).is_some_and(|side| matches!(side, "Left" | "Right")))
        };
        let mac_cmd = cfg!(target_os = "macos") && is_held("Super");
        // Windows spells AltGr, with which many layouts type, as Ctrl and Alt.
        let ctrl = is_held("Control") && !self.held.contains("RightAlt");
        Modifiers {
            alt: is_held("Alt"),
            ctrl,
            shift: is_held("Shift"),
            mac_cmd,
            command: if cfg!(target_os = "macos") { mac_cmd } else { ctrl },
        }
    }

    pub fn correct(&mut self, input: &mut InputState) {
        input.modifiers = self.click_modifiers.take().unwrap_or_else(|| self.modifiers());
        input.events.retain(|event| !matches!(event, Event::Text(_) | Event::Key { .. } | Event::Copy | Event::Cut));
        input.events.extend(self.typing.drain(..).filter(|_| !self.is_captured));
        input.smooth_scroll_delta = input.raw_scroll_delta * WHEEL_FACTOR;
    }

    /// Gives egui the clipboard's text, as Ctrl+V does.
    pub fn paste(&mut self) {
        self.typing.extend(window::clipboard_get().map(Event::Paste));
    }

    fn press(&mut self, name: String, repeat: bool) {
        let modifiers = self.modifiers();
        self.presses.push(Press { name: name.clone(), command: modifiers.command, shift: modifiers.shift, repeat });
        self.held.insert(name);
    }
}

impl EventHandler for Keyboard {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, keycode: KeyCode, _: KeyMods, repeat: bool) {
        let name = format!("{keycode:?}");
        let modifiers = self.modifiers();
        self.typing.extend(match keycode {
            KeyCode::C if modifiers.command => Some(Event::Copy),
            KeyCode::X if modifiers.command => Some(Event::Cut),
            KeyCode::V if modifiers.command => window::clipboard_get().map(Event::Paste),
            _ => Key::from_name(name.trim_start_matches("Key").trim_start_matches("Kp")).map(|key| Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat,
                modifiers,
            }),
        });
        self.press(name, repeat);
    }

    fn key_up_event(&mut self, keycode: KeyCode, _: KeyMods) {
        self.held.remove(&format!("{keycode:?}"));
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        // macOS sends its function keys as characters for private use.
        if !self.modifiers().command && !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character) {
            self.typing.push(Event::Text(character.to_string()));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.click_modifiers = Some(self.modifiers());
        self.press(format!("Mouse{button:?}"), false);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.click_modifiers = Some(self.modifiers());
        self.held.remove(&format!("Mouse{button:?}"));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let pointer = DVec2::new(x.into(), y.into());
        if let Some(last) = self.pointer.replace(pointer).filter(|_| self.is_captured) {
            self.motion += pointer - last;
        }
    }

    /// Also sent when the window loses the keyboard, after which no release will come.
    fn window_minimized_event(&mut self) {
        self.held.clear();
    }
}
