//! `swimlab pack`: writes a scene and all of its files as one file to send.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::load::SceneArguments;
use crate::exchange::{OutputKind, check_output};
use crate::scene::{PACK_EXTENSION, Pack, ProgramFolder, write_pack};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// The pack to write
    #[arg(long, value_name = "FILE.swimlab")]
    out: PathBuf,
    /// Also write a folder of that name with this program in it, which plays the pack when it is started
    #[arg(long)]
    with_program: bool,
}

pub fn pack(arguments: &Arguments) -> Result<()> {
    ensure!(
        Pack::is_named(&arguments.out),
        "the name of a pack ends in .{PACK_EXTENSION}, and {} does not",
        arguments.out.display()
    );
    let loaded = arguments.scene.load()?;
    let inputs = loaded.inputs();
    check_output(&arguments.out, OutputKind::Pack, &inputs)?;
    loaded.start()?;
    let mut folder = None;
    if arguments.with_program {
        loaded.scene.plan().map_err(|diagnostic| loaded.file.text.error(diagnostic))?;
        folder = Some(ProgramFolder::check(&arguments.out, &inputs)?);
    }
    write_pack(&loaded.file, &loaded.scene, &arguments.out)?;
    let written = folder.map_or_else(|| Ok(arguments.out.clone()), ProgramFolder::write)?;
    Ok(writeln!(io::stdout(), "Wrote {}", written.display())?)
}
