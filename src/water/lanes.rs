//! Waves as many objects feel them, one object in each SIMD lane.
//!
//! Each inner loop is straight-line arithmetic over the lanes, for the compiler to vectorise. There is no fused
//! multiply-add, no library call and no sum across lanes, so every instruction set gives the same bits, and
//! no lane's answer depends on its neighbours.

// Every loop indexes a dozen arrays by lane.
#![allow(clippy::needless_range_loop)]

use std::f32::consts::TAU;

use glam::{DVec2, DVec3, Vec2};

use super::Wave;
use super::extent::{Motion, Plan};

pub const LANES: usize = 32;
type Lanes = [f32; LANES];

/// Newton's method stops when the height that it may still be out by is under this, in metres.
const HEIGHT_TOLERANCE: f32 = 2e-4;
const MOST_SWEEPS: usize = 24;
/// One turn, in the fixed point that phases wrap around in.
const TURN: f64 = (1u64 << 32) as f64;

/// A wave at one instant.
struct Ripple {
    /// Turns for each metre along X and Z.
    turns: Vec2,
    /// The same in fixed point, then the phase at the origin. These wrap exactly, however far out a place is.
    fixed: [i32; 3],
    direction: Vec2,
    wavenumber: f32,
    frequency: f32,
    amplitude: f32,
    sideways: f32,
}

/// A body's waves at one instant.
pub struct Ripples {
    waves: Vec<Ripple>,
    /// The furthest that water can be carried from its rest position.
    sway: f32,
    /// The surface's greatest curvature.
    bend: f32,
    /// The highest that it can rise.
    pub crest: f64,
}

impl Ripples {
    /// While the clock is not `running`, the waves have a shape but no motion.
    pub fn new(waves: &[Wave], time: f64, running: bool) -> Self {
        let fixed = |turns: f64| (turns.fract() * TURN).round() as i64 as i32;
        let ripple = |wave: &Wave| {
            let turns = wave.direction * (wave.wavenumber / std::f64::consts::TAU);
            Ripple {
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
            waves: waves.iter().map(ripple).collect(),
            sway: total(|wave| wave.sideways) as f32,
            bend: total(|wave| wave.amplitude.max(wave.sideways) * wave.wavenumber * wave.wavenumber) as f32,
            crest: total(|wave| wave.amplitude),
        }
    }
}

/// Where one object meets one body's waves.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub place: DVec2,
    pub half_axes: [Vec2; 3],
    /// How far the object's top and bottom lie under the still surface.
    pub depths: Vec2,
    /// The factor that fades the waves there.
    pub scale: f32,
}

/// The plane that best fits the waves over a footprint, and their motion halfway down its wet part.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Felt {
    pub height: f64,
    pub slope: DVec2,
    pub motion: Motion,
}

/// What is kept of one wave from sweep to sweep.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Row {
    phase: Lanes,
    /// The share of the wave's height that is left in its mean over the footprint.
    gain: Lanes,
    /// Likewise for its gradient along the plan's two sides, times the wavenumber along each.
    lean: [Lanes; 2],
    sin: Lanes,
    cos: Lanes,
}

#[derive(Default)]
#[repr(align(64))]
struct Places {
    /// Whole metres, and the rest.
    cell: [[i32; LANES]; 2],
    within: [Lanes; 2],
    along: [Lanes; 2],
    half: [Lanes; 2],
}

/// The search for the rest position of the water that is now over each place.
#[derive(Default)]
#[repr(align(64))]
struct Search {
    /// From the place to the rest position.
    shift: [Lanes; 2],
    /// The last, small step of Newton's method, which is not worth another sweep.
    step: [Lanes; 2],
    /// How the moved position changes with the rest position: xx, xz and zz.
    stretch: [Lanes; 3],
    height: Lanes,
}

/// The nearest whole number to `turns` taken away. Adding 1.5 × 2²³ rounds on every instruction set.
#[inline(always)]
fn wrapped(turns: f32) -> f32 {
    turns - ((turns + 12_582_912.0) - 12_582_912.0)
}

