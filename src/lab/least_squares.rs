//! A small damped least-squares solver (Levenberg-Marquardt). It finds the settings that give wanted measures, or that
//! match a recorded swim.
//!
//! A simulation's results move in steps of a tick, and a scene refuses some values. So slopes are taken over a wide span
//! first, and every step is tried before it is taken.

use rapier3d_f64::na::{DMatrix, DVector};
use rayon::prelude::*;

const MAX_STEPS: usize = 25;
/// No step moves a value by more than this share of its scale, since slopes hold only nearby.
const MAX_STEP: f64 = 0.25;
/// The dampings to try, from the boldest step to the most careful. Each pair is tried in parallel.
const DAMPINGS: [[f64; 2]; 3] = [[1e-7, 1e-3], [3e-2, 0.5], [5.0, 50.0]];
/// Every value is damped by this share of the steepest one's curvature, so that one with almost no effect stays put.
const SHARED_DAMPING: f64 = 1e-3;

/// Some values, and how far their results are from the wanted ones.
#[derive(Clone)]
pub struct Estimate {
    pub values: Vec<f64>,
    pub residuals: DVector<f64>,
    /// The length of the residuals.
    pub norm: f64,
}

impl Estimate {
    pub fn new(values: Vec<f64>, residuals: Vec<f64>) -> Self {
        let residuals = DVector::from_vec(residuals);
        Self { values, norm: residuals.norm(), residuals }
    }
}

/// A later estimate wins only if it is clearly better, so that rounding does not choose.
pub fn best_of(estimates: impl IntoIterator<Item = Estimate>) -> Option<Estimate> {
    estimates.into_iter().reduce(|best, other| if other.norm < 0.999 * best.norm { other } else { best })
}

pub struct LeastSquares<'a> {
    /// Gives `None` for values that have no result. It may clamp them.
    pub evaluate: &'a (dyn Fn(Vec<f64>) -> Option<Estimate> + Sync),
    /// For each value, the width of its usual range, or 0 to hold it still.
    pub scales: Vec<f64>,
    /// The shares of a scale over which slopes are taken: a wide one that sees over steps, and then a fine one.
    pub derivative_steps: [f64; 2],
    /// The descent ends once the norm is this small.
    pub tolerance: f64,
}

impl LeastSquares<'_> {
    pub fn minimize(&self, mut best: Estimate) -> Estimate {
        for span in self.derivative_steps {
            for _ in 0..MAX_STEPS {
                if best.norm <= self.tolerance {
                    return best;
                }
                let Some(next) = self.step(&best, span) else { break };
                let has_stalled = next.norm > 0.98 * best.norm;
                best = next;
                if has_stalled {
                    break;
                }
            }
        }
        best
    }

    /// How the residuals change when the value at `index` changes by its scale. It is a finite difference over `span`.
    fn slope(&self, from: &Estimate, index: usize, span: f64) -> DVector<f64> {
        let scale = self.scales[index];
        let slope_over = |span: f64| {
            let mut values = from.values.clone();
            values[index] += span * scale;
            let tried = (self.evaluate)(values)?;
            let moved = (tried.values[index] - from.values[index]) / scale;
            (moved != 0.0).then(|| (tried.residuals - &from.residuals) / moved)
        };
        let slope = if scale == 0.0 { None } else { slope_over(span).or_else(|| slope_over(-span)) };
        slope.unwrap_or_else(|| DVector::zeros(from.residuals.len()))
    }

    /// Takes the least damped step that lowers the norm, if any does.
    fn step(&self, from: &Estimate, span: f64) -> Option<Estimate> {
        let slopes: Vec<_> = (0..self.scales.len()).into_par_iter().map(|at| self.slope(from, at, span)).collect();
        let jacobian = DMatrix::from_columns(&slopes);
        let curvature = jacobian.tr_mul(&jacobian);
        let downhill = -jacobian.tr_mul(&from.residuals);
        let damped = |damping: &f64| {
            let added = curvature.diagonal().map(|own| damping * (own + SHARED_DAMPING * curvature.amax()));
            let step = (&curvature + DMatrix::from_diagonal(&added)).cholesky()?.solve(&downhill);
            let step = &step / (step.amax() / MAX_STEP).max(1.0);
            (self.evaluate)((0..step.len()).map(|at| from.values[at] + step[at] * self.scales[at]).collect())
        };
        DAMPINGS.iter().find_map(|pair| {
            let tried: Vec<Estimate> = pair.par_iter().filter_map(damped).collect();
            best_of(tried).filter(|tried| tried.norm < from.norm)
        })
    }
}
