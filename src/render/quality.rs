//! The graphics quality tiers, and the texture sizes and mesh detail of each. They affect only the rendering.

use crate::property::choice;

choice! {
    pub enum Quality {
        Low = "low",
        Medium = "medium",
        High = "high",
    }
}

/// The limits of one tier. Each `_side` is the side of a square texture, in texels.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The scene is drawn at no more pixels than this, then scaled to the viewport.
    pub pixels: f64,
    /// The largest ratio of drawn size to viewport size. Above 1, small viewports are supersampled.
    pub max_scale: f64,
    pub shadow_side: u32,
    pub sky_side: u32,
    pub ripple_side: u32,
    pub wake_side: u32,
    pub fft_side: u32,
    /// The cells along a tile of water. More give finer meshes at every distance.
    pub tile_cells: usize,
    /// The cells along a chunk of terrain.
    pub chunk_cells: i32,
    /// A tile is split while the eye is within this many of its sides. It must be at least 1.
    pub tile_reach: f64,
    /// In calm water, tiles with a longer side than this have fewer cells.
    pub fine_tile_side: f64,
    /// How many waves shade each pixel. Every wave moves the mesh.
    pub shaded_waves: usize,
    pub particles: usize,
}

impl Budget {
    /// Breakers, wakes and waterfalls are shaped at the vertices, so they need the mesh of the tier above.
    pub(super) fn with_finer_water(self) -> Self {
        let next = Quality::ALL.iter().map(|tier| tier.budget()).find(|next| next.tile_cells > self.tile_cells);
        let Budget { tile_cells, tile_reach, fine_tile_side, .. } = next.unwrap_or(self);
        Self { tile_cells, tile_reach, fine_tile_side, ..self }
    }
}

impl Quality {
    /// Guesses the tier: low for a software renderer, medium for an integrated GPU, otherwise high. The window must be
    /// open.
    pub fn automatic() -> Self {
        Self::suited_to(&super::gl::driver_name())
    }

    pub(super) fn suited_to(renderer: &str) -> Self {
        let renderer = renderer.to_lowercase();
        let mentions_any = |words: &[&str]| words.iter().any(|word| renderer.contains(word));
        if mentions_any(&["llvmpipe", "softpipe", "swiftshader", "software", "basic render"]) {
            Self::Low
        } else if mentions_any(&["intel", "apple", "radeon graphics", "radeon(tm) graphics", "mali", "adreno", "v3d"]) {
            Self::Medium
        } else {
            Self::High
        }
    }

    pub(super) fn lower(self) -> Option<Self> {
        (self as usize).checked_sub(1).map(|index| Self::ALL[index])
    }

    pub(super) fn budget(self) -> Budget {
        let tier = self as usize;
        Budget {
            pixels: [2.1e6, 3.7e6, 8.3e6][tier],
            max_scale: [1.0, 1.0, 1.5][tier],
            shadow_side: [768, 1536, 2048][tier],
            sky_side: [1024, 2048, 2048][tier],
            ripple_side: [128, 256, 512][tier],
            wake_side: [256, 512, 1024][tier],
            fft_side: [64, 128, 256][tier],
            tile_cells: [8, 16, 32][tier],
            chunk_cells: [16, 16, 32][tier],
            tile_reach: [1.0, 1.5, 1.5][tier],
            fine_tile_side: [16.0, 64.0, 128.0][tier],
            shaded_waves: [4, 16, 32][tier],
            particles: [2500, 8000, 20_000][tier],
        }
    }
}
