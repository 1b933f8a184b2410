//! Triangulates one square tile of the water's mesh, so that the triangles' edges follow the shores and waterfalls in
//! it.

use glam::{DVec2, DVec3};
use rstar::primitives::Line;
use rstar::{RTree, RTreeObject};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::tile::Tile;
use crate::geometry::{Aabb, at_height, horizontal};
use crate::render::shapes::grid_triangles;
use crate::water::{Footprint, River, Section, WaterBody};

/// Outlines are followed to this part of a tile's side, which is a pixel or two.
pub const OUTLINE_TOLERANCE: f64 = 1.0 / 256.0;

/// The parts of a body's boundary and of its waterfalls that lie in the tile, measured from its corner.
pub fn boundary_in(tile: &Tile, body: &WaterBody) -> Vec<[DVec2; 2]> {
    let (low, side) = (tile.square.low(), tile.square.side());
    let thinned = |mut points: Vec<DVec2>| {
        let last = points[points.len() - 1];
        points.dedup_by(|next, kept| next.distance(*kept) < OUTLINE_TOLERANCE * side);
        points.push(last);
        points
    };
    let ring = match &*body.footprint {
        Footprint::Everywhere => return Vec::new(),
        Footprint::Outline(outline) => thinned(outline.points().to_vec()),
        Footprint::River(river) => {
            let bank =
                |side: f64| thinned(river.sections().iter().map(|section| horizontal(section.bank(side))).collect());
            bank(1.0).into_iter().chain(bank(-1.0).into_iter().rev()).collect()
        }
    };
    let bounds = Aabb::new(DVec3::NEG_Y, DVec3::new(side, 1.0, side));
    let clipped = |(from, to): (&DVec2, &DVec2)| {
        // This avoids `clip_segment`, which also answers for a segment that only points at the tile.
        let (enters, leaves) = bounds.clip_line_parameters(at_height(*from - low, 0.0), at_height(*to - *from, 0.0))?;
        let parts = [enters.max(0.0), leaves.min(1.0)];
        let [start, end] = parts.map(|part| snapped(tile, from.lerp(*to, part) - low));
        (parts[0] < parts[1] && start != end).then_some([start, end])
    };
    let cross_sections =
        body.footprint.river().into_iter().flat_map(|river| waterfall_cross_sections(river, OUTLINE_TOLERANCE * side));
    let cross_sections: Vec<[DVec2; 2]> = cross_sections.collect();
    ring.iter()
        .zip(ring.iter().cycle().skip(1))
        .chain(cross_sections.iter().map(|[from, to]| (from, to)))
        .filter_map(clipped)
        .collect()
}

/// A waterfall can lie between two nodes of a tile, so it is cut along cross-sections of its own.
fn waterfall_cross_sections(river: &River, min_gap: f64) -> Vec<[DVec2; 2]> {
    let mut steep: Vec<&Section> =
        river.sections().iter().filter(|it| it.grade < -Section::FALLING_GRADE / 3.0).collect();
    steep.dedup_by(|next, kept| next.distance - kept.distance < min_gap);
    steep.into_iter().map(|section| [1.0, -1.0].map(|side| horizontal(section.bank(side)))).collect()
}

/// Rounding makes points that nearly meet into one, which is far safer to triangulate.
fn snapped(tile: &Tile, offset: DVec2) -> DVec2 {
    const STEPS: f64 = 65_536.0;
    let step = tile.square.side() / STEPS;
    (offset / step).round().clamp(DVec2::ZERO, DVec2::splat(STEPS)) * step
}

/// Each segment as a run of points: its ends, and between them the places where others cross it.
fn cut_at_crossings(tile: &Tile, segments: &[[DVec2; 2]]) -> Vec<Vec<DVec2>> {
    let line = |[from, to]: &[DVec2; 2]| Line::new(from.to_array(), to.to_array());
    let index = RTree::bulk_load(segments.iter().map(line).collect());
    let cut = |segment @ &[from, to]: &[DVec2; 2]| {
        let crossing = |other: &Line<[f64; 2]>| {
            let start = DVec2::from(other.from) - from;
            let along = DVec2::from(other.to) - DVec2::from(other.from);
            let [own, others] = [along, to - from].map(|way| start.perp_dot(way) / (to - from).perp_dot(along));
            ((0.0..=1.0).contains(&own) && (0.0..=1.0).contains(&others)).then_some(own)
        };
        let near = index.locate_in_envelope_intersecting(&line(segment).envelope());
        let mut parts: Vec<f64> = near.filter_map(crossing).chain([0.0, 1.0]).collect();
        parts.sort_by(f64::total_cmp);
        parts.into_iter().map(|part| snapped(tile, from.lerp(to, part))).collect()
    };
    segments.iter().map(cut).collect()
}

/// Upward triangles over the tile's nodes, none of which crosses a `boundary`.
pub fn triangulate(tile: &Tile, boundary: Vec<[DVec2; 2]>) -> (Vec<DVec2>, Vec<[u32; 3]>) {
    if boundary.is_empty() {
        let side = tile.cells + 1;
        let stand_ins: Vec<u32> =
            tile.nodes().map(|node| tile.stitched(node)).map(|at| (at.y * side + at.x) as u32).collect();
        let mut triangles = grid_triangles(side as u32, side as u32);
        for index in triangles.as_flattened_mut() {
            *index = stand_ins[*index as usize];
        }
        triangles.retain(|[a, b, c]| a != b && b != c && c != a);
        return (tile.nodes().map(|node| tile.offset_of(node)).collect(), triangles);
    }
    const IN_RANGE: &str = "a tile's offsets are finite and not tiny";
    let point = |offset: DVec2| Point2::new(offset.x, offset.y);
    let nodes = tile.nodes().filter(|node| tile.stitched(*node) == *node).map(|node| point(tile.offset_of(node)));
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::bulk_load(nodes.collect()).expect(IN_RANGE);
    let mut insert = |run: Vec<DVec2>| run.into_iter().map(|at| mesh.insert(point(at)).expect(IN_RANGE)).collect();
    let runs: Vec<Vec<_>> = cut_at_crossings(tile, &boundary).into_iter().map(&mut insert).collect();
    for pair in runs.iter().flat_map(|run| run.windows(2)).filter(|pair| pair[0] != pair[1]) {
        // Rounding can leave two pieces just crossing. The later is then left to the nearest edges.
        mesh.try_add_constraint(pair[0], pair[1]);
    }
    let offsets = mesh.vertices().map(|vertex| DVec2::new(vertex.position().x, vertex.position().y)).collect();
    let corners = mesh.inner_faces().map(|face| face.vertices().map(|vertex| vertex.index() as u32));
    (offsets, corners.map(|[a, b, c]| [a, c, b]).collect())
}
