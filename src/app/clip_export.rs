//! Saves the last seconds of play as a GIF or a video. It renders one frame of the clip in each frame of the window, so
//! that play goes on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::clip::{ClipCamera, ClipFormat, ClipPlayer, ClipRenderer};
use crate::clock::Instant;
use crate::lab::{Mark, MarkKind, Run};
use crate::render::{Quality, Viewport};
use crate::scene::Tuning;
use crate::workspace::{Request, TuningSide, Workspace};

const CLIP_SECONDS: f64 = 10.0;
const PROGRESS_PREFIX: &str = "Saving the clip";
/// The share of a frame that rewinding to the clip's start may take.
const REWIND_BUDGET: Duration = Duration::from_millis(15);

pub struct ClipExport {
    stage: Stage,
    path: PathBuf,
}

enum Stage {
    Rewinding(Box<Plan>),
    Rendering(Box<ClipRenderer>),
}

/// The clip that was asked for, with a copy of the run to rewind.
struct Plan {
    run: Run,
    first_tick: u64,
    end: f64,
    format: ClipFormat,
    quality: Quality,
    /// For a split clip, the side in use and the other side's tuning.
    split: Option<(TuningSide, Arc<Tuning>)>,
}

impl ClipExport {
    /// Starts a clip at `path`, to which it adds the preferred format's extension.
    pub fn start(workspace: &Workspace, quality: Quality, path: PathBuf) -> Result<Self> {
        let preferences = workspace.preferences();
        let scene = workspace.scene();
        let run = workspace.run().clone();
        let path = path.with_extension(&preferences.clip_format);
        let format = ClipFormat::of(&path)?;
        let end = run.sim().time();
        // A split clip shows the tunings A and B side by side. Its letters would give a blind trial away.
        let is_split = preferences.clip_side_by_side && workspace.visible().tuning.is_some();
        // Each half is of one tuning, so a split clip goes back no further than the last change.
        let is_change = |mark: &&Mark| is_split && mark.kind == MarkKind::Edit && mark.time <= end;
        let changed = run.log().marks.iter().rfind(is_change).map_or(0.0, |mark| mark.time);
        let first_tick = run.log().tick_at(changed.max(end - CLIP_SECONDS));
        ensure!(first_tick < run.sim().tick(), "Play a little first");

        let mut split = None;
        if is_split {
            let side = TuningSide::in_use(scene);
            let other = scene.tunings.find(side.other().name());
            let other = other.context("A clip of A beside B needs both. Make the other side under Compare")?;
            split = Some((side, other.clone()));
        }
        Ok(Self { stage: Stage::Rewinding(Box::new(Plan { run, first_tick, end, format, quality, split })), path })
    }

    pub fn progress(&self) -> String {
        let percent = match &self.stage {
            Stage::Rewinding(_) => 0,
            Stage::Rendering(renderer) => 100 * renderer.frames_done / renderer.frame_count,
        };
        format!("{PROGRESS_PREFIX}: {percent}%")
    }

    /// Does one frame's share of the work. Returns itself until the file is written.
    pub fn update(self, workspace: &Workspace) -> Option<Self> {
        let Self { stage, path } = self;
        workspace.send(Request::Dismiss(PROGRESS_PREFIX.to_owned()));
        match stage.advance(&path) {
            Ok(Some(stage)) => {
                let export = Self { stage, path };
                workspace.send(Request::Say(export.progress()));
                return Some(export);
            }
            Ok(None) => workspace.send(Request::Say(format!("Saved {}", path.display()))),
            Err(error) => workspace.send(Request::warn(error)),
        }
        None
    }
}

impl Stage {
    /// Returns the stage to go on with, or `None` once the file is written.
    fn advance(self, path: &Path) -> Result<Option<Self>> {
        match self {
            Self::Rewinding(mut plan) => {
                let started = Instant::now();
                if !plan.run.seek_while(plan.first_tick, 0.0, || started.elapsed() < REWIND_BUDGET) {
                    return Ok(Some(Self::Rewinding(plan)));
                }
                Ok(Some(Self::Rendering(Box::new(plan.into_renderer(path)?))))
            }
            Self::Rendering(mut renderer) => {
                let rendered = if renderer.is_encoder_behind() { Ok(()) } else { renderer.render_next_frame() };
                if rendered.is_ok() && !renderer.is_written() {
                    return Ok(Some(Self::Rendering(renderer)));
                }
                rendered.and(renderer.finish()).map(|()| None)
            }
        }
    }
}

impl Plan {
    fn into_renderer(self, path: &Path) -> Result<ClipRenderer> {
        let Self { run, end, format, quality, split, .. } = self;
        let seconds = end - run.sim().time();
        let height = if format == ClipFormat::Gif { 270 } else { 540 };
        let width = if split.is_some() { height * 10 / 9 } else { height * 16 / 9 };
        let mut player = ClipPlayer::new(run, ClipCamera::new(Viewport::whole(width, height), None));
        if let Some((_, other)) = &split {
            player.add_split_view(other)?;
        }
        let mut renderer = ClipRenderer::new(player, seconds, format.usual_rate(), quality, path)?;
        if let Some((side, _)) = split {
            renderer.sides.extend([side, side.other()]);
        }
        Ok(renderer)
    }
}
