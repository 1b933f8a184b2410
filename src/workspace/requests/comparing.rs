//! Presets, pins, A and B, and blind trials.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::camera::View;
use crate::exchange::playtest::result_files;
use crate::property::{Edit, Field};
use crate::scene::{Preset, Scene, Tuning, make_folder};
use crate::workspace::blind_trial::Blind;
use crate::workspace::comparison::{free_pin_name, keep, swap_edits};
use crate::workspace::{Side, Workspace, upkeep};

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

pub fn handle(request: CompareRequest, workspace: &mut Workspace) -> Result<()> {
    let Workspace { document, playback, comparison, review, jobs, notices, home, .. } = workspace;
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
        CompareRequest::Swap => swap(workspace)?,
        CompareRequest::StartBlind(seed) => {
            comparison.blind = Some(Blind::new(scene, home, seed)?);
            deal(workspace)?;
        }
        CompareRequest::Vote => {
            comparison.blind.iter_mut().try_for_each(|blind| blind.vote(Side::in_use(scene), document.file()))?;
            deal(workspace)?;
        }
        CompareRequest::EndBlind => {
            let Some(blind) = comparison.blind.take() else { return Ok(()) };
            let outcome = comparison.last_trial.insert(blind.outcome(scene)).clone();
            let mut said = format!("Of the rounds, {outcome}. {} is in use.", comparison.side_name(scene));
            if blind.round() > 1 {
                said += &format!(" The votes are in {}", blind.folder.display());
                review.add(
                    result_files(&blind.folder),
                    blind.scene,
                    playback.run().sim().world().environment.clone(),
                    jobs,
                );
            }
            notices.say(said);
        }
        CompareRequest::SwitchView => {
            let now = comparison.camera(playback.run().sim().scene()).view;
            let next = if now == View::FirstPerson { View::ThirdPerson } else { View::FirstPerson };
            match &mut comparison.blind {
                Some(blind) => blind.camera.view = next,
                None => document.act("camera.view".to_owned(), vec![Edit::set("camera.view", next.to_value())])?,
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

fn swap(workspace: &mut Workspace) -> Result<()> {
    let (edits, is_copy) = (swap_edits(workspace.scene()), !Side::has_other(workspace.scene()));
    if edits.is_empty() {
        return Ok(());
    }
    workspace.document.act("swapping A and B".to_owned(), edits)?;
    // First, or the swap would count as a change of tuning, and bring a ghost.
    upkeep::follow_document(workspace);
    workspace.lab.forget_run(&mut workspace.jobs);
    let copied = if is_copy { ", a copy of A: change it, then swap back" } else { "" };
    workspace.notices.say(format!("Tuning {}{copied}", workspace.comparison.side_name(workspace.document.scene())));
    Ok(())
}

/// Draws which side is X, and puts it in use.
fn deal(workspace: &mut Workspace) -> Result<()> {
    let Some((x, round)) = workspace.comparison.blind.as_mut().map(|blind| (blind.deal(), blind.round())) else {
        return Ok(());
    };
    if x != Side::in_use(workspace.scene()) {
        swap(workspace)?;
    }
    workspace.notices.say(format!("Round {round}: tuning X"));
    Ok(())
}
