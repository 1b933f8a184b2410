//! Working with a game engine: exporting a Godot project, linking to it live, and fitting a swim that a game has recorded.

use std::path::{Path as FilePath, PathBuf};

use anyhow::{Result, ensure};
use glam::DVec3;

use crate::exchange::{Axes, godot, read_recorded};
use crate::lab::{Fit, fit};
use crate::property::Path;
use crate::scene::{Assets, Scene, Units};
use crate::sim::Sim;
use crate::workspace::files::FileOutcome;
use crate::workspace::finished::Finished;
use crate::workspace::fitting::{FitOrder, Fitting};
use crate::workspace::jobs::{Jobs, Lane};
use crate::workspace::link::Link;
use crate::workspace::{Notices, Playback};

pub enum EngineRequest {
    /// Writes the project in this folder.
    ExportGodot(PathBuf),
    /// Keeps the tuning of the project in this folder the same as the scene's. `None` ends the link.
    Link(Option<PathBuf>),
    /// Fits this recording with the last fit's parameters, or else for the five values that matter most.
    FitFile(PathBuf),
    /// Starts a fit. `None` closes the last one.
    Fit(Option<FitOrder>),
}

pub fn export_godot(
    folder: PathBuf,
    scene: &Scene,
    assets: &Assets,
    exports: &mut Jobs<FileOutcome>,
    notices: &mut Notices,
) {
    let scene = scene.clone();
    let assets = assets.clone();
    notices.say("Writing the Godot project");
    exports.start(Lane::Export, move || FileOutcome::Exported(write_godot_project(&folder, &scene, assets)));
}

/// Returns what to tell the user.
fn write_godot_project(folder: &FilePath, scene: &Scene, assets: Assets) -> Result<String> {
    // The level is exported as the scene starts it, and not as the run has left it.
    let start = Sim::new(scene.clone(), assets);
    let left_out = godot::write_project(scene, &start.world().environment, folder)?;
    let notes: String = left_out.iter().map(|note| format!("\nNote that {note}.")).collect();
    Ok(format!("Exported {}. In Godot, import its project.godot.{notes}", folder.display()))
}

pub fn set_link(
    folder: Option<&FilePath>,
    link: &mut Option<Link>,
    scene: &Scene,
    notices: &mut Notices,
) -> Result<()> {
    ensure!(folder.is_none() || scene.character.is_some(), "The scene has no character to tune");
    *link = folder.map(Link::to).transpose()?;
    notices.say(if link.is_some() { "The Godot project now follows this tuning" } else { "The live link is off" });
    Ok(())
}

pub fn fit_file(file: PathBuf, fitting: &mut Option<Fitting>, scene: &Scene, playback: &Playback, jobs: &mut Jobs) {
    let order = match fitting.take() {
        Some(last) => FitOrder { file, ..last.order },
        None => {
            let names = ["max_speed", "acceleration", "friction", "sink_speed", "sprint_scale"];
            let vary = names.map(|name| Path::new(["character", "swim", name])).into();
            FitOrder { file, units: Units::Metres, axes: Axes::Godot, vary }
        }
    };
    set_fit(Some(order), fitting, scene, playback, jobs);
}

pub fn set_fit(
    order: Option<FitOrder>,
    fitting: &mut Option<Fitting>,
    scene: &Scene,
    playback: &Playback,
    jobs: &mut Jobs,
) {
    *fitting = None;
    jobs.cancel(Lane::Fit);
    let Some(order) = order else { return };
    let feet = playback.run().sim().world().player().map_or(DVec3::ZERO, |player| player.character.position);
    *fitting = Some(Fitting { order: order.clone(), outcome: None, start: (feet, playback.look().x) });
    let scene = scene.clone();
    jobs.start_cancellable(Lane::Fit, move |cancelled| {
        let outcome = read_recorded(&order.file, order.units, order.axes).and_then(|recorded| {
            let fit = fit(&scene, &recorded.rows, &order.vary, cancelled)?;
            Ok(Fit { warnings: [recorded.warnings, fit.warnings].concat(), ..fit })
        });
        Finished::Fitted(Box::new((order, outcome)))
    });
}
