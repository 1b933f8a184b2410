//! Finds the value of one setting that gives one wanted measure, such as a top speed, by scanning the setting's whole
//! range and then bisecting.

use anyhow::{Result, bail};

use super::{Target, Variable};
use crate::lab::tank::NoValue;
use crate::lab::{Cancelled, Measure};
use crate::property::{Edit, rounded};
use crate::scene::Scene;
use crate::sorting::sort_by_number;

const SCAN_STEPS: usize = 24;

/// A value of the property, and how far over the target the measure then is. A measure that never
/// ends is infinitely far over.
#[derive(Clone, Copy)]
struct Attempt {
    value: f64,
    excess: f64,
}

/// Returns the value that meets the target and is nearest to the present one.
pub fn solve(scene: &Scene, wanted: &Target, variable: &Variable, cancelled: &Cancelled<'_>) -> Result<f64> {
    let Target { measure, value: target } = *wanted;
    let aim = wanted.aim();
    let Variable { ref path, current, rule, slider: (low, high) } = *variable;
    // `None` where the scene refuses the value, as when Leave Depth would pass Swim Depth, or the measure does not apply.
    let attempt = |value: f64| {
        if cancelled() {
            return None;
        }
        let tried = scene.edited(&[Edit::set(path.clone(), value)]).ok()?;
        match measure.take(&tried).ok()? {
            Ok(measured) => Some(Attempt { value, excess: measured - aim }),
            Err(NoValue::Unbounded) => Some(Attempt { value, excess: f64::INFINITY }),
            Err(_) => None,
        }
    };
    let tolerance = wanted.tolerance(scene);

    let within_slider = (0..=SCAN_STEPS).map(|step| low + (high - low) * step as f64 / SCAN_STEPS as f64);
    let beyond_slider =
        [2.0, 4.0, 10.0, 100.0].into_iter().flat_map(|times| [low + (high - low) * times, high - (high - low) * times]);
    let mut values: Vec<f64> =
        within_slider.chain(beyond_slider).chain([current]).map(|value| value.clamp(rule.min, rule.max)).collect();
    values.sort_by(f64::total_cmp);
    values.dedup();
    let scanned: Vec<(f64, Option<Attempt>)> = values.into_iter().map(|value| (value, attempt(value))).collect();
    let edges = scanned.windows(2).filter_map(|pair| match (pair[0], pair[1]) {
        ((_, Some(allowed)), (refused, None)) | ((refused, None), (_, Some(allowed))) => {
            Some(last_allowed(allowed, refused, attempt))
        }
        _ => None,
    });
    let mut tries: Vec<Attempt> = edges.chain(scanned.iter().filter_map(|(_, tried)| *tried)).collect();
    sort_by_number(&mut tries, |it| it.value);

    let crossings = tries.windows(2).filter(|pair| (pair[0].excess > 0.0) != (pair[1].excess > 0.0));
    let mut found: Vec<Attempt> = crossings.filter_map(|pair| bisect(pair[0], pair[1], attempt)).collect();
    found.extend(tries.iter().filter(|tried| tried.excess.abs() < 1e-6));
    found.retain(|tried| tried.excess.abs() <= tolerance);
    let closest = || {
        tries
            .iter()
            .copied()
            .filter(|tried| tried.excess.abs() <= tolerance)
            .min_by(|a, b| a.excess.abs().total_cmp(&b.excess.abs()))
    };
    if let Some(best) = found
        .into_iter()
        .min_by(|a, b| (a.value - current).abs().total_cmp(&(b.value - current).abs()))
        .or_else(closest)
    {
        let short = (2..7).filter_map(|decimals| attempt(rounded(best.value, decimals)));
        return Ok(short
            .into_iter()
            .find(|tried| tried.excess.abs() <= best.excess.abs() + 5e-4)
            .unwrap_or(best)
            .value);
    }
    bail!(
        "{} cannot be {target} by changing {path}: {}",
        measure.name(),
        describe_reachable_range(&tries, measure, aim)
    )
}

fn bisect(mut a: Attempt, mut b: Attempt, attempt: impl Fn(f64) -> Option<Attempt>) -> Option<Attempt> {
    for _ in 0..22 {
        let middle = attempt((a.value + b.value) / 2.0)?;
        if (middle.excess > 0.0) == (a.excess > 0.0) {
            a = middle;
        } else {
            b = middle;
        }
    }
    Some(if a.excess.abs() < b.excess.abs() { a } else { b })
}

fn last_allowed(mut allowed: Attempt, mut refused: f64, attempt: impl Fn(f64) -> Option<Attempt>) -> Attempt {
    for _ in 0..8 {
        let middle = (allowed.value + refused) / 2.0;
        match attempt(middle) {
            Some(tried) => allowed = tried,
            None => refused = middle,
        }
    }
    allowed
}

/// Tells the user which values of the measure the property can reach.
fn describe_reachable_range(tries: &[Attempt], measure: Measure, target: f64) -> String {
    let measured = || tries.iter().map(|tried| rounded(tried.excess + target, 3)).filter(|value| value.is_finite());
    let (Some(least), Some(most)) = (measured().reduce(f64::min), measured().reduce(f64::max)) else {
        let reason = if tries.is_empty() { "it never happens" } else { "it never ends" };
        return format!("{reason}, whatever the value");
    };
    let unit = measure.unit();
    let first = rounded(tries[0].value, 3);
    let last = rounded(tries[tries.len() - 1].value, 3);
    if least == most {
        format!("it stays at {least} {unit}")
    } else {
        format!("values from {first} to {last} reach from {least} to {most} {unit}")
    }
}
