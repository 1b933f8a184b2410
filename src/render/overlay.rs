//! Draws the editor's debug lines and triangles over the finished scene, and the outline of the selected object.

use anyhow::Result;
use glam::{DVec2, DVec3, Vec4};

use super::gl::{Buffer, Depth, DrawState, Rectangle, Texture};
use super::pass_context::PassContext;
use super::view::RenderView;
use super::{Frame, Line, Rgba, Selection};
use crate::geometry::{Aabb, Pose, at_height};
use crate::water::{Footprint, VolumeShape, WaterBody};

const SELECTED: Rgba = [1.0, 0.72, 0.1, 1.0];
const SELECTED_BEHIND: Rgba = [1.0, 0.72, 0.1, 0.3];

/// The layout that `overlay.glsl` reads.
type OverlayInstance = [Vec4; 4];

pub fn draw_overlay(pass: &PassContext<'_>, frame: &Frame, area: Rectangle, scene_depth: &Texture) -> Result<()> {
    let (view, overlay) = (pass.view, &frame.overlay);
    let edges = overlay.selection.as_ref().and_then(|selection| outline(selection, frame)).unwrap_or_default();
    let selected = edges.iter().flat_map(|&[from, to]| {
        [(SELECTED_BEHIND, true), (SELECTED, false)].map(|(color, on_top)| Line { from, to, color, on_top })
    });
    let line = |line: Line| overlay_instance(view, [line.from, line.to, line.to], line.color, line.on_top);
    let lines: Vec<OverlayInstance> = overlay.lines.iter().copied().chain(selected).map(line).collect();
    let triangles =
        overlay.triangles.iter().map(|triangle| overlay_instance(view, triangle.corners, triangle.color, false));

    DrawState { depth: Depth::Ignore, ..DrawState::TRANSLUCENT }.apply();
    let viewport = Vec4::new(area.corner[0] as f32, area.corner[1] as f32, area.size.x as f32, area.size.y as f32);
    for (flag, marks) in [("", triangles.collect()), ("LINES", lines)].iter().filter(|(_, marks)| !marks.is_empty()) {
        pass.program("overlay.glsl", &[flag])?.set("viewport", viewport).texture("scene_depth", scene_depth);
        pass.resources.square.draw_instances(&Buffer::new(marks));
    }
    Ok(())
}

fn overlay_instance(view: &RenderView, corners: [DVec3; 3], color: Rgba, on_top: bool) -> OverlayInstance {
    let [first, second, third] = corners.map(|corner| view.local(corner).extend(f32::from(on_top)));
    [first, second, third, color.into()]
}

/// The edges of the selection's outline, or `None` if the frame has no such object.
fn outline(selection: &Selection, frame: &Frame) -> Option<Vec<[DVec3; 2]>> {
    let centered = |half_extents: DVec3| Aabb::from_half_extents(DVec3::ZERO, half_extents);
    let (pose, bounds) = match selection {
        Selection::Body(id) => return Some(boundary(frame.water.registry.body(id)?)),
        Selection::Bounds(pose, bounds) => (*pose, *bounds),
        Selection::Prop(id) => frame.props.iter().find(|prop| prop.id == *id).map(|prop| (prop.pose, prop.bounds))?,
        Selection::Volume(id) => {
            let volume = frame.water.registry.volume(id)?;
            if volume.settings.shape == VolumeShape::Sphere {
                return Some(great_circles(&volume.pose, volume.half_extents.x, volume.is_bowl()));
            }
            (volume.pose, centered(volume.half_extents))
        }
    };
    let corners = bounds.vertices().map(|corner| pose * corner);
    Some(Aabb::EDGES_VERTEX_IDS.iter().map(|&(from, to)| [corners[from], corners[to]]).collect())
}

fn closed_loop(points: &[DVec3]) -> Vec<[DVec3; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(from, to)| [*from, *to]).collect()
}

fn great_circles(pose: &Pose, radius: f64, is_bowl: bool) -> Vec<[DVec3; 2]> {
    const STEPS: usize = 48;
    let circle = |(first, second): (DVec3, DVec3)| {
        let point = |step: usize| {
            let turn = DVec2::from_angle(std::f64::consts::TAU * step as f64 / STEPS as f64) * radius;
            let own = first * turn.x + second * turn.y;
            *pose * if is_bowl { own.with_y(own.y.min(0.0)) } else { own }
        };
        closed_loop(&std::array::from_fn::<_, STEPS, _>(point))
    };
    [(DVec3::X, DVec3::Y), (DVec3::Y, DVec3::Z), (DVec3::Z, DVec3::X)].into_iter().flat_map(circle).collect()
}

fn boundary(body: &WaterBody) -> Vec<[DVec3; 2]> {
    let points: Vec<DVec3> = match &*body.footprint {
        Footprint::Everywhere => Vec::new(),
        Footprint::Outline(outline) => {
            outline.points().iter().map(|place| at_height(*place, body.settings.level)).collect()
        }
        Footprint::River(river) => {
            let bank = |side: f64| river.sections().iter().map(move |section| section.bank(side));
            bank(1.0).chain(bank(-1.0).rev()).collect()
        }
    };
    closed_loop(&points)
}
