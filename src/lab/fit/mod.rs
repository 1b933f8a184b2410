//! Fitting: given a swim that was recorded in another game, as positions and input over time, finds the character
//! settings that reproduce it most closely.

mod problem;
mod replay;
mod search;
mod units;

use anyhow::{Context, Result, ensure};

use self::problem::{Problem, is_as_good, rms_error};
pub use self::replay::Row;
use self::search::{FIRST_SECONDS, search, start_heights};
use self::units::check_units;
use super::least_squares::Estimate;
use super::solve::Variable;
use super::{Cancelled, Trail};
use crate::property::{Diagnostic, Path, rounded};
use crate::scene::Scene;

/// The longest recording that can be fitted, in seconds.
pub const MAX_RECORDING_SECONDS: f64 = 600.0;
/// A fit is poor if its error is more than the distance that the swimmer covers in this many seconds.
const POOR_SECONDS: f64 = 0.02;
/// An error under this many metres is accepted, unless the whole swim is so small that it matters.
const NEGLIGIBLE_ERROR: f64 = 0.03;

pub struct Fit {
    /// The value of each variable. Those that the recording does not determine are left as they were.
    pub solved: Vec<(Path, f64)>,
    /// The root mean square distance from the recording, in metres.
    pub error: f64,
    /// What the user should know before trusting it.
    pub warnings: Vec<String>,
    /// The recorded path and the fitted one, which both start at the origin.
    pub recorded: Trail,
    pub fitted: Trail,
}

/// Fits the properties at `paths` to the `rows`, which start at time 0 and at the origin.
pub fn fit(scene: &Scene, rows: &[Row], paths: &[Path], cancelled: &Cancelled<'_>) -> Result<Fit> {
    let tuning = scene.character.as_ref().ok_or_else(|| Diagnostic::at("character", "the scene has none to fit"))?;
    let variables = Variable::all_at(scene, paths)?;
    let bare = Scene { world: scene.world.clone(), character: Some(tuning.clone()), ..Scene::default() };
    if let Some(other) = paths.iter().find(|path| path[0] != "character" && **path != Path::from("world.gravity")) {
        return Err(Diagnostic::at(other.clone(), "only the character's values and world.gravity can be fitted").into());
    }
    let problem = Problem { scene: &bare, rows, variables: &variables, cancelled };
    let heights = start_heights(&problem, tuning);
    check_units(&bare, rows, heights[0])?;

    let best = search(&problem, &heights).context("it was cancelled")?;
    let (best, held) = reset_undetermined(&problem, best);
    let best = round_values(&problem, best, &held);
    ensure!(!cancelled(), "it was cancelled");

    let (recorded, fitted) = problem.trails(&best);
    let error = rms_error(&best);
    let undetermined_warning =
        |index: &usize| format!("the recording cannot tell {}, so it is left as it was", variables[*index].path);
    let mut warnings: Vec<String> = held.iter().rev().map(undetermined_warning).collect();
    if is_poor(error, rows, &fitted) {
        warnings.push(
            "the fit is poor, so its values may be far off. Check the units, the axes and the names of the input \
             columns, and that the swim starts at rest, clear of waves and walls, or vary more values"
                .to_owned(),
        );
    }
    let solved = variables.iter().map(|variable| variable.path.clone()).zip(best.values).collect();
    Ok(Fit { solved, error, warnings, recorded, fitted })
}

fn is_poor(error: f64, rows: &[Row], fitted: &Trail) -> bool {
    let speeds = fitted.0.windows(2).map(|it| it[0].position.distance(it[1].position) / (it[1].time - it[0].time));
    let extent = rows.iter().map(|row| row.position.length()).fold(0.0, f64::max);
    error > (POOR_SECONDS * speeds.fold(0.0, f64::max)).max(NEGLIGIBLE_ERROR) || error > 0.02 * extent
}

/// Resets each variable that the recording does not determine to its present value. Returns the new estimate, and those
/// variables' indices.
fn reset_undetermined(whole: &Problem<'_>, mut best: Estimate) -> (Estimate, Vec<usize>) {
    // If the first seconds determine a variable, the whole recording does too, and they are far cheaper to test.
    let first_part = whole.first_seconds(FIRST_SECONDS);
    let is_long = whole.seconds() > FIRST_SECONDS;
    let mut held = Vec::new();
    // The order is reversed, so that of two variables that only matter together, the first is the one fitted.
    for index in (0..whole.variables.len()).rev() {
        if is_long
            && let Some(start) = first_part.evaluate(best.values.clone())
            && fit_with_variable_unchanged(&first_part, &start, &held, index).is_none()
        {
            continue;
        }
        if let Some(unchanged) = fit_with_variable_unchanged(whole, &best, &held, index) {
            held.push(index);
            best = unchanged;
        }
    }
    (best, held)
}

/// The best fit with the variable at `index` at its present value. Returns `None` if the recording determines that
/// variable: if that fit is worse than `best`, or if no other value fits as well.
fn fit_with_variable_unchanged(
    problem: &Problem<'_>,
    best: &Estimate,
    held: &[usize],
    index: usize,
) -> Option<Estimate> {
    let held = [held, &[index]].concat();
    let held_at = |value: f64| {
        let mut values = best.values.clone();
        values[index] = value;
        let mut tried = problem.evaluate(values)?;
        if !is_as_good(&tried, best) {
            tried = problem.minimize(tried, &held);
        }
        (is_as_good(&tried, best) && tried.values[index] == value).then_some(tried)
    };
    let variable = &problem.variables[index];
    let unchanged = held_at(variable.current)?;
    let step = 0.05 * variable.scale();
    let is_another = (best.values[index] - variable.current).abs() >= step;
    (is_another || [step, -step].iter().any(|step| held_at(variable.current + step).is_some())).then_some(unchanged)
}

/// Rounds the values as far as they stay as good. A long swim needs more decimals.
fn round_values(problem: &Problem<'_>, best: Estimate, held: &[usize]) -> Estimate {
    for decimals in 4..10 {
        let round =
            |(index, value): (usize, &f64)| if held.contains(&index) { *value } else { rounded(*value, decimals) };
        if let Some(short) = problem.evaluate(best.values.iter().enumerate().map(round).collect())
            && is_as_good(&short, &best)
        {
            return short;
        }
    }
    best
}
