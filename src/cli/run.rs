//! `swimlab run`: simulates a scene without a window, and prints its trace as JSON lines or CSV.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::flags::seconds;
use super::json::write_json;
use super::load::SceneArguments;
use crate::exchange::{OutputKind, TraceTable, check_output, write_moment};
use crate::sim::{Moment, TickState};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// How long to simulate, rounded to whole ticks
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: f64,
    /// Print every Nth tick, and the last. 0 prints the last alone
    #[arg(long, value_name = "N", default_value_t = 1)]
    every: u64,
    /// Save the run as it stands at the end, as a scene
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print a table with a row for each tick, instead of JSON lines
    #[arg(long)]
    csv: bool,
    /// Add where the camera is to each line
    #[arg(long)]
    camera: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let loaded = arguments.scene.load()?;
    if let Some(path) = &arguments.save {
        check_output(path, OutputKind::Scene, &loaded.inputs())?;
    }
    let mut sim = loaded.start()?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut table = arguments.csv.then(|| TraceTable::new(sim.scene()));
    let mut print = |state: &TickState| match &mut table {
        Some(table) => table.write(&mut out, state),
        None => write_json(&mut out, state),
    };
    let progress = progress_bar(arguments);
    let mut printed = Ok(());
    loop {
        let is_last = sim.has_lasted(arguments.seconds);
        if is_last || (arguments.every > 0 && sim.tick().is_multiple_of(arguments.every)) {
            let state = TickState { camera: arguments.camera.then(|| sim.world().shot()), ..sim.take_state() };
            printed = printed.and_then(|()| print(&state));
        }
        // A reader that has gone away ends the run, unless its end is still to be saved.
        if is_last || (printed.is_err() && arguments.save.is_none()) {
            break;
        }
        sim.step();
        if progress.elapsed() > Duration::from_millis(500) {
            progress.set_position(sim.time() as u64);
        }
    }
    progress.finish_and_clear();
    if let Some(path) = &arguments.save {
        let moment = Moment::of(&sim);
        let saved = loaded.file.prepare_save(&moment.scene, path)?;
        if let Some(copy) = write_moment(path, &saved.text.content)? {
            eprintln!("warning: {} held another scene, which is kept as {}", path.display(), copy.display());
        }
        if let Some(warning) = moment.warning() {
            eprintln!("warning: {warning}");
        }
    }
    Ok(printed.and_then(|()| out.flush())?)
}

/// A progress bar. It is hidden unless standard error is a terminal, and also while the trace itself scrolls past.
fn progress_bar(arguments: &Arguments) -> ProgressBar {
    let is_scrolling = io::stdout().is_terminal() && arguments.every > 0;
    let target = if is_scrolling { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} s simulated, {eta} left").expect("the template is valid");
    ProgressBar::with_draw_target(Some(arguments.seconds as u64), target).with_style(style)
}
