//! The mesh of each body in a tile. Everything but the waves' own height is asked of the registry
//! at each vertex, so the picture follows the rules that queries do.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2, Vec3};
use rstar::primitives::Line;
use rstar::{RTree, RTreeObject};
use smallvec::SmallVec;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::tile::Tile;
use crate::geometry::{Aabb, Ray, level, lift, smoothstep};
use crate::render::shapes::grid_triangles;
use crate::water::{Body, Footprint, Member, Mode, Water};

/// A body and the two that it blends into.
pub const MOST_SEAS: usize = 3;
/// Outlines are followed to this part of a tile's side, which is a pixel or two.
const OUTLINE_TOLERANCE: f64 = 1.0 / 256.0;

/// The layout that `surface.glsl` reads.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// On the still surface, from the patch's corner.
    pub position: Vec3,
    pub own_share: f32,
    /// The factor on the waves of each of the patch's bodies.
    pub strengths: [f32; MOST_SEAS],
    pub churn: f32,
    pub flow: Vec2,
    pub slope: Vec2,
}

pub struct Patch {
    /// The body that wins here, then those that it blends into.
    pub bodies: SmallVec<[Arc<Body>; MOST_SEAS]>,
    pub corner: DVec3,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

pub fn build_patches(water: &Water, tile: &Tile) -> Vec<Patch> {
    let square = tile.square;
    let is_visible = |body: &&Arc<Body>| {
        let extent = body.footprint.bounds().map_or(f64::MAX, |(low, high)| low.distance(high));
        extent > OUTLINE_TOLERANCE * square.side()
    };
    let body =
        |member: Member| if let Member::Body(index) = member { Some(&water.registry.bodies[index]) } else { None };
    let members = water.registry.members_in(square.low(), square.high());
    let bodies: Vec<&Arc<Body>> = members.into_iter().filter_map(body).filter(is_visible).collect();
    let (offsets, triangles) = triangulate(tile, bodies.iter().flat_map(|body| boundary_in(tile, body)).collect());
    let places: Vec<DVec2> = offsets.into_iter().map(|offset| square.low() + offset).collect();

    let mut patches: Vec<(Patch, Vec<Option<u32>>)> = Vec::new();
    for triangle in triangles {
        let middle = triangle.iter().map(|index| places[*index as usize]).sum::<DVec2>() / 3.0;
        let column = water.column(middle, Mode::StillWater);
        for (body, spot) in column.bodies().filter(|(body, _)| !column.shares(body).is_empty()) {
            let found = patches.iter().position(|(patch, _)| std::ptr::eq(&*patch.bodies[0], body));
            let index = found.unwrap_or_else(|| {
                let (bodies, corner) =
                    ([shared(water, body)].into_iter().collect(), lift(square.low(), spot.level.round()));
                patches.push((Patch { bodies, corner, vertices: vec![], triangles: vec![] }, vec![None; places.len()]));
                patches.len() - 1
            });
            let (patch, made) = &mut patches[index];
            let corners = triangle.map(|index| {
                *made[index as usize].get_or_insert_with(|| patch.add_vertex(water, places[index as usize], middle))
            });
            patch.triangles.push(corners);
        }
    }
    patches.into_iter().map(|(patch, _)| patch).collect()
}

fn shared(water: &Water, body: &Body) -> Arc<Body> {
    water.registry.body(&body.id).expect("the body is in the registry").clone()
}

impl Patch {
    /// The patch's body wins at `middle`. A `place` on a boundary may round to the wrong side of it,
    /// and is then asked about a little way toward there.
    fn add_vertex(&mut self, water: &Water, place: DVec2, middle: DVec2) -> u32 {
        let winner = self.bodies[0].clone();
        let nudged = [0.0, 1e-4, 0.02, 0.25].map(|part| place.lerp(middle, part)).into_iter().chain([middle]);
        let (asked, shares) = nudged
            .map(|asked| (asked, water.column(asked, Mode::StillWater).shares(&winner)))
            .find(|(_, shares)| !shares.is_empty())
            .expect("the body wins at the middle");

        let mut vertex = Vertex { own_share: shares[0].2 as f32, ..Vertex::default() };
        let (mut height, mut flow, mut slope) = (0.0, DVec3::ZERO, DVec2::ZERO);
        for (body, spot, share) in shares {
            height += share * (spot.level + spot.slope.dot(place - asked));
            flow += share * spot.flow;
            slope += share * spot.slope;
            let known = self.bodies.iter().position(|known| std::ptr::eq(&**known, body));
            if known.is_none() && self.bodies.len() < MOST_SEAS {
                self.bodies.push(shared(water, body));
            }
            let slot = self.bodies.iter().position(|known| std::ptr::eq(&**known, body));
            if let Some(slot) = slot.filter(|_| !water.waves(body).is_empty()) {
                vertex.strengths[slot] = (share * water.wave_scale(body, &spot, place)) as f32;
            }
        }
        let position = lift(place, height);
        self.vertices.push(Vertex {
            position: (position - self.corner).as_vec3(),
            churn: churn(water, position, flow) as f32,
            flow: level(flow).as_vec2(),
            slope: slope.as_vec2(),
            ..vertex
        });
        self.vertices.len() as u32 - 1
    }
}

/// How white the water is, from 0 to 1: it is where it falls fast, and in the lee of rocks.
fn churn(water: &Water, position: DVec3, flow: DVec3) -> f64 {
    const LEE_SECONDS: f64 = 1.3;
    let speed = flow.length();
    let haste = smoothstep((speed - 0.5) / 3.0);
    if haste == 0.0 {
        return 0.0;
    }
    let (upstream, reach) = (Ray::new(position, -flow / speed), LEE_SECONDS * speed.min(5.0));
    let rock = water.ground.cast_ray(&upstream, reach).filter(|hit| hit.solid.is_some());
    let lee = rock.map_or(0.0, |hit| 1.0 - hit.distance / reach);
    (haste * (0.2 + lee) + 0.75 * smoothstep(-flow.y / 0.7)).min(1.0)
}

/// The parts of a body's boundary that lie in the tile, measured from its corner.
fn boundary_in(tile: &Tile, body: &Body) -> Vec<[DVec2; 2]> {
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
            let bank = |side: f64| thinned(river.sections().iter().map(|section| level(section.bank(side))).collect());
            bank(1.0).into_iter().chain(bank(-1.0).into_iter().rev()).collect()
        }
    };
    let bounds = Aabb::new(DVec3::NEG_Y, DVec3::new(side, 1.0, side));
    let clipped = |(from, to): (&DVec2, &DVec2)| {
        // Not `clip_segment`, which also answers for a segment that only points at the tile.
        let (enters, leaves) = bounds.clip_line_parameters(lift(*from - low, 0.0), lift(*to - *from, 0.0))?;
        let parts = [enters.max(0.0), leaves.min(1.0)];
        Some(parts.map(|part| tidy(tile, from.lerp(*to, part) - low)))
            .filter(|[from, to]| parts[0] < parts[1] && from != to)
    };
    ring.iter().zip(ring.iter().cycle().skip(1)).filter_map(clipped).collect()
}

