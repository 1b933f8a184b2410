//! The command line: parses the arguments, and runs the subcommand or opens the window.

mod bench;
mod check;
mod export;
mod feel;
mod fit;
mod flags;
mod frames;
mod json;
mod load;
mod pack;
mod picture;
mod play;
mod playtest;
mod probe;
mod read_back;
mod record;
mod report;
mod run;
mod shot;
mod suite;
mod suite_mechanics;
mod suite_window;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::platform::{join_terminal, report_failure};

const EXAMPLES: &str = "\
Examples:
  swimlab                                  Open the last scene, or else the lagoon
  swimlab pool.toml --preset quake         Open a scene with Quake's swim
  swimlab run lagoon --seconds 5 --every 60
  echo '0 -1 30' | swimlab probe lagoon
  swimlab feel lagoon --solve glide_distance=2.5 --vary character.swim.friction
  swimlab export pool.toml --format cpp --units centimetres --out swim.h
  swimlab pack slalom --out slalom.swimlab --with-program
  swimlab record pool.toml --seconds 6 --out swim.gif
  swimlab check pool.toml --set character.swim.friction=5

SCENE is a TOML file, a pack, or the name of a built-in example such as lagoon.";

/// A sandbox for playtesting and tuning how swimming feels
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Action>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Action {
    /// Simulate a scene without a window, and print its trace
    Run(run::Arguments),
    /// Sample the water at each `x y z` line of standard input
    Probe(probe::Arguments),
    /// Validate a scene, and warn of likely mistakes
    Check(check::Arguments),
    /// Time a scene's ticks
    Bench(bench::Arguments),
    /// Time the feel lab, queries, large levels and large files
    BenchSuite,
    /// Draw one frame of a scene to a picture, without the interface
    Shot(shot::Arguments),
    /// Record a scene as a GIF or a video, or its sound as a WAV file
    Record(record::Arguments),
    /// Time the drawing of a scene
    Frames(frames::Arguments),
    #[command(hide = true)]
    ReadBack(picture::RenderArguments),
    /// Measure how the character's tuning swims, or solve for a value
    Feel(feel::Arguments),
    /// Find the values that reproduce a swim that a game has recorded
    Fit(fit::Arguments),
    /// Write the tuning as JSON, the swim step as C++ or C#, or a Godot project
    Export(export::Arguments),
    /// Write a scene and all of its files as one file to send
    Pack(pack::Arguments),
    /// Play a pack as a tester
    Playtest(playtest::Arguments),
    /// Say what testers preferred, from their result files
    Report(report::Arguments),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the `swimlab` program on the process's arguments.
pub fn main() -> ExitCode {
    join_terminal();
    match run_command(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `swimlab run … | head`.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            report_failure(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run_command(arguments: Arguments) -> Result<()> {
    match arguments.command {
        None => {
            // Started with no arguments beside a pack, as by a tester's double click, the program plays that pack.
            if std::env::args_os().len() == 1
                && let Some(pack) = playtest::pack_beside_program()
            {
                return playtest::open_pack(&pack);
            }
            play::play(&arguments.play)
        }
        Some(Action::Pack(arguments)) => pack::pack(&arguments),
        Some(Action::Playtest(arguments)) => playtest::playtest(&arguments),
        Some(Action::Report(arguments)) => report::report(&arguments),
        Some(Action::Record(arguments)) => record::record(&arguments),
        Some(Action::Run(arguments)) => run::run(&arguments),
        Some(Action::Probe(arguments)) => probe::probe(&arguments),
        Some(Action::Check(arguments)) => check::check(&arguments),
        Some(Action::Bench(arguments)) => bench::bench(&arguments),
        Some(Action::BenchSuite) => suite::run(),
        Some(Action::Shot(arguments)) => shot::shot(&arguments),
        Some(Action::Frames(arguments)) => frames::frames(&arguments),
        Some(Action::ReadBack(picture)) => read_back::read_back(&picture),
        Some(Action::Feel(arguments)) => feel::feel(&arguments),
        Some(Action::Fit(arguments)) => fit::fit(&arguments),
        Some(Action::Export(arguments)) => export::export(&arguments),
        Some(Action::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "swimlab", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}
