//! A grid of heights that terrain can be made from.

use image::{ImageBuffer, Luma};

pub const HEIGHT_MAP_EXTENSIONS: &[&str] = &["png", "tif", "tiff", "r16", "raw"];
pub const LARGEST_SIDE: u32 = 4097;

pub struct HeightMap {
    pub image: ImageBuffer<Luma<u16>, Vec<u16>>,
    pub warnings: Vec<String>,
}
