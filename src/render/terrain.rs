//! Draws the terrain as a quadtree of chunks, whose detail follows their distance from the eye.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use glam::{DVec2, DVec3, IVec2, Vec2, Vec4};

use super::Frame;
use super::gl::{DrawState, Mesh};
use super::pass_context::PassContext;
use super::quality::Budget;
use super::shadows::{SHADOW_RANGE, Shadows};
use super::shapes::grid_triangles;
use super::view::RenderView;
use crate::geometry::{Aabb, Terrain, at_height, horizontal};
use crate::sorting::sort_by_number;
use crate::water::{Registry, shore_at};

/// A chunk's first node, and how many nodes apart its vertices are.
type ChunkKey = (IVec2, i32);

struct Chunk {
    mesh: Mesh,
    corner: DVec3,
    bounds: Aabb,
}

#[derive(Default)]
pub struct TerrainMeshes {
    /// What the chunks were built from. Water matters because sand lies near it.
    source: Option<(Arc<Terrain>, Arc<Registry>)>,
    chunks: HashMap<ChunkKey, Chunk>,
    /// The chunks to draw, nearest first.
    chosen: Vec<ChunkKey>,
}

impl TerrainMeshes {
    pub fn update(&mut self, frame: &Frame, view: &RenderView, budget: &Budget) {
        let water = &frame.water;
        let Some(terrain) = frame.ground.terrain() else {
            *self = Self::default();
            return;
        };
        let is_current = |(old, registry): &(Arc<Terrain>, Arc<Registry>)| {
            Arc::ptr_eq(old, terrain) && super::water::same_bodies(registry, &water.registry)
        };
        if !self.source.as_ref().is_some_and(is_current) {
            *self = Self { source: Some((terrain.clone(), water.registry.clone())), ..Self::default() };
        }

        let cells = budget.chunk_cells;
        let last = last_node(terrain);
        let reach = |(first, stride): ChunkKey| {
            view.lod_distance(node_position(terrain, first), node_position(terrain, (first + cells * stride).min(last)))
        };
        // From high up nothing is near, so there are triangles to spare, and a river's bed stays whole.
        let summit = terrain.settings.position.y + terrain.settings.high;
        let fineness = (2.0 * budget.tile_reach - 1.25).max(((view.eye().y - summit) / 12.0).min(4.0));
        let mut pending =
            vec![(IVec2::ZERO, (last.max_element() as u32).div_ceil(cells as u32).next_power_of_two() as i32)];
        self.chosen.clear();
        while let Some(key @ (first, stride)) = pending.pop() {
            let side = f64::from(cells * stride) * terrain.cell_size().max_element();
            if stride > 1 && reach(key) < fineness * side {
                let quarters = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|at| first + at * cells * stride / 2);
                pending.extend(quarters.into_iter().filter(|at| at.cmplt(last).all()).map(|at| (at, stride / 2)));
            } else {
                self.chosen.push(key);
            }
        }
        sort_by_number(&mut self.chosen, |it| reach(*it));
        let chunk = |key: &ChunkKey| {
            self.chunks.remove(key).unwrap_or_else(|| build_chunk(terrain, &water.registry, *key, cells))
        };
        self.chunks = self.chosen.iter().copied().zip(self.chosen.iter().map(chunk)).collect();
    }

    pub fn draw(&self, pass: &PassContext<'_>) -> Result<()> {
        DrawState::SOLID.apply();
        self.draw_where(pass, "", |bounds| pass.view.sees(bounds))
    }

    pub fn draw_shadows(&self, pass: &PassContext<'_>) -> Result<()> {
        Shadows::STATE.apply();
        let near =
            |bounds: &Aabb| pass.view.lod_distance(horizontal(bounds.mins), horizontal(bounds.maxs)) < SHADOW_RANGE;
        self.draw_where(pass, "SHADOW", near)
    }

    fn draw_where(&self, pass: &PassContext<'_>, flag: &'static str, wanted: impl Fn(&Aabb) -> bool) -> Result<()> {
        let program = pass.program("terrain.glsl", &[flag])?;
        for chunk in self.chosen.iter().map(|key| &self.chunks[key]).filter(|chunk| wanted(&chunk.bounds)) {
            program.set("offset", pass.view.local(chunk.corner));
            chunk.mesh.draw();
        }
        Ok(())
    }
}

fn last_node(terrain: &Terrain) -> IVec2 {
    IVec2::new(terrain.columns as i32, terrain.rows as i32) - 1
}

fn node_position(terrain: &Terrain, node: IVec2) -> DVec2 {
    terrain.corner() + node.as_dvec2() * terrain.cell_size()
}

fn build_chunk(terrain: &Terrain, registry: &Registry, (first, stride): ChunkKey, cells: i32) -> Chunk {
    let point = |node: IVec2| {
        let node = node.clamp(IVec2::ZERO, last_node(terrain));
        at_height(node_position(terrain, node), terrain.heights[node.y as usize * terrain.columns + node.x as usize])
    };
    let corner = point(first);
    let mut bounds = Aabb::new(corner, corner);
    // The outermost ring hangs down as a skirt, which hides the cracks beside a coarser chunk.
    let skirt = f64::from(stride) * terrain.cell_size().max_element();
    let side = cells + 3;
    let vertex = |index: i32| {
        let wanted = IVec2::new(index % side, index / side) - 1;
        let within = wanted.clamp(IVec2::ZERO, IVec2::splat(cells));
        let node = (first + within * stride).min(last_node(terrain));
        let change = |along: IVec2| point(node + along * stride) - point(node - along * stride);
        let normal = change(IVec2::Y).cross(change(IVec2::X)).normalize();
        let position = point(node);
        let drop = if wanted == within { 0.0 } else { skirt };
        bounds.take_point(position - DVec3::Y * drop);
        let from_water = terrain.from_water.get(node.y as usize * terrain.columns + node.x as usize);
        let Vec2 { x: above_water, y: inland } =
            shore_at(registry, position, from_water.map_or(f64::MAX, |it| f64::from(*it))).as_vec2();
        [(position - DVec3::Y * drop - corner).as_vec3().extend(above_water), normal.as_vec3().extend(inland)]
    };
    let vertices: Vec<[Vec4; 2]> = (0..side * side).map(vertex).collect();
    Chunk { mesh: Mesh::new(&vertices, &grid_triangles(side as u32, side as u32)), corner, bounds }
}
