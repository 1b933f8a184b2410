//! `swimlab playtest`: opens a pack (a scene with its files and a test plan) in the window that a playtester sees.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::load::SceneArguments;
use crate::app;
use crate::platform::in_window;
use crate::scene::{PACK_BESIDE_PROGRAM, SceneFile, user_folder};
use crate::workspace::{PlaytestRun, Preferences};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pack: SceneArguments,
    /// The tester's number, which sets the order of the rounds [default: at random, and then counting up]
    #[arg(long, value_name = "N")]
    tester: Option<u32>,
}

pub fn playtest(arguments: &Arguments) -> Result<()> {
    let loaded = arguments.pack.load()?;
    open_window(PlaytestRun::open(&loaded.file, loaded.scene, &user_folder(), arguments.tester)?)
}

/// A pack that has been sent along with the program.
pub fn pack_beside_program() -> Option<PathBuf> {
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name(PACK_BESIDE_PROGRAM));
    beside.into_iter().chain([PACK_BESIDE_PROGRAM.into()]).find(|path| path.is_file())
}

pub fn open_pack(path: &Path) -> Result<()> {
    let opened =
        SceneFile::open(path).and_then(|file| PlaytestRun::open(&file, file.scene.clone(), &user_folder(), None));
    if let Err(error) = &opened {
        // The program was probably started by a double click, with no terminal to read.
        let _ = in_window(640, 240, "", app::show_error_window(format!("{error:#}")));
    }
    open_window(opened?)
}

fn open_window(playtest_run: PlaytestRun) -> Result<()> {
    let preferences = Preferences::load(&user_folder()).unwrap_or_default();
    let [width, height] = preferences.window_size();
    in_window(width, height, "A playtest is played in a window", app::run_playtest(playtest_run, preferences))
}
