//! Draws the faces that the side view's cut opens: the water in section, and the inside of the terrain.
//!
//! Both are rows of narrow strips across the picture, which the water's and the terrain's own queries give each frame.

use anyhow::Result;
use glam::{DVec2, DVec3, Vec4};

use super::Frame;
use super::gl::{DrawState, Faces, Mesh, Program};
use super::pass_context::PassContext;
use super::view::RenderView;
use super::water::fluid_uniform;
use crate::water::{Mode, Source, Span, Water};

/// The picture is at least this many strips wide, and at most twice that.
const MIN_STRIPS: f64 = 200.0;

/// The part of the cut that is in the picture.
struct Window {
    /// The X of each strip's edges. They are fixed in the world, so that the strips do not crawl.
    edges: Vec<f64>,
    heights: Span,
    z: f64,
}

impl Window {
    fn of(view: &RenderView) -> Self {
        let half = view.camera.spread() * view.camera.cut_distance;
        let eye = view.eye();
        let width = (2.0 * half.x / MIN_STRIPS).log2().floor().exp2();
        let first = ((eye.x - half.x) / width).floor() as i64;
        let last = ((eye.x + half.x) / width).ceil() as i64;
        Self {
            edges: (first..=last).map(|edge| edge as f64 * width).collect(),
            heights: Span { bottom: eye.y - 1.01 * half.y, top: eye.y + 1.01 * half.y },
            z: eye.z - view.camera.cut_distance,
        }
    }
}

/// Upright strips, whose vertices are a position with its depth under the strip's top, and a colour.
#[derive(Default)]
struct Strips {
    vertices: Vec<[Vec4; 2]>,
    triangles: Vec<[u32; 3]>,
}

impl Strips {
    /// Adds a strip that hangs from two `tops` down to `bottom`.
    fn add(&mut self, view: &RenderView, tops: [DVec3; 2], bottom: f64, color: Vec4) {
        let first = self.vertices.len() as u32;
        for top in tops {
            for y in [top.y, bottom.min(top.y)] {
                self.vertices.push([view.local(top.with_y(y)).extend((top.y - y) as f32), color]);
            }
        }
        self.triangles.extend([[first, first + 1, first + 2], [first + 2, first + 1, first + 3]]);
    }

    fn draw(&self, state: DrawState) {
        state.apply();
        Mesh::new(&self.vertices, &self.triangles).draw();
    }
}

/// The spans of a body's water at `place`, each with its fluid. A volume draws its own section.
fn bodies_at(water: &Water, place: DVec2, heights: Span) -> Vec<(Span, Vec4)> {
    let column = water.column(place, Mode::HeightOnly);
    let mut found = Vec::new();
    for span in column.body_spans(heights.bottom) {
        let sample = column.sample_without_depth(span.top - (span.length() / 2.0).min(0.01));
        let id = sample.water.as_ref().filter(|_| sample.source != Some(Source::Volume));
        if let Some(body) = id.and_then(|id| water.registry.body(id)) {
            found.push((span, fluid_uniform(body.settings.color, body.settings.visibility)));
        }
    }
    // Spans that touch are one water, which has one surface.
    found.dedup_by(|upper, lower| {
        let is_joined = lower.0.touches(&upper.0);
        if is_joined {
            *lower = (Span { bottom: lower.0.bottom, top: upper.0.top }, upper.1);
        }
        is_joined
    });
    found
}

/// Draws the water in section. `prepare` gives the program the scene so far.
pub fn draw_water(pass: &PassContext<'_>, frame: &Frame, prepare: impl Fn(&Program)) -> Result<()> {
    let Window { edges, heights, z } = Window::of(pass.view);
    let columns: Vec<_> = edges.iter().map(|x| bodies_at(&frame.water, DVec2::new(*x, z), heights)).collect();
    let mut strips = Strips::default();
    for (xs, pair) in edges.windows(2).zip(columns.windows(2)) {
        for (span, fluid) in &pair[0] {
            // The surface slopes to the next column's, unless that is a step away and so another water's.
            let is_near = |top: &f64| (top - span.top).abs() < 3.0 * (xs[1] - xs[0]);
            let next_top = pair[1].iter().map(|(next, _)| next.top).find(is_near).unwrap_or(span.top);
            let tops = [DVec3::new(xs[0], span.top, z), DVec3::new(xs[1], next_top, z)];
            strips.add(pass.view, tops, span.bottom.max(heights.bottom), *fluid);
        }
    }
    prepare(&*pass.program("section.glsl", &["WATER"])?);
    strips.draw(DrawState::FLAT);
    Ok(())
}

/// Fills the terrain's section with earth.
pub fn draw_earth(pass: &PassContext<'_>, frame: &Frame) -> Result<()> {
    let Some(terrain) = frame.ground.terrain() else { return Ok(()) };
    let Window { edges, heights, z } = Window::of(pass.view);
    let top_at = |x: f64| Some(DVec3::new(x, terrain.height_at(DVec2::new(x, z))?, z));
    let mut strips = Strips::default();
    for xs in edges.windows(2) {
        if let (Some(left), Some(right)) = (top_at(xs[0]), top_at(xs[1])) {
            strips.add(pass.view, [left, right], heights.bottom, Vec4::ONE);
        }
    }
    pass.program("section.glsl", &[])?;
    strips.draw(DrawState { faces: Faces::Both, ..DrawState::SOLID });
    Ok(())
}
