//! `swimlab shot`: renders one frame of a scene to a PNG or JPEG file.

use std::path::PathBuf;

use anyhow::{Result, bail};
use image::ImageFormat;

use super::flags::seconds;
use super::picture::{RenderArguments, print_quality_warning};
use crate::exchange::{OutputKind, check_output};
use crate::render::{Renderer, Viewport};

/// Splashes and wakes are gone after this many seconds, so earlier ticks need not be shown.
const EFFECT_SECONDS: f64 = 5.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    picture: RenderArguments,
    /// The PNG or JPEG file to write
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    /// How long to simulate first
    #[arg(long, value_name = "S", value_parser = seconds, default_value_t = 0.0)]
    seconds: f64,
}

pub fn shot(arguments: &Arguments) -> Result<()> {
    let seconds = arguments.seconds;
    let out = arguments.out.clone();
    let format = match out.extension().map(ImageFormat::from_extension) {
        None => ImageFormat::Png,
        Some(Some(format @ (ImageFormat::Png | ImageFormat::Jpeg))) => format,
        Some(_) => {
            bail!("cannot write {}: a shot is a .png or a .jpg. For a clip, use `swimlab record`", out.display())
        }
    };
    let loaded = arguments.picture.scene.load()?;
    check_output(&out, OutputKind::Picture, &loaded.inputs())?;
    // The frame is drawn off screen, so it can be larger than the display.
    arguments.picture.with_run(&loaded, Viewport::whole(320, 180), async move |mut run| {
        let mut renderer = Renderer::new(run.quality)?;
        while !run.sim.has_lasted(seconds) {
            run.sim.step();
            if run.sim.has_lasted(seconds - EFFECT_SECONDS) {
                renderer.advance_effects(&run.frame(run.sim.dt()));
            } else {
                run.sim.take_events();
            }
        }
        renderer.advance_effects(&run.frame(0.0));
        renderer.save_screenshot(&out, format)?;
        print_quality_warning(&renderer);
        Ok(())
    })
}
