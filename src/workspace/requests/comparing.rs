//! Presets, pins, A and B, and blind trials.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::camera::CameraMode;
use crate::exchange::playtest::result_files;
use crate::property::{Edit, Field};
use crate::scene::{Preset, Scene, Tuning, make_folder};
use crate::workspace::blind_trial::Blind;
use crate::workspace::comparison::{free_pin_name, keep, swap_edits};
use crate::workspace::jobs::Lane;
use crate::workspace::open_scene::OpenScene;
use crate::workspace::{Notices, Side};

pub enum CompareRequest {
    /// Shows what it would change.
    LookOver(Preset),
    LookOverFile(PathBuf),
    /// Saves the scene's tuning in the user's presets, under this name.
    SavePreset(String),
    /// Keeps a tuning in the scene under a name like this, to race as a ghost.
    Pin(String, Box<Tuning>),
    SetOtherSide(Box<Tuning>),
    Swap,
    /// With the seed by which the sides are dealt.
    StartBlind(u64),
    /// Saves a preference for the side in use, once both have been swum, and starts another round.
    Vote,
    EndBlind,
    /// Between first and third person.
    SwitchView,
}

pub fn handle(request: CompareRequest, open: &mut OpenScene, notices: &mut Notices, home: &Path) -> Result<()> {
    let OpenScene { document, comparison, jobs, .. } = open;
    let scene = document.scene();
    match request {
        CompareRequest::LookOver(preset) => comparison.preset = Some(preset),
        CompareRequest::LookOverFile(path) => comparison.preset = Some(Preset::open(&path)?),
        CompareRequest::SavePreset(name) => {
            save_preset(scene, &name, &Preset::folder(home))?;
            notices.say(format!("Saved the preset in {}", Preset::folder(home).display()));
        }
        CompareRequest::Pin(name, tuning) => {
            let name = free_pin_name(scene, &name);
            document.act(format!("pinning {name}"), vec![keep(&name, &tuning)])?;
        }
        CompareRequest::SetOtherSide(tuning) => {
            let side = Side::in_use(scene).other().name();
            document.act(format!("setting {side}"), vec![keep(side, &Tuning { ghost: false, ..*tuning })])?;
        }
        CompareRequest::Swap => swap(open, notices)?,
        CompareRequest::StartBlind(seed) => {
            comparison.blind = Some(Blind::new(scene, document.source(), home, seed)?);
            jobs.cancel(Lane::Recall);
            deal(open, notices);
        }
        CompareRequest::Vote => {
            if let Some(blind) = &mut comparison.blind {
                blind.vote()?;
                deal(open, notices);
            }
        }
        CompareRequest::EndBlind => end_blind(open, notices),
        CompareRequest::SwitchView => {
            let camera = &open.playback.run().sim().scene().camera;
            let next =
                if camera.view == CameraMode::FirstPerson { CameraMode::ThirdPerson } else { CameraMode::FirstPerson };
            if let Some(blind) = &mut comparison.blind {
                blind.camera.view = next;
                open.sync_side();
            } else {
                document.act("camera.view".to_owned(), vec![Edit::set("camera.view", next.to_value())])?;
            }
        }
    }
    Ok(())
}

fn save_preset(scene: &Scene, name: &str, folder: &Path) -> Result<()> {
    let is_plain = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c));
    ensure!(is_plain, "a preset's name is letters, digits, spaces, - and _, not \"{name}\"");
    make_folder(folder)?;
    let path = folder.join(format!("{name}.toml"));
    ensure!(!path.exists(), "there is already a preset named \"{name}\"; choose another name");
    Preset::save(scene, &scene.notes, &path)
}

fn swap(open: &mut OpenScene, notices: &mut Notices) -> Result<()> {
    if let Some(blind) = &mut open.comparison.blind {
        blind.swap();
        notices.say(format!("Tuning {}", blind.side_name()));
        open.sync_side();
        return Ok(());
    }
    let edits = swap_edits(open.document.scene());
    if edits.is_empty() {
        return Ok(());
    }
    let copied = if Side::has_other(open.document.scene()) { "" } else { ", a copy of A: change it, then swap back" };
    open.document.act("swapping A and B".to_owned(), edits)?;
    // First, or the swap would count as a change of tuning, and bring a ghost.
    open.sync_run();
    open.lab.forget_run(&mut open.jobs);
    notices.say(format!("Tuning {}{copied}", Side::in_use(open.document.scene()).name()));
    Ok(())
}

/// Draws which side is X, and puts it in use.
fn deal(open: &mut OpenScene, notices: &mut Notices) {
    if let Some(blind) = &mut open.comparison.blind {
        blind.deal();
        notices.say(format!("Round {}: tuning X", blind.round()));
        open.sync_side();
    }
}

fn end_blind(open: &mut OpenScene, notices: &mut Notices) {
    let Some(blind) = open.comparison.blind.take() else { return };
    open.sync_side();
    let outcome = open.comparison.last_trial.insert(blind.outcome());
    let mut said = format!("Of the rounds, {outcome}. {} is in use.", Side::in_use(open.document.scene()).name());
    if blind.round() > 1 {
        said += &format!(" The votes are in {}", blind.folder.display());
        let level = open.playback.run().sim().world().environment.clone();
        open.review.clear(&mut open.jobs);
        open.review.add(result_files(&blind.folder), blind.scene, level);
    }
    notices.say(said);
}
