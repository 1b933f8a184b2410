//! Draws the letter A or B on a frame of a side-by-side video, to tell which of two tunings that half shows.

use image::{Rgb, RgbImage, imageops};

use crate::workspace::TuningSide;

/// The letter's bitmap, as seven rows of five dots.
fn letter(side: TuningSide) -> [u8; 7] {
    match side {
        TuningSide::A => [0b01110, 0b10001, 0b10001, 0b11111, 0b10001, 0b10001, 0b10001],
        TuningSide::B => [0b11110, 0b10001, 0b10001, 0b11110, 0b10001, 0b10001, 0b11110],
    }
}

/// Puts the side's letter in the corner, and a line down each edge.
pub fn draw_badge(picture: &mut RgbImage, side: TuningSide) {
    let (width, height) = picture.dimensions();
    let dot = (height / 90).max(1);
    let rows = letter(side);
    let badge = RgbImage::from_fn(9 * dot, 11 * dot, |x, y| {
        let (column, row) = ((x / dot).wrapping_sub(2), (y / dot).wrapping_sub(2));
        let is_lit = column < 5 && rows.get(row as usize).is_some_and(|dots| dots >> (4 - column) & 1 == 1);
        Rgb([if is_lit { 255 } else { 20 }; 3])
    });
    imageops::replace(picture, &badge, 0, 0);
    for edge in [0, width - 1] {
        imageops::replace(picture, &RgbImage::from_pixel(1, height, Rgb([20; 3])), edge.into(), 0);
    }
}
