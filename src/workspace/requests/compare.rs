//! Handles the Compare tab's requests about tunings (sets of swim and camera settings): previewing and saving presets,
//! pinning a tuning to race as a ghost, and swapping the tunings A and B.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::camera::{CameraSettings, View};
use crate::property::{Edit, Field};
use crate::scene::{Preset, Scene, Tuning, make_folder};
use crate::workspace::comparison::{free_pin_name, store_tuning_edit, swap_edits};
use crate::workspace::run_update::RunUpdate;
use crate::workspace::{Document, Notices, TuningSide};

pub enum CompareRequest {
    /// Shows what the preset would change, without applying it.
    PreviewPreset(Preset),
    PreviewPresetFile(PathBuf),
    /// Saves the scene's tuning in the user's presets, under this name.
    SavePreset(String),
    /// Keeps a tuning in the scene under a name like this, to race as a ghost.
    Pin(String, Box<Tuning>),
    /// Stores this tuning as whichever of A and B is not in use.
    SetOtherSide(Box<Tuning>),
    Swap,
    /// Switches between first and third person.
    SwitchView,
}

/// `previewed` is the preset that the Compare tab shows, and `camera` is the running simulation's.
pub fn handle(
    request: CompareRequest,
    document: &mut Document,
    previewed: &mut Option<Preset>,
    camera: &CameraSettings,
    notices: &mut Notices,
    home: &Path,
) -> Result<RunUpdate> {
    let scene = document.scene();
    match request {
        CompareRequest::PreviewPreset(preset) => *previewed = Some(preset),
        CompareRequest::PreviewPresetFile(path) => *previewed = Some(Preset::open(&path)?),
        CompareRequest::SavePreset(name) => {
            save_preset(scene, &name, &Preset::folder(home))?;
            notices.say(format!("Saved the preset in {}", Preset::folder(home).display()));
        }
        CompareRequest::Pin(name, tuning) => {
            let name = free_pin_name(scene, &name);
            document.commit(format!("pinning {name}"), vec![store_tuning_edit(&name, &tuning)])?;
        }
        CompareRequest::SetOtherSide(tuning) => {
            let side = TuningSide::in_use(scene).other().name();
            document.commit(
                format!("setting {side}"),
                vec![store_tuning_edit(side, &Tuning { ghost: false, ..*tuning })],
            )?;
        }
        CompareRequest::Swap => return swap(document, notices),
        CompareRequest::SwitchView => {
            document.commit(
                "camera.view".to_owned(),
                vec![Edit::set("camera.view", other_view(camera, document.scene()).to_value())],
            )?;
        }
    }
    Ok(RunUpdate::Continue)
}

/// The view that the camera's key switches to. A side-on character has the side view in place of its own eyes.
pub fn other_view(camera: &CameraSettings, scene: &Scene) -> View {
    if camera.view != View::ThirdPerson {
        View::ThirdPerson
    } else if scene.character.as_ref().is_some_and(|character| character.is_side_on()) {
        View::Side
    } else {
        View::FirstPerson
    }
}

fn save_preset(scene: &Scene, name: &str, folder: &Path) -> Result<()> {
    let is_plain = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c));
    ensure!(is_plain, "a preset's name is letters, digits, spaces, - and _, not \"{name}\"");
    make_folder(folder)?;
    let path = folder.join(format!("{name}.toml"));
    ensure!(!path.exists(), "there is already a preset named \"{name}\"; choose another name");
    Preset::save(scene, &scene.notes, &path)
}

fn swap(document: &mut Document, notices: &mut Notices) -> Result<RunUpdate> {
    let scene = document.scene();
    let mut edits = swap_edits(scene);
    if edits.is_empty() {
        return Ok(RunUpdate::Continue);
    }
    // A model that came with one side's preset stays with that side.
    if let Some(other) = scene.tunings.find(TuningSide::in_use(scene).other().name())
        && other.preset != scene.preset
    {
        edits.extend(Preset::model_edit(Preset::find(&other.preset).ok().as_ref(), scene));
    }
    let copied = if TuningSide::has_other(document.scene()) { "" } else { ", a copy of A: change it, then swap back" };
    document.commit("swapping A and B".to_owned(), edits)?;
    notices.say(format!("Tuning {}{copied}", TuningSide::in_use(document.scene()).name()));
    // Otherwise the swap would count as a change of tuning, and bring a ghost.
    Ok(RunUpdate::ClearGhosts)
}
