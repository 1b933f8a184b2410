//! `swimlab pack`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::load::SceneArguments;
use crate::scene::{PACK_EXTENSION, Pack, write_pack, write_program_folder};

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
    loaded.start()?;
    if arguments.with_program {
        loaded.scene.plan().map_err(|mistake| loaded.file.text.error(mistake))?;
    }
    write_pack(&loaded.file, &loaded.scene, &arguments.out)?;
    let written = if arguments.with_program { write_program_folder(&arguments.out)? } else { arguments.out.clone() };
    Ok(writeln!(io::stdout(), "Wrote {}", written.display())?)
}
