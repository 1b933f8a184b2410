//! Shares a footprint out among the waters under it.
//!
//! Columns are asked on a grid. Where two neighbours meet different water, the boundary between them is found by
//! bisection, so a share changes smoothly as an object slides over an edge.

use glam::{DVec2, UVec2};
use smallvec::SmallVec;

use super::extent::{Extent, Layer, Plan};
use super::{Body, MeanWave, Query, Stack, Water};
use crate::geometry::{bisect, horizontal};

/// In metres, until a side has `MOST_CELLS`.
const CELL: f64 = 1.0;
const MOST_CELLS: f64 = 8.0;
const BISECTIONS: usize = 8;

struct Node<'a> {
    offset: DVec2,
    stack: Stack<'a>,
    /// Of the part of the footprint that this node stands for.
    area: f64,
    moment: DVec2,
}

fn same_waters(a: &Stack<'_>, b: &Stack<'_>) -> bool {
    let ends = |layer: &Layer<'_>| (layer.bottom.height.is_finite(), layer.top.height.is_finite());
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.water == b.water && ends(a) == ends(b))
}

pub fn share_out<'a>(water: &'a Water, extent: &Extent, mean: impl Fn(&Body) -> MeanWave, layers: &mut Vec<Layer<'a>>) {
    let line = super::Span { bottom: extent.lowest(), top: extent.highest() };
    let query = Query { through_hulls: extent.is_hollow, ..Query::default() };
    let stack_at =
        |offset: DVec2| water.column(horizontal(extent.center) + offset, query).around(line).layers(extent, &mean);
    let plan = Plan::of(extent.half_axes);
    let (along, size) = (plan.along.as_dvec2(), 2.0 * plan.half.as_dvec2().max(DVec2::splat(1e-4)));
    // The margin keeps rounding from adding a cell to a side of whole metres.
    let cells = (size / CELL - 0.25).ceil().clamp(DVec2::ONE, DVec2::splat(MOST_CELLS));
    let UVec2 { x: across, y: down } = cells.as_uvec2();
    let index = |x: u32, y: u32| (y * (across + 1) + x) as usize;

    let mut nodes = SmallVec::<[Node<'_>; 4]>::new();
    for (x, y) in (0..=down).flat_map(|y| (0..=across).map(move |x| (x, y))) {
        let offset = along.rotate((UVec2::new(x, y).as_dvec2() / cells - 0.5) * size);
        nodes.push(Node { offset, stack: stack_at(offset), area: 0.0, moment: DVec2::ZERO });
    }
    for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
        let corners = [index(x, y), index(x + 1, y), index(x + 1, y + 1), index(x, y + 1)];
        let (mut crossings, mut crossed) = (DVec2::ZERO, 0.0);
        let splits: [DVec2; 4] = std::array::from_fn(|side| {
            let (from, to) = (&nodes[corners[side]], &nodes[corners[(side + 1) % 4]]);
            if same_waters(&from.stack, &to.stack) {
                return from.offset.midpoint(to.offset);
            }
            let along = |part: f64| from.offset.lerp(to.offset, part);
            let (near, far) = bisect(0.0, 1.0, BISECTIONS, |part| same_waters(&from.stack, &stack_at(along(part))));
            let crossing = along(near.midpoint(far));
            (crossings, crossed) = (crossings + crossing, crossed + 1.0);
            crossing
        });
        // This lies on a straight boundary, which then divides the cell exactly.
        let hub = if crossed > 0.0 { crossings / crossed } else { splits[0].midpoint(splits[2]) };
        for (side, corner) in corners.into_iter().enumerate() {
            let node = &mut nodes[corner];
            for (a, b) in [(splits[side], hub), (hub, splits[(side + 3) % 4])] {
                let area = (a - node.offset).perp_dot(b - node.offset) / 2.0;
                node.area += area;
                node.moment += (node.offset + a + b) * (area / 3.0);
            }
        }
    }

    let whole: f64 = nodes.iter().map(|node| node.area).sum();
    let first = layers.len();
    for node in nodes.iter().filter(|node| node.area > 0.0) {
        let (share, offset) = (node.area / whole, node.moment / node.area);
        for layer in &node.stack {
            let alike =
                |other: &&mut Layer<'_>| Layer { share: other.share, offset: other.offset, ..*layer } == **other;
            match layers[first..].iter_mut().find(alike) {
                Some(other) => {
                    other.share += share;
                    other.offset = other.offset.lerp(offset, share / other.share);
                }
                None => layers.push(Layer { share, offset, ..*layer }),
            }
        }
    }
}
