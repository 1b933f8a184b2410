//! Draws the translucent ghosts that follow a recorded path, rather than being simulated: the opponent in a race, a
//! playtester's round, and a game's recorded swim beside the swim that was fitted to it.

use egui::{Color32, Context, Rect};
use glam::{DQuat, DVec2, DVec3};

use super::overlay::line;
use super::screen::on_screen;
use crate::character::State;
use crate::geometry::{at_height, heading_vector, look_vector, pitch_of};
use crate::lab::TrailPoint;
use crate::render::{Figure, Frame, Ghost};
use crate::ui::widgets::{tags, theme};
use crate::water::Mode;
use crate::workspace::{Fitting, Playback, Workspace};

/// The time of the picture, which lies between two ticks.
fn time_shown(playback: &Playback) -> f64 {
    let sim = playback.run().sim();
    sim.time() - (1.0 - playback.tick_fraction()) * sim.dt()
}

/// A path holds no moves and no collider, so the figure is posed from its velocity alone.
fn figure_at_point(template: &Figure, trail_point: &TrailPoint, velocity: DVec3, frame: &Frame) -> Figure {
    let head = trail_point.position + DVec3::Y * template.capsule.height;
    let is_under = frame.water.sample_without_depth(head, Mode::HeightOnly).inside;
    let attitude = DVec2::new(trail_point.facing, if is_under { pitch_of(velocity) } else { 0.0 });
    Figure {
        feet: trail_point.position,
        velocity,
        facing: trail_point.facing,
        look: DVec2::X * trail_point.facing,
        state: trail_point.state,
        immersion: trail_point.immersion,
        diving: trail_point.state == State::Swim && is_under,
        capsule: template.capsule.standing(),
        follows_collider: false,
        pitch: None,
        bank: 0.0,
        roll: 0.0,
        forward: look_vector(attitude),
        up: look_vector(attitude + DVec2::Y * 90.0),
        flying: false,
        stroke_phase: None,
        opacity: 1.0,
        crouching: false,
        water_jumping: false,
        mantle: None,
        dashing: false,
        duck_diving: false,
        breaching: false,
        tired: false,
        choking: false,
        ..*template
    }
}

/// Puts a watched tester where they really were, if the replay has left their path.
pub fn keep_to_path(frame: &mut Frame, workspace: &Workspace) {
    let Some(opponent) = workspace.visible().race.and_then(|race| race.drifted(workspace.run())) else { return };
    let time = time_shown(workspace.playback());
    let real = frame.character.as_ref().zip(opponent.trail.at(time));
    frame.character =
        real.map(|(replayed, (trail_point, velocity))| figure_at_point(replayed, &trail_point, velocity, frame));
    frame.gates_passed = opponent.progress_at(time).splits.len();
}

pub fn add_race_ghost(context: &Context, area: Rect, frame: &mut Frame, workspace: &Workspace) {
    let Some(race) = workspace.visible().race else { return };
    if let Some((opponent, trail_point, velocity)) = race.ghost(workspace.run(), time_shown(workspace.playback())) {
        add_ghost(context, area, frame, (trail_point, velocity), (&opponent.name, theme::GOOD));
    }
}

/// Adds a ghost with a name tag.
fn add_ghost(
    context: &Context,
    area: Rect,
    frame: &mut Frame,
    (trail_point, velocity): (TrailPoint, DVec3),
    (name, color): (&str, Color32),
) {
    let Some(own) = frame.character.as_ref().filter(|own| own.feet.distance(trail_point.position) > 0.25) else {
        return;
    };
    if let Some(at) = on_screen(context, &frame.camera, trail_point.position + DVec3::Y * (own.capsule.height + 0.3)) {
        tags::tag(context, area, at, name, color);
    }
    let figure = figure_at_point(own, &trail_point, velocity, frame);
    frame.ghosts.push(Ghost { figure, color: theme::rgba(color, 0.55) });
}

/// A recorded swim and the one that is fitted to it set off from the character, side by side, again and again.
pub fn add_fit_ghosts(context: &Context, area: Rect, frame: &mut Frame, workspace: &Workspace, clock: f64) {
    let Some(Fitting { outcome: Some(Ok(fit)), start: (feet, heading), .. }) = workspace.fitting() else { return };
    let Some((first, last)) = fit.recorded.0.first().zip(fit.recorded.0.last()) else { return };
    let turn = heading - first.facing;
    let rotation = DQuat::from_rotation_y(turn.to_radians());
    let both = [(&fit.recorded, "recorded", Color32::WHITE, 1.0), (&fit.fitted, "fitted", theme::WARNING, -1.0)];
    for (trail, name, color, side) in both {
        let aside = at_height(heading_vector(heading + 90.0) * side * 0.7, 0.0);
        let placed = |point: DVec3| *feet + aside + rotation * point;
        let chest = DVec3::Y * frame.character.as_ref().map_or(0.0, |own| 0.7 * own.height);
        for pair in trail.0.windows(2) {
            line(&mut frame.overlay, placed(pair[0].position) + chest, placed(pair[1].position) + chest, color);
        }
        if let Some((trail_point, velocity)) = trail.at(clock.rem_euclid(last.time + 1.0)) {
            let trail_point =
                TrailPoint { position: placed(trail_point.position), facing: trail_point.facing + turn, ..trail_point };
            add_ghost(context, area, frame, (trail_point, rotation * velocity), (name, color));
        }
    }
}
