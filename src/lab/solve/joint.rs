//! Several targets or properties at once: damped least squares, with scans to get it off flat ground.
//!
//! Measures move in steps and some never end, so slopes are taken over a wide span, and every step is tried before it is taken.

use anyhow::{Result, bail};
use rapier3d_f64::na::{DMatrix, DVector};

use super::{Target, Variable};
use crate::property::{Edit, rounded};
use crate::scene::Scene;

/// The miss of a measure that never ends, in tolerances.
const NEVER: f64 = 1e6;
const SCAN_STEPS: usize = 12;

#[derive(Clone)]
struct Try {
    values: Vec<f64>,
    /// How far each measure is over its target, in tolerances.
    misses: DVector<f64>,
}

impl Try {
    fn cost(&self) -> f64 {
        self.misses.norm_squared()
    }

    fn meets_all(&self) -> bool {
        self.misses.amax() <= 1.0
    }
}

#[derive(Clone, Copy)]
struct Problem<'a> {
    scene: &'a Scene,
    targets: &'a [Target],
    variables: &'a [Variable],
}

pub fn solve(scene: &Scene, targets: &[Target], variables: &[Variable]) -> Result<Vec<f64>> {
    let problem = Problem { scene, targets, variables };
    let best = problem.search();
    if best.meets_all() {
        return Ok(problem.shorten(best).values);
    }
    let paths: Vec<String> = variables.iter().map(|variable| variable.path.to_string()).collect();
    bail!("by changing {}: {}", paths.join(" and "), unmet(problem).join("; "))
}

/// Takes the targets in their order, and names each that cannot join those before it.
fn unmet(problem: Problem<'_>) -> Vec<String> {
    let describe = |target: &Target| format!("{} = {}", target.measure.name(), target.value);
    let (mut met, mut reasons) = (Vec::new(), Vec::new());
    for target in problem.targets {
        let alone = Problem { targets: &[*target], ..problem }.search();
        let together = [&met[..], &[*target]].concat();
        let why = if alone.misses[0] == NEVER {
            ": it never comes to a value".to_owned()
        } else if !alone.meets_all() {
            let nearest = target.aim() + alone.misses[0] * target.tolerance(problem.scene);
            format!(": the nearest is {} {}", rounded(nearest, 3), target.measure.unit())
        } else if !(Problem { targets: &together, ..problem }).search().meets_all() {
            format!(" together with {}", met.iter().map(describe).collect::<Vec<_>>().join(" and "))
        } else {
            met = together;
            continue;
        };
        reasons.push(format!("{} cannot be {}{why}", target.measure.name(), target.value));
    }
    reasons
}

fn better(best: Try, others: impl IntoIterator<Item = Try>) -> Try {
    others.into_iter().fold(best, |best, other| if other.cost() < best.cost() { other } else { best })
}

impl Problem<'_> {
    /// `None` where the scene refuses the values.
    fn attempt(&self, values: impl IntoIterator<Item = f64>) -> Option<Try> {
        let values: Vec<f64> =
            values.into_iter().zip(self.variables).map(|(value, it)| value.clamp(it.rule.min, it.rule.max)).collect();
        let edits: Vec<Edit> =
            self.variables.iter().zip(&values).map(|(it, value)| Edit::set(it.path.clone(), *value)).collect();
        let scene = self.scene.edited(&edits).ok()?;
        let miss = |target: &Target| {
            let measured = target.measure.take(&scene).ok().flatten();
            measured.map_or(NEVER, |measured| (measured - target.aim()) / target.tolerance(&scene))
        };
        Some(Try { values, misses: DVector::from_iterator(self.targets.len(), self.targets.iter().map(miss)) })
    }

    fn with_one(&self, from: &Try, index: usize, value: f64) -> Option<Try> {
        self.attempt(from.values.iter().enumerate().map(|(other, old)| if other == index { value } else { *old }))
    }

    fn width(&self, index: usize) -> f64 {
        self.variables[index].slider.1 - self.variables[index].slider.0
    }

    fn search(&self) -> Try {
        let present = self.attempt(self.variables.iter().map(|it| it.present)).expect("the scene holds these values");
        let mut best = self.descend(present);
        for index in (0..self.variables.len()).cycle().take(2 * self.variables.len()) {
            if best.meets_all() {
                break;
            }
            let value =
                |step: usize| self.variables[index].slider.0 + self.width(index) * step as f64 / SCAN_STEPS as f64;
            let scanned = (0..=SCAN_STEPS).filter_map(|step| self.with_one(&best, index, value(step)));
            let start = scanned.min_by(|a, b| a.cost().total_cmp(&b.cost()));
            best = better(best, start.map(|start| self.descend(start)));
        }
        best
    }

    fn descend(&self, mut best: Try) -> Try {
        // As shares of each slider.
        for span in [1e-2, 1e-3] {
            for _ in 0..25 {
                let next = if best.misses.amax() < 0.02 { None } else { self.step(&best, span) };
                let Some(next) = next else { break };
                best = next;
            }
        }
        best
    }

    /// The boldest step that helps.
    fn step(&self, from: &Try, span: f64) -> Option<Try> {
        let slope = |index: usize| {
            let slope_over = |span: f64| {
                let tried = self.with_one(from, index, from.values[index] + span * self.width(index))?;
                let moved = (tried.values[index] - from.values[index]) / self.width(index);
                (moved != 0.0 && tried.misses.amax() < NEVER).then(|| (tried.misses - &from.misses) / moved)
            };
            slope_over(span).or_else(|| slope_over(-span)).unwrap_or_else(|| DVector::zeros(self.targets.len()))
        };
        let slopes = DMatrix::from_columns(&(0..self.variables.len()).map(slope).collect::<Vec<_>>());
        let (square, downhill) = (slopes.tr_mul(&slopes), -slopes.tr_mul(&from.misses));
        let damped = [1e-8, 1e-4, 1e-2, 1.0].into_iter().filter_map(|damping| {
            let damping = DMatrix::from_diagonal_element(square.nrows(), square.nrows(), damping * square.amax());
            Some((&square + damping).cholesky()?.solve(&downhill))
        });
        let steps = damped.flat_map(|step| [1.0, 0.4, 0.1].map(|share| &step * share));
        let moved = |step: DVector<f64>| {
            self.attempt((0..step.len()).map(|index| from.values[index] + step[index] * self.width(index)))
        };
        steps.filter_map(moved).find(|tried| tried.cost() < 0.999 * from.cost())
    }

    /// Rounds each value as far as it can be without missing by noticeably more.
    fn shorten(&self, mut best: Try) -> Try {
        let allowed = best.misses.amax().max(0.1);
        for index in 0..self.variables.len() {
            let mut short =
                (2..7).filter_map(|decimals| self.with_one(&best, index, rounded(best.values[index], decimals)));
            best = short.find(|tried| tried.misses.amax() <= allowed).unwrap_or_else(|| best.clone());
        }
        best
    }
}
