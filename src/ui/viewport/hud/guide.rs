//! The tutorial for the first minutes: swim, glide, drag a slider, watch the ghost, dive, look around, and save.
//! Doing a step ends it. The preferences remember how far it has got.

use egui::{Align2, Context, Rect, RichText};

use crate::character::{Button, State};
use crate::render::Frame;
use crate::scene::{Collection, ObjectId};
use crate::ui::input::actions::{Action, Bindable};
use crate::ui::input::shortcuts::Shortcut;
use crate::ui::layout::Panel;
use crate::ui::viewport::screen::on_screen;
use crate::ui::widgets::{cards, theme};
use crate::workspace::{GhostKind, Request, Workspace};

/// A replay starts where the character is, and no ghost is drawn there. So ghosts count as in view for this long after.
const GHOST_MEMORY_SECONDS: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
enum GuideStep {
    Swim,
    LetGo,
    Drag,
    Watch,
    Dive,
    Rise,
    Look,
    Save,
}

const STEPS: [GuideStep; 8] = {
    use GuideStep::*;
    [Swim, LetGo, Drag, Watch, Dive, Rise, Look, Save]
};

#[derive(Default)]
pub struct Guide {
    /// The seconds for which the step's goal has held.
    goal_met_seconds: f64,
    /// The scene's number, and its swim's friction as the step began there.
    friction: Option<(u64, f64)>,
    /// How much longer the ghosts count as being in view.
    ghosts_seen_left: f64,
    /// The last step has just been done, and the closing card has not been closed.
    has_just_finished: bool,
}

impl Guide {
    pub fn restart(&mut self, workspace: &Workspace) {
        *self = Self::default();
        go_to_step(0, workspace);
        Panel::Guide.set_open(workspace, true);
        Panel::Help.set_open(workspace, false);
        if !has_usual_controls(workspace) {
            let reason = "The tutorial needs a character with the usual controls. Open the Lagoon under Examples";
            workspace.send(Request::Say(reason.to_owned()));
        }
    }

    /// The steps describe the usual controls, so they wait while a scene has others.
    pub fn is_shown(&self, workspace: &Workspace) -> bool {
        self.has_just_finished || Panel::Guide.is_open(workspace) && has_usual_controls(workspace)
    }

    pub fn show(
        &mut self,
        context: &Context,
        area: Rect,
        workspace: &Workspace,
        frame: &Frame,
        is_playing: bool,
        seconds: f64,
    ) {
        if self.has_just_finished {
            return self.show_ending(context, area, workspace);
        }
        let index = workspace.preferences().tutorial_step % STEPS.len();
        let step = STEPS[index];
        self.ghosts_seen_left -= seconds;
        if is_retuned_ghost_in_view(context, area, workspace, frame) {
            self.ghosts_seen_left = GHOST_MEMORY_SECONDS;
        }
        let (is_met, for_seconds) = self.goal(step, workspace, is_playing);
        self.goal_met_seconds = if is_met { self.goal_met_seconds + seconds } else { 0.0 };
        let mut is_step_done = self.goal_met_seconds > for_seconds;
        cards::card(context, "guide", area, Align2::LEFT_TOP, |ui| {
            ui.set_width(250.0);
            cards::card_title(ui, &format!("Tutorial: {} of {}", index + 1, STEPS.len()), Panel::Guide, workspace);
            ui.label(RichText::new(self.text(step, workspace, is_playing)).size(15.0).color(theme::WARNING));
            is_step_done |= ui.button(if step == GuideStep::Watch { "Next" } else { "Skip this step" }).clicked();
        });
        if is_step_done {
            self.finish_step(index, workspace);
        }
    }

    fn finish_step(&mut self, index: usize, workspace: &Workspace) {
        self.goal_met_seconds = 0.0;
        self.friction = None;
        go_to_step((index + 1) % STEPS.len(), workspace);
        match STEPS.get(index + 1) {
            Some(GuideStep::Drag) => {
                Panel::Inspector.set_open(workspace, true);
                workspace.send(Request::select(ObjectId::only(Collection::Character)));
            }
            Some(_) => {}
            None => {
                self.has_just_finished = true;
                Panel::Guide.set_open(workspace, false);
            }
        }
    }

