//! Draws a built-in figure that covers few pixels with few triangles, so that a school costs little.

use crate::render::Figure;
use crate::render::objects::{ObjectBatches, Shading};
use crate::render::shapes::{Instance, PrimitiveMesh};
use crate::render::view::RenderView;

/// A figure that is fewer pixels tall than this is distant.
const DISTANT_HEIGHT: f64 = 60.0;
/// A part whose ends are fewer pixels than this from its middle is left out.
const MIN_REACH: f32 = 1.5;
/// A part whose radius is fewer pixels than this has only four sides.
const ROUND_RADIUS: f32 = 2.0;

/// Adds the posed `parts` if the figure is distant in a picture of this many `rows`, and returns whether it is.
pub fn add_if_distant(
    objects: &mut ObjectBatches,
    view: &RenderView,
    rows: u32,
    figure: &Figure,
    parts: &[Instance],
) -> bool {
    let pixels_in_metre = f64::from(rows) / (2.0 * view.camera.spread().y * view.eye().distance(figure.feet));
    if figure.height * pixels_in_metre >= DISTANT_HEIGHT {
        return false;
    }
    let reach = |part: &Instance| (part.scale.max_element() + part.stretch) * pixels_in_metre as f32;
    // Even the furthest figure keeps its largest parts.
    let min_reach = MIN_REACH.min(0.6 * parts.iter().map(reach).fold(0.0, f32::max));
    for part in parts.iter().filter(|part| reach(part) >= min_reach) {
        let sides = if part.scale.max_element() * (pixels_in_metre as f32) < ROUND_RADIUS { 4 } else { 6 };
        let position = view.local(figure.feet) + part.position;
        objects.add(Shading::Distant, PrimitiveMesh::Capsule(sides), Instance { position, ..*part });
    }
    true
}
