//! `swimlab feel`: prints measures of how the scene's character swims, such as top speed and glide distance. It can
//! also solve for the settings that give a wanted measure.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

use super::json::write_json;
use super::load::SceneArguments;
use crate::lab::{Measure, Measures, Target, scripts_left_out, solve};
use crate::property::{Edit, Field, Path, Rule};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// Find the values of the --vary properties that give this, as in glide_distance=2.5 (repeatable)
    #[arg(long, value_name = "MEASURE=VALUE", requires = "vary", value_parser = parse_target)]
    solve: Vec<Target>,
    /// A property to change, as in character.swim.friction (repeatable)
    #[arg(long, value_name = "PATH", requires = "solve")]
    vary: Vec<String>,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    measures: Measures,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    solved: BTreeMap<String, f64>,
}

fn parse_target(text: &str) -> Result<Target, String> {
    let (name, value) = text.split_once('=').ok_or("expected MEASURE=VALUE, such as glide_distance=2.5")?;
    let measure =
        Measure::from_value(&name.into(), &Rule::ANY).map_err(|diagnostic| format!("the measure {diagnostic}"))?;
    let target = value.trim().parse().ok().filter(|value: &f64| value.is_finite());
    Ok(Target { measure, value: target.ok_or_else(|| format!("`{value}` is not a number"))? })
}

pub fn feel(arguments: &Arguments) -> Result<()> {
    let loaded = arguments.scene.load()?;
    loaded.print_warnings();
    let mut scene = loaded.scene;
    let mut solved = BTreeMap::new();
    if let Some(note) = scripts_left_out(&scene) {
        eprintln!("note: {note}");
    }
    if !arguments.solve.is_empty() {
        let paths: Vec<Path> = arguments.vary.iter().map(|path| Path::parse(path)).collect();
        let values = solve(&scene, &arguments.solve, &paths, &|| false)?;
        solved.extend(values.iter().map(|(path, value)| (path.to_string(), *value)));
        scene.apply(&values.into_iter().map(|(path, value)| Edit::set(path, value)).collect::<Vec<_>>())?;
    }
    let report =
        Report { measures: Measures::of(&scene).map_err(|diagnostic| loaded.file.text.error(diagnostic))?, solved };

    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(write_json(&mut out, &report)?);
    }
    for (path, value) in &report.solved {
        writeln!(out, "{path} = {value}")?;
    }
    if !report.solved.is_empty() {
        writeln!(out)?;
    }
    for &measure in Measure::ALL {
        writeln!(out, "{:<18} {:<11} {}", measure.name(), report.measures.text(measure), measure.meaning())?;
    }
    Ok(())
}
