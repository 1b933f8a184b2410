//! Sums a sea's waves at one place, eight at a time in SIMD lanes. The answers are the kernel's to within 1e-7, and the
//! same bits on every instruction set, since each lane does plain arithmetic and the lanes are added in a fixed order.

// Every loop indexes a dozen arrays by lane.
#![allow(clippy::needless_range_loop)]

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::Wave;
use crate::kernel::waves::displacement::Displacement;
use crate::kernel::waves::swell::{MAX_STEPS, Swell};
use crate::kernel::waves::swell_search::SwellSearch;
use crate::water::at_most;

const WIDTH: usize = 8;
type Row = [f64; WIDTH];
const ZEROS: Row = [0.0; WIDTH];

/// Adding this and subtracting it again rounds to a whole number.
const ROUNDING: f64 = 6_755_399_441_055_744.0;

/// Eight waves, field by field. A lane that has no wave is all zeros.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub struct WavePack {
    /// The wave vector, in radians for each metre.
    along_x: Row,
    along_z: Row,
    wavenumber: Row,
    frequency: Row,
    phase: Row,
    amplitude: Row,
    /// How far the wave moves water sideways.
    sway_x: Row,
    sway_z: Row,
}

impl WavePack {
    #[inline(always)]
    fn sine_and_cosine(&self, lane: usize, rest: DVec2, time: f64) -> (f64, f64) {
        let at_origin = self.phase[lane] - self.frequency[lane] * time;
        sine_and_cosine(self.along_x[lane] * rest.x + self.along_z[lane] * rest.y + at_origin)
    }
}

pub fn pack(waves: &[Wave]) -> Vec<WavePack> {
    let mut packs = vec![WavePack::default(); waves.len().div_ceil(WIDTH)];
    for (index, wave) in waves.iter().enumerate() {
        let pack = &mut packs[index / WIDTH];
        let lane = index % WIDTH;
        pack.along_x[lane] = wave.direction.x * wave.wavenumber;
        pack.along_z[lane] = wave.direction.y * wave.wavenumber;
        pack.wavenumber[lane] = wave.wavenumber;
        pack.frequency[lane] = wave.frequency;
        pack.phase[lane] = wave.phase;
        pack.amplitude[lane] = wave.amplitude;
        pack.sway_x[lane] = wave.direction.x * wave.sideways;
        pack.sway_z[lane] = wave.direction.y * wave.sideways;
    }
    packs
}

/// The waves' surface over `place`.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx+avx2"))]
pub fn swell_at(packs: &[WavePack], place: DVec2, time: f64) -> Swell {
    let mut search = SwellSearch::begin(place);
    for _ in 0..MAX_STEPS {
        search.take(&displacement(packs, search.next_rest(), time));
        if search.is_done() {
            break;
        }
    }
    Swell { rest: search.best_rest, height: search.height, slope: search.slope }
}

/// The velocity of the water `depth` below the surface point that lies at `rest` when still.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx+avx2"))]
pub fn orbital_velocity(packs: &[WavePack], rest: DVec2, depth: f64, time: f64) -> DVec3 {
    let [mut x, mut y, mut z] = [ZEROS; 3];
    for pack in packs {
        for lane in 0..WIDTH {
            let (sine, cosine) = pack.sine_and_cosine(lane, rest, time);
            let rate = pack.frequency[lane] * decay(pack.wavenumber[lane] * depth);
            x[lane] += pack.sway_x[lane] * cosine * rate;
            y[lane] += pack.amplitude[lane] * sine * rate;
            z[lane] += pack.sway_z[lane] * cosine * rate;
        }
    }
    DVec3::new(sum(&x), sum(&y), sum(&z))
}

