//! Handles the requests that involve a game engine: exporting a Godot project, keeping its swim settings linked to the
//! editor's, and fitting the settings to a swim that a game has recorded.

use std::path::{Path as FilePath, PathBuf};

use anyhow::{Result, ensure};
use glam::DVec3;

use crate::exchange::{Axes, godot, read_recorded};
use crate::lab::{Fit, fit};
use crate::property::Path;
use crate::scene::{Assets, Scene, Units};
use crate::workspace::files::FileJobResult;
use crate::workspace::fitting::{FitParameters, Fitting};
use crate::workspace::job_result::JobResult;
use crate::workspace::jobs::{Jobs, Lane};
use crate::workspace::link::LiveLink;
use crate::workspace::{Notices, Playback};

pub enum EngineRequest {
    /// Writes the project in this folder.
    ExportGodot(PathBuf),
    /// Keeps the tuning of the project in this folder the same as the scene's. `None` ends the link.
    Link(Option<PathBuf>),
    /// Fits this recording with the last fit's parameters, or else for the five values that matter most.
    FitFile(PathBuf),
    /// Starts a fit. `None` closes the last one.
    Fit(Option<FitParameters>),
}

pub fn export_godot(
    folder: PathBuf,
    scene: &Scene,
    assets: &Assets,
    exports: &mut Jobs<FileJobResult>,
    notices: &mut Notices,
) {
    let scene = scene.clone();
    let assets = assets.clone();
    notices.say("Writing the Godot project");
    exports.start(Lane::Export, move || FileJobResult::Exported(write_godot_project(&folder, &scene, &assets)));
}

/// Returns what to tell the user.
fn write_godot_project(folder: &FilePath, scene: &Scene, assets: &Assets) -> Result<String> {
    let warnings = godot::write_project(scene, assets, folder)?;
    let notes: String = warnings.iter().map(|note| format!("\nNote that {note}.")).collect();
    Ok(format!("Exported {}. In Godot, import its project.godot.{notes}", folder.display()))
}

pub fn set_link(
    folder: Option<&FilePath>,
    link: &mut Option<LiveLink>,
    scene: &Scene,
    notices: &mut Notices,
) -> Result<()> {
    ensure!(folder.is_none() || scene.character.is_some(), "The scene has no character to tune");
    *link = folder.map(LiveLink::to).transpose()?;
    notices.say(if link.is_some() { "The Godot project now follows this tuning" } else { "The live link is off" });
    Ok(())
}

pub fn fit_file(file: PathBuf, fitting: &mut Option<Fitting>, scene: &Scene, playback: &Playback, jobs: &mut Jobs) {
    let parameters = match fitting.take() {
        Some(last) => FitParameters { file, ..last.parameters },
        None => {
            let names = ["max_speed", "acceleration", "friction", "sink_speed", "sprint_scale"];
            let vary = names.map(|name| Path::new(["character", "swim", name])).into();
            FitParameters { file, units: Units::Metres, axes: Axes::Godot, vary }
        }
    };
    set_fit(Some(parameters), fitting, scene, playback, jobs);
}

pub fn set_fit(
    parameters: Option<FitParameters>,
    fitting: &mut Option<Fitting>,
    scene: &Scene,
    playback: &Playback,
    jobs: &mut Jobs,
) {
    *fitting = None;
    jobs.cancel(Lane::Fit);
    let Some(parameters) = parameters else { return };
    let feet = playback.run().sim().world().player().map_or(DVec3::ZERO, |player| player.character.position);
    *fitting = Some(Fitting { parameters: parameters.clone(), outcome: None, start: (feet, playback.look().x) });
    let scene = scene.clone();
    jobs.start_cancellable(Lane::Fit, move |cancelled| {
        let outcome = read_recorded(&parameters.file, parameters.units, parameters.axes).and_then(|recorded| {
            let fit = fit(&scene, &recorded.rows, &parameters.vary, cancelled)?;
            Ok(Fit { warnings: [recorded.warnings, fit.warnings].concat(), ..fit })
        });
        JobResult::Fitted(Box::new((parameters, outcome)))
    });
}
