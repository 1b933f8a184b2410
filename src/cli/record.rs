//! `swimlab record`: records a scene as a GIF or a video, or its sound as a WAV file.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::flags::seconds;
use super::picture::{RenderArguments, print_quality_warning};
use crate::clip::{ClipFormat, ClipPlayer, ClipRenderer, MAX_CLIP_SECONDS, write_sound};
use crate::exchange::{OutputKind, check_output};
use crate::lab::Run;
use crate::render::Viewport;

/// The steps in each second when only sound is recorded.
const SOUND_STEPS_PER_SECOND: f64 = 60.0;

#[derive(clap::Args)]
#[command(mut_arg("size", |size| size.default_value("640x360")))]
pub struct Arguments {
    #[command(flatten)]
    picture: RenderArguments,
    /// The file to write: .gif, .mp4 or .webm, or .wav for the sound alone
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How much of the scene to record, from its start
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: f64,
    /// Frames a second [default: 20 for a GIF, and else 30]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: Option<u32>,
    /// Show the scene's kept tunings as ghosts
    #[arg(long)]
    ghosts: bool,
}

/// A progress bar, which is hidden unless standard error is a terminal.
fn progress_bar(length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent}% recorded, {eta} left").expect("the template is valid");
    ProgressBar::new(length).with_style(style)
}

pub fn record(arguments: &Arguments) -> Result<()> {
    let format = ClipFormat::of(&arguments.out)?;
    let seconds = arguments.seconds;
    let out = arguments.out.clone();
    ensure!(
        seconds > 0.0 && seconds <= MAX_CLIP_SECONDS,
        "a clip lasts more than 0 and at most {MAX_CLIP_SECONDS} seconds"
    );
    let folder = std::path::absolute(&out)?.with_file_name("");
    ensure!(folder.is_dir(), "cannot write {}: there is no folder {}", out.display(), folder.display());
    let loaded = arguments.picture.scene.load()?;
    let kind = if format == ClipFormat::Wav { OutputKind::Sound } else { OutputKind::Clip };
    check_output(&out, kind, &loaded.inputs())?;
    let assets = loaded.start()?.files.assets;
    let mut clip_player = ClipPlayer::new(Run::new(loaded.scene, assets), arguments.picture.clip_camera());
    if arguments.ghosts && clip_player.add_ghosts() == 0 {
        eprintln!("warning: --ghosts: the scene keeps no tuning that races as a ghost");
    }
    if format == ClipFormat::Wav {
        let steps = (seconds * SOUND_STEPS_PER_SECOND).ceil();
        for _ in progress_bar(steps as u64).wrap_iter(0..steps as u64) {
            clip_player.advance(seconds / steps);
        }
        return write_sound(&clip_player.sound, &out);
    }
    let rate = arguments.fps.unwrap_or(format.usual_rate());
    // The frames are drawn off screen, so they can be larger than the display.
    arguments.picture.in_window(Viewport::whole(320, 180), async move |quality| {
        let mut clip_renderer = ClipRenderer::new(clip_player, seconds, rate, quality, &out)?;
        for _ in progress_bar(clip_renderer.frame_count).wrap_iter(0..clip_renderer.frame_count) {
            clip_renderer.render_next_frame()?;
        }
        print_quality_warning(&clip_renderer.renderers[0]);
        clip_renderer.finish()
    })
}
