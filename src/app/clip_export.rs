//! Saves the last seconds of play as a GIF or a video. It renders one frame of the clip in each frame of the window, so
//! that play goes on.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::clip::{ClipCamera, ClipFormat, ClipPlayer, ClipRenderer};
use crate::lab::{Mark, MarkKind};
use crate::render::{Quality, Viewport};
use crate::workspace::{Request, TuningSide, Workspace};

const CLIP_SECONDS: f64 = 10.0;
const PROGRESS_PREFIX: &str = "Saving the clip";

pub struct ClipExport {
    clip_renderer: ClipRenderer,
    path: PathBuf,
}

impl ClipExport {
    /// Starts a clip at `path`, to which it adds the preferred format's extension.
    pub fn start(workspace: &Workspace, quality: Quality, path: PathBuf) -> Result<Self> {
        let preferences = workspace.preferences();
        let scene = workspace.scene();
        let mut run = workspace.run().clone();
        let path = path.with_extension(&preferences.clip_format);
        let format = ClipFormat::of(&path)?;
        let end = run.sim().time();
        // A split clip shows the tunings A and B side by side. Its letters would give a blind trial away.
        let is_split = preferences.clip_side_by_side && workspace.visible().tuning.is_some();
        // Each half is of one tuning, so a split clip goes back no further than the last change.
        let is_change = |mark: &&Mark| is_split && mark.kind == MarkKind::Edit && mark.time <= end;
        let changed = run.log().marks.iter().rfind(is_change).map_or(0.0, |mark| mark.time);
        run.seek(run.log().tick_at(changed.max(end - CLIP_SECONDS)), 0.0);
        let seconds = end - run.sim().time();
        ensure!(seconds > 0.0, "Play a little first");

        let height = if format == ClipFormat::Gif { 270 } else { 540 };
        let width = if is_split { height * 10 / 9 } else { height * 16 / 9 };
        let mut clip_player = ClipPlayer::new(run, ClipCamera::new(Viewport::whole(width, height), None));
        if is_split {
            let other = scene.tunings.find(TuningSide::in_use(scene).other().name());
            clip_player
                .add_split_view(other.context("A clip of A beside B needs both. Make the other side under Compare")?)?;
        }
        let mut clip_renderer = ClipRenderer::new(clip_player, seconds, format.usual_rate(), quality, &path)?;
        if is_split {
            clip_renderer.sides.extend([TuningSide::in_use(scene), TuningSide::in_use(scene).other()]);
        }
        Ok(Self { clip_renderer, path })
    }

    pub fn progress(&self) -> String {
        format!("{PROGRESS_PREFIX}: {}%", 100 * self.clip_renderer.frames_done / self.clip_renderer.frame_count)
    }

    /// Renders one more frame of the clip, unless that would hold up the window. Returns itself until the file is written.
    pub fn update(mut self, workspace: &Workspace) -> Option<Self> {
        let is_waiting = self.clip_renderer.is_encoder_behind();
        let rendered = if is_waiting { Ok(()) } else { self.clip_renderer.render_next_frame() };
        workspace.send(Request::Dismiss(PROGRESS_PREFIX.to_owned()));
        if rendered.is_ok() && !self.clip_renderer.is_written() {
            workspace.send(Request::Say(self.progress()));
            return Some(self);
        }
        match rendered.and(self.clip_renderer.finish()) {
            Ok(()) => workspace.send(Request::Say(format!("Saved {}", self.path.display()))),
            Err(error) => workspace.send(Request::warn(error)),
        }
        None
    }
}
