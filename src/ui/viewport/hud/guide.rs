//! The tutorial for the first minute: swim, let go, drag a slider, watch the ghost, and save. Doing a step ends it.

use egui::{Align2, Context, Rect, RichText};

use crate::character::State;
use crate::scene::{Collection, ObjectId};
use crate::ui::input::actions::{Action, Bindable};
use crate::ui::input::shortcuts::Shortcut;
use crate::ui::layout::Panel;
use crate::ui::widgets::{cards, theme};
use crate::workspace::{Request, Workspace};

#[derive(Clone, Copy, Default, PartialEq)]
enum GuideStep {
    #[default]
    Swim,
    LetGo,
    Drag,
    Watch,
    Save,
    Done,
}

const STEPS: [GuideStep; 6] =
    [GuideStep::Swim, GuideStep::LetGo, GuideStep::Drag, GuideStep::Watch, GuideStep::Save, GuideStep::Done];

#[derive(Default)]
pub struct Guide {
    step: GuideStep,
    /// The seconds for which the step's goal has held.
    goal_met_seconds: f64,
    /// The swim's friction as the step began.
    friction: f64,
}

impl Guide {
    pub fn show(&mut self, context: &Context, area: Rect, workspace: &Workspace, is_playing: bool, seconds: f64) {
        let friction = workspace.scene().character.as_ref().map_or(0.0, |character| character.swim.friction);
        let (is_met, for_seconds) = self.goal(workspace, friction);
        self.goal_met_seconds = if is_met { self.goal_met_seconds + seconds } else { 0.0 };
        let mut is_step_done = self.goal_met_seconds > for_seconds;
        cards::card(context, "guide", area, Align2::LEFT_TOP, |ui| {
            ui.set_width(250.0);
            let title = if self.step == GuideStep::Done {
                "That is the loop".to_owned()
            } else {
                format!("First steps: {} of 5", self.step as usize + 1)
            };
            cards::card_title(ui, &title, Panel::Guide, workspace);
            ui.label(RichText::new(self.text(workspace, is_playing)).size(15.0).color(theme::WARNING));
            is_step_done |= ui
                .button(match self.step {
                    GuideStep::Done => "Close",
                    GuideStep::Watch => "Next",
                    _ => "Skip this step",
                })
                .clicked();
        });
        if is_step_done {
            Panel::Guide.set_open(workspace, self.step != GuideStep::Done);
            *self = Self { step: STEPS[(self.step as usize + 1) % STEPS.len()], goal_met_seconds: 0.0, friction };
        }
        if is_step_done && self.step == GuideStep::Drag {
            Panel::Inspector.set_open(workspace, true);
            workspace.send(Request::select(ObjectId::only(Collection::Character)));
        }
    }

    /// Whether the step's goal holds, and for how long it must.
    fn goal(&self, workspace: &Workspace, friction: f64) -> (bool, f64) {
        let sim = workspace.sim();
        let document = workspace.document();
        let is_swimming = sim.world().player().is_some_and(|player| player.character.state == State::Swim);
        let is_moving = sim.input().is_steered();
        match self.step {
            GuideStep::Swim => (is_swimming && is_moving, 1.0),
            GuideStep::LetGo => (!is_moving, 1.5),
            GuideStep::Drag => (friction != self.friction && !document.is_in_gesture(), 0.0),
            GuideStep::Watch => (!document.is_in_gesture(), 15.0),
            GuideStep::Save => (document.path().is_some() && !document.is_modified(), 0.0),
            GuideStep::Done => (false, 0.0),
        }
    }

    fn text(&self, workspace: &Workspace, is_playing: bool) -> String {
        let key = |action: Action| action.key(workspace.preferences());
        match self.step {
            GuideStep::Swim => format!("Hold {} to walk into the water and swim.", key(Action::Forward)),
            GuideStep::LetGo => "Now let go, and see how far you glide.".to_owned(),
            GuideStep::Drag if is_playing => format!("Press {} to get the pointer back.", key(Action::Pointer)),
            GuideStep::Drag if !workspace.selection().contains(&ObjectId::only(Collection::Character)) => {
                "Click Character, on the left, to see the swim's sliders.".to_owned()
            }
            GuideStep::Drag => {
                "Drag Friction, on the right, toward the left. Less friction is a floatier swim.".to_owned()
            }
            GuideStep::Watch => {
                "Two ghosts replay your swim: white as you played it, and orange with the new Friction.".to_owned()
            }
            GuideStep::Save => format!("Press {} to keep your tuning.", Shortcut::Save.text()),
            GuideStep::Done => format!(
                "{} plays with the mouse, {} builds a level, and {} lists the keys. Start from, at the top right, has other games' swims. \
                 Playtest sends yours to other people, and File > Export takes it to an engine.",
                key(Action::Pointer),
                key(Action::Build),
                key(Action::Help),
            ),
        }
    }
}
