//! Reading height maps.

use std::collections::BTreeSet;
use std::convert::identity;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::{ColorType, DynamicImage, ImageBuffer, ImageDecoder, ImageReader};

use crate::geometry::{HeightMap, LARGEST_SIDE};

const WHAT_WOULD_DO: &str = "a height map is a grey PNG or TIFF of 8 or 16 bits, or a square 16-bit .r16 or .raw";
const IN_COLOR: &str = "it is in colour, and its brightness is taken for the height. Convert a Terrain-RGB tile or a \
    coloured map to 16-bit grey heights first";
const SEE_THROUGH: &str = "its transparency is ignored. If that holds the heights, save them as grey instead";
const SWAPPED: &str = "its bytes seem to be in the wrong order. Export it with Windows (little-endian) byte order";
const OTHER_NUMBERS: &str =
    "its heights leap about, as signed or floating-point numbers would. Export it as unsigned 16-bit";
const EIGHT_BITS: &str = "its heights seem to have 8 bits. Export it as unsigned 16-bit";
const OBLONG: &str = "it is read as a square, which it seems not to be. Export it as a PNG, which says its size";

pub fn load_height_map(path: &Path) -> Result<HeightMap> {
    let is_raw = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("r16") || it.eq_ignore_ascii_case("raw"));
    if is_raw { read_raw(path) } else { read_picture(path) }
}

fn check_size(width: u64, height: u64) -> Result<()> {
    ensure!(
        width.min(height) >= 2 && width.max(height) <= LARGEST_SIDE.into(),
        "it is {width}×{height} pixels; a side must have from 2 to {LARGEST_SIDE}"
    );
    Ok(())
}

fn read_picture(path: &Path) -> Result<HeightMap> {
    let decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder().context(WHAT_WOULD_DO)?;
    check_size(decoder.dimensions().0.into(), decoder.dimensions().1.into())?;
    let has_fractions = matches!(decoder.color_type(), ColorType::Rgb32F | ColorType::Rgba32F);
    ensure!(!has_fractions, "its pixels are floating-point numbers; {WHAT_WOULD_DO}");
    let picture = DynamicImage::from_decoder(decoder)?;
    let is_grey = |pixel: &image::Rgb<u8>| pixel[0].abs_diff(pixel[1]).max(pixel[1].abs_diff(pixel[2])) <= 2;
    let is_colored = picture.color().has_color() && !picture.to_rgb8().pixels().all(is_grey);
    let is_see_through = picture.color().has_alpha() && picture.to_luma_alpha8().pixels().any(|it| it[1] < u8::MAX);
    let warnings = raised([(is_colored, IN_COLOR), (is_see_through, SEE_THROUGH)]);
    Ok(HeightMap { image: picture.into_luma16(), warnings })
}

fn raised<const N: usize>(warnings: [(bool, &str); N]) -> Vec<String> {
    warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, warning)| warning.into()).collect()
}

/// As Unity, Unreal and World Machine write it: no header, and the low byte first.
fn read_raw(path: &Path) -> Result<HeightMap> {
    let length = path.metadata()?.len();
    let side = (length / 2).isqrt();
    ensure!(2 * side * side == length, "its {length} bytes are not a square of 16-bit heights; {WHAT_WOULD_DO}");
    check_size(side, side)?;
    let heights: Vec<u16> = std::fs::read(path)?.as_chunks().0.iter().map(|bytes| u16::from_le_bytes(*bytes)).collect();
    let along_rows = roughness(&heights, 1, identity);
    let is_swapped = along_rows > 4 * roughness(&heights, 1, u16::swap_bytes);
    let warnings = raised([
        (is_swapped, SWAPPED),
        (seems_paired(&heights), EIGHT_BITS),
        (!is_swapped && leaps_about(&heights, along_rows), OTHER_NUMBERS),
        (seems_oblong(&heights, side as usize, along_rows), OBLONG),
    ]);
    let image = ImageBuffer::from_raw(side as u32, side as u32, heights).context("it is cut short")?;
    Ok(HeightMap { image, warnings })
}

/// The sum of the steps between heights that lie `stride` apart in the file.
fn roughness(heights: &[u16], stride: usize, order: fn(u16) -> u16) -> u64 {
    heights.iter().zip(heights.iter().skip(stride)).map(|(a, b)| u64::from(order(*a).abs_diff(order(*b)))).sum()
}

/// Signed heights wrap round where they cross zero, and every other half of a float is noise.
fn leaps_about(heights: &[u16], along_rows: u64) -> bool {
    let is_signed = 4 * roughness(heights, 1, |height| height ^ 0x8000) < 3 * along_rows;
    let is_noise = along_rows > heights.len() as u64 * u64::from(u16::MAX / 8);
    // A map of a few points can leap on purpose.
    heights.len() >= 32 * 32 && (is_signed || is_noise)
}

/// Two neighbouring 8-bit heights make bytes that stay close as the land rises. Widened to 16 bits, they are equal.
fn seems_paired(heights: &[u16]) -> bool {
    let gaps = heights.iter().map(|height| i32::from(height >> 8) - i32::from(height & 0xff));
    let (least, most) = gaps.fold((0, 0), |(least, most), gap| (gap.min(least), gap.max(most)));
    // A few terraces of true 16-bit heights can be close by chance.
    let mut levels = BTreeSet::new();
    let mut has_many_levels = || heights.iter().any(|height| levels.insert(height >> 8) && levels.len() >= 16);
    (least, most) != (0, 0) && most - least < 128 && has_many_levels()
}

/// 2048×512 has as many heights as 1024×1024, but land is smoothest from row to row at its true width.
fn seems_oblong(heights: &[u16], side: usize, along_rows: u64) -> bool {
    let between_rows = roughness(heights, side, identity);
    let fits = |width| 3 * roughness(heights, width, identity) < 2 * between_rows;
    // A ramp fits a narrower width too, but has no step where those rows would end.
    let has_seam = |width: usize| {
        let steps = heights.chunks(side).map(|row| u64::from(row[width - 1].abs_diff(row[width])));
        steps.sum::<u64>() * side as u64 > 3 * along_rows
    };
    let mut ratios = (2..=4).filter(|ratio| side.is_multiple_of(*ratio) && side / ratio >= 16);
    ratios.any(|ratio| fits(side * ratio) || (fits(side / ratio) && has_seam(side / ratio)))
}
