//! Handles the requests that edit the scene's properties, and undo and redo.

use crate::property::{Change, Diagnostic, Edit, Field, Path, Value, rounded};
use crate::scene::{Scene, label_of};
use crate::workspace::{Document, Notices, Selection};

/// The smallest gap that the inspector keeps between Leave Depth and Swim Depth.
const DEPTH_GAP: f64 = 0.01;

pub enum EditRequest {
    /// Edits of the same thing join one undo step until the gesture ends.
    Edit(Vec<Edit>),
    /// Sets one property as the inspector does: Swim Depth and Leave Depth push each other.
    Set(Path, Value),
    /// Moves a number by this many steps, each a power of ten that suits its slider.
    Nudge(Path, f64),
    /// Applies one frame of a drag, under its label. Where the scene refuses it, as when an outline would cross itself,
    /// the object stays where it last could be.
    Drag(String, Vec<Edit>),
    /// Applies the edits as an undo step of their own, under its label.
    Commit(String, Vec<Edit>),
    /// This and `Redo` select the objects that they bring back.
    Undo,
    Redo,
}

pub fn handle(
    request: EditRequest,
    document: &mut Document,
    selection: &mut Selection,
    notices: &mut Notices,
) -> Result<(), Diagnostic> {
    match request {
        EditRequest::Edit(edits) => edit(document, edits)?,
        EditRequest::Set(path, value) => {
            // The value was entered beside a label, so a refusal names that and not a path.
            let refusal = |it: Diagnostic| Diagnostic::new(format!("{}: {}", label_of(&it.path), it.message));
            edit(document, edits_to_set(document.scene(), path, value)).map_err(refusal)?;
        }
        EditRequest::Nudge(path, steps) => {
            let value = nudged_value(document.scene(), &path, steps)?;
            edit(document, edits_to_set(document.scene(), path, value.into()))?;
        }
        EditRequest::Drag(label, edits) => {
            if let Err(diagnostic) = document.edit(label, edits) {
                notices.say(diagnostic);
            }
        }
        EditRequest::Commit(label, edits) => document.commit(label, edits)?,
        EditRequest::Undo | EditRequest::Redo => {
            let before = document.scene().clone();
            let is_undo = matches!(request, EditRequest::Undo);
            let (verb, step) = if is_undo { ("Undid", document.undo()) } else { ("Redid", document.redo()) };
            if let Some(label) = step {
                notices.say(format!("{verb} {label}"));
            }
            let returned: Selection = document.scene().objects().filter(|id| !before.contains(id)).collect();
            if !returned.is_empty() {
                *selection = returned;
            }
        }
    }
    Ok(())
}

fn edit(document: &mut Document, edits: Vec<Edit>) -> Result<(), Diagnostic> {
    document.edit(undo_label(&edits), edits)
}

/// The label of the undo step that `edits` make.
fn undo_label(edits: &[Edit]) -> String {
    edits.first().map_or_else(String::new, |edit| match edit.change {
        Change::Set(_) => format!("changing {}", label_of(&edit.path)),
        Change::Spawn(_) => format!("adding {}", label_of(&edit.path)),
        Change::Delete => format!("removing {}", label_of(&edit.path)),
    })
}

/// The edits that set one property. Leave Depth must stay under Swim Depth, so each pushes the other.
fn edits_to_set(scene: &Scene, path: Path, value: Value) -> Vec<Edit> {
    let swim = scene.character.as_ref().map(|character| &character.swim);
    match (path.keys().as_slice(), value.as_number(), swim) {
        (["character", "swim", "swim_depth"], Some(depth), Some(swim)) if depth <= swim.leave_depth => {
            vec![Edit::set(path.clone(), value), Edit::set("character.swim.leave_depth", rounded(depth - DEPTH_GAP, 6))]
        }
        (["character", "swim", "leave_depth"], Some(depth), Some(swim)) if (swim.swim_depth..=1.0).contains(&depth) => {
            let depth = depth.min(1.0 - DEPTH_GAP);
            vec![Edit::set(path.clone(), depth), Edit::set("character.swim.swim_depth", rounded(depth + DEPTH_GAP, 6))]
        }
        _ => vec![Edit::set(path.clone(), value)],
    }
}

fn nudged_value(scene: &Scene, path: &Path, steps: f64) -> Result<f64, Diagnostic> {
    let rule = match path.keys().as_slice() {
        ["scripts", id, "parameters", name, "value"] => {
            scene.scripts.find(id).and_then(|it| Some(it.parameters.find(name)?.rule()))
        }
        _ => Scene::KIND.descend(path).map(|(_, property)| property.rule),
    };
    let (Some(value), Some(rule)) = (scene.value(path)?.as_number(), rule) else {
        return Err(Diagnostic::at(path.clone(), "is not a number"));
    };
    let (low, high) = rule.slider.unwrap_or((0.0, 4.0));
    let step = 10_f64.powf(((high - low) / 40.0).log10().floor());
    Ok(rounded(value + steps * step, 6).clamp(rule.min, rule.max))
}