/// Rounding makes points that nearly meet into one, which is far safer to triangulate.
fn tidy(tile: &Tile, offset: DVec2) -> DVec2 {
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
            let (start, along) = (DVec2::from(other.from) - from, DVec2::from(other.to) - DVec2::from(other.from));
            let [own, others] = [along, to - from].map(|way| start.perp_dot(way) / (to - from).perp_dot(along));
            ((0.0..=1.0).contains(&own) && (0.0..=1.0).contains(&others)).then_some(own)
        };
        let near = index.locate_in_envelope_intersecting(&line(segment).envelope());
        let mut parts: Vec<f64> = near.filter_map(crossing).chain([0.0, 1.0]).collect();
        parts.sort_by(f64::total_cmp);
        parts.into_iter().map(|part| tidy(tile, from.lerp(to, part))).collect()
    };
    segments.iter().map(cut).collect()
}

/// Upward triangles over the tile's nodes, none of which crosses a `boundary`.
fn triangulate(tile: &Tile, boundary: Vec<[DVec2; 2]>) -> (Vec<DVec2>, Vec<[u32; 3]>) {
    if boundary.is_empty() {
        let side = tile.cells + 1;
        let stand_ins: Vec<u32> =
            tile.nodes().map(|node| tile.stitched(node)).map(|at| (at.y * side + at.x) as u32).collect();
        let mut triangles = grid_triangles(side as u32, side as u32);
        triangles.as_flattened_mut().iter_mut().for_each(|index| *index = stand_ins[*index as usize]);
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
