//! Computes the mean height, slope and motion of the Gerstner waves under each of many floating objects, one in each
//! SIMD lane, for buoyancy. Gerstner waves move water sideways, so each lane searches for the rest position of the
//! water that is now under its object.
//!
//! Averaging changes each wave's gain inside the search, so this cannot call [`swell_at`](super::swell_at). Its tests
//! compare it with that function.

// Every loop indexes a dozen arrays by lane.
#![allow(clippy::needless_range_loop)]

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3};

use super::Wave;
use super::footprint::{FootprintRect, WaveGuess};
use crate::water::{LANES, at_least, at_most, lanes};

type Row = [f32; LANES];
const ZEROS: Row = [0.0; LANES];

/// Newton's method stops when the remaining error in height is under this many metres.
const HEIGHT_TOLERANCE: f32 = 2e-4;
const MAX_SWEEPS: usize = 24;
/// Adding this and subtracting it again rounds to a whole number, on every instruction set.
const ROUNDING: f32 = 12_582_912.0;
/// The limit of the short polynomial in [`averaging_gains`], in turns of a wave over half of a footprint.
const POLYNOMIAL_LIMIT: f32 = 0.28;
/// One turn, in the fixed point that phases wrap around in.
const TURN: f64 = (1u64 << 32) as f64;

/// A wave at one instant, in single precision.
struct FrozenWave {
    /// The wave vector, in turns for each metre along X and Z.
    turns: Vec2,
    /// The wave vector in fixed point, then the phase at the origin. These wrap exactly, however far out a place is.
    fixed: [i32; 3],
    direction: Vec2,
    wavenumber: f32,
    frequency: f32,
    amplitude: f32,
    sideways: f32,
}

/// A body's waves at one instant.
pub struct FrozenWaves {
    waves: Vec<FrozenWave>,
    /// The furthest that water can be carried from its rest position.
    sway: f32,
    /// The surface's greatest curvature.
    max_curvature: f32,
    /// Sharp crests and wide troughs put the mean surface this far under the still level.
    set_down: f32,
    /// The height that the surface can reach above the still level.
    pub crest: f64,
}

impl FrozenWaves {
    /// While the clock is not `running`, the waves have a shape but no motion.
    pub fn new(waves: &[Wave], time: f64, running: bool) -> Self {
        let fixed = |turns: f64| (turns.fract() * TURN).round() as i64 as i32;
        let freeze = |wave: &Wave| {
            let turns = wave.direction * (wave.wavenumber / std::f64::consts::TAU);
            FrozenWave {
                turns: turns.as_vec2(),
                fixed: [turns.x, turns.y, wave.angle(DVec2::ZERO, time) / std::f64::consts::TAU].map(fixed),
                direction: wave.direction.as_vec2(),
                wavenumber: wave.wavenumber as f32,
                frequency: if running { wave.frequency as f32 } else { 0.0 },
                amplitude: wave.amplitude as f32,
                sideways: wave.sideways as f32,
            }
        };
        let total = |of: fn(&Wave) -> f64| waves.iter().map(of).sum::<f64>();
        Self {
            waves: waves.iter().map(freeze).collect(),
            sway: total(|wave| wave.sideways) as f32,
            max_curvature: total(|wave| wave.amplitude.max(wave.sideways) * wave.wavenumber * wave.wavenumber) as f32,
            set_down: total(|wave| 0.5 * wave.wavenumber * wave.amplitude * wave.sideways) as f32,
            crest: total(|wave| wave.amplitude),
        }
    }
}

/// A horizontal position, split into whole metres and a remainder so that it keeps its precision far from the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Place {
    cell: Vec2,
    within: Vec2,
}

impl From<DVec2> for Place {
    #[inline(always)]
    fn from(place: DVec2) -> Self {
        let cell = place.as_vec2() + ROUNDING - ROUNDING;
        Self { cell, within: (place - cell.as_dvec2()).as_vec2() }
    }
}

impl From<Place> for DVec2 {
    fn from(place: Place) -> Self {
        place.cell.as_dvec2() + place.within.as_dvec2()
    }
}

/// A request for the mean of one body's waves under one object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Probe {
    pub place: Place,
    /// The half-axes of the object's [`Extent`](crate::water::Extent).
    pub half_axes: [Vec2; 3],
    /// How far the object's top and bottom lie under the still surface.
    pub depths: Vec2,
    /// The factor that fades the waves there.
    pub scale: f32,
    /// Last tick's solution, which the search starts from.
    pub guess: WaveGuess,
}

