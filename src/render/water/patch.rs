//! Builds the meshes ("patches") of the bodies of water in one square tile. Each vertex takes its level, flow and
//! blending from the same water queries as the simulation, and the shader adds the waves. Where bodies overlap, the one
//! that "wins" is the one that queries return.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec4};

use super::foam::{falls_near, foam};
use super::mesh::{MAX_SEAS, Patch, Vertex};
use super::tile::Tile;
use super::triangulate::{OUTLINE_TOLERANCE, boundary_in, triangulate};
use super::wall::walls_of;
use crate::geometry::{Ground, at_height, horizontal};
use crate::water::{Fall, Mode, Water, WaterBody};

/// A body that overlaps the patch's own with equal priority, so that the higher wave wins. The flag is whether the
/// patch's own body wins in still water.
type OverlappingBody<'a> = Option<(&'a WaterBody, bool)>;

/// The body that wins in still water is raised by this many metres in the comparison, so that equal surfaces do not
/// flicker.
const TIE_BIAS: f64 = 1e-3;

struct PatchBuilder<'a> {
    patch: Patch,
    rival: OverlappingBody<'a>,
    /// The vertex that has been made for each of the tile's points.
    vertex_indices: Vec<Option<u32>>,
}

impl PatchBuilder<'_> {
    fn is_for(&self, body: &WaterBody, rival: OverlappingBody<'_>) -> bool {
        let key = |rival: OverlappingBody<'_>| {
            rival.map(|(rival, wins_when_still)| (std::ptr::from_ref(rival), wins_when_still))
        };
        std::ptr::eq(&*self.patch.bodies[0], body) && key(self.rival) == key(rival)
    }
}

pub fn build_patches(water: &Water, ground: &Ground, tile: &Tile) -> Vec<Patch> {
    let square = tile.square;
    let is_visible = |body: &&Arc<WaterBody>| {
        let extent = body.footprint.bounds().map_or(f64::MAX, |(low, high)| low.distance(high));
        extent > OUTLINE_TOLERANCE * square.side()
    };
    let bodies: Vec<&Arc<WaterBody>> =
        water.registry.bodies_in(square.low(), square.high()).filter(is_visible).collect();
    let falls: Vec<&Fall> =
        falls_near(water, at_height(square.low().midpoint(square.high()), 0.0), square.side() / 2.0).collect();
    let boundary: Vec<[DVec2; 2]> = bodies.iter().flat_map(|body| boundary_in(tile, body)).collect();
    let has_boundary = !boundary.is_empty();
    let (offsets, triangles) = triangulate(tile, boundary);
    let places: Vec<DVec2> = offsets.into_iter().map(|offset| square.low() + offset).collect();

    let mut builders: Vec<PatchBuilder<'_>> = Vec::new();
    for triangle in triangles {
        let middle = triangle.iter().map(|index| places[*index as usize]).sum::<DVec2>() / 3.0;
        let column = water.column(middle, Mode::StillWater);
        for (body, still) in column.bodies().filter(|(body, _)| !column.shares(body).is_empty()) {
            let rival = column.overlapping_body(body);
            let index = builders.iter().position(|builder| builder.is_for(body, rival)).unwrap_or_else(|| {
                let bodies = [body_arc(water, body)].into_iter().collect();
                let patch = Patch { bodies, corner: at_height(square.low(), still.level.round()), ..Patch::default() };
                builders.push(PatchBuilder { patch, rival, vertex_indices: vec![None; places.len()] });
                builders.len() - 1
            });
            let PatchBuilder { patch, vertex_indices, .. } = &mut builders[index];
            let corners = triangle.map(|index| {
                *vertex_indices[index as usize].get_or_insert_with(|| {
                    let place = places[index as usize];
                    if let Some(rival) = rival {
                        patch.contest.push(contest_at(water, body, rival, place, middle));
                    }
                    patch.add_vertex(water, ground, &falls, place, middle)
                })
            });
            patch.triangles.push(corners);
        }
    }
    let finish = |PatchBuilder { mut patch, rival, .. }: PatchBuilder<'_>| {
        match rival {
            Some((rival, _)) if patch.bodies.len() < MAX_SEAS => patch.bodies.push(body_arc(water, rival)),
            _ => patch.contest.clear(),
        }
        if has_boundary {
            patch.walls = walls_of(&patch, water, OUTLINE_TOLERANCE * square.side());
        }
        patch
    };
    builders.into_iter().map(finish).collect()
}

/// The points to query for a vertex at `place`. On a boundary it may round to the wrong side, so points nearer to the
/// triangle's `middle` follow it.
fn nudged_toward(place: DVec2, middle: DVec2) -> impl Iterator<Item = DVec2> {
    [0.0, 1e-4, 0.02, 0.25].map(|part| place.lerp(middle, part)).into_iter().chain([middle])
}

/// What the shader needs to pick the higher of two surfaces: the wave scales of `body` and of its `rival`, the height
/// of its still surface above the rival's, and 1 if it `wins_when_still`.
fn contest_at(
    water: &Water,
    body: &WaterBody,
    (rival, wins_when_still): (&WaterBody, bool),
    place: DVec2,
    middle: DVec2,
) -> Vec4 {
    let [own, other] = [body, rival].map(|body| {
        let still = nudged_toward(place, middle)
            .find_map(|asked| body.still_water_at(asked))
            .expect("the body covers the middle");
        (water.wave_scale(body, &still, place), still.level)
    });
    let gap = own.1 - other.1 + if wins_when_still { TIE_BIAS } else { -TIE_BIAS };
    Vec4::new(own.0 as f32, other.0 as f32, gap as f32, f32::from(wins_when_still))
}

fn body_arc(water: &Water, body: &WaterBody) -> Arc<WaterBody> {
    water.registry.body(&body.id).expect("the body is in the registry").clone()
}

impl Patch {
    /// Adds a vertex at `place`, and returns its index. The patch's body must win at `middle`.
    fn add_vertex(&mut self, water: &Water, ground: &Ground, falls: &[&Fall], place: DVec2, middle: DVec2) -> u32 {
        let winner = self.bodies[0].clone();
        let (asked, shares) = nudged_toward(place, middle)
            .map(|asked| (asked, water.column(asked, Mode::StillWater).shares(&winner)))
            .find(|(_, shares)| !shares.is_empty())
            .expect("the body wins at the middle");

        let mut vertex = Vertex { own_share: shares[0].2 as f32, ..Vertex::default() };
        let mut height = 0.0;
        let mut flow = DVec3::ZERO;
        let mut slope = DVec2::ZERO;
        for (body, still, share) in shares {
            height += share * (still.level + still.slope.dot(place - asked));
            flow += share * still.flow;
            slope += share * still.slope;
            let known = self.bodies.iter().position(|known| std::ptr::eq(&**known, body));
            if known.is_none() && self.bodies.len() < MAX_SEAS {
                self.bodies.push(body_arc(water, body));
            }
            let slot = self.bodies.iter().position(|known| std::ptr::eq(&**known, body));
            if let Some(slot) = slot
                && !water.waves(body).is_empty()
            {
                vertex.strengths[slot] = (share * water.wave_scale(body, &still, place)) as f32;
            }
        }
        let position = at_height(place, height);
        self.vertices.push(Vertex {
            position: (position - self.corner).as_vec3(),
            foam: foam(&winner, ground, falls, position, flow) as f32,
            flow: horizontal(flow).as_vec2(),
            slope: slope.as_vec2(),
            ..vertex
        });
        self.vertices.len() as u32 - 1
    }
}
