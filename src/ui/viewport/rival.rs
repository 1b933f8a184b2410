//! Drawing a character from the path that it took.

use egui::{Context, Rect};
use glam::{DVec2, DVec3};

use super::screen::on_screen;
use crate::character::State;
use crate::lab::Station;
use crate::render::{Figure, Frame, Ghost};
use crate::ui::widgets::{cards, theme};
use crate::water::Mode;
use crate::workspace::{Playback, Workspace};

/// The time of the picture, which lies between two ticks.
fn time_shown(playback: &Playback) -> f64 {
    let sim = playback.run().sim();
    sim.time() - (1.0 - playback.tick_fraction()) * sim.dt()
}

/// A path holds no moves, so the figure is posed from its velocity alone.
fn posed(like: &Figure, station: &Station, velocity: DVec3, frame: &Frame) -> Figure {
    let head = station.position + DVec3::Y * like.stature;
    let is_under = frame.water.sample_without_depth(head, Mode::HeightOnly).inside;
    Figure {
        feet: station.position,
        velocity,
        facing: station.facing,
        look: DVec2::X * station.facing,
        state: station.state,
        immersion: station.immersion,
        diving: station.state == State::Swim && is_under,
        pitch: None,
        bank: 0.0,
        stroke_phase: None,
        opacity: 1.0,
        crouching: false,
        water_jumping: false,
        mantling: false,
        dashing: false,
        ducking: false,
        breaching: false,
        tired: false,
        choking: false,
        ..*like
    }
}

/// Puts a watched tester where they really were, if the replay has left their path.
pub fn keep_to_path(frame: &mut Frame, workspace: &Workspace) {
    let Some(rival) = workspace.race().drifted(workspace.run()) else { return };
    let time = time_shown(workspace.playback());
    let real = frame.character.as_ref().zip(rival.trail.at(time));
    frame.character = real.map(|(replayed, (station, velocity))| posed(replayed, &station, velocity, frame));
    frame.gates.1 = rival.progress_at(time).splits.len();
}

pub fn ghost(context: &Context, area: Rect, frame: &mut Frame, workspace: &Workspace) {
    // In a blind trial, it would tell which side is faster.
    let ghost = workspace
        .race()
        .ghost(workspace.run(), time_shown(workspace.playback()))
        .filter(|_| workspace.comparison().blind.is_none());
    let Some(((rival, station, velocity), own)) = ghost.zip(frame.character.as_ref()) else { return };
    if own.feet.distance(station.position) < 0.25 {
        return;
    }
    if let Some(at) = on_screen(context, &frame.camera, station.position + DVec3::Y * (own.stature + 0.3)) {
        cards::tag(context, area, at, &rival.name, theme::GOOD);
    }
    let figure = posed(own, &station, velocity, frame);
    frame.ghosts.push(Ghost { figure, color: theme::rgba(theme::GOOD, 0.55) });
}
