//! The inspector's live readouts: the character's immersion and states, and how a prop floats.

use egui::{
    Align, Align2, Button, Color32, FontId, Grid, Label, Layout, Rect, Response, RichText, Sense, Stroke, Ui, pos2,
    vec2,
};

use crate::character::{Character, CharacterSettings, State, terminal_speed, why_not};
use crate::geometry::horizontal;
use crate::property::{Edit, Path, Rule, rounded};
use crate::sorting::sort_by_number;
use crate::ui::widgets::{theme, values};
use crate::water::{Mode, VolumeSettings};
use crate::workspace::{EditRequest, Workspace};

/// Shows what a slider's value comes to, on a line under it.
pub fn under_slider(ui: &mut Ui, text: String) -> Response {
    let button = Button::new(RichText::new(text).small().color(theme::ACCENT)).small().frame(false);
    ui.add_space(-ui.spacing().item_spacing.y);
    let size = vec2(ui.available_width() - 26.0, 12.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| ui.add(button)).inner
}

/// Shows the readout that belongs under the property at `path`, if it has one.
pub fn for_property(ui: &mut Ui, workspace: &Workspace, path: &Path) {
    let scene = workspace.scene();
    if let ["volumes", name, "stream_strength"] = path.keys()[..]
        && let Some((volume, character)) = scene.volumes.find(name).zip(scene.character.as_ref())
        && volume.stream_strength != 0.0
    {
        let text = match drift_speed(volume, character) {
            speed if speed.is_finite() => format!("Carries the swimmer at {speed:.2} m/s"),
            _ => "Nothing brakes the swimmer, so it keeps speeding up".to_owned(),
        };
        under_slider(ui, text).on_hover_text("The speed that it reaches with no input, wholly under water.");
    }
}

/// The speed at which the drag on an idle swimmer balances the push of the volume's stream.
fn drift_speed(volume: &VolumeSettings, character: &CharacterSettings) -> f64 {
    let swim = &character.swim;
    let push = volume.stream_strength.abs() / 1000.0;
    let friction = (swim.friction + swim.braking) * if volume.fluid { volume.friction } else { 1.0 };
    terminal_speed(push, friction, swim.quadratic_drag)
}

pub fn character(ui: &mut Ui, workspace: &Workspace) {
    let Some((character, running)) =
        workspace.sim().world().character().map(|(character, settings)| (character, settings.clone()))
    else {
        ui.weak("The character is turned off.");
        return;
    };
    immersion_gauge(ui, &character, workspace.scene().character.as_ref().unwrap_or(&running));
    ui.horizontal(|ui| {
        let doing = match character.state {
            State::Swim if character.is_diving(&running) => "Diving",
            State::Swim => "Swimming",
            State::Walk if character.reading.is_wet() => "Wading",
            State::Walk => "Walking",
            State::Climb => "Climbing",
            State::Fall => "Falling",
            State::None => "No state",
        };
        ui.label(RichText::new(doing).strong().color(theme::state_color(character.state)));
        let velocity = character.velocity;
        ui.label(format!("{:.2} m/s", velocity.length()));
        ui.label(
            RichText::new(format!(
                "horizontal {:.2}, vertical {:+.2}",
                horizontal(velocity).length(),
                rounded(velocity.y, 2)
            ))
            .color(theme::FAINT),
        );
    });
    state_priorities(ui, workspace, &character, &running);
    let reason = workspace.playback().last_state_change.as_deref().unwrap_or("No change of state yet.");
    // The height is fixed, so that the sliders below hold still while they are dragged.
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
    let text = ui.painter().layout(reason.to_owned(), FontId::proportional(11.0), theme::FAINT, rect.width());
    ui.painter_at(rect).galley(rect.min, text, theme::FAINT);
}

