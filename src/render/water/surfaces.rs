//! Draws the surfaces of oceans, lakes and rivers. It builds and caches the meshes of the tiles in view, and draws them
//! in batches with their waves.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use glam::{DVec2, DVec3, Mat4, Vec3};
use rayon::prelude::*;

use super::gpu_patch::GpuPatch;
use super::mesh::Patch;
use super::patch::build_patches;
use super::tile::{Square, Tile};
use super::uniforms::{fluid_uniform, metal_flag, unit_from_world};
use super::wave_uniforms::WaveUniforms;
use super::{WindSea, pocket};
use crate::geometry::{Aabb, Ground, at_height, horizontal};
use crate::property::WORLD_LIMIT;
use crate::render::Frame;
use crate::render::gl::{DrawState, Faces, Mesh, Program};
use crate::render::pass_context::{PassContext, RenderResources};
use crate::render::shaders::{MAX_EXCLUSIONS, flag};
use crate::render::view::RenderView;
use crate::sorting::sort_by_number;
use crate::water::{Exclusion, Member, Registry, Water, WaterBody};

/// A tile that has been out of sight for this many frames is dropped.
const FRAMES_KEPT: u64 = 240;

#[derive(Clone, Copy, PartialEq)]
pub enum SurfacePass {
    /// The surface as it looks from above, drawn on these faces.
    Top(Faces),
    Underside,
    /// The sides of bodies, from outside.
    Walls,
    /// The surface's positions instead of its colours, for tests.
    ReadBack,
}

impl SurfacePass {
    fn mesh_of(self, patch: &GpuPatch) -> Option<&Mesh> {
        if self == Self::Walls { patch.walls.as_ref() } else { Some(&patch.surface) }
    }
}

#[derive(Default)]
pub struct Surfaces {
    /// What the tiles were built from, and the range of heights that they can have.
    source: Option<(Water, Arc<Ground>, DVec2)>,
    /// Each tile's patches, and the last frame that it was seen in.
    tiles: HashMap<Tile, (Vec<GpuPatch>, u64)>,
    /// The tiles to draw, nearest first.
    chosen: Vec<Tile>,
    /// The water under the air of exclusions and hulls.
    pocket_surfaces: Vec<GpuPatch>,
    /// The transforms of those boxes of air that are in sight.
    exclusions: Vec<Mat4>,
    /// Whether the tiles were built with the water's baked surf and flow fields, rather than placeholders.
    is_baked: bool,
    /// An upper bound on the waves' height, for culling.
    swell_height: f64,
    wind_seas: HashMap<Arc<str>, WindSea>,
    frames: u64,
}

