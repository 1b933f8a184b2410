//! The level editor's toolbar, which chooses the tool and the view, and shows a hint for them.

use egui::{Align2, Context, Rect, RichText};

use super::projection::OrthoDirection;
use super::tools::{Tool, Tools};
use crate::platform::OperatingSystem;
use crate::ui::input::actions::{Action, Bindable};
use crate::ui::panels::add_menu;
use crate::ui::widgets::{cards, theme};
use crate::water::BodyKind;
use crate::workspace::{Sketch, Workspace};

/// All of the buttons fit on one line of this width.
const WIDTH: f32 = 640.0;
/// The tools, each with its key.
pub const TOOLS: [(Tool, &str); 4] =
    [(Tool::Move, "Key1"), (Tool::Rotate, "Key2"), (Tool::Scale, "Key3"), (Tool::Ruler, "Key4")];
/// The views, each with its key and the key of the number pad that Godot and Blender have for it.
pub const VIEWS: [(Option<OrthoDirection>, [&str; 2]); 4] = [
    (Some(OrthoDirection::Top), ["Key7", "Kp7"]),
    (Some(OrthoDirection::Front), ["Key8", "Kp1"]),
    (Some(OrthoDirection::Side), ["Key9", "Kp3"]),
    (None, ["Key0", "Kp5"]),
];

pub enum ToolbarChoice {
    Tool(Tool),
    View(Option<OrthoDirection>),
    Draw(BodyKind),
    FinishDrawing,
}

pub struct Toolbar<'a> {
    pub tools: &'a mut Tools,
    pub facing: Option<OrthoDirection>,
    pub sketch: Option<&'a Sketch>,
    /// What the ruler has measured.
    pub reading: Option<String>,
}

impl Toolbar<'_> {
    pub fn show(self, context: &Context, area: Rect, workspace: &Workspace) -> Option<ToolbarChoice> {
        let mut chosen = None;
        cards::required_card(context, "toolbar", area, Align2::LEFT_TOP, |ui| {
            ui.set_width(WIDTH.min(area.width() - cards::MARGINS));
            let mut offer = |ui: &mut egui::Ui, is_lit: bool, label: &str, hint: &str, choice: ToolbarChoice| {
                if ui.selectable_label(is_lit, label).on_hover_text(hint).clicked() {
                    chosen = Some(choice);
                }
            };
            ui.horizontal_wrapped(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for (tool, key) in TOOLS {
                    let is_lit = self.tools.tool == tool && self.sketch.is_none();
                    offer(ui, is_lit, &format!("{tool:?}"), &key.replace("Key", "Key "), ToolbarChoice::Tool(tool));
                }
                ui.checkbox(&mut self.tools.snaps, "Snap").on_hover_text(format!(
                    "To 0.25 m, 15° and 10%. Holding {} does the opposite.",
                    OperatingSystem::CURRENT.command_key()
                ));
                ui.separator();
                for (facing, [key, pad]) in VIEWS {
                    let label = facing.map_or("3D".to_owned(), |facing| format!("{facing:?}"));
                    let hint = format!("{}, or {} on the number pad", key.replace("Key", "Key "), &pad[2..]);
                    offer(ui, self.facing == facing, &label, &hint, ToolbarChoice::View(facing));
                }
                ui.separator();
                ui.weak("Draw");
                for (label, kind) in add_menu::SKETCHES {
                    let is_lit = self.sketch.is_some_and(|sketch| sketch.kind == kind);
                    offer(ui, is_lit, label, "Then click its points on the ground", ToolbarChoice::Draw(kind));
                }
                if self.sketch.is_some_and(Sketch::is_complete) {
                    offer(ui, false, "Finish", "Enter", ToolbarChoice::FinishDrawing);
                }
            });
            let is_busy = self.sketch.is_some() || self.tools.tool == Tool::Ruler;
            ui.label(RichText::new(self.hint(workspace)).small().color(if is_busy {
                theme::WARNING
            } else {
                theme::FAINT
            }));
        });
        chosen
    }

    fn hint(&self, workspace: &Workspace) -> String {
        if self.sketch.is_some() {
            return "Click the ground to add points. Enter finishes, Backspace takes one back, Esc cancels.".to_owned();
        }
        if self.tools.tool == Tool::Ruler {
            return self.reading.clone().unwrap_or_else(|| "Drag from one point to another to measure.".to_owned());
        }
        let steering = match self.facing {
            Some(_) => "Right drag pans, wheel zooms.",
            None => "Alt drag orbits, right drag looks, middle drag pans, wheel zooms.",
        };
        let key = |action: Action| action.key(workspace.preferences());
        format!(
            "Click or drag a box to select, Shift adds. {steering}\nMovement keys fly, F shows the selection, {} moves the start to the pointer, {} plays.",
            key(Action::Drop),
            key(Action::Pointer)
        )
    }
}
