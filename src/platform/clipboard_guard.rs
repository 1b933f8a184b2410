//! Keeps what egui has copied on the clipboard.
//!
//! macroquad has an interface of its own, which cannot be turned off. It copies its empty selection at the start of
//! every frame in which Ctrl and C or X are down, so a key that is held for two frames would wipe the copy.

use std::sync::Arc;

use egui::{Context, Id, OutputCommand};
use macroquad::input::{KeyCode, is_key_down};

pub fn guard_clipboard(context: &Context) {
    context.on_end_pass("guard the clipboard", Arc::new(copy_again_if_wiped));
}

fn copy_again_if_wiped(context: &Context) {
    let id = Id::new("last copy");
    for command in context.output(|output| output.commands.clone()) {
        if let OutputCommand::CopyText(text) = command {
            context.data_mut(|data| data.insert_temp(id, text));
        }
    }
    let is_ctrl_down = is_key_down(KeyCode::LeftControl) || is_key_down(KeyCode::RightControl);
    if is_ctrl_down
        && (is_key_down(KeyCode::C) || is_key_down(KeyCode::X))
        && let Some(text) = context.data(|data| data.get_temp(id))
    {
        context.copy_text(text);
    }
}
