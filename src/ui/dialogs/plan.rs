//! The window in which the designer plans a playtest: the task, the tunings (sets of swim settings) to compare, and the
//! questions. It also writes the pack, the one file that is sent to testers.

use egui::{Align2, Button, Checkbox, Context, DragValue, Grid, Id, Rect, ScrollArea, TextEdit, Ui};
use indexmap::IndexSet;

use super::file_picker::FilePicker;
use super::file_purpose::FilePurpose;
use crate::property::Path;
use crate::scene::{Plan, Preset, Scene, Tuning};
use crate::ui::widgets::dialog_window;
use crate::ui::widgets::menu::{item, menu};
use crate::ui::widgets::{theme, values};
use crate::workspace::{
    BuildRequest, CompareRequest, EditRequest, PlaytestRequest, TuningSide, Workspace, free_pin_name,
};

/// A plan has at most this many tunings, and this many questions.
const MAX_ITEMS: usize = 8;
/// A tester may not find a first gate that is more metres away than this.
const MAX_FIRST_GATE_DISTANCE: f64 = 25.0;
const OWN_NAME: &str = "mine";

pub struct PlaytestPlanWindow {
    pub open: bool,
    was_open: bool,
    /// A plan goes into the scene only once it has two tunings.
    draft: Plan,
    /// The tuning that a new plan starts with. It is stored only beside a second, so that looking changes nothing.
    first: Option<Tuning>,
    with_program: bool,
}

impl Default for PlaytestPlanWindow {
    fn default() -> Self {
        Self {
            open: false,
            was_open: false,
            draft: Plan { questions: vec!["control".to_owned(), "fun".to_owned()], ..Plan::default() },
            first: None,
            with_program: true,
        }
    }
}

impl PlaytestPlanWindow {
    pub fn show(&mut self, context: &Context, area: Rect, workspace: &Workspace, picker: &mut FilePicker) {
        let Self { open, was_open, draft, first, with_program } = self;
        let scene = workspace.scene();
        let has_just_opened = !std::mem::replace(was_open, *open) && *open;
        dialog_window::show(context, "Plan a playtest", (area, Align2::RIGHT_TOP), open, |ui| {
            ui.set_width(340.0);
            draft.tunings.retain(|name| scene.tunings.find(name).is_some());
            if has_just_opened && scene.playtest.is_none() && draft.tunings.is_empty() {
                *first = first.take().or_else(|| Tuning::of(scene));
            }
            let before = scene.playtest.as_ref().unwrap_or(draft).clone();
            let mut plan = before.clone();
            title_field(ui, workspace);
            ui.strong("Task");
            ui.add(
                TextEdit::multiline(&mut plan.task)
                    .hint_text("What testers are asked to do")
                    .desired_rows(2)
                    .desired_width(f32::INFINITY),
            );
            ui.separator();
            let mut renamed = None;
            first.take_if(|_| scene.playtest.is_some());
            let added = tunings_section(ui, &mut plan.tunings, first.is_some(), &mut renamed, workspace);
            if added.is_some() || !plan.tunings.is_empty() {
                add_tuning(&mut plan.tunings, OWN_NAME, first.take(), workspace);
            }
            if let Some((name, tuning)) = added {
                add_tuning(&mut plan.tunings, &name, Some(tuning), workspace);
            }
            ui.separator();
            questions_field(ui, &mut plan.questions);
            ui.horizontal(|ui| {
                ui.label("A round ends after");
                ui.add(DragValue::new(&mut plan.time_limit).range(1.0..=3600.0).suffix(" s"));
            });
            if plan != before {
                let is_whole = plan.tunings.len() >= 2;
                if !is_whole {
                    *draft = plan.clone();
                }
                workspace.send(PlaytestRequest::SetPlan(is_whole.then_some(plan)));
            }
            if let Some((old, new)) = renamed {
                if draft.tunings.contains(&old) {
                    draft.tunings.push(new.clone());
                }
                workspace.send(PlaytestRequest::RenameTuning { old, new });
            }
            ui.separator();
            if scene.gates.len() == 0 {
                theme::warning(ui, "There are no gates, so rounds will have no finish and no time.");
                if ui.button("Add gates along the last swim").clicked() {
                    workspace.send(BuildRequest::AddGates);
                }
            }
            if let Some(distance) = start_to_first_gate(scene).filter(|distance| *distance > MAX_FIRST_GATE_DISTANCE) {
                theme::warning(ui, &format!("The first gate is {distance:.0} m from where testers start."));
            }
            ui.checkbox(with_program, "Also write a folder with this program, ready to zip");
            let is_ready = scene.plan().is_ok();
            ui.horizontal(|ui| {
                if ui.add_enabled(is_ready, Button::new("Write Pack…")).clicked() {
                    picker.open(FilePurpose::Pack { with_program: *with_program }, workspace);
                }
                let site = ui.add_enabled(is_ready, Button::new("Write Site…"));
                if site.on_hover_text("A zip for itch.io or any web host. Testers play from a link.").clicked() {
                    picker.open(FilePurpose::Site, workspace);
                }
                if ui.add_enabled(is_ready, Button::new("Try in Browser")).clicked() {
                    workspace.send(PlaytestRequest::PreviewSite);
                }
            });
            if !is_ready {
                let lack = if scene.character.is_some() { "at least two tunings" } else { "a character" };
                theme::warning(ui, &format!("It needs {lack}."));
            }
        });
    }
}

