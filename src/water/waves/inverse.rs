//! The waves' surface over a place, which takes undoing their sideways motion.
//!
//! This is the rule. `averaged` and `swell.glsl` are its forms for SIMD lanes and the GPU, and are tested against it.

use glam::{DMat2, DVec2};

use super::Wave;

/// The waves' surface over one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swell {
    /// Where the water that is here now lies at rest.
    pub rest: DVec2,
    pub height: f64,
    /// The height's gradient along X and Z.
    pub slope: DVec2,
}

struct Displacement {
    sideways: DVec2,
    height: f64,
    /// How the moved position changes with the rest position. Symmetric.
    stretch: DMat2,
    height_gradient: DVec2,
}

fn displacement(waves: &[Wave], rest: DVec2, time: f64) -> Displacement {
    let mut total =
        Displacement { sideways: DVec2::ZERO, height: 0.0, stretch: DMat2::IDENTITY, height_gradient: DVec2::ZERO };
    for wave in waves {
        let (sin, cos) = libm::sincos(wave.angle(rest, time));
        let d = wave.direction;
        total.sideways -= d * (wave.sideways * sin);
        total.height += wave.amplitude * cos;
        total.stretch -= DMat2::from_cols(d * d.x, d * d.y) * (wave.sideways * wave.wavenumber * cos);
        total.height_gradient -= d * (wave.amplitude * wave.wavenumber * sin);
    }
    // At total steepness 1 a crest is a cusp, where the stretch has no inverse.
    total.stretch += DMat2::IDENTITY * 1e-6;
    total
}

/// Finds the water that is over `place` by Newton's method, shortening any step that does not help.
pub fn swell_at(waves: &[Wave], place: DVec2, time: f64) -> Swell {
    const CLOSE_ENOUGH: f64 = 1e-5;
    const MOST_STEPS: usize = 40;
    let mut rest = place;
    let mut moved = displacement(waves, rest, time);
    let mut miss = moved.sideways;
    let mut stride = 1.0;
    for _ in 0..MOST_STEPS {
        if miss.length_squared() < CLOSE_ENOUGH * CLOSE_ENOUGH {
            break;
        }
        let trial_rest = rest - moved.stretch.inverse() * miss * stride;
        let trial = displacement(waves, trial_rest, time);
        let trial_miss = trial_rest - place + trial.sideways;
        if trial_miss.length_squared() < miss.length_squared() {
            (rest, moved, miss, stride) = (trial_rest, trial, trial_miss, 1.0);
        } else {
            stride *= 0.25;
        }
    }
    Swell { rest, height: moved.height, slope: moved.stretch.inverse() * moved.height_gradient }
}
