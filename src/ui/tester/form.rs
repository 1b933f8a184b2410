//! The form widgets of the playtester's pages: rows of buttons, ratings and text fields that work alike with a gamepad,
//! the keyboard or the mouse.

use egui::{Button, Color32, Frame, Margin, RichText, Sense, Stroke, TextEdit, Ui, vec2};
use glam::{DVec2, IVec2};

use crate::platform::Devices;
use crate::ui::widgets::theme;

/// Which row and button are highlighted. It outlives the frame.
#[derive(Default)]
pub struct Cursor {
    row: usize,
    column: usize,
    /// The number of rows that have been laid out, which is the whole of the last frame's as a frame begins.
    rows: usize,
    /// The direction in which the stick was pushed in the last frame.
    stick: IVec2,
    /// The row that was last scrolled to.
    shown: usize,
}

pub struct Form<'a> {
    pub ui: &'a mut Ui,
    cursor: &'a mut Cursor,
    /// This frame's push sideways: 1 for right, and -1 for left.
    sideways: i32,
    confirms: bool,
}

impl Cursor {
    pub fn reset(&mut self) {
        *self = Self { stick: self.stick, ..Self::default() };
    }

    /// Moves the cursor by the `devices`, and starts a form. Unless `is_listening`, it only notes where the stick is.
    pub fn form<'a>(&'a mut self, ui: &'a mut Ui, devices: &Devices, is_listening: bool) -> Form<'a> {
        let pressed = |names: &[&str]| {
            is_listening && devices.presses.iter().any(|press| !press.repeat && names.contains(&&*press.name))
        };
        let lean =
            DVec2::select(devices.left_stick.abs().cmpgt(DVec2::splat(0.6)), devices.left_stick.signum(), DVec2::ZERO)
                .as_ivec2();
        let flick = if self.stick == IVec2::ZERO && is_listening { lean } else { IVec2::ZERO };
        self.stick = lean;
        let step = |less: &[&str], more: &[&str]| i32::from(pressed(more)) - i32::from(pressed(less));
        let down = step(&["Up", "PadDPadUp"], &["Down", "Tab", "PadDPadDown"]) - flick.y;
        let last_row = self.rows.saturating_sub(1);
        self.rows = 0;
        self.row = self.row.saturating_add_signed(down as isize).min(last_row);
        let sideways = step(&["Left", "PadDPadLeft"], &["Right", "PadDPadRight"]) + flick.x;
        Form { ui, cursor: self, sideways, confirms: pressed(&["Enter", "KpEnter", "PadSouth"]) }
    }
}

/// Makes a button that takes only clicks, since the form's `Cursor` replaces egui's keyboard focus.
fn button(text: &str, width: f32, is_highlighted: bool) -> Button<'static> {
    let stroke = Stroke::new(2.0, if is_highlighted { Color32::WHITE } else { Color32::TRANSPARENT });
    Button::new(RichText::new(text)).min_size(vec2(width, 34.0)).sense(Sense::CLICK).stroke(stroke)
}

impl Form<'_> {
    /// Lays out a row that `contents` fills, told whether the cursor is on it.
    fn row<T>(&mut self, label: &str, contents: impl FnOnce(&mut Ui, bool) -> T) -> (T, bool) {
        let is_focused = self.cursor.row == self.cursor.rows;
        self.cursor.rows += 1;
        let fill =
            if is_focused && !label.is_empty() { theme::ACCENT.gamma_multiply(0.16) } else { Color32::TRANSPARENT };
        let row = Frame::new().fill(fill).corner_radius(5).inner_margin(Margin::symmetric(6, 3)).show(self.ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal(|ui| {
                if !label.is_empty() {
                    ui.allocate_ui_with_layout(
                        vec2(270.0, 34.0),
                        egui::Layout::left_to_right(egui::Align::Center).with_main_wrap(true),
                        |ui| {
                            ui.set_width(270.0);
                            ui.label(label);
                        },
                    );
                }
                contents(ui, is_focused)
            })
            .inner
        });
        if is_focused && std::mem::replace(&mut self.cursor.shown, self.cursor.row) != self.cursor.row {
            row.response.scroll_to_me(Some(egui::Align::Center));
        }
        if row.response.contains_pointer() && self.ui.input(|input| input.pointer.any_pressed()) {
            self.cursor.row = self.cursor.rows - 1;
        }
        (row.inner, is_focused)
    }

    fn take_confirm(&mut self, is_focused: bool) -> bool {
        is_focused && std::mem::take(&mut self.confirms)
    }

    /// Shows a row of buttons. Returns the index of the one that was chosen.
    pub fn buttons(&mut self, label: &str, choices: &[&str]) -> Option<usize> {
        if self.cursor.row == self.cursor.rows {
            self.cursor.column =
                self.cursor.column.saturating_add_signed(self.sideways as isize).min(choices.len() - 1);
        }
        let column = self.cursor.column;
        let (clicked, is_focused) = self.row(label, |ui, is_focused| {
            let width = (ui.available_width() + ui.spacing().item_spacing.x) / choices.len() as f32
                - ui.spacing().item_spacing.x;
            let mut clicked = None;
            for (index, text) in choices.iter().enumerate() {
                let is_highlighted = is_focused && index == column;
                if ui.add_sized([width, 34.0], button(text, width, is_highlighted).selected(is_highlighted)).clicked() {
                    clicked = Some(index);
                }
            }
            clicked
        });
        clicked.or(self.take_confirm(is_focused).then_some(column))
    }

    pub fn button(&mut self, text: &str) -> bool {
        self.buttons("", &[text]).is_some()
    }

    /// Shows a rating from 1 to 5. The first push sideways starts in the middle.
    pub fn rating(&mut self, question: &str, rating: &mut Option<u8>) {
        let ((), is_focused) = self.row(question, |ui, _| {
            for value in 1..=5 {
                if ui
                    .add_sized([46.0, 34.0], button(&value.to_string(), 46.0, false).selected(*rating == Some(value)))
                    .clicked()
                {
                    *rating = Some(value);
                }
            }
        });
        if is_focused && self.sideways != 0 {
            *rating = Some(rating.map_or(3, |rating| rating.saturating_add_signed(self.sideways as i8).clamp(1, 5)));
        }
        if self.take_confirm(is_focused) && rating.is_some() {
            self.cursor.row += 1;
        }
    }

    /// Shows a text field, which a pad passes over.
    pub fn text(&mut self, label: &str, text: &mut String, max_length: usize) {
        let ((), is_focused) = self.row(label, |ui, is_focused| {
            let field = ui.add(
                TextEdit::singleline(text)
                    .char_limit(max_length)
                    .hint_text("if you like")
                    .margin(vec2(6.0, 6.0))
                    .desired_width(f32::INFINITY),
            );
            if is_focused { field.request_focus() } else { field.surrender_focus() }
        });
        if self.take_confirm(is_focused) {
            self.cursor.row += 1;
        }
    }
}
