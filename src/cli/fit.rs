//! `swimlab fit`: finds the swim settings that best reproduce a swim recorded in another game.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use indexmap::IndexMap;
use serde_json::json;

use super::flags::one_of;
use super::json::write_json;
use super::load::SceneArguments;
use crate::exchange::{Axes, OutputKind, check_output, read_recorded};
use crate::lab;
use crate::property::{Edit, Path};
use crate::scene::{Preset, Units};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// A swim that a game has recorded, from rest and in open water
    #[arg(long, value_name = "FILE.csv")]
    trace: PathBuf,
    /// A property to find, as in character.swim.friction (repeatable)
    #[arg(long, value_name = "PATH", required = true, num_args = 1..)]
    vary: Vec<String>,
    /// The recording's unit of length, unless its headings name one
    #[arg(long, default_value = "metres", ignore_case = true, value_parser = one_of::<Units>(Units::NAMES))]
    units: Units,
    /// The engine whose axes and yaw the recording has. Godot's are swimlab's
    #[arg(long, default_value = "godot", ignore_case = true, value_parser = one_of::<Axes>(Axes::NAMES))]
    axes: Axes,
    /// Print one JSON object instead of words
    #[arg(long)]
    json: bool,
    /// Save the fitted tuning as a preset
    #[arg(long, value_name = "PRESET")]
    out: Option<PathBuf>,
}

pub fn fit(arguments: &Arguments) -> Result<()> {
    let loaded = arguments.scene.load()?;
    if let Some(path) = &arguments.out {
        check_output(path, OutputKind::Preset, &[loaded.inputs(), vec![arguments.trace.clone()]].concat())?;
    }
    let mut scene = loaded.scene;
    let recorded = read_recorded(&arguments.trace, arguments.units, arguments.axes)?;
    for warning in &recorded.warnings {
        eprintln!("warning: {warning}");
    }
    let paths: Vec<Path> = arguments.vary.iter().map(|path| Path::parse(path)).collect();
    let fit = lab::fit(&scene, &recorded.rows, &paths, &|| false)?;
    for warning in &fit.warnings {
        eprintln!("warning: {warning}");
    }
    let verdict = format!("It is {:.3} m from the recording, as a root mean square.", fit.error);
    if let Some(path) = &arguments.out {
        scene.apply(&fit.solved.iter().map(|(path, value)| Edit::set(path.clone(), *value)).collect::<Vec<_>>())?;
        Preset::save(
            &scene,
            &format!("Fitted to {}. {verdict}", arguments.trace.file_name().unwrap_or_default().display()),
            path,
        )?;
    }

    let mut out = io::stdout().lock();
    let solved: IndexMap<String, f64> = fit.solved.iter().map(|(path, value)| (path.to_string(), *value)).collect();
    if arguments.json {
        return Ok(write_json(&mut out, &json!({ "solved": solved, "error": fit.error }))?);
    }
    for (path, value) in &solved {
        writeln!(out, "{path} = {value}")?;
    }
    Ok(writeln!(out, "\n{verdict}")?)
}