/// The plane that best fits the waves over a footprint, and the water's motion halfway down the object's wet part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct MeanWave {
    pub height: f32,
    pub slope: Vec2,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// The upward speed of the surface.
    pub rise: f32,
    /// How fast the surface's slope changes.
    pub tilt: Vec2,
    /// This tick's solution, for the next tick's search to start from.
    pub guess: WaveGuess,
}

pub type ProbeLanes = lanes!(Probe);
pub type MeanWaveLanes = lanes!(MeanWave);

/// The state of the search in each lane.
#[repr(align(64))]
struct SearchLanes {
    cell: [[i32; LANES]; 2],
    along: [Row; 2],
    half: [Row; 2],
    /// The guess so far: the offset from the place to the rest position, and the height before it is faded.
    shift: [Row; 2],
    height: Row,
    /// What follows from that guess: the rest position within its cell, and the depth halfway down the wet part.
    rest: [Row; 2],
    depth: Row,
}

/// One wave at each place, and the share of it that is left in the mean over the footprint.
#[repr(align(64))]
struct Phase {
    sin: Row,
    cos: Row,
    gain: Row,
}

/// Sums over all the waves, at the guessed rest position. Gradients are along the sides of the footprint's rectangle.
#[repr(align(64))]
struct Sums {
    /// The residual: the offset from the place to where the guessed water is now.
    residual: [Row; 2],
    /// The residual's Jacobian with respect to the rest position: xx, xz and zz.
    jacobian: [Row; 3],
    height: Row,
    slope: [Row; 2],
    tilt: [Row; 2],
    rise: Row,
    velocity: [Row; 3],
    acceleration: [Row; 3],
}

/// A polynomial sine and cosine of an angle in turns, accurate to 5e-5.
#[inline(always)]
fn sin_cos(turns: f32) -> (f32, f32) {
    let turns = turns - (turns + ROUNDING - ROUNDING);
    let s = turns * turns;
    let sin = turns * (TAU + s * (-41.338_12 + s * (81.466_28 + s * (-75.008_45 + s * 33.724_41))));
    (sin, 1.0 + s * (-19.733_128 + s * (64.702_91 + s * (-82.558_655 + s * 45.919_453))))
}

/// What is left of a wave in its mean, and in its fitted gradient, over a length whose half is `turns` of it:
/// `sin x / x` and `3 (sin x − x cos x) / x³`, to within 3e-4. Past [`POLYNOMIAL_LIMIT`] it needs `LONG`.
#[inline(always)]
fn averaging_gains<const LONG: bool>(turns: f32) -> (f32, f32) {
    let s = turns * turns;
    let short = (1.0 + s * (-6.548_955_4 + s * 11.710_846), 1.0 + s * (-3.937_460_2 + s * 5.136_819_4));
    if !LONG {
        return short;
    }
    let (sin, cos) = sin_cos(turns);
    let inverse = 1.0 / (turns * TAU);
    let long = (sin * inverse, 3.0 * (sin * inverse - cos) * inverse * inverse);
    if s <= POLYNOMIAL_LIMIT * POLYNOMIAL_LIMIT { short } else { long }
}

/// Averages the waves for the first `count` probes, with the widest vectors that the processor has.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx+avx2"))]
pub fn average(frozen: &FrozenWaves, probes: &ProbeLanes, count: usize, mean: &mut MeanWaveLanes) {
    average_portable(frozen, probes, count, mean);
}

