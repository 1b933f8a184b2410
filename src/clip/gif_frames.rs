//! Turns a clip's pictures into the frames of a small GIF.
//!
//! A GIF compresses by repeating runs of pixels that it has already stored (LZW), and rippling water has few exact
//! repeats. So each pixel takes a colour that continues such a run, wherever one is too near to its own to be noticed.
//! One of the colours is "as in the last frame".

use std::cmp::Reverse;

use color_quant::NeuQuant;
use glam::IVec3;
use image::RgbImage;

/// The palette's last entry is transparent, which leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// What is shown before the first frame. It is too far from every colour to be kept.
const NO_COLOR: IVec3 = IVec3::splat(-1000);
/// LZW numbers each colour and two commands, and then each new run. It starts over once it has run out of numbers.
const FIRST_RUN: usize = 258;
const MAX_RUNS: usize = 4096;
/// How far a colour may be off, in levels of 255. An error shows as a band in a clear sky, and is lost among ripples.
const FLAT_TOLERANCE: i32 = 5;
const BUSY_TOLERANCE: i32 = 24;
/// The palette is learnt from one pixel in this many.
const PALETTE_SAMPLING: i32 = 10;

#[derive(Default)]
pub struct GifFrames {
    /// What a viewer shows after the frames so far. It is empty before the first.
    shown: Vec<IVec3>,
}

impl GifFrames {
    pub fn next(&mut self, picture: &RgbImage) -> gif::Frame<'static> {
        let rgba: Vec<u8> = picture.pixels().flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 255]).collect();
        let quantizer = NeuQuant::new(PALETTE_SAMPLING, UNCHANGED.into(), &rgba);
        let palette = quantizer.color_map_rgb();
        let wanted: Vec<IVec3> = picture.chunks(3).map(color_of).collect();
        let colors: Vec<IVec3> = palette.chunks(3).map(color_of).collect();
        let mut allowed = Vec::with_capacity(wanted.len());
        for (at, pixel) in rgba.chunks(4).enumerate() {
            let least_error = colors[quantizer.index_of(pixel)].distance_squared(wanted[at]);
            allowed.push(least_error + tolerance(&wanted, at, picture.width() as usize).pow(2));
        }
        let is_first = self.shown.is_empty();
        self.shown.resize(wanted.len(), NO_COLOR);

        let indices = Matcher { wanted: &wanted, allowed: &allowed, colors: &colors, shown: &self.shown }.indices();
        for (shown, &index) in self.shown.iter_mut().zip(&indices) {
            if index != UNCHANGED {
                *shown = colors[usize::from(index)];
            }
        }
        gif::Frame {
            width: picture.width() as u16,
            height: picture.height() as u16,
            palette: Some([palette, vec![0; 3]].concat()),
            transparent: (!is_first).then_some(UNCHANGED),
            dispose: gif::DisposalMethod::Keep,
            buffer: indices.into(),
            ..gif::Frame::default()
        }
    }
}

fn color_of(bytes: &[u8]) -> IVec3 {
    IVec3::new(bytes[0].into(), bytes[1].into(), bytes[2].into())
}

/// A run of palette indices that the encoder has stored. The first 256 are one index each.
#[derive(Clone, Default)]
struct Run {
    /// The run that this one continues, and the index that it adds.
    shorter: usize,
    last: u8,
    /// The runs that continue this one.
    longer: Vec<usize>,
}

struct Matcher<'a> {
    wanted: &'a [IVec3],
    /// The greatest squared error for each pixel.
    allowed: &'a [i32],
    colors: &'a [IVec3],
    shown: &'a [IVec3],
}

