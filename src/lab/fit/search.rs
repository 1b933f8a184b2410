//! Searches for the character settings that best match a recorded swim, from several starting guesses.
//!
//! A small error in a value adds up to metres over minutes, and then no slope points to the answer. So the first
//! seconds are fitted first, and each longer part starts from the last one's answer.

use rayon::prelude::*;

use super::problem::{Problem, is_within_noise, rms_error};
use crate::character::CharacterSettings;
use crate::lab::least_squares::{Estimate, best_of};
use crate::sorting::sort_by_number;

/// The seconds that are fitted first.
pub const FIRST_SECONDS: f64 = 20.0;
/// Each part is this many times as long as the last.
const GROWTH: f64 = 5.0;
const RANDOM_STARTS: usize = 48;
const RANDOM_STARTS_MINIMIZED: usize = 4;

/// The heights that the swim may have started at: far under water, afloat, so deep that its highest point is afloat, and
/// where the scene starts it.
pub fn start_heights(problem: &Problem<'_>, tuning: &CharacterSettings) -> Vec<f64> {
    let line = -tuning.swim.float_line() * tuning.height;
    let rise = problem.rows.iter().map(|row| row.position.y).fold(0.0, f64::max);
    let mut heights = vec![100.0 * line - 2.0 * rise, line, line - rise, tuning.position.y.min(line)];
    heights.dedup();
    heights
}

/// The best estimate that can be found, or `None` if the search is cancelled.
pub fn search(whole: &Problem<'_>, heights: &[f64]) -> Option<Estimate> {
    let mut seconds = FIRST_SECONDS;
    let mut best: Option<Estimate> = None;
    let mut has_restarted = false;
    loop {
        let is_last = 1.5 * seconds >= whole.seconds();
        let part = if is_last { *whole } else { whole.first_seconds(seconds) };
        let last_error = best.as_ref().map_or(0.0, rms_error);
        best = match best {
            None => minimize_from_each(&part, None, present_starts(&part, heights)),
            Some(shorter) => extend_fit(&part, &shorter, heights),
        };
        // Random starts are tried only once, or a recording that the model cannot match would pay for them in every
        // part.
        let is_settled = |best: &Estimate| is_within_noise(best) || rms_error(best) < 2.0 * last_error;
        if !has_restarted && !best.as_ref().is_some_and(is_settled) {
            has_restarted = true;
            best = minimize_from_each(&part, best, random_starts(&part, heights));
        }
        if is_last {
            return best;
        }
        seconds *= GROWTH;
    }
}

/// Descends from each start in turn, until only noise is left.
fn minimize_from_each(problem: &Problem<'_>, mut best: Option<Estimate>, starts: Vec<Estimate>) -> Option<Estimate> {
    for start in starts {
        if best.as_ref().is_some_and(is_within_noise) {
            break;
        }
        best = best_of(best.into_iter().chain([problem.minimize(start, &[])]));
    }
    best
}

/// Extends the fit of a `shorter` part to this one. The starting height is tried afresh, since a part that never
/// reached the surface cannot have determined it.
fn extend_fit(problem: &Problem<'_>, shorter: &Estimate, heights: &[f64]) -> Option<Estimate> {
    let (own_height, values) = shorter.values.split_last()?;
    let from_height = |height: &f64| problem.evaluate([values, &[*height]].concat());
    let same = from_height(own_height)?;
    if is_within_noise(&same) {
        return Some(problem.minimize(same, &[]));
    }
    let others: Vec<Estimate> = heights.par_iter().filter_map(from_height).collect();
    // The height is fitted alone first, or the other values would be distorted to make up for it.
    let variables: Vec<usize> = (0..values.len()).collect();
    let start = problem.minimize(best_of([same].into_iter().chain(others))?, &variables);
    Some(problem.minimize(start, &[]))
}

fn present_starts(problem: &Problem<'_>, heights: &[f64]) -> Vec<Estimate> {
    heights.iter().filter_map(|height| problem.evaluate(problem.present_values(*height))).collect()
}

fn random_starts(problem: &Problem<'_>, heights: &[f64]) -> Vec<Estimate> {
    let mut random = fastrand::Rng::with_seed(0);
    let draw = |height: &f64| {
        let values = problem.variables.iter().map(|it| it.slider.0 + it.scale() * random.f64().powi(2));
        values.chain([*height]).collect()
    };
    let draws: Vec<Vec<f64>> = heights.iter().cycle().take(RANDOM_STARTS).map(draw).collect();
    let mut starts: Vec<Estimate> = draws.into_par_iter().filter_map(|values| problem.evaluate(values)).collect();
    sort_by_number(&mut starts, |it| it.norm);
    starts.truncate(RANDOM_STARTS_MINIMIZED);
    starts
}