/// `sin x / x` for `x = 2π turns`, from the square of at most half a turn, to within 5e-6.
#[inline(always)]
fn sinc(square: f32) -> f32 {
    1.0 + square * (-6.579_166_4 + square * (12.965_76 + square * (-11.937_965 + square * 5.367_407)))
}

/// `3 (sin x − x cos x) / x³`, likewise, to within 6e-5: what is left of a gradient fitted over a length.
#[inline(always)]
fn leaning(square: f32) -> f32 {
    1.0 + square * (-3.943_267_8 + square * (5.454_475 + square * -3.275_267_4))
}

#[inline(always)]
fn sin_cos(turns: f32) -> (f32, f32) {
    let turns = wrapped(turns);
    let s = turns * turns;
    let cos = 1.0 + s * (-19.739_044 + s * (64.930_07 + s * (-85.284_55 + s * (58.842_213 + s * -21.146_338))));
    (turns * TAU * sinc(s), cos)
}

/// [`sinc`] and [`leaning`] of any number of turns, where `LONG`.
#[inline(always)]
fn averaged<const LONG: bool>(turns: f32) -> (f32, f32) {
    let square = turns * turns;
    let short = (sinc(square), leaning(square));
    if !LONG {
        return short;
    }
    let (sin, cos) = sin_cos(turns);
    let inverse = 1.0 / (turns * TAU);
    let long = (sin * inverse, 3.0 * (sin * inverse - cos) * inverse * inverse);
    if square <= 0.25 { short } else { long }
}

#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// `exp(−x)` to within 0.002.
#[inline(always)]
fn decay(x: f32) -> f32 {
    // Held well above the denormal numbers, which are slow.
    let x = smaller(x, 100.0);
    let root = 1.0 + x * (0.25 + x * (1.0 / 32.0 + x * (1.0 / 384.0)));
    1.0 / ((root * root) * (root * root))
}

/// Answers up to [`LANES`] probes, with the widest vectors that the processor has.
#[multiversion::multiversion(targets("x86_64+avx+avx2"))]
pub fn feel(ripples: &Ripples, probes: &[Probe], rows: &mut Vec<Row>, felt: &mut [Felt]) {
    feel_anywhere(ripples, probes, rows, felt);
}

#[inline(always)]
fn feel_anywhere(ripples: &Ripples, probes: &[Probe], rows: &mut Vec<Row>, felt: &mut [Felt]) {
    let count = probes.len().min(LANES);
    let places = locate(&probes[..count]);
    let longest = (0..count).map(|i| Vec2::new(places.half[0][i], places.half[1][i]).max_element()).fold(0.0, larger);
    rows.resize(ripples.waves.len(), Row::default());
    let mut set_down = Lanes::default();
    for (wave, row) in ripples.waves.iter().zip(rows.iter_mut()) {
        if wave.wavenumber * longest < 3.0 {
            average::<false>(wave, &places, count, row, &mut set_down);
        } else {
            average::<true>(wave, &places, count, row, &mut set_down);
        }
    }
    let search = undo_sway(ripples, rows, count);

    let mut depth = Lanes::default();
    for i in 0..count {
        let depths = probes[i].depths + search.height[i] * probes[i].scale;
        depth[i] = 0.5 * (larger(depths.x, 0.0) + larger(depths.y, 0.0));
    }
    let sums = sum_waves(ripples, rows, &search, &depth, count);
    for i in 0..count {
        let along = Vec2::new(places.along[0][i], places.along[1][i]);
        let scale = probes[i].scale;
        let gradient = |sum: &[Lanes; 2]| {
            (unstretch(&search.stretch, i, along.rotate(Vec2::new(sum[0][i], sum[1][i]))) * scale).as_dvec2()
        };
        let vector =
            |sum: &[Lanes; 3]| DVec3::new(sum[0][i].into(), sum[1][i].into(), sum[2][i].into()) * f64::from(scale);
        felt[i] = Felt {
            height: ((sums.height[i] - set_down[i]) * scale).into(),
            slope: gradient(&sums.slope),
            motion: Motion {
                velocity: vector(&sums.velocity),
                acceleration: vector(&sums.acceleration),
                rise: (sums.rise[i] * scale).into(),
                tilt: gradient(&sums.tilt),
            },
        };
    }
}

