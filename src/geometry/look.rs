//! How a part of an imported model is coloured.

use std::sync::Arc;

use glam::Vec4;
use image::RgbaImage;

#[derive(Debug)]
pub struct Look {
    /// Linear RGBA.
    pub color: Vec4,
    /// sRGB.
    pub picture: Option<Arc<RgbaImage>>,
    pub sampling: Sampling,
    pub alpha: Alpha,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    /// Across the picture, then down it.
    pub wraps: [Wrap; 2],
    /// Its pixels stay squares when seen from near.
    pub is_blocky: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    Ignored,
    CutBelow(f32),
    Blended,
}
