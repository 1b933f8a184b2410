//! What the commands that render (`shot`, `record`, `frames`) share: their arguments, their window, and a simulation
//! with a camera on it.

use anyhow::Result;
use glam::{DVec2, DVec3};

use super::flags::one_of;
use super::load::{Loaded, SceneArguments};
use crate::clip::{ClipCamera, Viewpoint};
use crate::platform::in_window;
use crate::property::WORLD_LIMIT;
use crate::render::{Frame, Quality, Renderer, Viewport};
use crate::sim::Sim;

const MAX_IMAGE_SIDE: u32 = 8192;

#[derive(clap::Args)]
pub struct RenderArguments {
    #[command(flatten)]
    pub scene: SceneArguments,
    /// In pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1280x720")]
    pub size: Viewport,
    /// Where to look from, in metres and degrees [default: the scene's own camera]
    #[arg(long, value_name = "X,Y,Z,HEADING,PITCH", value_parser = parse_viewpoint, allow_hyphen_values = true)]
    camera: Option<Viewpoint>,
    /// The quality of the picture [default: what suits the graphics driver]
    #[arg(long, value_name = "TIER", ignore_case = true, value_parser = one_of::<Quality>(Quality::NAMES))]
    quality: Option<Quality>,
}

fn parse_size(text: &str) -> Result<Viewport, String> {
    let side = |side: &str| side.parse().ok().filter(|side| (1..=MAX_IMAGE_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Viewport::whole(side(width)?, side(height)?)))
        .ok_or_else(|| format!("expected a size such as 1280x720, each side from 1 to {MAX_IMAGE_SIDE}"))
}

fn parse_viewpoint(text: &str) -> Result<Viewpoint, &'static str> {
    let number = |word: &str| word.trim().parse().ok().filter(|number: &f64| number.abs() <= WORLD_LIMIT);
    match text.split(',').map(number).collect::<Option<Vec<f64>>>().as_deref() {
        Some(&[x, y, z, heading, pitch]) if pitch.abs() <= 90.0 => {
            Ok(Viewpoint { position: DVec3::new(x, y, z), look: DVec2::new(heading, pitch) })
        }
        _ => Err(
            "expected five numbers such as 0,2,-5,90,-10: a place within 1,000 km, a heading, and a pitch from -90 to 90",
        ),
    }
}

/// A simulation, and a camera on it.
pub struct RunWithCamera {
    pub sim: Sim,
    pub quality: Quality,
    clip_camera: ClipCamera,
}

impl RunWithCamera {
    /// The frame for the current state of the run, `seconds` after the last frame.
    pub fn frame(&mut self, seconds: f64) -> Frame {
        let events = self.sim.take_events();
        self.clip_camera.frame(&self.sim, 1.0, events, seconds)
    }
}

impl RenderArguments {
    pub fn clip_camera(&self) -> ClipCamera {
        ClipCamera::new(self.size, self.camera)
    }

    /// Runs `work` in a window of the given size, with the quality to draw at.
    pub fn in_window<T: 'static>(
        &self,
        window: Viewport,
        work: impl AsyncFnOnce(Quality) -> Result<T> + 'static,
    ) -> Result<T> {
        let quality = self.quality;
        in_window(window.width, window.height, "On a server, run it under `xvfb-run`", async move {
            work(quality.unwrap_or_else(Quality::automatic)).await
        })
    }

    /// Starts the scene, and runs `work` on it in a window of the given size.
    pub fn with_run<T: 'static>(
        &self,
        loaded: &Loaded,
        window: Viewport,
        work: impl AsyncFnOnce(RunWithCamera) -> Result<T> + 'static,
    ) -> Result<T> {
        let sim = loaded.start()?;
        let clip_camera = self.clip_camera();
        self.in_window(window, async move |quality| work(RunWithCamera { sim, quality, clip_camera }).await)
    }
}

pub fn print_quality_warning(renderer: &Renderer) {
    if let Some(notice) = renderer.notice() {
        eprintln!("warning: {notice}");
    }
}