impl Surfaces {
    pub fn update(&mut self, frame: &Frame, view: &RenderView, resources: &RenderResources) -> Result<()> {
        let water = &frame.water;
        let was_baked = std::mem::replace(&mut self.is_baked, water.is_baked());
        self.source.take_if(|(old, ground, _)| {
            was_baked != self.is_baked
                || !Arc::ptr_eq(ground, &frame.ground)
                || !same_bodies(&old.registry, &water.registry)
        });
        let (source, ground, levels) = self.source.get_or_insert_with(|| {
            self.tiles.clear();
            (water.clone(), frame.ground.clone(), range_of_levels(water))
        });
        let height = |body: &Arc<WaterBody>| water.waves(body).iter().map(|wave| wave.amplitude).sum::<f64>();
        self.swell_height = 1.3 * water.registry.bodies.iter().map(height).fold(0.0, f64::max);

        let wanted = |square: &Square| {
            let bounds = Aabb::new(at_height(square.low(), levels.x), at_height(square.high(), levels.y));
            let members = || water.registry.members_in(square.low(), square.high());
            view.sees(&with_swell(&bounds, self.swell_height)) && matches!(members().first(), Some(Member::Body(_)))
        };
        let has_falls = |body: &Arc<WaterBody>| body.footprint.river().is_some_and(|river| !river.falls.is_empty());
        let is_intricate = !water.registry.with_fields.is_empty() || water.registry.bodies.iter().any(has_falls);
        let budget = if is_intricate { resources.budget.with_finer_water() } else { resources.budget };
        self.chosen = Tile::around(view, &budget, self.swell_height, wanted);
        // Tiles are cached, so they are built as they will be once an ocean's warm-up is over.
        let warm = Water { elapsed: f64::MAX, ..source.clone() };
        let missing: Vec<Tile> = self.chosen.iter().copied().filter(|tile| !self.tiles.contains_key(tile)).collect();
        let built: Vec<Vec<Patch>> = missing.par_iter().map(|tile| build_patches(&warm, ground, tile)).collect();
        let uploaded = built.into_iter().map(|patches| (patches.into_iter().map(GpuPatch::new).collect(), 0));
        self.tiles.extend(missing.into_iter().zip(uploaded));

        self.frames += 1;
        for tile in &self.chosen {
            self.tiles.entry(*tile).and_modify(|(_, seen)| *seen = self.frames);
        }
        self.tiles.retain(|_, (_, seen)| *seen + FRAMES_KEPT > self.frames);
        let air = nearest_air(frame, view);
        self.exclusions = air.iter().map(|air| unit_from_world(view, &air.pose, air.half_extents)).collect();
        self.pocket_surfaces =
            air.iter().filter_map(|air| pocket::surface_under(air, view.eye(), water)).map(GpuPatch::new).collect();
        self.update_wind_seas(frame, resources)
    }

    fn patches(&self) -> impl Iterator<Item = &GpuPatch> {
        self.chosen.iter().flat_map(|tile| &self.tiles[tile].0).chain(&self.pocket_surfaces)
    }

    fn update_wind_seas(&mut self, frame: &Frame, resources: &RenderResources) -> Result<()> {
        let mut old = std::mem::take(&mut self.wind_seas);
        let mut current = HashMap::new();
        for body in self.patches().flat_map(|patch| &patch.bodies) {
            if current.contains_key(&body.id) {
                continue;
            }
            let Some(settings) = body.settings.wind_sea() else { continue };
            let sea = match old.remove(&body.id).filter(|sea| sea.is_built_for(settings, frame.gravity)) {
                None => WindSea::new(settings, frame.gravity, resources)?,
                kept => kept,
            };
            if let Some(sea) = sea {
                current.insert(body.id.clone(), sea);
            }
        }
        self.wind_seas = current;
        for sea in self.wind_seas.values() {
            sea.transform(resources, frame.water.time)?;
        }
        Ok(())
    }

    pub fn wind_seas(&self) -> impl Iterator<Item = &WindSea> {
        self.wind_seas.values()
    }

