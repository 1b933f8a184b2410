//! Solving: the user names the measures that they want, such as a top speed of 5 m/s, and this finds the values of the
//! chosen settings that give them.

mod multi_variable;
mod single;
mod target;
mod variable;

use anyhow::{Result, ensure};

pub use target::Target;
pub use variable::Variable;

use super::{Cancelled, Measure};
use crate::property::Path;
use crate::scene::Scene;

/// The values of the properties at `paths` that meet all of the `targets`. An error names those that cannot be met.
pub fn solve(scene: &Scene, targets: &[Target], paths: &[Path], cancelled: &Cancelled<'_>) -> Result<Vec<(Path, f64)>> {
    let variables = Variable::all_at(scene, paths)?;
    for Target { measure, .. } in targets {
        let _ = measure.take(scene)?;
        let is_on = scene.character.as_ref().is_some_and(|tuning| measure.is_on(tuning));
        let can_turn_on = *measure == Measure::BreachHeight && paths.iter().any(|path| path.name() == "breach_speed");
        ensure!(is_on || can_turn_on, "{} cannot be solved for while its move is off", measure.name());
    }
    let values = match (targets, &variables[..]) {
        ([target], [variable]) => single::solve(scene, target, variable, cancelled).map(|value| vec![value]),
        _ => multi_variable::solve(scene, targets, &variables, cancelled),
    };
    ensure!(!cancelled(), "it was cancelled");
    Ok(variables.into_iter().map(|variable| variable.path).zip(values?).collect())
}
