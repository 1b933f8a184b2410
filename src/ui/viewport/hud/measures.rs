//! The card of measures beside the sliders, where a wanted result can be typed.

use egui::{Align2, Context, Grid, Id, Rect, RichText, TextEdit, Ui, vec2};

use crate::character::SwimSettings;
use crate::lab::{Measure, Measures};
use crate::property::{Field, Kind, Path};
use crate::scene::Collection;
use crate::ui::layout::Panel;
use crate::ui::widgets::{cards, theme, values};
use crate::workspace::{LabRequest, Workspace};

struct Wish {
    measure: Measure,
    /// As it is typed.
    target: String,
    wants_focus: bool,
    property: String,
}

#[derive(Default)]
pub struct MeasureCard {
    wish: Option<Wish>,
    /// The measures before the gesture under way, to show which of them it moves.
    before: Option<Measures>,
}

impl MeasureCard {
    pub fn show(&mut self, context: &Context, area: Rect, workspace: &Workspace) {
        let is_tuning = workspace.selection().is_some_and(|id| id.collection == Collection::Character)
            && workspace.comparison().blind.is_none();
        let Some(measures) =
            workspace.lab().measures.clone().filter(|_| is_tuning && Panel::Measures.is_open(workspace))
        else {
            return;
        };
        if !context.input(|input| input.pointer.any_down()) {
            self.before = Some(measures.clone());
        }
        cards::card(context, "measures", area, Align2::RIGHT_TOP, |ui| {
            ui.set_width(176.0);
            ui.spacing_mut().interact_size.y = 14.0;
            ui.spacing_mut().button_padding = vec2(3.0, 0.0);
            cards::card_title(ui, "Measures", Panel::Measures, workspace);
            Grid::new("measures").spacing([6.0, 1.0]).show(ui, |ui| {
                for &measure in Measure::ALL {
                    let is_chosen = self.wish.as_ref().is_some_and(|wish| wish.measure == measure);
                    let hint = format!("{}. Click to ask for another value.", measure.meaning());
                    if ui
                        .selectable_label(is_chosen, values::sentence_case(measure.name()).replace("90", "90%"))
                        .on_hover_text(hint)
                        .clicked()
                    {
                        self.wish = (!is_chosen).then(|| Wish {
                            measure,
                            target: String::new(),
                            wants_focus: true,
                            property: measure.main_property().to_owned(),
                        });
                        workspace.send(LabRequest::ForgetUnsolved);
                    }
                    let has_moved =
                        self.before.as_ref().is_some_and(|before| before.text(measure) != measures.text(measure));
                    ui.label(RichText::new(measures.text(measure)).color(if has_moved {
                        theme::WARNING
                    } else {
                        theme::ACCENT
                    }));
                    ui.end_row();
                }
            });
            match &mut self.wish {
                Some(wish) => solver(ui, workspace, wish),
                None => drop(ui.label(RichText::new("Click one to solve for it").small().color(theme::FAINT))),
            }
        });
    }
}

fn solver(ui: &mut Ui, workspace: &Workspace, wish: &mut Wish) {
    ui.separator();
    ui.spacing_mut().interact_size.y = 18.0;
    let mut is_wanted = false;
    ui.horizontal(|ui| {
        ui.label("Make it");
        let field = ui.add(TextEdit::singleline(&mut wish.target).hint_text(wish.measure.unit()).desired_width(50.0));
        if std::mem::take(&mut wish.wants_focus) {
            field.request_focus();
        }
        is_wanted = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        is_wanted |= ui.add_enabled(!workspace.is_solving(), egui::Button::new("Solve")).clicked();
    });
    ui.horizontal(|ui| {
        ui.label("by");
        let numbers = SwimSettings::KIND
            .properties()
            .iter()
            .filter(|property| matches!(property.kind, Kind::Number) && property.name != "priority");
        let names: Vec<&str> = numbers.map(|property| property.name).collect();
        if let Some(chosen) = values::choice(ui, Id::new("vary"), &wish.property, &names, 140.0) {
            chosen.as_text().unwrap_or_default().clone_into(&mut wish.property);
        }
    });
    if is_wanted {
        let path = Path::new(["character", "swim", &wish.property]);
        workspace.send(LabRequest::Solve { measure: wish.measure, typed: wish.target.clone(), path });
    }
    if let Some(why) = &workspace.lab().unsolved {
        ui.label(RichText::new(why).small().color(theme::ERROR));
    }
}