/// Draws the current immersion against the two thresholds and the float line.
fn immersion_gauge(ui: &mut Ui, character: &Character, settings: &CharacterSettings) {
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), 48.0), Sense::hover());
    response.on_hover_text("How much of the character is under water. Swimming starts at Swim Depth, and goes on until it falls below Leave Depth.");
    let bar = Rect::from_min_max(pos2(whole.left(), whole.top() + 15.0), pos2(whole.right(), whole.bottom() - 15.0));
    let x = |immersion: f64| bar.left() + bar.width() * immersion.min(1.0) as f32;
    let painter = ui.painter();
    let swim = &settings.swim;
    let font = FontId::proportional(11.0);
    painter.rect_filled(bar, 3.0, theme::INSET_FILL);
    painter.rect_filled(
        bar.with_max_x(x(character.reading.immersion)),
        3.0,
        theme::state_color(State::Swim).gamma_multiply(0.6),
    );
    painter.rect_filled(
        bar.with_min_x(x(swim.leave_depth)).with_max_x(x(swim.swim_depth)),
        0.0,
        theme::FAINT.gamma_multiply(0.18),
    );
    let immersion = format!("Immersion {:.2}", character.reading.immersion);
    painter.text(
        bar.left_center() + vec2(6.0, 0.0),
        Align2::LEFT_CENTER,
        immersion,
        FontId::proportional(12.0),
        Color32::WHITE,
    );
    painter.vline(x(swim.float_line()), bar.y_range(), Stroke::new(1.0_f32, theme::FAINT));
    for (name, depth, color, y, align) in [
        ("Swim", swim.swim_depth, theme::GOOD, whole.top(), Align2::CENTER_TOP),
        ("Leave", swim.leave_depth, theme::WARNING, whole.bottom(), Align2::CENTER_BOTTOM),
    ] {
        painter.vline(x(depth), bar.expand(2.0).y_range(), Stroke::new(2.0_f32, color));
        let at = pos2(x(depth).clamp(whole.left() + 48.0, whole.right() - 48.0), y);
        painter.text(at, align, format!("{name} Depth {depth:.2}"), font.clone(), color);
    }
}

/// Lists the states in order of priority, with which can run and which won.
fn state_priorities(ui: &mut Ui, workspace: &Workspace, character: &Character, running: &CharacterSettings) {
    let Some(settings) = workspace.scene().character.clone() else { return };
    // The rows keep their order while one is dragged.
    let order_id = ui.id().with("order");
    let mut order = ui.data(|data| data.get_temp(order_id)).unwrap_or(State::RUNNABLE);
    if !ui.input(|input| input.pointer.any_down()) {
        order = State::RUNNABLE;
        sort_by_number(&mut order, |it| -settings.rank(*it).1);
        ui.data_mut(|data| data.insert_temp(order_id, order));
    }
    for state in order {
        let (mut enabled, priority) = settings.rank(state);
        let path = Path::new(["character", state.name()]);
        ui.push_id(state, |ui| {
            ui.horizontal(|ui| {
                let left = ui.cursor().left();
                if ui
                    .checkbox(&mut enabled, RichText::new(format!("{state:?}")).color(theme::state_color(state)))
                    .changed()
                {
                    workspace.send(EditRequest::Edit(vec![Edit::set(path.join("enabled"), enabled)]));
                }
                ui.add_space(left + 62.0 - ui.cursor().left());
                ui.label(RichText::new("priority").small().color(theme::FAINT))
                    .on_hover_text("Of the states that can run, the highest runs.");
                if let Some(priority) = values::number_field(ui, priority, &Rule::ANY.slider(0.0, 100.0), 36.0, "") {
                    workspace.send(EditRequest::Edit(vec![Edit::set(path.join("priority"), priority)]));
                }
                let verdict = match why_not(character, state, running) {
                    None if state == character.state => RichText::new("⏴ running").strong().color(theme::GOOD),
                    None => RichText::new("can run, but is outranked").small(),
                    Some(why) => RichText::new(why).small().color(theme::FAINT),
                };
                // Two lines fit in the row, so its height does not change with the reason.
                ui.set_min_height(28.0);
                ui.add(Label::new(verdict).wrap());
            });
        });
        for key in ["enabled", "priority"] {
            for warning in workspace.warnings().filter(|warning| warning.path == path.join(key)) {
                theme::warning(ui, &values::as_sentence(&warning.message));
            }
        }
    }
}

pub fn prop(ui: &mut Ui, workspace: &Workspace, id: &str) {
    let sim = workspace.sim();
    let Some(prop) = sim.world().prop(id) else { return };
    let motion = prop.motion;
    let hydrostatics = prop.hydrostatics();
    let water = sim.water().sample(motion.pose.translation, Mode::StillWater);
    let density = if water.water.is_some() { water.density } else { 1.0 };
    let draft =
        prop.hull.draft(motion.pose.rotation, density).map_or("it sinks".to_owned(), |draft| format!("{draft:.3} m"));
    Grid::new("prop").min_col_width(values::LABEL_WIDTH).show(ui, |ui| {
        for (name, value) in [
            ("Mass", format!("{:.1} kg", hydrostatics.mass)),
            ("Submerged", format!("{:.0}%", 100.0 * hydrostatics.submerged_fraction)),
            ("Predicted draft", format!("{draft} at {density} kg/L")),
            (
                "Speed",
                if prop.floating.parked {
                    "parked: it left the world".to_owned()
                } else {
                    format!("{:.2} m/s", motion.velocity.length())
                },
            ),
        ] {
            ui.label(RichText::new(name).color(theme::FAINT));
            ui.label(value);
            ui.end_row();
        }
    });
    ui.separator();
}
