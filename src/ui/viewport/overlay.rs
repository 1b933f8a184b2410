//! The editor's debug drawing in the 3D view: the ghosts that replay a swim and their trails, the audit of where the
//! level can be waded or swum, the forces on props, and the water probe.

use egui::{Align2, Color32, Context, Rect, RichText};
use glam::DVec3;

use super::build::outlines::COLLIDER;
use super::screen::on_screen;
use crate::geometry::horizontal;
use crate::lab::{Audit, Track, Traversal};
use crate::render::{Figure, Frame, Ghost, Line, Overlay, Selection, Triangle};
use crate::scene::Collection;
use crate::sim::ObjectKind;
use crate::sorting::sort_by_number;
use crate::ui::layout::Panel;
use crate::ui::widgets::{cards, tags, theme};
use crate::water::Mode;
use crate::workspace::{GhostKind, Workspace};

/// Ghosts rest this long at the end of their replay before it loops.
const REST_SECONDS: f64 = 1.2;
const MAX_PROPS_WITH_FORCES: usize = 60;
/// A ghost's longer stride in one tick is a teleport, which leaves no trail and is not interpolated.
const MAX_STRIDE: f64 = 2.0;
const STREAM: Color32 = Color32::from_rgb(255, 130, 235);

fn traversal_style(traversal: Traversal) -> (&'static str, Color32) {
    match traversal {
        Traversal::Wade => ("wadeable", Color32::from_rgb(255, 225, 90)),
        Traversal::Swim => ("swimmable", Color32::from_rgb(90, 160, 255)),
        Traversal::Flicker => ("waves make it flicker", Color32::from_rgb(255, 50, 50)),
    }
}

pub fn line(overlay: &mut Overlay, from: DVec3, to: DVec3, color: Color32) {
    overlay.lines.push(Line { from, to, color: theme::rgba(color, 1.0), on_top: true });
}

fn arrow(overlay: &mut Overlay, from: DVec3, along: DVec3, color: Color32, on_top: bool) {
    let Some(direction) = along.try_normalize() else { return };
    let side = direction.cross(DVec3::Y).normalize_or(DVec3::X);
    let tip = from + along;
    let barb = (0.3 * along.length()).min(0.3);
    let ends = [from, tip - (direction - side * 0.5) * barb, tip - (direction + side * 0.5) * barb];
    overlay.lines.extend(ends.map(|from| Line { from, to: tip, color: theme::rgba(color, 1.0), on_top }));
}

/// Draws the lab's ghosts and their trails. `clock` is any time that runs on while the game is paused.
pub fn ghosts(context: &Context, area: Rect, frame: &mut Frame, workspace: &Workspace, clock: f64) {
    let ghosts = &workspace.lab().ghosts;
    let (start, end) = ghosts.span;
    let is_live = workspace.lab().are_ghosts_live(workspace.playback());
    let time = if is_live { end } else { start + clock.rem_euclid(end - start + REST_SECONDS) };
    for (kind, track) in &ghosts.tracks {
        let (name, color) = theme::ghost_style(kind);
        let chest = DVec3::Y * (0.7 * track.settings.height);
        for pair in track.ticks.windows(2).filter(|pair| pair[0].1.position.distance(pair[1].1.position) < MAX_STRIDE) {
            line(&mut frame.overlay, pair[0].1.position + chest, pair[1].1.position + chest, color);
        }
        let is_apart =
            |ghost: &Figure| frame.character.as_ref().is_none_or(|figure| figure.feet.distance(ghost.feet) > 0.25);
        if is_live && *kind == GhostKind::Recorded {
            continue;
        }
        let Some(figure) = figure_at(track, time).filter(is_apart) else { continue };
        let above = figure.feet + chest * 1.5;
        frame.ghosts.push(Ghost { figure, color: theme::rgba(color, 0.55) });
        if let Some(at) = on_screen(context, &frame.camera, above) {
            tags::tag(context, area, at, name, color);
        }
    }
}

/// The track's character at `time`, which may be between two ticks.
fn figure_at(track: &Track, time: f64) -> Option<Figure> {
    let (before, after, fraction) = track.at(time)?;
    let fraction = if before.position.distance(after.position) < MAX_STRIDE { fraction } else { 1.0 };
    Some(Figure::between(before, after, &track.settings, fraction))
}

