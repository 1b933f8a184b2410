//! Damped least squares, from several starts.

use rapier3d_f64::na::{DMatrix, DVector};
use rayon::prelude::*;

use super::Row;
use super::replay::replay;
use crate::lab::solve::Variable;
use crate::lab::{Point, Trail};
use crate::property::Edit;
use crate::scene::Scene;

/// In metres.
const AS_GOOD_AS_EXACT: f64 = 1e-4;
const DRAWS: usize = 48;
const DRAWS_FOLLOWED: usize = 4;

#[derive(Clone)]
pub struct Try {
    /// One for each variable, and last the height of the start over the surface, which no recording holds.
    pub values: Vec<f64>,
    misses: DVector<f64>,
    pub error: f64,
}

impl Try {
    /// Whether all that is left is the recording's own noise, which differs from each row to the next.
    fn cannot_be_bettered(&self) -> bool {
        let (misses, rows) = (self.misses.as_slice(), self.misses.len() as f64 / 3.0);
        let jitter: f64 = misses.iter().zip(&misses[3..]).map(|(miss, next)| (miss - next).powi(2)).sum();
        self.error <= AS_GOOD_AS_EXACT + 1.1 * (jitter / rows / 2.0).sqrt()
    }
}

pub struct Problem<'a> {
    pub scene: &'a Scene,
    pub rows: &'a [Row],
    pub variables: &'a [Variable],
    /// The variables that stay as they are.
    pub held: Vec<usize>,
}

fn least(tries: impl IntoIterator<Item = Try>) -> Option<Try> {
    tries.into_iter().reduce(|best, other| if other.error < 0.999 * best.error { other } else { best })
}

impl Problem<'_> {
    fn scene_with(&self, values: &[f64]) -> Option<Scene> {
        let edits: Vec<Edit> =
            self.variables.iter().zip(values).map(|(it, value)| Edit::set(it.path.clone(), *value)).collect();
        self.scene.edited(&edits).ok()
    }

    /// `None` where the scene refuses the values.
    pub fn attempt(&self, mut values: Vec<f64>) -> Option<Try> {
        values.iter_mut().zip(self.variables).for_each(|(value, it)| *value = value.clamp(it.rule.min, it.rule.max));
        let mut misses = Vec::with_capacity(3 * self.rows.len());
        replay(&self.scene_with(&values)?, self.rows, *values.last()?, |row, at, _| {
            misses.extend((at - row.position).to_array())
        });
        let misses = DVector::from_vec(misses);
        Some(Try { error: misses.norm() / (self.rows.len() as f64).sqrt(), values, misses })
    }

    /// As recorded, and as `tried`.
    pub fn trails(&self, tried: &Try) -> (Trail, Trail) {
        let (mut recorded, mut fitted) = (Vec::new(), Vec::new());
        let scene = self.scene_with(&tried.values).expect("it has been tried");
        replay(&scene, self.rows, tried.values[self.variables.len()], |row, at, character| {
            let point = Point::of(row.time, Some(character));
            recorded.push(Point { feet: row.position.as_vec3(), ..point });
            fitted.push(Point { feet: at.as_vec3(), ..point });
        });
        (Trail::of(&recorded), Trail::of(&fitted))
    }

    /// Far under water, afloat, with its highest point afloat, and as the scene starts over water at height 0.
    fn start_heights(&self) -> Vec<f64> {
        let Some(tuning) = &self.scene.character else { return Vec::new() };
        let (line, rise) =
            (-tuning.swim.float_line() * tuning.height, self.rows.iter().map(|row| row.position.y).fold(0.0, f64::max));
        let mut heights = vec![100.0 * line - 2.0 * rise, line, line - rise, tuning.position.y.min(line)];
        heights.dedup();
        heights
    }

    pub fn search(&self) -> Try {
        let (heights, mut random) = (self.start_heights(), fastrand::Rng::with_seed(0));
        let present =
            |height: &f64| self.attempt(self.variables.iter().map(|it| it.present).chain([*height]).collect());
        let mut best: Option<Try> = None;
        let mut follow = |starts: Vec<Try>| {
            for start in starts {
                if !best.as_ref().is_some_and(Try::cannot_be_bettered) {
                    best = least(best.take().into_iter().chain([self.descend(start)]));
                }
            }
            best.as_ref().is_some_and(Try::cannot_be_bettered)
        };
        if !follow(heights.iter().filter_map(present).collect()) {
            let mut draw = |height: &f64| {
                self.variables
                    .iter()
                    .map(|it| it.slider.0 + (it.slider.1 - it.slider.0) * random.f64().powi(2))
                    .chain([*height])
                    .collect()
            };
            let draws: Vec<Vec<f64>> = heights.iter().cycle().take(DRAWS).map(&mut draw).collect();
            let mut tried: Vec<Try> = draws.into_par_iter().filter_map(|values| self.attempt(values)).collect();
            tried.sort_by(|a, b| a.error.total_cmp(&b.error));
            tried.truncate(DRAWS_FOLLOWED);
            follow(tried);
        }
        best.expect("the scene holds its own values")
    }

    pub fn descend(&self, mut best: Try) -> Try {
        // As shares of each slider. The wide span sees over the steps that ticks make.
        for span in [5e-3, 1e-5] {
            for _ in 0..15 {
                let Some(next) = self.step(&best, span) else { break };
                let has_slowed = next.error > 0.98 * best.error || next.error < 1e-7;
                best = next;
                if has_slowed {
                    break;
                }
            }
        }
        best
    }

    fn width(&self, index: usize) -> f64 {
        self.variables.get(index).map_or(4.0, |it| it.slider.1 - it.slider.0)
    }

    /// The boldest step that helps.
    fn step(&self, from: &Try, span: f64) -> Option<Try> {
        let slope = |index: usize| {
            let over = |span: f64| {
                let mut values = from.values.clone();
                values[index] += span * self.width(index);
                let tried = self.attempt(values)?;
                let moved = (tried.values[index] - from.values[index]) / self.width(index);
                (moved != 0.0).then(|| (tried.misses - &from.misses) / moved)
            };
            let slope = (!self.held.contains(&index)).then(|| over(span).or_else(|| over(-span)));
            slope.flatten().unwrap_or_else(|| DVector::zeros(from.misses.len()))
        };
        let slopes = DMatrix::from_columns(&(0..from.values.len()).into_par_iter().map(slope).collect::<Vec<_>>());
        let (square, downhill) = (slopes.tr_mul(&slopes), -slopes.tr_mul(&from.misses));
        let damped = |damping: &f64| {
            let added = square.diagonal().map(|own| damping * own + 1e-12 * square.amax());
            let step = (&square + DMatrix::from_diagonal(&added)).cholesky()?.solve(&downhill);
            let step = &step / (4.0 * step.amax()).max(1.0);
            self.attempt((0..step.len()).map(|index| from.values[index] + step[index] * self.width(index)).collect())
        };
        let helps = |pair: &[f64; 2]| {
            least(pair.par_iter().filter_map(damped).collect::<Vec<_>>()).filter(|tried| tried.error < from.error)
        };
        [[1e-7, 1e-3], [3e-2, 0.5], [5.0, 50.0]].iter().find_map(helps)
    }
}
