//! `Terrain`: the level's heightfield, generated from seeded noise or read from a height map, with its settings, its
//! collider and height lookups.

use std::sync::Arc;

use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::{DVec2, DVec3};
use rapier3d_f64::parry::shape::HeightFieldFlags;
use rapier3d_f64::parry::utils::Array2;
use rayon::prelude::*;

use super::height_map::MAX_HEIGHT_MAP_SIDE;
use super::{HEIGHT_MAP_EXTENSIONS, HeightMap, Pose, SharedShape, at_height, smoothstep};
use crate::property::{choice, tunables};

choice! {
    pub enum Landform {
        Hills = "hills",
        Island = "island",
        Bay = "bay",
        Valley = "valley",
    }
}

tunables! {
    pub struct TerrainSettings {
        /// When off, the terrain is left out of the world.
        enabled: bool = true;
        /// The position of the terrain's centre. The heights `low` and `high` are measured from here.
        position: DVec3 = DVec3::ZERO => unit("m");
        /// The terrain's full size along X and Z.
        size: DVec2 = DVec2::splat(200.0) => at_least(1.0).unit("m");
        /// The height of the lowest ground, and of black in a height map.
        low: f64 = 0.0 => slider(-50.0, 50.0).unit("m");
        /// The height of the highest ground, and of white in a height map.
        high: f64 = 6.0 => slider(-50.0, 100.0).unit("m");
        /// A height map, as a grey PNG or TIFF or a square 16-bit RAW, relative to the scene's file. Its top row lies toward -Z.
        /// It takes the place of the generator and sets the resolution.
        file: String = String::new() => file(HEIGHT_MAP_EXTENSIONS);
        /// The generator's overall shape. A bay opens toward +Z, and a valley falls toward +Z.
        landform: Landform = Landform::Hills;
        /// The generator's random seed. Each seed gives different hills.
        seed: i64 = 0 => range(0.0, 2_147_483_647.0).slider(0.0, 100.0);
        /// How much of the height comes from random hills rather than from the landform.
        roughness: f64 = 0.5 => range(0.0, 1.0);
        /// The width of the largest hills.
        feature_size: f64 = 60.0 => at_least(1.0).slider(5.0, 300.0).unit("m");
        /// The number of height samples along each side.
        resolution: i64 = 256 => range(2.0, MAX_HEIGHT_MAP_SIDE as f64).slider(32.0, 1024.0);
    }
}

/// A grid of world heights. Each cell is two triangles, cut from its +X corner to its +Z corner.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub settings: Arc<TerrainSettings>,
    /// The number of nodes along X.
    pub columns: usize,
    /// The number of nodes along Z.
    pub rows: usize,
    /// The heights, row by row from the corner with the lowest X and Z.
    pub heights: Vec<f64>,
    /// How far each node lies outside the edge of carved water, for shading. It is empty if nothing is carved.
    pub from_water: Vec<f32>,
}

impl Terrain {
    pub fn new(settings: Arc<TerrainSettings>, map: Option<&HeightMap>) -> Self {
        let (columns, rows, fractions) = match map {
            Some(HeightMap { image, .. }) => {
                let fractions = image.iter().map(|&grey| f64::from(grey) / f64::from(u16::MAX));
                (image.width() as usize, image.height() as usize, fractions.collect())
            }
            None => (settings.resolution as usize, settings.resolution as usize, generate_heights(&settings)),
        };
        let base = settings.position.y + settings.low;
        let range = settings.high - settings.low;
        let heights = fractions.into_iter().map(|fraction: f64| base + range * fraction).collect();
        Self { settings, columns, rows, heights, from_water: Vec::new() }
    }

    /// The `(x, z)` of the first node.
    pub fn corner(&self) -> DVec2 {
        super::horizontal(self.settings.position) - self.settings.size / 2.0
    }

    pub fn cell_size(&self) -> DVec2 {
        self.settings.size / DVec2::new(self.columns as f64 - 1.0, self.rows as f64 - 1.0)
    }

    pub fn height_at(&self, place: DVec2) -> Option<f64> {
        let grid = (place - self.corner()) / self.cell_size();
        let last = DVec2::new(self.columns as f64 - 1.0, self.rows as f64 - 1.0);
        if grid.min_element() < 0.0 || grid.cmpgt(last).any() {
            return None;
        }
        let cell = grid.floor().min(last - 1.0);
        let DVec2 { x, y: z } = grid - cell;
        let node = |dx: usize, dz: usize| self.heights[(cell.y as usize + dz) * self.columns + cell.x as usize + dx];
        Some(if x + z <= 1.0 {
            node(0, 0) * (1.0 - x - z) + node(1, 0) * x + node(0, 1) * z
        } else {
            node(1, 1) * (x + z - 1.0) + node(1, 0) * (1.0 - z) + node(0, 1) * (1.0 - x)
        })
    }

    pub fn collider(&self) -> (Pose, SharedShape) {
        let heights = Array2::from_fn(self.rows, self.columns, |row, column| self.heights[row * self.columns + column]);
        let shape = SharedShape::heightfield_with_flags(
            heights,
            at_height(self.settings.size, 1.0),
            HeightFieldFlags::FIX_INTERNAL_EDGES,
        );
        (Pose::from_translation(self.settings.position.with_y(0.0)), shape)
    }
}

/// Generates heights from 0 to 1, row by row.
fn generate_heights(settings: &TerrainSettings) -> Vec<f64> {
    let mut noise = FastNoiseLite::with_seed(settings.seed as i32);
    noise.set_frequency(Some(0.5 / settings.feature_size as f32));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(4));
    noise.set_fractal_gain(Some(0.42));
    let side = settings.resolution as usize;
    let height = |index: usize| {
        // These coordinates run from -1 to 1 across the terrain.
        let across = DVec2::new((index % side) as f64, (index / side) as f64) * 2.0 / (side as f64 - 1.0) - 1.0;
        let place = (across * settings.size / 2.0).as_vec2();
        let hills = 0.5 + 0.5 * f64::from(noise.get_noise_2d(place.x, place.y));
        let rim = smoothstep((1.0 - across.abs().max_element()) * 4.0);
        let (form, hilliness) = match settings.landform {
            Landform::Hills => (0.5, 1.0),
            Landform::Island => {
                let dome = smoothstep(1.0 - across.length());
                (dome, dome.sqrt())
            }
            Landform::Bay => {
                // The bed flattens into a beach at three tenths of the height, and hills rise behind it.
                let inland = across.distance(DVec2::new(0.0, 0.45)) / 0.9;
                let shelf = smoothstep(inland / 0.62);
                let uplands = smoothstep((inland - 0.55) / 0.3);
                ((0.3 * shelf + 0.7 * uplands) * rim, 1.6 * uplands * rim * rim)
            }
            Landform::Valley => {
                // The sides fall away toward the foot of the valley, which opens into a coast.
                let sides = smoothstep(across.x.abs() * 2.2) * smoothstep((0.7 - across.y) * 1.1);
                ((0.25 * (1.0 - across.y) + 0.5 * sides) * rim, (0.05 + 1.2 * sides) * rim)
            }
        };
        (form + (hills - form) * settings.roughness * hilliness).clamp(0.0, 1.0)
    };
    (0..side * side).into_par_iter().map(height).collect()
}