/// Inverts the waves by Newton's method, with a step limit that halves whenever a step does not help. From last tick's
/// answer, one sweep over the waves is mostly enough. A lane that has converged stays put while the others go on.
#[inline(always)]
fn average_portable(frozen: &FrozenWaves, probes: &ProbeLanes, count: usize, mean: &mut MeanWaveLanes) {
    let count = count.min(LANES);
    let mut search = start_search(probes, count, frozen.sway);
    let longest = (0..count).map(|i| at_least(search.half[0][i], search.half[1][i])).fold(0.0, at_least);
    let mut longest_step = [2.0 * frozen.sway; LANES];
    let mut last_residual = [f32::MAX; LANES];
    let mut last_step = [ZEROS; 2];
    let mut phase = Phase { sin: ZEROS, cos: ZEROS, gain: ZEROS };
    for sweeps_left in (0..MAX_SWEEPS).rev() {
        for i in 0..count {
            let Probe { place, depths, scale, .. } = probes.get(i);
            let depths = depths + search.height[i] * scale;
            search.depth[i] = 0.5 * (at_least(depths.x, 0.0) + at_least(depths.y, 0.0));
            let rest = place.within + lane_vector(&search.shift, i);
            search.rest[0][i] = rest.x;
            search.rest[1][i] = rest.y;
        }
        let mut sums = Sums {
            residual: search.shift,
            jacobian: [[1.0; LANES], ZEROS, [1.0; LANES]],
            height: [-frozen.set_down; LANES],
            slope: [ZEROS; 2],
            tilt: [ZEROS; 2],
            rise: ZEROS,
            velocity: [ZEROS; 3],
            acceleration: [ZEROS; 3],
        };
        for wave in &frozen.waves {
            if wave.wavenumber * longest < 0.99 * TAU * POLYNOMIAL_LIMIT {
                add_wave::<false>(wave, &search, count, &mut phase, &mut sums);
            } else {
                add_wave::<true>(wave, &search, count, &mut phase, &mut sums);
            }
        }
        let mut searching = 0;
        for i in 0..count {
            let residual = lane_vector(&sums.residual, i);
            longest_step[i] *= if residual.length_squared() < last_residual[i] { 1.0 } else { 0.5 };
            last_residual[i] = residual.length_squared();
            let step = -solve_jacobian(&sums.jacobian, i, residual);
            let climb = sums.height[i] - search.height[i];
            let has_converged =
                0.5 * (step.length_squared() + climb * climb) * frozen.max_curvature <= HEIGHT_TOLERANCE;
            let stride = step * at_most(1.0, longest_step[i] / at_least(step.length_squared().sqrt(), 1e-9));
            let (now, later) = if has_converged { (Vec2::ZERO, step) } else { (stride, Vec2::ZERO) };
            search.shift[0][i] += now.x;
            search.shift[1][i] += now.y;
            search.height[i] += if has_converged { 0.0 } else { climb };
            last_step[0][i] = later.x;
            last_step[1][i] = later.y;
            searching += u32::from(!has_converged);
        }
        if searching == 0 || sweeps_left == 0 {
            for i in 0..count {
                mean.set(i, lane_result(probes.get(i).scale, i, &search, &sums, lane_vector(&last_step, i)));
            }
            return;
        }
    }
}

#[inline(always)]
fn lane_vector([x, z]: &[Row; 2], i: usize) -> Vec2 {
    Vec2::new(x[i], z[i])
}

#[inline(always)]
fn start_search(probes: &ProbeLanes, count: usize, sway: f32) -> SearchLanes {
    let pair = [ZEROS; 2];
    let mut search = SearchLanes {
        cell: [[0; LANES]; 2],
        along: pair,
        half: pair,
        shift: pair,
        height: ZEROS,
        rest: pair,
        depth: ZEROS,
    };
    for i in 0..count {
        let Probe { place, half_axes, guess, .. } = probes.get(i);
        let FootprintRect { along, half } = FootprintRect::of(half_axes);
        let shift = guess.shift.clamp(Vec2::splat(-sway), Vec2::splat(sway));
        let whole = |metres: f32| (metres + ROUNDING).to_bits().wrapping_sub(ROUNDING.to_bits()) as i32;
        search.cell[0][i] = whole(place.cell.x);
        search.cell[1][i] = whole(place.cell.y);
        search.along[0][i] = along.x;
        search.along[1][i] = along.y;
        search.half[0][i] = half.x;
        search.half[1][i] = half.y;
        search.shift[0][i] = shift.x;
        search.shift[1][i] = shift.y;
        search.height[i] = guess.height;
    }
    search
}

