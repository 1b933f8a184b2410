//! A window that only says what went wrong, for someone who started the program with no terminal.

use anyhow::Result;
use egui::CentralPanel;
use macroquad::window::next_frame;

use crate::ui::Interface;

pub async fn show_error_window(message: String) -> Result<()> {
    egui_macroquad::cfg(Interface::prepare);
    let mut is_read = false;
    while !is_read {
        egui_macroquad::ui(|context| {
            CentralPanel::default().show(context, |ui| {
                ui.heading("This playtest cannot be opened");
                ui.label("Please ask whoever sent it for a new copy, and tell them this:");
                ui.monospace(format!("{message:.600}"));
                is_read = ui.button("Quit").clicked() || ui.input(|input| !input.keys_down.is_empty());
            });
        });
        egui_macroquad::draw();
        next_frame().await;
    }
    Ok(())
}