#[inline(always)]
fn displacement(packs: &[WavePack], rest: DVec2, time: f64) -> Displacement {
    let [mut x, mut z, mut height, mut rise_x, mut rise_z, mut xx, mut xz, mut zz] = [ZEROS; 8];
    for pack in packs {
        for lane in 0..WIDTH {
            let (sine, cosine) = pack.sine_and_cosine(lane, rest, time);
            x[lane] -= pack.sway_x[lane] * sine;
            z[lane] -= pack.sway_z[lane] * sine;
            height[lane] += pack.amplitude[lane] * cosine;
            rise_x[lane] -= pack.amplitude[lane] * sine * pack.along_x[lane];
            rise_z[lane] -= pack.amplitude[lane] * sine * pack.along_z[lane];
            xx[lane] -= pack.sway_x[lane] * cosine * pack.along_x[lane];
            xz[lane] -= pack.sway_x[lane] * cosine * pack.along_z[lane];
            zz[lane] -= pack.sway_z[lane] * cosine * pack.along_z[lane];
        }
    }
    let shear = sum(&xz);
    Displacement {
        sideways: DVec2::new(sum(&x), sum(&z)),
        height: sum(&height),
        height_gradient: DVec2::new(sum(&rise_x), sum(&rise_z)),
        stretch_x: DVec2::new(1.0 + sum(&xx), shear),
        stretch_z: DVec2::new(shear, 1.0 + sum(&zz)),
    }
}

#[inline(always)]
fn sum(row: &Row) -> f64 {
    ((row[0] + row[4]) + (row[2] + row[6])) + ((row[1] + row[5]) + (row[3] + row[7]))
}

/// The Taylor series converge quickly on a quarter of the angle, which is then doubled twice.
#[inline(always)]
fn sine_and_cosine(angle: f64) -> (f64, f64) {
    let turns = angle * (1.0 / TAU);
    let x = (turns - (turns + ROUNDING - ROUNDING)) * (TAU / 4.0);
    let sine = x * series(-x * x, [1.0, 6.0, 120.0, 5_040.0, 362_880.0, 39_916_800.0]);
    let cosine = series(-x * x, [1.0, 2.0, 24.0, 720.0, 40_320.0, 3_628_800.0]);
    let doubled = |sine: f64, cosine: f64| (2.0 * sine * cosine, 1.0 - 2.0 * sine * sine);
    let (sine, cosine) = doubled(sine, cosine);
    doubled(sine, cosine)
}

/// `exp(-x)`, as the 64th power of the series for a 64th of `x`.
#[inline(always)]
fn decay(x: f64) -> f64 {
    let mut value = series(-at_most(x, 64.0) / 64.0, [1.0, 1.0, 2.0, 6.0, 24.0, 120.0]);
    for _ in 0..6 {
        value *= value;
    }
    value
}

/// The sum of the powers of `x`, each over its divisor.
#[inline(always)]
fn series(x: f64, divisors: [f64; 6]) -> f64 {
    let [a, b, c, d, e, f] = divisors;
    let pair = |first: f64, second: f64| 1.0 / first + x * (1.0 / second);
    let square = x * x;
    (pair(a, b) + square * pair(c, d)) + square * square * pair(e, f)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::waves::{swell, wave};

    #[test]
    fn packed_waves_give_what_the_kernel_gives() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in [0, 1, 7, 8, 9, 32, 70] {
            let wave = |_| {
                let length = 0.5 + 80.0 * random.f64();
                let amplitude = 0.8 / f64::from(count) * length / TAU;
                Wave::create(length, amplitude, 360.0 * random.f64(), 1.0, 360.0 * random.f64(), 9.81)
            };
            let waves: Vec<Wave> = (0..count).map(wave).collect();
            let packs = pack(&waves);
            for _ in 0..200 {
                let place = DVec2::new(random.f64() - 0.5, random.f64() - 0.5) * 2000.0;
                let time = 3600.0 * random.f64();
                let expected = swell::swell_at(&waves, place, time);
                let found = swell_at(&packs, place, time);
                assert!((found.height - expected.height).abs() < 1e-7, "{found:?} is not {expected:?}");
                assert!(found.slope.distance(expected.slope) < 1e-7, "{found:?} is not {expected:?}");

                let depth = 100.0 * random.f64().powi(4);
                let velocity = wave::orbital_velocity(&waves, place, depth, time);
                assert!(orbital_velocity(&packs, place, depth, time).distance(velocity) < 1e-7);
            }
        }
    }
}
