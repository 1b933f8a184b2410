//! Asks the X11 server for the keyboard's layout. On X11 miniquad names keys by their letters, and the controls need
//! their physical positions.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;

use super::keyboard_layout::{Layout, X11_KEYCODES};

pub struct X11Keyboard(RustConnection);

impl X11Keyboard {
    pub fn connect() -> Option<Self> {
        let (connection, _) = x11rb::connect(None).ok()?;
        (connection.setup().min_keycode <= *X11_KEYCODES.start()).then_some(Self(connection))
    }

    /// Reads the layout afresh, since the user can change it at any time.
    pub fn layout(&self) -> Option<Layout> {
        let mapping = self.0.get_keyboard_mapping(*X11_KEYCODES.start(), X11_KEYCODES.len() as u8).ok()?;
        let down = self.0.query_keymap().ok()?.reply().ok()?.keys;
        let mapping = mapping.reply().ok()?;
        let keysyms: Vec<u32> =
            mapping.keysyms.iter().step_by(mapping.keysyms_per_keycode.max(1).into()).copied().collect();
        Layout::new(&keysyms, |keycode| down[usize::from(keycode / 8)] & 1 << (keycode % 8) != 0)
    }
}
