//! To a Godot project, and back from a swim that a game has recorded.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use glam::DVec3;

use crate::exchange::{Axes, godot, read_recorded};
use crate::lab::{Fit, fit};
use crate::property::Path;
use crate::scene::Units;
use crate::sim::Sim;
use crate::workspace::Notices;
use crate::workspace::files::FileOutcome;
use crate::workspace::finished::Finished;
use crate::workspace::fitting::{FitOrder, Fitting};
use crate::workspace::jobs::{Jobs, Lane};
use crate::workspace::link::Link;
use crate::workspace::open_scene::OpenScene;

pub enum EngineRequest {
    /// Writes the project in this folder.
    ExportGodot(PathBuf),
    Link(Option<PathBuf>),
    /// As the last fit was set up, or else for the five values that matter most.
    FitFile(PathBuf),
    Fit(Option<FitOrder>),
}

pub fn handle(
    request: EngineRequest,
    open: &mut OpenScene,
    exports: &mut Jobs<FileOutcome>,
    notices: &mut Notices,
) -> Result<()> {
    let OpenScene { document, playback, link, fitting, jobs, .. } = open;
    let (scene, sim) = (document.scene().clone(), playback.run().sim());
    match request {
        EngineRequest::ExportGodot(folder) => {
            let assets = sim.files.assets.clone();
            notices.say("Writing the Godot project");
            exports.start(Lane::Export, move || {
                // As the scene starts, and not as the run has left it.
                let start = Sim::new(scene.clone(), assets);
                FileOutcome::Exported(godot::write_project(&scene, &start.world().environment, &folder).map(
                    |left_out| {
                        let notes: String = left_out.iter().map(|note| format!("\nNote that {note}.")).collect();
                        format!("Exported {}. In Godot, import its project.godot.{notes}", folder.display())
                    },
                ))
            });
        }
        EngineRequest::Link(folder) => {
            ensure!(folder.is_none() || scene.character.is_some(), "The scene has no character to tune");
            *link = folder.as_deref().map(Link::to).transpose()?;
            notices.say(if link.is_some() {
                "The Godot project now follows this tuning"
            } else {
                "The live link is off"
            });
        }
        EngineRequest::FitFile(file) => {
            let vary = ["max_speed", "acceleration", "friction", "sink_speed", "sprint_scale"]
                .map(|name| Path::new(["character", "swim", name]))
                .into();
            let first = FitOrder { file: file.clone(), units: Units::Metres, axes: Axes::Godot, vary };
            let order = fitting.take().map_or(first, |last| FitOrder { file, ..last.order });
            return handle(EngineRequest::Fit(Some(order)), open, exports, notices);
        }
        EngineRequest::Fit(order) => {
            let (feet, heading) =
                (sim.world().player().map_or(DVec3::ZERO, |player| player.character.position), playback.look().x);
            *fitting = order.clone().map(|order| Fitting { order, outcome: None, start: (feet, heading) });
            jobs.cancel(Lane::Fit);
            let Some(order) = order else { return Ok(()) };
            jobs.start_cancellable(Lane::Fit, move |cancelled| {
                let outcome = read_recorded(&order.file, order.units, order.axes).and_then(|recorded| {
                    let fit = fit(&scene, &recorded.rows, &order.vary, cancelled)?;
                    Ok(Fit { warnings: [recorded.warnings, fit.warnings].concat(), ..fit })
                });
                Finished::Fitted(Box::new((order, outcome)))
            });
        }
    }
    Ok(())
}