/// Adds one wave to the sums of every lane. It is split into short loops, whose constants fit in registers.
#[inline(always)]
fn add_wave<const LONG: bool>(wave: &FrozenWave, search: &SearchLanes, count: usize, now: &mut Phase, sums: &mut Sums) {
    let [per_x, per_z, origin] = wave.fixed;
    for i in 0..count {
        let whole = search.cell[0][i].wrapping_mul(per_x).wrapping_add(search.cell[1][i].wrapping_mul(per_z));
        let rest = wave.turns.dot(lane_vector(&search.rest, i));
        (now.sin[i], now.cos[i]) = sin_cos(whole.wrapping_add(origin) as f32 * (1.0 / TURN) as f32 + rest);
    }

    // The mean and the fitted gradient over a footprint keep only a share of the wave.
    let fall = wave.amplitude * TAU;
    let rock = wave.amplitude * TAU * wave.frequency;
    for i in 0..count {
        let along = lane_vector(&search.along, i);
        let turns = Vec2::new(along.dot(wave.turns), along.perp_dot(wave.turns));
        let (mean_along, lean_along) = averaging_gains::<LONG>(turns.x * search.half[0][i]);
        let (mean_across, lean_across) = averaging_gains::<LONG>(turns.y * search.half[1][i]);
        let lean = Vec2::new(turns.x * lean_along * mean_across, turns.y * lean_across * mean_along);
        let fall = fall * now.sin[i];
        let rock = rock * now.cos[i];
        sums.slope[0][i] -= lean.x * fall;
        sums.slope[1][i] -= lean.y * fall;
        sums.tilt[0][i] += lean.x * rock;
        sums.tilt[1][i] += lean.y * rock;
        now.gain[i] = mean_along * mean_across;
    }

    let sway = wave.direction * wave.sideways;
    let heave = wave.amplitude * wave.frequency;
    let squeeze = sway * wave.wavenumber;
    let xx = squeeze.x * wave.direction.x;
    let xz = squeeze.x * wave.direction.y;
    let zz = squeeze.y * wave.direction.y;
    let set_down = 0.5 * wave.wavenumber * wave.amplitude * wave.sideways;
    for i in 0..count {
        let gain = now.gain[i];
        let sin = now.sin[i] * gain;
        let cos = now.cos[i] * gain;
        sums.residual[0][i] -= sway.x * sin;
        sums.residual[1][i] -= sway.y * sin;
        sums.jacobian[0][i] -= xx * cos;
        sums.jacobian[1][i] -= xz * cos;
        sums.jacobian[2][i] -= zz * cos;
        // The share of the wave that is left brings its own set-down with it.
        sums.height[i] += wave.amplitude * cos + set_down * gain * gain;
        sums.rise[i] += heave * sin;
    }

    let speed = Vec3::new(sway.x * wave.frequency, heave, sway.y * wave.frequency);
    let push = speed * wave.frequency;
    // One over this polynomial is `exp(−wavenumber · depth)` to within 0.003.
    let k = wave.wavenumber;
    let fading = [0.991_77 * k, 0.584_36 * k * k, 0.133_88 * k * k * k * k];
    // Depth and phase are measured from the surface, which swings further than the water below it. That would leave
    // a steady upward push, and a neutral prop would climb out of its orbit.
    let bias = 0.5 * push.y * k * (wave.amplitude + wave.sideways);
    for i in 0..count {
        let depth = search.depth[i];
        let left = now.gain[i] / (1.0 + depth * (fading[0] + depth * (fading[1] + depth * depth * fading[2])));
        let sin = now.sin[i] * left;
        let cos = now.cos[i] * left;
        sums.velocity[0][i] += speed.x * cos;
        sums.velocity[1][i] += speed.y * sin;
        sums.velocity[2][i] += speed.z * cos;
        sums.acceleration[0][i] += push.x * sin;
        sums.acceleration[1][i] -= push.y * cos + bias * left * (now.gain[i] - left);
        sums.acceleration[2][i] += push.z * sin;
    }
}

/// Multiplies `vector` by the inverse of the Jacobian.
#[inline(always)]
fn solve_jacobian([xx, xz, zz]: &[Row; 3], i: usize, vector: Vec2) -> Vec2 {
    // At total steepness 1 a crest is a cusp, where the stretch has no inverse.
    let inverse = 1.0 / at_least(xx[i] * zz[i] - xz[i] * xz[i], 0.01);
    Vec2::new(zz[i] * vector.x - xz[i] * vector.y, xx[i] * vector.y - xz[i] * vector.x) * inverse
}

/// The result of lane `i`. The `last_step` is too small to be worth another sweep, so the height is extrapolated along
/// it.
#[inline(always)]
fn lane_result(scale: f32, i: usize, search: &SearchLanes, sums: &Sums, last_step: Vec2) -> MeanWave {
    let along = lane_vector(&search.along, i);
    let slope = along.rotate(lane_vector(&sums.slope, i));
    let tilt = along.rotate(lane_vector(&sums.tilt, i));
    let height = sums.height[i] + slope.dot(last_step);
    let vector = |[x, y, z]: &[Row; 3]| Vec3::new(x[i], y[i], z[i]) * scale;
    MeanWave {
        height: height * scale,
        slope: solve_jacobian(&sums.jacobian, i, slope) * scale,
        velocity: vector(&sums.velocity),
        acceleration: vector(&sums.acceleration),
        rise: sums.rise[i] * scale,
        tilt: solve_jacobian(&sums.jacobian, i, tilt) * scale,
        guess: WaveGuess { shift: lane_vector(&search.shift, i) + last_step, height },
    }
}

#[cfg(test)]
mod tests;
