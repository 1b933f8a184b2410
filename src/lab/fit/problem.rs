//! The least-squares problem of fitting the character's settings to a recorded swim. It replays the recorded input with
//! trial values, and measures how far the result is from the recorded positions.

use glam::DVec3;

use super::replay::{Row, replay};
use crate::lab::least_squares::{Estimate, LeastSquares};
use crate::lab::solve::Variable;
use crate::lab::{Cancelled, Point, Trail};
use crate::scene::Scene;

/// An error this small, in metres, is as good as none.
const EXACT_FIT_ERROR: f64 = 1e-4;
/// The usual range of the start's height, in metres.
const HEIGHT_SCALE: f64 = 4.0;

/// An estimate has a value for each variable, followed by the height above the surface at which the swim starts, which
/// no recording holds. Its residuals are in metres, three for each row.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub scene: &'a Scene,
    pub rows: &'a [Row],
    pub variables: &'a [Variable],
    pub cancelled: &'a Cancelled<'a>,
}

/// The root mean square distance from the recording, in metres.
pub fn rms_error(estimate: &Estimate) -> f64 {
    estimate.norm / (estimate.residuals.len() as f64 / 3.0).sqrt()
}

/// Whether all that is left is the recording's own noise, which differs from each row to the next.
pub fn is_within_noise(estimate: &Estimate) -> bool {
    let residuals = estimate.residuals.as_slice();
    let rows = residuals.len() as f64 / 3.0;
    let jitter: f64 = residuals.iter().zip(&residuals[3..]).map(|(this, next)| (this - next).powi(2)).sum();
    let noise = (jitter / rows / 2.0).sqrt();
    // Positions count from the first row's, so its noise is in all of them. The fitted values absorb some of that.
    let offset = residuals.chunks_exact(3).map(DVec3::from_slice).sum::<DVec3>().length() / rows;
    rms_error(estimate) <= EXACT_FIT_ERROR + libm::hypot(1.1 * noise, offset.max(noise).min(3.0 * noise))
}

pub fn is_as_good(estimate: &Estimate, best: &Estimate) -> bool {
    rms_error(estimate) <= 1.01 * rms_error(best) + EXACT_FIT_ERROR
}

impl Problem<'_> {
    /// The same problem, with only the first `seconds` of the recording.
    pub fn first_seconds(&self, seconds: f64) -> Self {
        Self { rows: &self.rows[..self.rows.partition_point(|row| row.time <= seconds)], ..*self }
    }

    pub fn seconds(&self) -> f64 {
        self.rows.last().map_or(0.0, |row| row.time)
    }

    pub fn present_values(&self, height: f64) -> Vec<f64> {
        self.variables.iter().map(|variable| variable.current).chain([height]).collect()
    }

    /// Replays the recording with these values. It returns `None` where the scene refuses the values, and once the fit is cancelled.
    pub fn evaluate(&self, mut values: Vec<f64>) -> Option<Estimate> {
        if (self.cancelled)() {
            return None;
        }
        let scene = Variable::set_all(self.variables, &mut values, self.scene)?;
        let mut residuals = Vec::with_capacity(3 * self.rows.len());
        replay(&scene, self.rows, *values.last()?, |row, at, _| residuals.extend((at - row.position).to_array()));
        Some(Estimate::new(values, residuals))
    }

    /// Improves on `start`, but leaves the variables whose indices are `held` as they are.
    pub fn minimize(&self, start: Estimate, held: &[usize]) -> Estimate {
        let mut scales: Vec<f64> = self.variables.iter().map(Variable::scale).chain([HEIGHT_SCALE]).collect();
        for index in held {
            scales[*index] = 0.0;
        }
        let tolerance = 1e-3 * EXACT_FIT_ERROR * (self.rows.len() as f64).sqrt();
        LeastSquares { evaluate: &|values| self.evaluate(values), scales, derivative_steps: [5e-3, 1e-5], tolerance }
            .minimize(start)
    }

    /// The swim as it was recorded, and as `estimate` swims it.
    pub fn trails(&self, estimate: &Estimate) -> (Trail, Trail) {
        let mut values = estimate.values.clone();
        let scene = Variable::set_all(self.variables, &mut values, self.scene).expect("it has been evaluated");
        let mut recorded = Vec::new();
        let mut fitted = Vec::new();
        replay(&scene, self.rows, values[self.variables.len()], |row, at, character| {
            let point = Point::of(row.time, Some(character));
            recorded.push(Point { feet: row.position.as_vec3(), ..point });
            fitted.push(Point { feet: at.as_vec3(), ..point });
        });
        (Trail::of(&recorded), Trail::of(&fitted))
    }
}
