//! Finding the values that best reproduce a swim that a game has recorded.

mod descent;
mod replay;

use anyhow::Result;
use glam::DVec3;

use self::descent::{Problem, Try};
use super::Trail;
use super::solve::Variable;
use crate::character::Input;
use crate::property::{Mistake, Path, rounded};
use crate::scene::Scene;

/// In seconds.
pub const LONGEST_RECORDING: f64 = 600.0;
/// A fit is poor if it is out by more than the swimmer covers in this many seconds.
const POOR_SECONDS: f64 = 0.02;

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub time: f64,
    pub position: DVec3,
    /// From this row to the next.
    pub input: Input,
}

pub struct Fit {
    /// With those that the recording cannot tell, as they were.
    pub solved: Vec<(Path, f64)>,
    pub untold: Vec<Path>,
    /// The root mean square distance from the recording, in metres.
    pub error: f64,
    /// Both start at the origin.
    pub recorded: Trail,
    pub fitted: Trail,
}

impl Fit {
    /// For a person.
    pub fn warnings(&self) -> Vec<String> {
        let untold =
            self.untold.iter().map(|path| format!("the recording cannot tell {path}, so it is left as it was"));
        let speeds = self
            .fitted
            .0
            .windows(2)
            .map(|pair| pair[0].position.distance(pair[1].position) / (pair[1].time - pair[0].time));
        let is_poor = self.error > (POOR_SECONDS * speeds.fold(0.0, f64::max)).max(0.03);
        let advice = "the fit is poor, so its values may be far off. Check the units, the axes and the names of the input columns, and that the swim starts at rest, clear of waves and walls, or vary more values";
        untold.chain(is_poor.then(|| advice.to_owned())).collect()
    }
}

/// `rows` start at time 0 and at the origin.
pub fn fit(scene: &Scene, rows: &[Row], paths: &[Path]) -> Result<Fit> {
    let tuning = scene.character.as_ref().ok_or_else(|| Mistake::at("character", "the scene has none to fit"))?;
    let variables = Variable::all_at(scene, paths)?;
    let bare = Scene { world: scene.world.clone(), character: Some(tuning.clone()), ..Scene::default() };
    if let Some(other) = paths.iter().find(|path| path[0] != "character" && **path != Path::from("world.gravity")) {
        return Err(Mistake::at(other.clone(), "only the character's values and world.gravity can be fitted").into());
    }
    let mut problem = Problem { scene: &bare, rows, variables: &variables, held: Vec::new() };
    let mut best = problem.search();
    // The last first, so that of two which only tell together, the one that was named first is found.
    for index in (0..variables.len()).rev() {
        if let Some(left) = without(&problem, &best, index) {
            problem.held.push(index);
            best = left;
        }
    }
    let short = best
        .values
        .iter()
        .enumerate()
        .map(|(index, value)| if problem.held.contains(&index) { *value } else { rounded(*value, 4) });
    let best = problem.attempt(short.collect()).unwrap_or(best);
    let (recorded, fitted) = problem.trails(&best);
    Ok(Fit {
        solved: variables.iter().map(|it| it.path.clone()).zip(best.values.iter().copied()).collect(),
        untold: problem.held.iter().rev().map(|index| variables[*index].path.clone()).collect(),
        error: best.error,
        recorded,
        fitted,
    })
}

/// The best fit with the variable at `index` as it was, if that and another value of it are as good as `best`.
fn without(problem: &Problem<'_>, best: &Try, index: usize) -> Option<Try> {
    let others = Problem { held: [&problem.held[..], &[index]].concat(), ..*problem };
    let held_at = |value: f64| {
        let mut values = best.values.clone();
        values[index] = value;
        let tried = others.descend(others.attempt(values)?);
        (tried.error <= 1.01 * best.error + 1e-4 && tried.values[index] == value).then_some(tried)
    };
    let Variable { present, slider, .. } = problem.variables[index];
    let (left, step) = (held_at(present)?, 0.05 * (slider.1 - slider.0));
    let is_another = (best.values[index] - present).abs() >= step;
    (is_another || [step, -step].iter().any(|step| held_at(present + step).is_some())).then_some(left)
}