#[inline(always)]
fn locate(probes: &[Probe]) -> Places {
    let mut places = Places::default();
    let mut axes = [[Lanes::default(); 2]; 3];
    for (i, probe) in probes.iter().enumerate() {
        for side in 0..2 {
            let cell = probe.place[side] as i32;
            places.cell[side][i] = cell;
            places.within[side][i] = (probe.place[side] - f64::from(cell)) as f32;
            for axis in 0..3 {
                axes[axis][side][i] = probe.half_axes[axis][side];
            }
        }
    }
    for i in 0..probes.len() {
        let axis = |index: usize| Vec2::new(axes[index][0][i], axes[index][1][i]);
        let Plan { along, half } = Plan::of([axis(0), axis(1), axis(2)]);
        (places.along[0][i], places.along[1][i]) = (along.x, along.y);
        (places.half[0][i], places.half[1][i]) = (half.x, half.y);
    }
    places
}

/// Works out a wave's phase at each place, and how much of it each footprint averages away.
#[inline(always)]
fn average<const LONG: bool>(wave: &Ripple, places: &Places, count: usize, row: &mut Row, set_down: &mut Lanes) {
    let [per_x, per_z, origin] = wave.fixed;
    // Sharp crests and wide troughs put the mean surface this far under the still level.
    let mean_drop = 0.5 * wave.wavenumber * wave.amplitude * wave.sideways;
    for i in 0..count {
        let whole = places.cell[0][i].wrapping_mul(per_x).wrapping_add(places.cell[1][i].wrapping_mul(per_z));
        row.phase[i] = whole.wrapping_add(origin) as f32 * (1.0 / TURN) as f32
            + wave.turns.dot(Vec2::new(places.within[0][i], places.within[1][i]));
        let along = Vec2::new(places.along[0][i], places.along[1][i]);
        let turns = Vec2::new(along.dot(wave.turns), along.perp_dot(wave.turns));
        let (mean_along, lean_along) = averaged::<LONG>(turns.x * places.half[0][i]);
        let (mean_across, lean_across) = averaged::<LONG>(turns.y * places.half[1][i]);
        let gain = mean_along * mean_across;
        row.gain[i] = gain;
        row.lean[0][i] = turns.x * lean_along * mean_across;
        row.lean[1][i] = turns.y * lean_across * mean_along;
        set_down[i] += mean_drop * (1.0 - gain * gain);
    }
}

/// The vector that the stretch turns into `vector`.
#[inline(always)]
fn unstretch([xx, xz, zz]: &[Lanes; 3], i: usize, vector: Vec2) -> Vec2 {
    // At total steepness 1 a crest is a cusp, where the stretch has no inverse.
    let inverse = 1.0 / larger(xx[i] * zz[i] - xz[i] * xz[i], 0.01);
    Vec2::new(zz[i] * vector.x - xz[i] * vector.y, xx[i] * vector.y - xz[i] * vector.x) * inverse
}

