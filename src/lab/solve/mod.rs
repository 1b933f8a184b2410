//! Finding the values of properties that give wanted measures.

mod joint;
mod single;

use anyhow::{Result, ensure};

use super::{Cancelled, Measure};
use crate::property::{Edit, Field, Kind, Mistake, Path, Rule};
use crate::scene::Scene;

#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub measure: Measure,
    pub value: f64,
}

impl Target {
    /// A hair short of a ledge would not get onto it.
    fn aim(&self) -> f64 {
        if self.measure == Measure::LedgeReach { self.value + 0.0015 } else { self.value }
    }

    /// Times move in steps of a tick.
    fn tolerance(&self, scene: &Scene) -> f64 {
        let step = if self.measure.unit() == "s" { 0.6 / scene.world.tick_rate } else { 0.0 };
        step.max(0.002 + 0.002 * self.value.abs())
    }
}

pub struct Variable {
    pub path: Path,
    pub present: f64,
    pub rule: Rule,
    pub slider: (f64, f64),
}

impl Variable {
    /// Once each.
    pub fn all_at(scene: &Scene, paths: &[Path]) -> Result<Vec<Self>> {
        ensure!(!paths.is_empty(), "choose a property to change");
        let distinct = paths.iter().enumerate().filter(|(index, path)| !paths[..*index].contains(path));
        Ok(distinct.map(|(_, path)| Self::at(scene, path)).collect::<Result<_, _>>()?)
    }

    /// The width of its slider.
    pub fn scale(&self) -> f64 {
        self.slider.1 - self.slider.0
    }

    /// Clamps each of the `values` to its variable's range. `None` where the scene refuses them.
    pub fn set_all(variables: &[Self], values: &mut [f64], scene: &Scene) -> Option<Scene> {
        let mut edits = Vec::new();
        for (variable, value) in variables.iter().zip(values) {
            *value = value.clamp(variable.rule.min, variable.rule.max);
            edits.push(Edit::set(variable.path.clone(), *value));
        }
        scene.edited(&edits).ok()
    }

    fn at(scene: &Scene, path: &Path) -> Result<Self, Mistake> {
        let (present, declared) = (scene.value(path)?.as_number(), Scene::KIND.descend(path));
        let declared = declared.filter(|(kind, _)| matches!(kind.present(), Kind::Number));
        let (Some(present), Some((_, property))) = (present, declared) else {
            return Err(Mistake::at(path.clone(), "is not a number, so it cannot be solved for"));
        };
        let slider = property.rule.slider.unwrap_or((present - 1.0, present + 1.0));
        Ok(Self { path: path.clone(), present, rule: property.rule, slider })
    }
}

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
        _ => joint::solve(scene, targets, &variables, cancelled),
    };
    ensure!(!cancelled(), "it was cancelled");
    Ok(variables.into_iter().map(|variable| variable.path).zip(values?).collect())
}