impl Matcher<'_> {
    /// Covers the picture with the longest runs that fit, and stores new runs as the encoder will.
    fn indices(&self) -> Vec<u8> {
        let single_indices: Vec<Run> =
            (0..FIRST_RUN).map(|index| Run { last: index as u8, ..Run::default() }).collect();
        let mut runs = single_indices.clone();
        let mut indices = vec![0; self.wanted.len()];
        let mut start = 0;
        while start < indices.len() {
            let (found, length) = self.longest_run(&runs, start);
            let mut run = found;
            for index in indices[start..start + length].iter_mut().rev() {
                *index = runs[run].last;
                run = runs[run].shorter;
            }
            // The encoder stores each run that it writes, with the first index of the next one added.
            if let Some(newest) = runs[FIRST_RUN..].last_mut() {
                newest.last = indices[start];
            }
            // Until that index is known, it counts as this run's own first, since only such a run can use it at once.
            let number = runs.len();
            runs[found].longer.push(number);
            runs.push(Run { shorter: found, last: indices[start], longer: Vec::new() });
            if runs.len() > MAX_RUNS {
                runs.clone_from(&single_indices);
            }
            start += length;
        }
        indices
    }

    /// The longest stored run that fits the pixels from `start`, and its length. Of two as long, the closer wins.
    fn longest_run(&self, runs: &[Run], start: usize) -> (usize, usize) {
        let mut best = (0, Reverse(0), 0);
        let mut waiting: Vec<(usize, usize, i32)> = Vec::new();
        let mut try_run = |run: usize, length: usize, error: i32, waiting: &mut Vec<(usize, usize, i32)>| {
            let at = start + length;
            let index = runs[run].last;
            let color = if index == UNCHANGED { self.shown[at] } else { self.colors[usize::from(index)] };
            let added = color.distance_squared(self.wanted[at]);
            if added <= self.allowed[at] {
                best = best.max((length + 1, Reverse(error + added), run));
                waiting.push((run, length + 1, error + added));
            }
        };
        for index in 0..=UNCHANGED {
            try_run(index.into(), 0, 0, &mut waiting);
        }
        while let Some((run, length, error)) = waiting.pop() {
            if start + length < self.wanted.len() {
                for &longer in &runs[run].longer {
                    try_run(longer, length, error, &mut waiting);
                }
            }
        }
        (best.2, best.0)
    }
}

/// The tolerance grows with the contrast between the pixels around this one.
fn tolerance(pixels: &[IVec3], at: usize, width: usize) -> i32 {
    let across = |step: usize| (pixels[at.saturating_sub(step)] - pixels[(at + step).min(pixels.len() - 1)]).abs();
    let contrast = (across(2) + across(2 * width)).max_element();
    (FLAT_TOLERANCE + contrast).min(BUSY_TOLERANCE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noisy_water_takes_half_the_bytes_and_stays_within_the_tolerance() {
        let mut random = fastrand::Rng::with_seed(1);
        let pictures = [(); 3].map(|()| {
            RgbImage::from_fn(160, 90, |_, y| image::Rgb([random.u8(20..50), 60 + y as u8, random.u8(150..180)]))
        });
        let mut frames = GifFrames::default();
        let [mut small, mut plain] = [(); 2].map(|()| gif::Encoder::new(Vec::new(), 160, 90, &[]).unwrap());
        for picture in &pictures {
            small.write_frame(&frames.next(picture)).unwrap();
            plain.write_frame(&gif::Frame::from_rgb_speed(160, 90, picture, 10)).unwrap();
        }
        let small = small.into_inner().unwrap();
        assert!(2 * small.len() < plain.into_inner().unwrap().len());

        let mut decoder = gif::DecodeOptions::new().read_info(&*small).unwrap();
        let mut shown = vec![NO_COLOR; 160 * 90];
        for picture in &pictures {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            let mut squared_error = 0;
            for ((shown, &index), wanted) in shown.iter_mut().zip(&*frame.buffer).zip(picture.chunks(3)) {
                if Some(index) != frame.transparent {
                    *shown = color_of(&frame.palette.as_ref().unwrap()[3 * usize::from(index)..]);
                }
                squared_error += shown.distance_squared(color_of(wanted));
            }
            assert!(squared_error / (160 * 90) < BUSY_TOLERANCE.pow(2) / 2);
        }
    }
}
