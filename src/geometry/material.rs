//! The material of an imported mesh: its base colour, texture, sampler and alpha mode.

use std::sync::Arc;

use glam::Vec4;
use image::RgbaImage;

#[derive(Debug)]
pub struct Material {
    /// The base colour, in linear RGBA.
    pub color: Vec4,
    /// The base colour texture, in sRGB.
    pub texture: Option<Arc<RgbaImage>>,
    pub sampling: Sampling,
    pub alpha: AlphaMode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    /// The wrap modes along U and V.
    pub wraps: [Wrap; 2],
    /// Whether the texture is magnified with nearest-neighbour filtering.
    pub is_nearest: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    Opaque,
    Mask(f32),
    Blend,
}
