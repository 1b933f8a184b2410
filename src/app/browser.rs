//! The web player's start: it opens the page's pack, and plays it or prints its trace.

use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};

use super::run_playtest;
use crate::platform::browser::{BrowserStorage, in_canvas, page};
use crate::scene::{Pack, SceneFile};
use crate::sim::Sim;
use crate::workspace::{PlaytestRun, Preferences};

pub fn main() -> ExitCode {
    if let Err(error) = start() {
        page::tell("refuse", &format!("{error:#}"));
    }
    ExitCode::SUCCESS
}

fn start() -> Result<()> {
    fastrand::seed(page::ask("seed", "")?);
    let file = Pack::unpack_in_memory(&page::call("pack", "")?).and_then(SceneFile::in_pack).map_err(|error| {
        page::tell("log", &format!("{error:#}"));
        anyhow!("its pack is broken. Please tell whoever sent you the link")
    })?;
    if let Some(seconds) = page::ask("option", "trace")? {
        return print_trace(&file, seconds);
    }
    let tester = page::ask("option", "tester").unwrap_or_default();
    let playtest_run = PlaytestRun::with_store(&file, file.scene.clone(), Box::new(BrowserStorage), tester)?;
    in_canvas(async {
        if let Err(error) = run_playtest(playtest_run, Preferences::default()).await {
            page::tell("refuse", &format!("{error:#}"));
        }
    });
    Ok(())
}

/// Prints to the console what `swimlab run` does.
fn print_trace(file: &SceneFile, seconds: f64) -> Result<()> {
    let mut sim = Sim::new(file.scene.clone(), file.assets());
    if let Some(fault) = sim.files.faults_of_the_run().next() {
        bail!("{fault}");
    }
    loop {
        page::tell("log", &serde_json::to_string(&sim.take_state())?);
        if sim.has_lasted(seconds) {
            return Ok(());
        }
        sim.step();
    }
}
