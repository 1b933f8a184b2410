//! `swimlab check`.

use std::io::{self, Write};

use anyhow::Result;

use super::load::SceneArguments;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
}

pub fn check(arguments: &Arguments) -> Result<()> {
    let loaded = arguments.scene.load()?;
    loaded.start()?;
    Ok(writeln!(io::stdout(), "{} is valid", loaded.file.text.name)?)
}
