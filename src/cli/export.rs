//! `swimlab export`: writes the scene's swim settings (its "tuning") as JSON, as C++ or C# source, or as a Godot
//! project.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::flags::one_of;
use super::load::{Loaded, SceneArguments};
use crate::exchange::{self, ExportFormat, OutputKind, check_output, godot};
use crate::lab::scripts_left_out;
use crate::property::choice;
use crate::scene::{Units, write_atomically};

choice! {
    pub enum Format {
        Json = "json",
        Cpp = "cpp",
        CSharp = "csharp",
        Godot = "godot",
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// The tuning and its measures as JSON, the swim step as source code, or a Godot project
    #[arg(long, default_value = "json", ignore_case = true, value_parser = one_of::<Format>(Format::NAMES))]
    format: Format,
    /// The unit of length. Unreal's is centimetres
    #[arg(long, default_value = "metres", ignore_case = true, value_parser = one_of::<Units>(Units::NAMES))]
    units: Units,
    /// Write to this file instead of standard output. For Godot, the project's folder
    #[arg(long, value_name = "FILE", required_if_eq("format", "godot"))]
    out: Option<PathBuf>,
}

pub fn export(arguments: &Arguments) -> Result<()> {
    let loaded = arguments.scene.load()?;
    let format = match arguments.format {
        Format::Json => ExportFormat::Json,
        Format::Cpp => ExportFormat::Cpp,
        Format::CSharp => ExportFormat::CSharp,
        Format::Godot => return export_project(&loaded, arguments),
    };
    if let Some(path) = &arguments.out {
        check_output(path, OutputKind::Tuning(format), &loaded.inputs())?;
    }
    loaded.print_warnings();
    let text = exchange::export(&loaded.scene, format, arguments.units)
        .map_err(|diagnostic| loaded.file.text.error(diagnostic))?;
    if let Some(note) = scripts_left_out(&loaded.scene) {
        eprintln!("note: {note}");
    }
    match &arguments.out {
        Some(path) => write_atomically(path, text.as_bytes()),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}

fn export_project(loaded: &Loaded, arguments: &Arguments) -> Result<()> {
    ensure!(arguments.units == Units::Metres, "a Godot project is in metres, so leave out --units");
    let folder = arguments.out.as_ref().context("name the project's folder with --out")?;
    let assets = loaded.start()?.files.assets;
    for name in godot::left_out(&loaded.scene, &assets)? {
        eprintln!("warning: the Godot project leaves out {name}");
    }
    for warning in godot::write_project(&loaded.scene, &assets, folder)? {
        eprintln!("warning: {warning}");
    }
    Ok(())
}
