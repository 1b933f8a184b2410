//! The waves' surface over a place, which takes undoing their sideways motion.

use glam::DVec2;

use super::wave::Wave;

/// The search ends once it is this near to the place, in metres.
const TOLERANCE: f64 = 1e-5;
/// This ends a search that makes no progress, as at the cusp of a very steep crest.
const MAX_STEPS: i64 = 40;

/// The waves' surface over one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swell {
    /// Where the water that is here now lies at rest.
    pub rest: DVec2,
    pub height: f64,
    /// The height's gradient along X and Z.
    pub slope: DVec2,
}

/// How the waves move the water that rests at one place.
#[derive(Default)]
struct Displacement {
    sideways: DVec2,
    height: f64,
    height_gradient: DVec2,
    /// How the moved place changes as the rest place moves along X, and along Z.
    stretch_x: DVec2,
    stretch_z: DVec2,
}

impl Displacement {
    pub fn at(waves: &[Wave], rest: DVec2, time: f64) -> Self {
        let mut total = Self { stretch_x: DVec2::X, stretch_z: DVec2::Y, ..Self::default() };
        for wave in waves {
            let (sine, cosine) = libm::sincos(wave.angle(rest, time));
            let squeeze = wave.sideways * wave.wavenumber * cosine;
            total.sideways -= wave.direction * (wave.sideways * sine);
            total.height += wave.amplitude * cosine;
            total.height_gradient -= wave.direction * (wave.amplitude * wave.wavenumber * sine);
            total.stretch_x -= wave.direction * wave.direction.x * squeeze;
            total.stretch_z -= wave.direction * wave.direction.y * squeeze;
        }
        // At a total steepness of 1 a crest is a cusp, where the stretch has no inverse.
        total.stretch_x += DVec2::X * 1e-6;
        total.stretch_z += DVec2::Y * 1e-6;
        total
    }

    /// The move of the rest place that gives this `change` in the moved place.
    pub fn unstretch(&self, change: DVec2) -> DVec2 {
        let scale = 1.0 / (self.stretch_x.x * self.stretch_z.y - self.stretch_x.y * self.stretch_z.x);
        let for_x = DVec2::new(self.stretch_z.y * scale, self.stretch_x.y * -scale);
        let for_z = DVec2::new(self.stretch_z.x * -scale, self.stretch_x.x * scale);
        for_x * change.x + for_z * change.y
    }
}

/// Finds the water that is over `place` by Newton's method, shortening any step that does not help.
pub fn swell_at(waves: &[Wave], place: DVec2, time: f64) -> Swell {
    let mut best_rest = place;
    let mut moved = Displacement::at(waves, best_rest, time);
    let mut miss = moved.sideways;
    let mut stride = 1.0;
    for _ in 0..MAX_STEPS {
        if miss.length_squared() < TOLERANCE * TOLERANCE {
            break;
        }
        let trial_rest = best_rest - moved.unstretch(miss) * stride;
        let trial = Displacement::at(waves, trial_rest, time);
        let trial_miss = trial_rest - place + trial.sideways;
        if trial_miss.length_squared() < miss.length_squared() {
            best_rest = trial_rest;
            moved = trial;
            miss = trial_miss;
            stride = 1.0;
        } else {
            stride *= 0.25;
        }
    }
    Swell { rest: best_rest, height: moved.height, slope: moved.unstretch(moved.height_gradient) }
}
