//! The race HUD: the clock and split times of a course of gates, and an arrow to the next gate.

use egui::{Align2, Color32, Context, LayerId, Pos2, Rect, RichText, Shape, Stroke, Ui, Vec2, vec2};
use glam::DVec3;

use crate::render::Frame;
use crate::scene::CourseProgress;
use crate::ui::viewport::screen::on_screen;
use crate::ui::widgets::{cards, tags, theme};
use crate::workspace::{ImportedRun, PlaytestRequest, Race, ReplayMode, Workspace};

const SPLITS_SHOWN: usize = 3;
const RIVALS_SHOWN: usize = 3;

/// Shows the course's card to the designer, who may be racing the best run or looking at a tester's.
pub fn show_with_opponent(context: &Context, area: Rect, frame: &Frame, workspace: &Workspace) {
    let run = workspace.run();
    let no_race = Race::default();
    let race = workspace.visible().race.unwrap_or(&no_race);
    if frame.character.is_none() || (frame.gates.is_empty() && race.imported_run.is_none()) {
        return;
    }
    let drifted = race.drifted(run);
    let progress = drifted.map_or_else(
        || CourseProgress::clone(&run.sim().world().course()),
        |opponent| opponent.progress_at(run.sim().time()),
    );
    let opponent = race.opponent(run);
    show(context, area, frame, &progress, opponent.map_or(&[], |opponent| &opponent.splits), |ui| {
        if let Some(best) = opponent
            .filter(|opponent| opponent.splits.len() == frame.gates.len())
            .and_then(|opponent| opponent.splits.last())
        {
            ui.label(RichText::new(format!("To beat: {best:.2}")).small().color(theme::GOOD));
        }
        show_rivals(ui, workspace, frame.gates.len());
        let Some(ImportedRun { opponent, mode }) = &race.imported_run else { return };
        ui.separator();
        ui.label(match mode {
            ReplayMode::Watch if drifted.is_some() => format!("Watching {}, along the recorded path", opponent.name),
            ReplayMode::Watch => format!("Watching {}", opponent.name),
            ReplayMode::Retune(tuning) => format!("{}, replayed with {tuning}", opponent.name),
            ReplayMode::Race => format!("Racing {}", opponent.name),
        });
        if ui.button("Back to the report").clicked() {
            workspace.send(PlaytestRequest::Dismiss);
        }
    });
}

/// Shows how far the leading swimmers have got, once they have begun the course.
fn show_rivals(ui: &mut Ui, workspace: &Workspace, gates: usize) {
    let mut rivals: Vec<_> = workspace.sim().world().swimmers().filter(|it| !it.course.splits.is_empty()).collect();
    rivals.sort_by(|a, b| {
        b.course.splits.len().cmp(&a.course.splits.len()).then(a.course.clock.total_cmp(&b.course.clock))
    });
    for rival in rivals.iter().take(RIVALS_SHOWN) {
        let passed = rival.course.splits.len();
        let progress = if passed < gates { format!("gate {passed}") } else { format!("{:.2}", rival.course.clock) };
        ui.label(RichText::new(format!("{}: {progress}", rival.swimmer.id)).small().color(theme::WARNING));
    }
}

/// Shows the course's card. Each split is compared with the one in `to_beat`. The card ends with what `more` adds.
pub fn show(
    context: &Context,
    area: Rect,
    frame: &Frame,
    progress: &CourseProgress,
    to_beat: &[f64],
    more: impl FnOnce(&mut Ui),
) {
    point_to_next_gate(context, area, frame);
    cards::card(context, "course", area, Align2::CENTER_TOP, |ui| {
        ui.set_width(160.0);
        ui.vertical_centered(|ui| {
            if !frame.gates.is_empty() {
                show_clock(ui, progress, frame.gates.len(), to_beat);
            }
            more(ui);
        });
    });
}

fn show_clock(ui: &mut Ui, CourseProgress { splits, clock, .. }: &CourseProgress, gates: usize, to_beat: &[f64]) {
    let is_over = splits.len() >= gates;
    let time = if is_over { splits.last().unwrap_or(clock) } else { clock };
    ui.label(RichText::new(format!("{time:.2}")).monospace().size(26.0).color(if is_over {
        theme::GOOD
    } else {
        Color32::WHITE
    }));
    ui.label(match splits.len() {
        _ if is_over => "Finished".to_owned(),
        0 => "Starts at the yellow gate".to_owned(),
        passed => format!("Next: gate {} of {gates}", passed + 1),
    });
    for (index, split) in splits.iter().enumerate().skip(splits.len().saturating_sub(SPLITS_SHOWN).max(1)) {
        let behind = to_beat.get(index).map(|other| split - other).filter(|behind| *behind != 0.0);
        let color = behind.map_or(theme::FAINT, |behind| if behind > 0.0 { theme::ERROR } else { theme::GOOD });
        let gap = behind.map_or(String::new(), |behind| format!(" {behind:+.2}"));
        ui.label(RichText::new(format!("Gate {} {split:.2}{gap}", index + 1)).monospace().color(color));
    }
}

/// Draws an arrow over the next gate, or on the way to it while it is out of sight.
fn point_to_next_gate(context: &Context, area: Rect, frame: &Frame) {
    let Some((gate, figure)) = frame.gates.get(frame.gates_passed).zip(frame.character.as_ref()) else { return };
    let center = gate.pose.translation;
    let camera = &frame.camera;
    let inner = area.shrink2(area.size() * 0.12);
    let (tip, way) = if on_screen(context, camera, center).is_some_and(|at| area.contains(at)) {
        let Some(top) = on_screen(context, camera, center + DVec3::Y * gate.half_extents.y * 1.1) else { return };
        (top, Vec2::DOWN)
    } else {
        let local = camera.axes().transpose() * (center - camera.position);
        // What lies behind is shown below.
        let way = vec2(local.x as f32, (local.z.max(0.0) - local.y) as f32).normalized();
        (inner.center() + way * inner.size() / 2.0, way)
    };
    let tip = clear_of_cards(context, tip, area);
    let back = tip - way * 18.0;
    let side = way.rot90() * 10.0;
    let arrow =
        Shape::convex_polygon(vec![tip, back + side, back - side], theme::WARNING, Stroke::new(1.0, Color32::BLACK));
    context.layer_painter(LayerId::background()).with_clip_rect(area).add(arrow);
    let distance = format!("{:.0} m", center.distance(figure.feet));
    tags::tag(context, area, back - way * vec2(22.0, 11.0) + vec2(0.0, 7.0), &distance, theme::WARNING);
}

/// Moves the arrow's `tip` toward the middle of the view until no card hides the arrow or its label.
fn clear_of_cards(context: &Context, tip: Pos2, area: Rect) -> Pos2 {
    const ROOM: f32 = 42.0;
    let cards = cards::floating_areas(context);
    let mut places = (0..=50).map(|step| tip.lerp(area.center(), step as f32 / 50.0));
    places.find(|place| !cards.iter().any(|(_, card)| card.expand(ROOM).contains(*place))).unwrap_or(tip)
}
