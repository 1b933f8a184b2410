//! Saving the last seconds of play as a clip, a frame at a time, while play goes on.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::clip::{Angle, ClipFormat, Film, Reel};
use crate::render::{Quality, Viewport};
use crate::workspace::{Request, Side, Workspace};

const SECONDS: f64 = 10.0;
const PROGRESS: &str = "Saving the clip";

pub struct Clipping {
    film: Film,
    path: PathBuf,
}

impl Clipping {
    /// `path` lacks its extension.
    pub fn start(workspace: &Workspace, quality: Quality, path: PathBuf) -> Result<Self> {
        let (preferences, scene, mut run) = (workspace.preferences(), workspace.scene(), workspace.run().clone());
        let path = path.with_extension(&preferences.clip_format);
        let (format, end) = (ClipFormat::of(&path)?, run.sim().time());
        run.seek(run.log().tick_at(end - SECONDS), 0.0);
        let seconds = end - run.sim().time();
        ensure!(seconds > 0.0, "Nothing has been played yet");

        let height = if format == ClipFormat::Gif { 270 } else { 540 };
        let width = if preferences.clip_side_by_side { height * 10 / 9 } else { height * 16 / 9 };
        let mut reel = Reel::new(run, Angle::new(Viewport::whole(width, height), None));
        if preferences.clip_side_by_side {
            let other = scene.tunings.find(Side::in_use(scene).other().name());
            reel.add_beside(other.context("A clip of A beside B needs both. Make the other side under Compare")?)?;
        }
        Ok(Self { film: Film::new(reel, seconds, format.usual_rate(), quality, &path)?, path })
    }

    /// Once a frame. Returns itself until it is done.
    pub fn tend(mut self, workspace: &Workspace) -> Option<Self> {
        let shot = self.film.shoot();
        workspace.send(Request::Dismiss(PROGRESS.to_owned()));
        if shot.is_ok() && !self.film.is_written() {
            workspace.send(Request::Say(format!("{PROGRESS}: {}%", 100 * self.film.shot / self.film.length)));
            return Some(self);
        }
        let done = Request::Say(format!("Saved {}", self.path.display()));
        workspace.send(shot.and(self.film.finish()).map_or_else(Request::warn, |()| done));
        None
    }
}