    /// Draws one pass. `prepare` sets the uniforms that the caller knows: the scene so far, and where the eye is.
    pub fn draw(
        &self,
        pass: &PassContext<'_>,
        frame: &Frame,
        side: SurfacePass,
        prepare: impl Fn(&Program),
    ) -> Result<()> {
        let (view, water) = (pass.view, &frame.water);
        let mut groups = indexmap::IndexMap::<_, Vec<&GpuPatch>>::new();
        let is_seen = |patch: &&GpuPatch| view.sees(&with_swell(&patch.bounds, self.swell_height));
        for patch in self.patches().filter(|patch| side.mesh_of(patch).is_some()).filter(is_seen) {
            groups.entry(patch.batch_key()).or_default().push(patch);
        }
        let exclusions = &self.exclusions;
        let swimmer = frame.character.as_ref().map_or(view.eye() + 1e6, |figure| figure.feet);
        let (side_flag, faces) = match side {
            SurfacePass::Top(faces) => ("", faces),
            SurfacePass::Underside => ("UNDERSIDE", Faces::Back),
            SurfacePass::Walls => ("", Faces::Front),
            SurfacePass::ReadBack => ("READ_BACK", Faces::Both),
        };
        DrawState { faces, ..DrawState::SOLID }.apply();
        for patches in groups.values() {
            let GpuPatch { bodies, surf, flowing, falling, contested, .. } = patches[0];
            let wind = bodies.iter().enumerate().find_map(|(sea, body)| Some((sea, self.wind_seas.get(&body.id)?)));
            let swell = WaveUniforms::of(water, bodies, surf.as_ref());
            let flags = [
                swell.flag(),
                swell.texture_flag(),
                flag("FALLING", *falling),
                side_flag,
                metal_flag(bodies[0].settings.visibility),
                flag("BLENDED", bodies.len() > 1),
                flag("CONTESTED", *contested),
                flag("FLOWING", *flowing),
                flag("WIND_SEA", wind.is_some()),
                flag("EXCLUSIONS", !exclusions.is_empty()),
            ];
            let program =
                pass.program(if side == SurfacePass::Walls { "wall.glsl" } else { "surface.glsl" }, &flags)?;
            prepare(&program);
            let _waves = swell.apply(&program, horizontal(view.origin), water.time, pass.resources.budget.shaded_waves);
            if let Some((_, sea)) = wind {
                sea.apply(&program, horizontal(view.origin));
            }
            let fluids = [&bodies[0], bodies.get(1).unwrap_or(&bodies[0])];
            program
                .set(
                    "fluids",
                    fluids.map(|body| fluid_uniform(body.settings.color, body.settings.visibility)).as_slice(),
                )
                .set("windy", wind.map_or(Vec3::ZERO, |(sea, _)| Vec3::AXES[sea]))
                .set("rival_sea", bodies.len() - 1)
                .set("breadth", breadth(&bodies[0]))
                .set("swimmer", view.local(swimmer))
                .set("exclusions", exclusions.as_slice())
                .set("exclusion_count", exclusions.len());
            for patch in patches {
                program.set("offset", view.local(patch.corner));
                if let Some(mesh) = side.mesh_of(patch) {
                    mesh.draw();
                }
            }
        }
        Ok(())
    }
}

fn breadth(body: &WaterBody) -> f64 {
    match body.footprint.river() {
        Some(river) => 2.0 * river.mouth().half_width,
        None => body.footprint.bounds().map_or(WORLD_LIMIT, |(low, high)| (high - low).min_element()),
    }
}

fn with_swell(bounds: &Aabb, height: f64) -> Aabb {
    Aabb::new(bounds.mins - DVec3::Y * height, bounds.maxs + DVec3::Y * height)
}

fn range_of_levels(water: &Water) -> DVec2 {
    let levels = |body: &Arc<WaterBody>| match body.footprint.river() {
        Some(river) => river.sections().iter().map(|section| section.center.y).chain([body.lowest()]).collect(),
        None if body.is_ocean() => vec![body.settings.level],
        None => vec![body.settings.level, body.lowest()],
    };
    let widen = |range: DVec2, level: f64| DVec2::new(range.x.min(level), range.y.max(level));
    water.registry.bodies.iter().flat_map(levels).fold(DVec2::new(f64::MAX, f64::MIN), widen)
}

/// The exclusions, and the air in hulls where those are drawn.
fn nearest_air(frame: &Frame, view: &RenderView) -> Vec<Exclusion> {
    let in_hulls = frame.props.iter().flat_map(|prop| prop.air.iter().map(|air| air.carried(&prop.pose)));
    let fixed = frame.water.registry.exclusions.iter().map(|exclusion| Exclusion::clone(exclusion));
    let mut seen: Vec<Exclusion> = fixed.chain(in_hulls).filter(|air| view.sees(&air.bounds())).collect();
    let range = |air: &Exclusion| air.pose.translation.distance(view.eye()) - air.half_extents.length();
    sort_by_number(&mut seen, range);
    seen.truncate(MAX_EXCLUSIONS);
    seen
}

pub fn same_bodies(a: &Registry, b: &Registry) -> bool {
    a.bodies.iter().map(Arc::as_ptr).eq(b.bodies.iter().map(Arc::as_ptr))
}
