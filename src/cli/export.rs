//! `swimlab export`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::load::SceneArguments;
use super::one_of;
use crate::exchange::{self, ExportFormat};
use crate::scene::{Units, write_atomically};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// The tuning and its measures as JSON, or the swim step as source code
    #[arg(long, default_value = "json", ignore_case = true, value_parser = one_of::<ExportFormat>(ExportFormat::NAMES))]
    format: ExportFormat,
    /// The unit of length. Unreal's is centimetres
    #[arg(long, default_value = "metres", ignore_case = true, value_parser = one_of::<Units>(Units::NAMES))]
    units: Units,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn export(arguments: &Arguments) -> Result<()> {
    let loaded = arguments.scene.load()?;
    loaded.print_warnings();
    let text = exchange::export(&loaded.scene, arguments.format, arguments.units)
        .map_err(|mistake| loaded.file.text.error(mistake))?;
    exchange::left_out(&loaded.scene, arguments.format).iter().for_each(|note| eprintln!("note: {note}"));
    match &arguments.out {
        Some(path) => write_atomically(path, text.as_bytes()),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}
