//! Reads the window's keyboard and mouse once a frame, and replaces egui's own key events with ones that are right on
//! every system and layout.

use egui::{Event, InputState};
use macroquad::input::set_cursor_grab;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::window;

use super::keys::InputEvents;
use super::{Devices, OperatingSystem};

pub struct Keyboard {
    subscriber: usize,
    keys: InputEvents,
    is_typing: Option<bool>,
}

impl Keyboard {
    pub fn new() -> Self {
        #[cfg(target_os = "linux")]
        let layout = {
            let keyboard = super::x11_layout::X11Keyboard::connect();
            move || keyboard.as_ref()?.layout()
        };
        #[cfg(not(target_os = "linux"))]
        let layout = || None;
        Self {
            subscriber: register_input_subscriber(),
            keys: InputEvents::new(OperatingSystem::CURRENT, layout),
            is_typing: None,
        }
    }

    /// Takes this frame's events.
    pub fn poll(&mut self) -> Devices {
        repeat_all_miniquad_input(&mut self.keys, self.subscriber);
        let devices = self.keys.take();
        if std::mem::take(&mut self.keys.wants_paste) {
            self.paste();
        }
        devices
    }

    pub fn has_focus(&self) -> bool {
        self.keys.has_focus
    }

    /// Replaces egui's keys, text, modifiers and scrolling with the corrected ones.
    pub fn correct_egui_input(&mut self, input: &mut InputState) {
        let keys = &mut self.keys;
        input.modifiers = keys.click_modifiers.take().unwrap_or_else(|| keys.modifiers());
        input.events.retain(|event| !matches!(event, Event::Text(_) | Event::Key { .. } | Event::Copy | Event::Cut));
        let typing = std::mem::take(&mut keys.typing);
        if !keys.is_captured {
            input.events.extend(typing);
        }
        input.smooth_scroll_delta = input.raw_scroll_delta * OperatingSystem::CURRENT.wheel_factor();
    }

    /// Gives egui the clipboard's text, as Ctrl+V does.
    pub fn paste(&mut self) {
        self.keys.typing.extend(clipboard_text().map(Event::Paste));
    }

    pub fn capture_mouse(&mut self, is_wanted: bool) {
        // Windows would keep the cursor confined after Alt+Tab.
        set_cursor_grab(is_wanted && (self.keys.has_focus || OperatingSystem::CURRENT != OperatingSystem::Windows));
        self.keys.is_captured = is_wanted;
    }

    /// Outside a text field, Windows' input method for Chinese or Japanese would take the keys that play.
    pub fn set_typing(&mut self, is_typing: bool) {
        if self.is_typing.replace(is_typing) != Some(is_typing) && OperatingSystem::CURRENT == OperatingSystem::Windows
        {
            window::set_ime_enabled(is_typing);
        }
    }
}

#[cfg(not(target_os = "macos"))]
fn clipboard_text() -> Option<String> {
    window::clipboard_get()
}

/// miniquad's clipboard is always empty on a Mac. egui-miniquad copies through this crate too.
#[cfg(target_os = "macos")]
fn clipboard_text() -> Option<String> {
    use copypasta::{ClipboardContext, ClipboardProvider};

    ClipboardContext::new().ok()?.get_contents().ok()
}
