//! The HUD card of the swim's measures, such as top speed and glide distance. The user can type a wanted value for one,
//! and have a setting solved to give it.

use egui::{Align2, Context, Grid, Id, Rect, RichText, TextEdit, Ui, vec2};
use heck::ToTitleCase;

use crate::character::CharacterSettings;
use crate::lab::{Measure, Measures, scripts_left_out};
use crate::property::{Field, Kind, Path, Value};
use crate::scene::Collection;
use crate::ui::layout::Panel;
use crate::ui::widgets::{cards, theme, values};
use crate::workspace::{LabRequest, Workspace};

/// A measure that the user wants to solve for.
struct SolveGoal {
    measure: Measure,
    /// The wanted value, as it is typed.
    target: String,
    wants_focus: bool,
    /// The property to change, as a path within `[character]` without the `swim.` that most start with.
    property: String,
}

#[derive(Default)]
pub struct MeasureCard {
    /// These are all solved together.
    goals: Vec<SolveGoal>,
    /// The measures before the gesture under way, to show which of them it moves.
    before: Option<Measures>,
}

impl MeasureCard {
    pub fn show(&mut self, context: &Context, area: Rect, workspace: &Workspace) {
        let is_tuning = workspace.selection().only().is_some_and(|id| id.collection == Collection::Character);
        if !is_tuning || !Panel::Measures.is_open(workspace) {
            return;
        }
        let Some(measures) = workspace.visible().measures else { return };
        let Some(tuning) = &workspace.scene().character else { return };
        self.goals.retain(|goal| measures.on.contains(&goal.measure));
        if !context.input(|input| input.pointer.any_down()) {
            self.before = Some(measures.clone());
        }
        cards::card(context, "measures", area, Align2::RIGHT_TOP, |ui| {
            ui.set_width(176.0);
            ui.spacing_mut().interact_size.y = 14.0;
            ui.spacing_mut().button_padding = vec2(3.0, 0.0);
            cards::card_title(ui, "Measures", Panel::Measures, workspace);
            Grid::new("measures").spacing([6.0, 1.0]).show(ui, |ui| {
                for &measure in &measures.on {
                    let is_chosen = self.goals.iter().any(|goal| goal.measure == measure);
                    let hint = format!("{}. Click to ask for another value.", measure.meaning());
                    if ui.selectable_label(is_chosen, values::measure_title(measure)).on_hover_text(hint).clicked() {
                        self.goals.retain(|goal| goal.measure != measure);
                        if !is_chosen {
                            self.goals.push(SolveGoal {
                                measure,
                                target: String::new(),
                                wants_focus: true,
                                property: measure.main_property(tuning).trim_start_matches("swim.").to_owned(),
                            });
                        }
                        workspace.send(LabRequest::ClearSolveError);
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
            let faint = |text: &str| RichText::new(text).small().color(theme::FAINT);
            if let Some(note) = scripts_left_out(workspace.scene()) {
                ui.label(faint(&values::sentence_case(note)));
            }
            if self.goals.is_empty() {
                ui.label(faint("Click one or more to solve for them"));
            } else {
                show_solver(ui, workspace, tuning, &mut self.goals);
            }
        });
    }
}

fn show_solver(ui: &mut Ui, workspace: &Workspace, tuning: &CharacterSettings, goals: &mut [SolveGoal]) {
    ui.separator();
    ui.spacing_mut().interact_size.y = 18.0;
    let mut is_wanted = false;
    let properties = number_properties(tuning);
    let names: Vec<&str> = properties.iter().map(|path| path.trim_start_matches("swim.")).collect();
    for goal in &mut *goals {
        ui.horizontal(|ui| {
            ui.label(values::measure_title(goal.measure));
            let field = TextEdit::singleline(&mut goal.target).id_salt(goal.measure).hint_text(goal.measure.unit());
            let field = ui.add(field.desired_width(50.0));
            if std::mem::take(&mut goal.wants_focus) {
                field.request_focus();
            }
            is_wanted |= field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        });
        ui.horizontal(|ui| {
            ui.label("by");
            if let Some(Value::Text(chosen)) =
                values::choice(ui, Id::new(("vary", goal.measure)), &goal.property, &names, property_label, 140.0)
            {
                goal.property = chosen;
            }
        });
    }
    let button = egui::Button::new(if goals.len() > 1 { "Solve together" } else { "Solve" });
    if ui.add_enabled(!workspace.is_solving(), button).clicked() || is_wanted {
        let path_of = |goal: &SolveGoal| {
            Some(Path::parse(&format!(
                "character.{}",
                properties[names.iter().position(|name| *name == goal.property)?]
            )))
        };
        let typed = goals.iter().map(|goal| (goal.measure, goal.target.clone())).collect();
        workspace.send(LabRequest::Solve { typed, paths: goals.iter().filter_map(path_of).collect() });
    }
    if let Some(why) = &workspace.lab().solve_error {
        ui.label(RichText::new(why).small().color(theme::ERROR));
    }
}

/// The label of a property that [`SolveGoal`] names: `dash.speed` is "Dash Speed".
fn property_label(name: &str) -> String {
    name.to_title_case()
}

/// The numbers of the swim and of the moves that are on, as paths within `[character]`.
fn number_properties(tuning: &CharacterSettings) -> Vec<String> {
    let tables = [
        ("swim", true),
        ("swim.surface", true),
        ("dash", tuning.moves.dash.enabled),
        ("breath", tuning.moves.breath.enabled),
    ];
    let numbers = |(table, _): (&'static str, bool)| {
        let (kind, _) = CharacterSettings::KIND.descend(&Path::parse(table)).expect("it is declared");
        let numbers =
            kind.properties().iter().filter(|it| matches!(it.kind.present(), Kind::Number) && it.name != "priority");
        numbers.map(move |property| format!("{table}.{}", property.name))
    };
    tables.into_iter().filter(|(_, is_on)| *is_on).flat_map(numbers).collect()
}