/// Newton's method, with a longest step that halves whenever a step does not help. A lane that has arrived
/// stays where it is while the others go on.
#[inline(always)]
fn undo_sway(ripples: &Ripples, rows: &mut [Row], count: usize) -> Search {
    let mut search = Search::default();
    let mut longest_step = [ripples.sway; LANES];
    let mut last_miss = [f32::MAX; LANES];
    for _ in 0..MOST_SWEEPS {
        let mut miss = search.shift;
        search.stretch = [[1.0; LANES], [0.0; LANES], [1.0; LANES]];
        search.height = Lanes::default();
        for (wave, row) in ripples.waves.iter().zip(rows.iter_mut()) {
            sweep(wave, row, count, &mut search, &mut miss);
        }
        let mut searching = false;
        for i in 0..count {
            let miss = Vec2::new(miss[0][i], miss[1][i]);
            longest_step[i] *= if miss.length_squared() < last_miss[i] { 1.0 } else { 0.5 };
            last_miss[i] = miss.length_squared();
            let step = -unstretch(&search.stretch, i, miss);
            let arrived = step.length_squared() * ripples.bend <= HEIGHT_TOLERANCE;
            let stride = step * smaller(1.0, longest_step[i] / larger(step.length(), 1e-9));
            let (now, later) = if arrived { (Vec2::ZERO, step) } else { (stride, Vec2::ZERO) };
            search.shift[0][i] += now.x;
            search.shift[1][i] += now.y;
            (search.step[0][i], search.step[1][i]) = (later.x, later.y);
            searching |= !arrived;
        }
        if !searching {
            break;
        }
    }
    search
}

#[inline(always)]
fn sweep(wave: &Ripple, row: &mut Row, count: usize, search: &mut Search, miss: &mut [Lanes; 2]) {
    let sway = wave.direction * wave.sideways;
    let squeeze = sway * wave.wavenumber;
    let (xx, xz, zz) = (squeeze.x * wave.direction.x, squeeze.x * wave.direction.y, squeeze.y * wave.direction.y);
    for i in 0..count {
        let (sin, cos) = sin_cos(row.phase[i] + wave.turns.dot(Vec2::new(search.shift[0][i], search.shift[1][i])));
        (row.sin[i], row.cos[i]) = (sin, cos);
        let (sin, cos) = (sin * row.gain[i], cos * row.gain[i]);
        miss[0][i] -= sway.x * sin;
        miss[1][i] -= sway.y * sin;
        search.stretch[0][i] -= xx * cos;
        search.stretch[1][i] -= xz * cos;
        search.stretch[2][i] -= zz * cos;
        search.height[i] += wave.amplitude * cos;
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Sums {
    height: Lanes,
    slope: [Lanes; 2],
    tilt: [Lanes; 2],
    rise: Lanes,
    velocity: [Lanes; 3],
    acceleration: [Lanes; 3],
}

#[inline(always)]
fn sum_waves(ripples: &Ripples, rows: &[Row], search: &Search, depth: &Lanes, count: usize) -> Sums {
    let mut sums = Sums::default();
    for (wave, row) in ripples.waves.iter().zip(rows) {
        let radians = wave.turns * TAU;
        let (steepness, heave) = (wave.amplitude * TAU, wave.amplitude * wave.frequency);
        let surge = wave.direction * (wave.sideways * wave.frequency);
        for i in 0..count {
            let nudge = radians.dot(Vec2::new(search.step[0][i], search.step[1][i]));
            let (sin, cos) = (row.sin[i] + nudge * row.cos[i], row.cos[i] - nudge * row.sin[i]);
            let (fall, rock) = (steepness * sin, steepness * wave.frequency * cos);
            sums.slope[0][i] -= row.lean[0][i] * fall;
            sums.slope[1][i] -= row.lean[1][i] * fall;
            sums.tilt[0][i] += row.lean[0][i] * rock;
            sums.tilt[1][i] += row.lean[1][i] * rock;

            let (sin, cos) = (sin * row.gain[i], cos * row.gain[i]);
            sums.height[i] += wave.amplitude * cos;
            sums.rise[i] += heave * sin;

            let left = decay(wave.wavenumber * depth[i]);
            let (sin, cos) = (sin * left, cos * left);
            sums.velocity[0][i] += surge.x * cos;
            sums.velocity[1][i] += heave * sin;
            sums.velocity[2][i] += surge.y * cos;
            sums.acceleration[0][i] += surge.x * wave.frequency * sin;
            sums.acceleration[1][i] -= heave * wave.frequency * cos;
            sums.acceleration[2][i] += surge.y * wave.frequency * sin;
        }
    }
    sums
}

#[cfg(test)]
mod tests;
