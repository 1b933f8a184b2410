//! `swimlab frames`: times the rendering of a scene.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use glam::UVec2;
use serde::Serialize;

use super::bench::median;
use super::json::write_json;
use super::picture::{RenderArguments, print_quality_warning};
use crate::render::{Quality, Renderer, driver_name};

/// The first frames compile shaders and build meshes, and low quality settles on its resolution.
const WARM_UP_FRAMES: usize = 30;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    picture: RenderArguments,
    /// How many frames to time, each one tick after the last
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Timing {
    driver: String,
    quality: Quality,
    /// The size that the scene was drawn at in the last frame, before scaling.
    resolution: UVec2,
    /// The median of whole frames: the tick, the drawing, and showing it.
    frame_ms: f64,
    /// The median of the drawing alone, until the driver has finished it.
    draw_ms: f64,
}

pub fn frames(arguments: &Arguments) -> Result<()> {
    let count = arguments.count as usize;
    let loaded = arguments.picture.scene.load()?;
    let timing = arguments.picture.with_run(&loaded, arguments.picture.size, async move |mut run| {
        let mut renderer = Renderer::new(run.quality)?;
        let (mut frames, mut draws) = (Vec::new(), Vec::new());
        for _ in 0..WARM_UP_FRAMES + count {
            let start = Instant::now();
            run.sim.step();
            let frame = run.frame(run.sim.dt());
            let drawing = Instant::now();
            renderer.draw(&frame);
            renderer.wait();
            draws.push(drawing.elapsed().as_secs_f64());
            macroquad::window::next_frame().await;
            frames.push(start.elapsed().as_secs_f64());
        }
        print_quality_warning(&renderer);
        Ok(Timing {
            driver: driver_name(),
            quality: renderer.quality(),
            resolution: renderer.resolution(),
            frame_ms: 1e3 * median(frames.split_off(WARM_UP_FRAMES)),
            draw_ms: 1e3 * median(draws.split_off(WARM_UP_FRAMES)),
        })
    })?;
    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(write_json(&mut out, &timing)?);
    }
    let Timing { driver, quality, resolution, frame_ms, draw_ms } = timing;
    writeln!(out, "{} quality, drawn at {}×{}, on {driver}", quality.name(), resolution.x, resolution.y)?;
    writeln!(out, "{frame_ms:.1} ms a frame ({:.0} a second), of which {draw_ms:.1} ms drawing", 1000.0 / frame_ms)?;
    Ok(())
}
