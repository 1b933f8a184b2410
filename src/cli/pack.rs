//! `swimlab pack`: writes a scene and all of its files as one file to send.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::load::SceneArguments;
use crate::exchange::playtest::site::write_site;
use crate::exchange::{OutputKind, check_output};
use crate::scene::{PACK_EXTENSION, Pack, ProgramFolder, write_pack};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// The pack to write, or with --web the zip file
    #[arg(long, value_name = "FILE.swimlab")]
    out: PathBuf,
    /// Also write a folder of that name with this program in it, which plays the pack when it is started
    #[arg(long)]
    with_program: bool,
    /// Write a zip file of a web site that plays the pack in a browser
    #[arg(long, conflicts_with = "with_program")]
    web: bool,
}

pub fn pack(arguments: &Arguments) -> Result<()> {
    if arguments.web {
        return pack_site(arguments);
    }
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

fn pack_site(arguments: &Arguments) -> Result<()> {
    let out = &arguments.out;
    let is_zip = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    ensure!(is_zip, "the name of a site ends in .zip, and {} does not", out.display());
    let loaded = arguments.scene.load()?;
    check_output(out, OutputKind::Site, &loaded.inputs())?;
    loaded.start()?;
    loaded.scene.plan().map_err(|diagnostic| loaded.file.text.error(diagnostic))?;
    write_site(&loaded.file, &loaded.scene, out)?;
    Ok(writeln!(io::stdout(), "Wrote {}", out.display())?)
}
