//! Finds values of several settings at once that give wanted measures, such as a top speed and a glide distance, by
//! least squares. Where that gets stuck, it scans each setting's range for a better start.

use anyhow::{Result, bail};

use super::{Target, Variable};
use crate::lab::Cancelled;
use crate::lab::least_squares::{Estimate, LeastSquares, best_of};
use crate::property::rounded;
use crate::scene::Scene;

const SCAN_STEPS: usize = 12;

/// A solve's residuals are how far each measure is over its target, in tolerances.
#[derive(Clone, Copy)]
struct Problem<'a> {
    scene: &'a Scene,
    targets: &'a [Target],
    variables: &'a [Variable],
    cancelled: &'a Cancelled<'a>,
}

fn meets_all(estimate: &Estimate) -> bool {
    estimate.residuals.amax() <= 1.0
}

pub fn solve(scene: &Scene, targets: &[Target], variables: &[Variable], cancelled: &Cancelled<'_>) -> Result<Vec<f64>> {
    let problem = Problem { scene, targets, variables, cancelled };
    if let Some(best) = problem.search().filter(meets_all) {
        return Ok(problem.round_values(best).values);
    }
    let paths: Vec<String> = variables.iter().map(|variable| variable.path.to_string()).collect();
    bail!("by changing {}: {}", paths.join(" and "), describe_unmet_targets(problem).join("; "))
}

/// Takes the targets in their order, and names each that cannot join those before it.
fn describe_unmet_targets(problem: Problem<'_>) -> Vec<String> {
    let describe = |target: &Target| format!("{} = {}", target.measure.name(), target.value);
    let mut met = Vec::new();
    let mut reasons = Vec::new();
    for target in problem.targets {
        let together = [&met[..], &[*target]].concat();
        let why = match (Problem { targets: &[*target], ..problem }).search() {
            None => ": it never comes to a value".to_owned(),
            Some(alone) if !meets_all(&alone) => {
                let nearest = target.aim() + alone.residuals[0] * target.tolerance(problem.scene);
                format!(": the nearest is {} {}", rounded(nearest, 3), target.measure.unit())
            }
            Some(_) if (Problem { targets: &together, ..problem }).search().as_ref().is_some_and(meets_all) => {
                met = together;
                continue;
            }
            Some(_) => format!(" together with {}", met.iter().map(describe).collect::<Vec<_>>().join(" and ")),
        };
        reasons.push(format!("{} cannot be {}{why}", target.measure.name(), target.value));
    }
    reasons
}

impl Problem<'_> {
    /// Takes the measures with these values. It returns `None` where the scene refuses the values, or a measure has no figure.
    fn evaluate(&self, mut values: Vec<f64>) -> Option<Estimate> {
        if (self.cancelled)() {
            return None;
        }
        let scene = Variable::set_all(self.variables, &mut values, self.scene)?;
        let mut residuals = Vec::new();
        for target in self.targets {
            let measured = target.measure.take(&scene).ok()?.ok()?;
            residuals.push((measured - target.aim()) / target.tolerance(&scene));
        }
        Some(Estimate::new(values, residuals))
    }

    fn evaluate_with_value(&self, values: &[f64], index: usize, value: f64) -> Option<Estimate> {
        let mut values = values.to_vec();
        values[index] = value;
        self.evaluate(values)
    }

    fn search(&self) -> Option<Estimate> {
        let solver = LeastSquares {
            evaluate: &|values| self.evaluate(values),
            scales: self.variables.iter().map(Variable::scale).collect(),
            derivative_steps: [1e-2, 1e-3],
            tolerance: 0.02,
        };
        let current: Vec<f64> = self.variables.iter().map(|variable| variable.current).collect();
        let mut best = self.evaluate(current.clone()).map(|start| solver.minimize(start));
        if best.is_none() {
            // Several values may be at fault, as with no friction and no turn rate, and a scan changes only one.
            let middles = self.variables.iter().map(|variable| variable.slider.0.midpoint(variable.slider.1));
            best = self.evaluate(middles.collect()).map(|start| solver.minimize(start));
        }
        for (index, variable) in self.variables.iter().enumerate().cycle().take(2 * self.variables.len()) {
            if best.as_ref().is_some_and(meets_all) {
                break;
            }
            let from = best.as_ref().map_or(&current, |best| &best.values);
            let value = |step: usize| variable.slider.0 + variable.scale() * step as f64 / SCAN_STEPS as f64;
            let start = best_of((0..=SCAN_STEPS).filter_map(|step| self.evaluate_with_value(from, index, value(step))));
            best = best_of(best.into_iter().chain(start.map(|start| solver.minimize(start))));
        }
        best
    }

    /// Rounds each value as far as it can be without missing by noticeably more.
    fn round_values(&self, mut best: Estimate) -> Estimate {
        let allowed = best.residuals.amax().max(0.1);
        for index in 0..self.variables.len() {
            let short = (2..7)
                .filter_map(|decimals| {
                    self.evaluate_with_value(&best.values, index, rounded(best.values[index], decimals))
                })
                .find(|tried| tried.residuals.amax() <= allowed);
            best = short.unwrap_or(best);
        }
        best
    }
}
