//! Menus and their items.

use egui::{Button, Context, Id, Order, Ui};

/// The id under which egui's memory keeps the last pass in which a menu was open.
const LAST_OPEN: &str = "last_open_menu";

/// Shows a menu's item, and returns whether it was chosen. Choosing it closes the menu.
pub fn item(ui: &mut Ui, label: &str, keys: &str, enabled: bool) -> bool {
    let chosen = ui.add_enabled(enabled, Button::new(label).shortcut_text(keys)).clicked();
    if chosen {
        ui.close_menu();
    }
    chosen
}

pub fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(title, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        contents(ui);
        // egui closes a menu only while the button is down, and so misses a click within one frame.
        let pass = ui.ctx().cumulative_pass_nr();
        ui.data_mut(|data| data.insert_temp(Id::new(LAST_OPEN), pass));
        let was_open = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id(), 0), pass)) + 1 == pass;
        let click = ui.input(|input| {
            if input.pointer.any_click() && input.pointer.any_pressed() { input.pointer.interact_pos() } else { None }
        });
        if was_open
            && click.is_some_and(|at| ui.ctx().layer_id_at(at).is_none_or(|layer| layer.order != Order::Foreground))
        {
            ui.close_menu();
        }
    });
}

/// Whether a menu was open in this pass or the last.
pub fn is_any_open(context: &Context) -> bool {
    let last_open: Option<u64> = context.data(|data| data.get_temp(Id::new(LAST_OPEN)));
    last_open.is_some_and(|pass| pass + 1 >= context.cumulative_pass_nr())
}
