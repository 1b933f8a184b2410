//! `swimlab check`.

use std::io::{self, Write};

use anyhow::Result;

use super::load::SceneArguments;
use crate::property::Mistake;
use crate::scene::Command;
use crate::sim::Sim;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
}

pub fn check(arguments: &Arguments) -> Result<()> {
    let loaded = arguments.scene.load()?;
    let mut sim = Sim::new(loaded.scene.clone(), loaded.file.assets());
    loaded.refuse(sim.files.faults())?;
    loaded.print_warnings();
    loaded.print_file_warnings(&sim);
    // The timeline's edits must still fit after `--set`, and the files and scripts that they bring must load.
    for entry in loaded.scene.timeline.entries() {
        for edit in entry.commands.iter().filter(|command| matches!(command, Command::Edit(_))) {
            if let Some(mistake) = sim.apply(edit).err().or_else(|| sim.files.faults().next().cloned()) {
                return Err(loaded
                    .file
                    .text
                    .error(Mistake::new(mistake.to_string()).within(entry.written_at).within("timeline")));
            }
        }
    }
    Ok(writeln!(io::stdout(), "{} is valid", loaded.file.text.name)?)
}
