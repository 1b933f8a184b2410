//! The mesh of each body in a tile. Everything but the waves' own height is asked of the registry
//! at each vertex, so the picture follows the rules that queries do.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2, Vec3};
use smallvec::SmallVec;

use super::churn::{churn, falls_near};
use super::tile::Tile;
use super::triangulate::{OUTLINE_TOLERANCE, boundary_in, triangulate};
use super::wall::{WallVertex, walls_of};
use crate::geometry::{Ground, at_height, horizontal};
use crate::water::{Body, Fall, Mode, Water};

/// A body and the two that it blends into.
pub const MOST_SEAS: usize = 3;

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
    pub walls: Vec<[WallVertex; 4]>,
}

pub fn build_patches(water: &Water, ground: &Ground, tile: &Tile) -> Vec<Patch> {
    let square = tile.square;
    let is_visible = |body: &&Arc<Body>| {
        let extent = body.footprint.bounds().map_or(f64::MAX, |(low, high)| low.distance(high));
        extent > OUTLINE_TOLERANCE * square.side()
    };
    let bodies: Vec<&Arc<Body>> = water.registry.bodies_in(square.low(), square.high()).filter(is_visible).collect();
    let falls: Vec<&Fall> =
        falls_near(water, at_height(square.low().midpoint(square.high()), 0.0), square.side() / 2.0).collect();
    let boundary: Vec<[DVec2; 2]> = bodies.iter().flat_map(|body| boundary_in(tile, body)).collect();
    let (has_boundary, (offsets, triangles)) = (!boundary.is_empty(), triangulate(tile, boundary));
    let places: Vec<DVec2> = offsets.into_iter().map(|offset| square.low() + offset).collect();

    let mut patches: Vec<(Patch, Vec<Option<u32>>)> = Vec::new();
    for triangle in triangles {
        let middle = triangle.iter().map(|index| places[*index as usize]).sum::<DVec2>() / 3.0;
        let column = water.column(middle, Mode::StillWater);
        for (body, spot) in column.bodies().filter(|(body, _)| !column.shares(body).is_empty()) {
            let found = patches.iter().position(|(patch, _)| std::ptr::eq(&*patch.bodies[0], body));
            let index = found.unwrap_or_else(|| {
                let (bodies, corner) =
                    ([shared(water, body)].into_iter().collect(), at_height(square.low(), spot.level.round()));
                patches.push((
                    Patch { bodies, corner, vertices: vec![], triangles: vec![], walls: vec![] },
                    vec![None; places.len()],
                ));
                patches.len() - 1
            });
            let (patch, made) = &mut patches[index];
            let corners = triangle.map(|index| {
                *made[index as usize]
                    .get_or_insert_with(|| patch.add_vertex(water, ground, &falls, places[index as usize], middle))
            });
            patch.triangles.push(corners);
        }
    }
    for (patch, _) in patches.iter_mut().filter(|_| has_boundary) {
        patch.walls = walls_of(patch, water, OUTLINE_TOLERANCE * square.side());
    }
    patches.into_iter().map(|(patch, _)| patch).collect()
}

fn shared(water: &Water, body: &Body) -> Arc<Body> {
    water.registry.body(&body.id).expect("the body is in the registry").clone()
}

impl Patch {
    /// The patch's body wins at `middle`. A `place` on a boundary may round to the wrong side of it,
    /// and is then asked about a little way toward there.
    fn add_vertex(&mut self, water: &Water, ground: &Ground, falls: &[&Fall], place: DVec2, middle: DVec2) -> u32 {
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
        let position = at_height(place, height);
        self.vertices.push(Vertex {
            position: (position - self.corner).as_vec3(),
            churn: churn(&winner, ground, falls, position, flow) as f32,
            flow: horizontal(flow).as_vec2(),
            slope: slope.as_vec2(),
            ..vertex
        });
        self.vertices.len() as u32 - 1
    }
}
