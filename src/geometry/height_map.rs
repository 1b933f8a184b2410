//! `HeightMap`: a decoded 16-bit greyscale image that gives a terrain its heights, and the limits on its file.

use image::{ImageBuffer, Luma};

pub const HEIGHT_MAP_EXTENSIONS: &[&str] = &["png", "tif", "tiff", "r16", "raw"];
/// The most pixels along a side, which bounds a terrain's memory.
pub const MAX_HEIGHT_MAP_SIDE: u32 = 4097;

pub struct HeightMap {
    pub image: ImageBuffer<Luma<u16>, Vec<u16>>,
    pub warnings: Vec<String>,
}
