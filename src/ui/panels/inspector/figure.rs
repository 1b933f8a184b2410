//! The inspector for the character's model (its "figure"): its scale, and which of its animation clips plays in each
//! role.

use egui::{ComboBox, Grid, RichText, Ui};

use super::rows::PropertyRows;
use crate::property::{Edit, Kind, Path, Value, rounded};
use crate::scene::ClipRole;
use crate::ui::widgets::{theme, values};
use crate::workspace::{EditRequest, Workspace};

pub fn show(rows: &mut PropertyRows<'_>, ui: &mut Ui, kind: Kind, value: &Value) {
    let workspace = rows.workspace;
    let scene = workspace.scene();
    let mut is_fitted = scene.figure.scale.is_none();
    let left_out: &[&str] = if scene.figure.file.is_empty() {
        &["clips", "scale", "turn", "offset"]
    } else if is_fitted {
        &["clips", "color", "scale"]
    } else {
        &["clips", "color"]
    };
    rows.table(ui, &Path::new(["figure"]), kind, value, left_out);
    if let Some((rig, character)) =
        workspace.sim().world().environment.character_model.rig.as_ref().zip(scene.character.as_ref())
        && ui.checkbox(&mut is_fitted, "Scale it to the character's height").changed()
    {
        let fitted = rounded(character.height / f64::from(rig.posture(None).length), 4);
        workspace.send(EditRequest::Edit(vec![Edit::set(
            "figure.scale",
            if is_fitted { Value::None } else { fitted.into() },
        )]));
    }
    clip_choices(ui, workspace);
}

fn clip_choices(ui: &mut Ui, workspace: &Workspace) {
    let character_model = &workspace.sim().world().environment.character_model;
    ui.separator();
    let Some(rig) = &character_model.rig else {
        ui.weak("Drop a rigged glTF or GLB file on the window to swim as it.");
        return;
    };
    if rig.clips.is_empty() {
        ui.weak("It has no animations, so it is carried as it is.");
        return;
    }
    ui.strong("Animations");
    Grid::new("clips").min_col_width(60.0).show(ui, |ui| {
        for (role, playing) in ClipRole::ALL.iter().zip(character_model.clips) {
            let path = Path::new(["figure", "clips", role.name()]);
            let is_guessed = workspace.scene().value(&path) == Ok(Value::from(""));
            let name = format!("{:.26}", playing.map_or("", |clip| &rig.clips[clip].name));
            ui.label(values::sentence_case(role.name()));
            let shown = if is_guessed { RichText::new(name).color(theme::FAINT) } else { name.into() };
            let list = ComboBox::from_id_salt(role.name()).width(180.0).selected_text(shown).show_ui(ui, |ui| {
                let names = rig
                    .clips
                    .iter()
                    .enumerate()
                    .map(|(index, clip)| (&*clip.name, &*clip.name, !is_guessed && playing == Some(index)));
                for (label, name, is_chosen) in [("Guess from the names", "", is_guessed)].into_iter().chain(names) {
                    if ui.selectable_label(is_chosen, label).clicked() {
                        workspace.send(EditRequest::Set(path.clone(), name.into()));
                    }
                }
            });
            list.response.on_hover_text(if is_guessed {
                "Guessed, or borrowed from the nearest role"
            } else {
                "Chosen"
            });
            ui.end_row();
        }
    });
}