pub fn audit(frame: &mut Frame, workspace: &Workspace) {
    let Some(audit) = &workspace.lab().audit else { return };
    let overlay = &mut frame.overlay;
    for cell in &audit.cells {
        let half = 0.46 * Audit::CELL;
        let [a, b, c, d] = [(-half, -half), (half, -half), (half, half), (-half, half)]
            .map(|(x, z)| cell.center + DVec3::new(x, 0.02, z));
        let color =
            theme::rgba(traversal_style(cell.traversal).1, if cell.traversal == Traversal::Swim { 0.25 } else { 0.55 });
        overlay.triangles.extend([[a, b, c], [a, c, d]].map(|corners| Triangle { corners, color }));
    }
    for ledge in &audit.ledges {
        let color = theme::rgba(if ledge.in_reach { theme::GOOD } else { theme::ERROR }, 0.95);
        let [a, b] = ledge.edge;
        let up = DVec3::Y * 0.14;
        overlay.triangles.extend([[a, b, b + up], [a, b + up, a + up]].map(|corners| Triangle { corners, color }));
    }
    for drift in &audit.arrows {
        arrow(
            overlay,
            drift.from,
            drift.drift.clamp_length(0.4, 2.0),
            if drift.is_stream { STREAM } else { Color32::WHITE },
            false,
        );
    }
}

pub fn audit_legend(context: &Context, area: Rect, workspace: &Workspace) {
    cards::card(context, "audit", area, Align2::LEFT_BOTTOM, |ui| {
        ui.set_width(170.0);
        cards::card_title(ui, "Level audit", Panel::Audit, workspace);
        let water = [Traversal::Wade, Traversal::Swim, Traversal::Flicker].map(traversal_style);
        let rest = [
            ("ledge in reach", theme::GOOD),
            ("ledge too high", theme::ERROR),
            ("current", Color32::WHITE),
            ("stream", STREAM),
            ("collider", COLLIDER),
        ];
        for (name, color) in water.into_iter().chain(rest) {
            ui.label(RichText::new(format!("⏹ {name}")).small().color(color));
        }
        if workspace.lab().audit.iter().flat_map(|audit| &audit.cells).any(|cell| cell.traversal == Traversal::Flicker)
        {
            let cure =
                "To cure flicker, widen the gap between Swim Depth and Leave Depth, or raise the water's Shore Fade.";
            ui.label(RichText::new(cure).small());
        }
    });
}

/// Draws the centres of mass and buoyancy of the nearest props, with arrows in which weight is 1 m long.
pub fn forces(frame: &mut Frame, workspace: &Workspace) {
    let sim = workspace.sim();
    let mut all: Vec<_> = sim.world().props().map(|prop| prop.hydrostatics()).collect();
    let distance = |point: DVec3| point.distance_squared(frame.camera.position);
    sort_by_number(&mut all, |it| distance(it.center_of_mass));
    for prop in all.iter().take(MAX_PROPS_WITH_FORCES) {
        let mut force = |at: DVec3, force: DVec3, color: Color32| {
            for axis in DVec3::AXES {
                line(&mut frame.overlay, at - axis * 0.07, at + axis * 0.07, color);
            }
            arrow(
                &mut frame.overlay,
                at,
                (force / prop.weight.length().max(prop.mass)).clamp_length_max(3.0),
                color,
                true,
            );
        };
        force(prop.center_of_mass, prop.weight, theme::ERROR);
        if let Some(center) = prop.center_of_buoyancy {
            force(center, prop.drag, theme::WARNING);
            force(center, prop.lift, theme::GOOD);
        }
    }
}

pub fn selection(workspace: &Workspace) -> Option<Selection> {
    let id = workspace.selection().only()?;
    Some(match id.collection {
        Collection::Props => Selection::Prop(id.name.clone()),
        Collection::Water => Selection::Body(id.name.clone()),
        Collection::Volumes => Selection::Volume(id.name.clone()),
        // An outline would only be in the way of these.
        Collection::Character | Collection::Terrain => return None,
        other => {
            let (pose, shape) = (ObjectKind::of(other).shape)(workspace.sim().world(), id)?;
            Selection::Bounds(pose, shape.compute_local_aabb())
        }
    })
}

/// Shows the water's sample at `point`, and why that water won, beside the pointer.
pub fn probe(context: &Context, workspace: &Workspace, point: DVec3) {
    let column = workspace.sim().water().column(horizontal(point), Mode::Default);
    let sample = column.sample(point.y);
    egui::show_tooltip_at_pointer(context, egui::LayerId::background(), egui::Id::new("probe"), |ui| {
        let triple = |vector: DVec3| format!("{:.2}, {:.2}, {:.2}", vector.x, vector.y, vector.z);
        ui.label(RichText::new(column.explain(point.y)).strong());
        ui.label(RichText::new(format!("At {}", triple(point))).color(theme::FAINT));
        if sample.water.is_some() {
            ui.label(format!("Surface {:.2} m, depth {:.2} m, {} kg/L", sample.height, sample.depth, sample.density));
            ui.label(format!("Current {} m/s", triple(sample.flow)));
            ui.label(format!("With waves {} m/s", triple(sample.velocity)));
            ui.label(format!("Stream {} N/m³", triple(sample.stream_force)));
        }
    });
}
