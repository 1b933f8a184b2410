//! Draws ropes, which sag when they are slack.

use glam::{DVec3, Vec4};

use super::Frame;
use super::frame::Rope;
use super::objects::{ObjectBatches, Shading};
use super::shapes::{Instance, PrimitiveMesh};
use super::view::RenderView;
use crate::geometry::{Aabb, Ground};

const PIECES: u32 = 16;
const RADIUS: f64 = 0.03;
/// The pieces take these colours by turns, which shows that a rope is twisted and where it runs.
const COLORS: [Vec4; 2] = [Vec4::new(0.62, 0.45, 0.22, 1.0), Vec4::new(0.5, 0.34, 0.15, 1.0)];

pub fn add_ropes(objects: &mut ObjectBatches, view: &RenderView, frame: &Frame) {
    for rope in &frame.ropes {
        let [from, to] = rope.ends;
        if !view.sees(&Aabb::new(from.min(to) - rope.length / 2.0, from.max(to) + RADIUS)) {
            continue;
        }
        let points: Vec<DVec3> =
            (0..=PIECES).map(|piece| point_on(rope, f64::from(piece) / f64::from(PIECES), &frame.ground)).collect();
        for (index, pair) in points.windows(2).enumerate() {
            let [from, to] = [pair[0], pair[1]].map(|point| (view.local(point), RADIUS as f32));
            objects.add(Shading::Smooth, PrimitiveMesh::Capsule(8), Instance::limb(from, to, COLORS[index % 2]));
        }
    }
}

/// The point `share` of the way along a rope that hangs as a parabola, and lies on any ground that it reaches.
fn point_on(rope: &Rope, share: f64, ground: &Ground) -> DVec3 {
    let [from, to] = rope.ends;
    let span = from.distance(to);
    let slack = (rope.length - span).max(0.0);
    // The first term is a shallow parabola's, and the second that of a rope which hangs doubled.
    let sag = (3.0 / 8.0 * span * slack + slack * slack / 4.0).sqrt();
    let straight = from.lerp(to, share);
    let hanging = straight.y - 4.0 * sag * share * (1.0 - share);
    straight.with_y((ground.floor_below(straight, hanging - RADIUS) + RADIUS).min(straight.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slack_rope_is_drawn_about_as_long_as_it_is() {
        for span in [0.0, 3.0, 8.0, 10.0] {
            let rope = Rope { ends: [DVec3::ZERO, DVec3::X * span], length: 10.0 };
            let point = |piece: u32| point_on(&rope, f64::from(piece) / 100.0, &Ground::default());
            let drawn: f64 = (0..100).map(|piece| point(piece).distance(point(piece + 1))).sum();
            assert!((drawn - 10.0).abs() < 0.5, "{drawn} m across {span} m");
        }
    }
}