fn add_tuning(chosen: &mut Vec<String>, name: &str, tuning: Option<Tuning>, workspace: &Workspace) {
    let Some(tuning) = tuning else { return };
    // A tuning that was added in this same frame is not in the scene yet.
    let mut free = free_pin_name(workspace.scene(), name);
    if chosen.contains(&free) {
        free = free_pin_name(workspace.scene(), &format!("{free}_2"));
    }
    chosen.push(free.clone());
    workspace.send(CompareRequest::Pin(free, Box::new(Tuning { ghost: false, ..tuning })));
}

fn start_to_first_gate(scene: &Scene) -> Option<f64> {
    let (_, first) = scene.gates.iter().min_by_key(|(_, gate)| gate.order)?;
    Some(first.position.distance(scene.character.as_ref()?.position))
}

fn title_field(ui: &mut Ui, workspace: &Workspace) {
    let mut name = workspace.scene().name.clone();
    ui.horizontal(|ui| {
        ui.strong("Title");
        if ui.add(TextEdit::singleline(&mut name).desired_width(f32::INFINITY)).changed() {
            workspace.send(EditRequest::Set(Path::new(["name"]), name.as_str().into()));
        }
    });
}

/// Returns the tuning that the user has added, with a name for it.
fn tunings_section(
    ui: &mut Ui,
    chosen: &mut Vec<String>,
    has_first: bool,
    renamed: &mut Option<(String, String)>,
    workspace: &Workspace,
) -> Option<(String, Tuning)> {
    let scene = workspace.scene();
    let has_room = chosen.len() < MAX_ITEMS;
    ui.strong("Tunings to compare, 2 to 8");
    if has_first {
        ui.label(format!("✔ {OWN_NAME}, the tuning that was in use when this plan began"));
    }
    // The tunings A and B are not offered, since what they hold changes at each swap.
    let kept =
        scene.tunings.ids().filter(|name| [TuningSide::A, TuningSide::B].iter().all(|side| side.name() != &***name));
    ScrollArea::vertical().id_salt("tunings").max_height(100.0).show(ui, |ui| {
        Grid::new("tunings").min_col_width(160.0).show(ui, |ui| {
            for (index, name) in kept.enumerate() {
                ui.horizontal(|ui| {
                    let mut is_chosen = chosen.iter().any(|it| **it == **name);
                    if ui.add_enabled(is_chosen || has_room, Checkbox::without_text(&mut is_chosen)).changed() {
                        chosen.retain(|it| **it != **name);
                        if is_chosen {
                            chosen.push(name.to_string());
                        }
                    }
                    if let Some(new) =
                        values::line(ui, Id::new(("planned", name)), name, 120.0).filter(|new| new.trim() != &**name)
                    {
                        *renamed = Some((name.to_string(), new.trim().to_owned()));
                    }
                });
                if index % 2 == 1 {
                    ui.end_row();
                }
            }
        });
    });
    let mut added = None;
    ui.add_enabled_ui(has_room, |ui| {
        ui.horizontal(|ui| {
            if ui.button("Add the tuning in use").clicked() {
                added = Tuning::of(scene).map(|tuning| (OWN_NAME.to_owned(), tuning));
            }
            menu(ui, "Add a preset ⏷", |ui| {
                let own = Preset::all_in(&Preset::folder(workspace.home())).into_iter().flatten();
                for preset in Preset::offered().into_iter().chain(own) {
                    if item(ui, &values::sentence_case(&preset.name), "", true) {
                        let applied = scene.edited(&preset.edits_to_start_from(scene)).ok();
                        added = applied.as_ref().and_then(Tuning::of).map(|tuning| (preset.name.clone(), tuning));
                    }
                }
            });
        });
    });
    added
}

fn questions_field(ui: &mut Ui, questions: &mut Vec<String>) {
    ui.strong("Up to 8 things to rate from 1 to 5, one on each line");
    // The box has a fixed height, so that nothing moves under the pointer as lines come and go.
    ScrollArea::vertical().id_salt("questions").max_height(76.0).auto_shrink(false).show(ui, |ui| {
        let id = ui.id().with("typed");
        let mut typed: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| questions.join("\n"));
        let field = ui.add(TextEdit::multiline(&mut typed).id(id).desired_rows(4).desired_width(f32::INFINITY));
        if field.changed() {
            let lines: IndexSet<&str> = typed.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
            *questions = lines.into_iter().take(MAX_ITEMS).map(str::to_owned).collect();
        }
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, typed));
        }
    });
}