    fn show_ending(&mut self, context: &Context, area: Rect, workspace: &Workspace) {
        let key = |action: Action| action.key(workspace.preferences());
        cards::card(context, "guide", area, Align2::LEFT_TOP, |ui| {
            ui.set_width(250.0);
            ui.strong("You have tuned a swim");
            ui.label("Start from, at the top right, has other games' swims. Examples has more places to try them in.");
            ui.label(format!("{} builds a level, and {} lists the keys.", key(Action::Build), key(Action::Help)));
            ui.label("Help > Manual explains the rest.");
            self.has_just_finished = !ui.button("Close").clicked();
        });
    }

    /// Whether the step's goal holds, and for how many seconds it must.
    fn goal(&mut self, step: GuideStep, workspace: &Workspace, is_playing: bool) -> (bool, f64) {
        let sim = workspace.sim();
        let document = workspace.document();
        let is_swimming = sim.world().player().is_some_and(|player| player.character.state == State::Swim);
        let is_moving = sim.input().is_steered();
        match step {
            GuideStep::Swim => (is_swimming && is_moving, 1.0),
            GuideStep::LetGo => (!is_moving, 1.5),
            GuideStep::Drag => {
                let friction = workspace.scene().character.as_ref().map_or(0.0, |character| character.swim.friction);
                self.friction.take_if(|(scene, _)| *scene != workspace.scene_number());
                let (_, at_first) = *self.friction.get_or_insert((workspace.scene_number(), friction));
                (friction != at_first && !document.is_in_gesture(), 0.0)
            }
            GuideStep::Watch if is_moving => (self.ghosts_seen_left > 0.0, 0.0),
            GuideStep::Watch => (self.ghosts_seen_left > 0.0 && !document.is_in_gesture(), 15.0),
            GuideStep::Dive => (is_swimming && sim.input().crouch, 0.6),
            GuideStep::Rise => (sim.input().jump, 0.3),
            GuideStep::Look => (is_playing, 4.0),
            GuideStep::Save => (document.path().is_some() && !document.is_modified(), 0.0),
        }
    }

    fn text(&self, step: GuideStep, workspace: &Workspace, is_playing: bool) -> String {
        let preferences = workspace.preferences();
        let forward = Action::Forward.key(preferences);
        let pointer = Action::Pointer.key(preferences);
        let is_character_selected = workspace.selection().contains(&ObjectId::only(Collection::Character));
        match step {
            GuideStep::Swim => format!("Hold {forward} to walk into the water and swim."),
            GuideStep::LetGo => "Now let go, and see how far you glide.".to_owned(),
            GuideStep::Drag | GuideStep::Watch | GuideStep::Save if is_playing => {
                format!("Press {pointer} to get the pointer back.")
            }
            GuideStep::Drag if !is_character_selected => {
                "Click Character, on the left, to see the swim's sliders.".to_owned()
            }
            GuideStep::Drag => {
                "In the panel on the right, lower Friction. Less friction gives a longer glide.".to_owned()
            }
            GuideStep::Watch if self.ghosts_seen_left > 0.0 => {
                "Two ghosts replay your swim: white as you played it, and orange with the new Friction.".to_owned()
            }
            GuideStep::Watch => {
                format!("Swim with {forward} for a second or two, and let go. Then change Friction again.")
            }
            GuideStep::Dive => format!("While you swim, hold {} to dive.", Button::Crouch.key(preferences)),
            GuideStep::Rise => {
                format!("Hold {} to swim up. At the surface, it jumps.", Button::Jump.key(preferences))
            }
            GuideStep::Look if is_playing => format!("Move the mouse to look around. {forward} swims where you look."),
            GuideStep::Look => format!("Press {pointer}, or click the view, to steer with the mouse."),
            GuideStep::Save => format!("Press {} to keep your tuning.", Shortcut::Save.text()),
        }
    }
}

fn has_usual_controls(workspace: &Workspace) -> bool {
    workspace.sim().world().player().is_some_and(|it| !it.settings.is_side_on() && !it.settings.can_fly())
}

fn go_to_step(index: usize, workspace: &Workspace) {
    workspace.send(Request::prefer(move |preferences| preferences.tutorial_step = index));
}

fn is_retuned_ghost_in_view(context: &Context, area: Rect, workspace: &Workspace, frame: &Frame) -> bool {
    let lab = workspace.lab();
    let is_replayed = lab.ghosts.tracks.iter().any(|(kind, _)| *kind == GhostKind::Retuned)
        && !lab.are_ghosts_live(workspace.playback());
    let mut places = frame.ghosts.iter().filter_map(|ghost| on_screen(context, &frame.camera, ghost.figure.feet));
    is_replayed && places.any(|at| area.contains(at))
}
