//! The HUD over the view: the controls card, labels and the status line.

pub mod course;
pub mod favorites;
pub mod guide;
pub mod measures;
pub mod meters;
pub mod notices;
pub mod scripts;

use egui::{Align2, Area, Color32, Context, Grid, Id, Order, Pos2, ProgressBar, Rect, RichText, Sense};
use glam::DVec3;

use super::screen::on_screen;
use crate::geometry::Ray;
use crate::render::Frame;
use crate::sorting::sort_by_number;
use crate::ui::input::actions::{Action, Bindable};
use crate::ui::input::control_card::steering_rows;
use crate::ui::layout::Panel;
use crate::ui::widgets::{cards, tags, theme};
use crate::water::Mode;
use crate::workspace::{TuningSide, Workspace};

/// A solid's label shows within this many metres of the camera.
const LABEL_REACH: f64 = 30.0;

/// Keeps the captured mouse's clicks from the panels under it, and hides its pointer.
pub fn block_pointer(context: &Context) {
    Area::new(Id::new("shield")).order(Order::Debug).fixed_pos(Pos2::ZERO).show(context, |ui| {
        ui.allocate_exact_size(context.screen_rect().size(), Sense::click_and_drag());
    });
    context.set_cursor_icon(egui::CursorIcon::None);
}

/// Shows the labels of the solids that are near and in sight.
pub fn labels(context: &Context, area: Rect, frame: &Frame) {
    let ground = &frame.ground;
    let eye = frame.camera.position;
    let is_under = |point: DVec3| frame.water.sample(point, Mode::StillWater).inside;
    let mut labelled: Vec<_> = frame.solids.iter().filter(|solid| !solid.settings.label.is_empty()).collect();
    // Where two would overlap, the nearer is shown.
    sort_by_number(&mut labelled, |it| it.pose.translation.distance(eye));
    for solid in labelled {
        let bounds = solid.shape.compute_aabb(&solid.pose);
        let above = bounds.center().with_y(bounds.maxs.y + 0.3);
        let distance = above.distance(eye);
        let is_seen = distance < LABEL_REACH
            && (is_under(above) || !is_under(eye))
            && ground.cast_ray(&Ray::new(eye, (above - eye) / distance), distance).is_none();
        if is_seen && let Some(at) = on_screen(context, &frame.camera, above) {
            tags::tag_if_free(context, area, at, &solid.settings.label, Color32::WHITE);
        }
    }
}

pub fn help(context: &Context, area: Rect, workspace: &Workspace, playing: bool) {
    let key = |action: Action| action.key(workspace.preferences());
    let character = workspace.sim().scene().character.as_ref();
    let is_side_on = character.is_some_and(|character| character.is_side_on());
    let play = if is_side_on { "hide the pointer" } else { "play with mouse look" };
    let pointer = format!("{}: {}", key(Action::Pointer), if playing { "pointer, to tune" } else { play });
    if !Panel::Help.is_open(workspace) {
        let text = format!("{pointer}    {}: controls", key(Action::Help));
        return cards::card(context, "hint", area, Align2::LEFT_TOP, |ui| {
            ui.add(egui::Label::new(RichText::new(text).small()).extend());
        });
    }
    let steering = steering_rows(character, if playing { "Mouse" } else { "Right drag" }, workspace.preferences());
    let mut rows: Vec<(String, &str)> = steering.into_iter().map(|row| (row.keys, row.does)).collect();
    rows.extend(
        workspace.visible().move_buttons.iter().map(|button| (button.key(workspace.preferences()), button.name())),
    );
    rows.extend([
        (key(Action::Camera), if is_side_on { "side view or third person" } else { "first or third person" }),
        (key(Action::Respawn), "back to the start"),
        (key(Action::Retry), "retry the last seconds"),
        (key(Action::Swap), "swap A and B"),
        (
            [Action::PreviousFavorite, Action::NextFavorite, Action::NudgeDown, Action::NudgeUp].map(key).join(" "),
            "pick a value, nudge it",
        ),
        (key(Action::Build), "build the level"),
        (key(Action::GameOnly), "the game alone"),
    ]);
    cards::card(context, "help", area, Align2::LEFT_TOP, |ui| {
        ui.set_width(196.0);
        ui.spacing_mut().interact_size.y = 14.0;
        cards::card_title(ui, &pointer, Panel::Help, workspace);
        Grid::new("help").spacing([10.0, 1.0]).show(ui, |ui| {
            for (keys, does) in rows {
                ui.label(RichText::new(keys).color(theme::ACCENT));
                ui.label(does);
                ui.end_row();
            }
        });
    });
}

/// Says what is out of the ordinary: loading, a pause, a replay or a blind trial.
pub fn status(context: &Context, area: Rect, workspace: &Workspace) {
    // Most bakes are over before this would be read.
    let is_baking = !workspace.sim().water().is_baked();
    if context.animate_bool_with_time(Id::new("baking"), is_baking, 0.3) == 1.0 {
        return cards::card(context, "baking", area, Align2::CENTER_TOP, |ui| {
            ui.label("Fitting the water to the ground…");
        });
    }
    if workspace.is_loading() {
        return cards::card(context, "loading", area, Align2::CENTER_CENTER, |ui| {
            // How much is left is not known, so the bar slows as it fills.
            let waited = context.animate_bool_with_time(Id::new("waited"), true, 6.0);
            ui.add(ProgressBar::new(waited.sqrt() * 0.97).animate(true).desired_width(240.0).text("Loading"));
        });
    }
    context.animate_bool_with_time(Id::new("waited"), false, 0.0);
    let playback = workspace.playback();
    let is_rewound = workspace.run().is_rewound();
    let side = TuningSide::has_other(workspace.scene()).then(|| format!("Tuning {}", workspace.visible().side_name));
    let pace = match (is_rewound, playback.paused) {
        _ if playback.is_seeking() => Some("Rewinding…".to_owned()),
        (true, true) => Some("Rewound to before your later moves and edits. Resume goes on from here".to_owned()),
        (true, false) => Some("Replaying: move to take over".to_owned()),
        (false, true) => Some(format!("Paused ({})", Action::Pause.key(workspace.preferences()))),
        (false, false) if workspace.sim().is_playing_timeline() => {
            Some("The scene's timeline is playing: move to take over".to_owned())
        }
        (false, false) => (playback.speed != 1.0).then(|| format!("{}× speed", playback.speed)),
    };
    let text = side.into_iter().chain(pace).collect::<Vec<_>>().join("  ·  ");
    if !text.is_empty() {
        cards::card(context, "status", area, Align2::RIGHT_TOP, |ui| {
            ui.set_max_width(230.0);
            ui.label(RichText::new(text).color(theme::WARNING));
        });
    }
}
