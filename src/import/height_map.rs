//! Reads height maps from PNG, TIFF and 16-bit RAW files.

use std::convert::identity;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::{ColorType, ImageBuffer};

use super::source;
use crate::geometry::{HeightMap, MAX_HEIGHT_MAP_SIDE};

const ACCEPTED_FORMATS: &str = "a height map is a grey PNG or TIFF of 8 or 16 bits, or a square 16-bit .r16 or .raw";
const COLOR_WARNING: &str = "it is in colour, and its brightness is taken for the height. Convert a Terrain-RGB tile or a \
    coloured map to 16-bit grey heights first";
const TRANSPARENCY_WARNING: &str = "its transparency is ignored. If that holds the heights, save them as grey instead";
const BYTE_ORDER_WARNING: &str =
    "its bytes seem to be in the wrong order. Export it with Windows (little-endian) byte order";

pub fn load_height_map(path: &Path) -> Result<HeightMap> {
    let is_raw = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("r16") || it.eq_ignore_ascii_case("raw"));
    if is_raw { read_raw(path) } else { read_image(path) }
}

fn check_size(width: u64, height: u64) -> Result<()> {
    ensure!(
        width.min(height) >= 2 && width.max(height) <= MAX_HEIGHT_MAP_SIDE.into(),
        "it is {width}×{height} pixels; a side must have from 2 to {MAX_HEIGHT_MAP_SIDE}"
    );
    Ok(())
}

fn read_image(path: &Path) -> Result<HeightMap> {
    let mut contents = source::open(path)?.0;
    // A picture that is too large is refused before it is decoded.
    if let Ok(size) = imagesize::reader_size(&mut contents) {
        check_size(size.width as u64, size.height as u64)?;
    }
    contents.rewind()?;
    // `ImageReader` is generic, and would have every decoder compiled a second time.
    let decoded = image::load_from_memory(&source::read_all(contents)?).context(ACCEPTED_FORMATS)?;
    check_size(decoded.width().into(), decoded.height().into())?;
    let has_fractions = matches!(decoded.color(), ColorType::Rgb32F | ColorType::Rgba32F);
    ensure!(!has_fractions, "its pixels are floating-point numbers; {ACCEPTED_FORMATS}");
    let is_grey = |pixel: &image::Rgb<u8>| pixel[0].abs_diff(pixel[1]).max(pixel[1].abs_diff(pixel[2])) <= 2;
    let is_colored = decoded.color().has_color() && !decoded.to_rgb8().pixels().all(is_grey);
    let is_see_through = decoded.color().has_alpha() && decoded.to_luma_alpha8().pixels().any(|it| it[1] < u8::MAX);
    let mut warnings = Vec::new();
    if is_colored {
        warnings.push(COLOR_WARNING.into());
    }
    if is_see_through {
        warnings.push(TRANSPARENCY_WARNING.into());
    }
    Ok(HeightMap { image: decoded.into_luma16(), warnings })
}

/// Reads a RAW file as Unity, Unreal and World Machine write it: no header, and the low byte first.
fn read_raw(path: &Path) -> Result<HeightMap> {
    let (contents, length) = source::open(path)?;
    let side = (length / 2).isqrt();
    ensure!(2 * side * side == length, "its {length} bytes are not a square of 16-bit heights; {ACCEPTED_FORMATS}");
    check_size(side, side)?;
    let heights: Vec<u16> =
        source::read_all(contents)?.as_chunks().0.iter().map(|bytes| u16::from_le_bytes(*bytes)).collect();
    let is_swapped = roughness(&heights, identity) > 4 * roughness(&heights, u16::swap_bytes);
    let warnings = if is_swapped { vec![BYTE_ORDER_WARNING.into()] } else { Vec::new() };
    let image = ImageBuffer::from_raw(side as u32, side as u32, heights).context("it is cut short")?;
    Ok(HeightMap { image, warnings })
}

/// The sum of the steps between neighbouring heights, with their bytes in this `order`.
fn roughness(heights: &[u16], order: fn(u16) -> u16) -> u64 {
    heights.windows(2).map(|pair| u64::from(order(pair[0]).abs_diff(order(pair[1])))).sum()
}
