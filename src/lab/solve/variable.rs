//! `Variable`: a numeric scene setting that an optimiser may change, with its present value and its range.

use anyhow::{Result, ensure};

use crate::property::{Diagnostic, Edit, Field, Kind, Path, Rule};
use crate::scene::Scene;

pub struct Variable {
    pub path: Path,
    pub current: f64,
    pub rule: Rule,
    /// The low and the high end of the setting's usual range.
    pub slider: (f64, f64),
}

impl Variable {
    /// The variables at `paths`, with any repeats left out.
    pub fn all_at(scene: &Scene, paths: &[Path]) -> Result<Vec<Self>> {
        ensure!(!paths.is_empty(), "choose a property to change");
        let distinct = paths.iter().enumerate().filter(|(index, path)| !paths[..*index].contains(path));
        Ok(distinct.map(|(_, path)| Self::at(scene, path)).collect::<Result<_, _>>()?)
    }

    /// The width of its slider.
    pub fn scale(&self) -> f64 {
        self.slider.1 - self.slider.0
    }

    /// The scene with these `values`, each clamped to its variable's range, or `None` where the scene refuses them.
    pub fn set_all(variables: &[Self], values: &mut [f64], scene: &Scene) -> Option<Scene> {
        let mut edits = Vec::new();
        for (variable, value) in variables.iter().zip(values) {
            *value = value.clamp(variable.rule.min, variable.rule.max);
            edits.push(Edit::set(variable.path.clone(), *value));
        }
        scene.edited(&edits).ok()
    }

    fn at(scene: &Scene, path: &Path) -> Result<Self, Diagnostic> {
        let current = scene.value(path)?.as_number();
        let declared = Scene::KIND.descend(path);
        let declared = declared.filter(|(kind, _)| matches!(kind.present(), Kind::Number));
        let (Some(current), Some((_, property))) = (current, declared) else {
            return Err(Diagnostic::at(path.clone(), "is not a number, so it cannot be solved for"));
        };
        let slider = property.rule.slider.unwrap_or((current - 1.0, current + 1.0));
        Ok(Self { path: path.clone(), current, rule: property.rule, slider })
    }
}
