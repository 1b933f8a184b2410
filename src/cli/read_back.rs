//! `swimlab read-back`: prints what the water's shaders computed, for the rendering tests. It is hidden, and its output
//! may change.

use std::io;

use anyhow::Result;

use super::json::write_json;
use super::picture::RenderArguments;
use crate::render::{ReadBack, Viewport};

pub fn read_back(picture: &RenderArguments) -> Result<()> {
    let drawn = picture.with_run(&picture.scene.load()?, Viewport::whole(320, 180), async |mut run| {
        ReadBack::of(&run.frame(0.0), run.quality)
    })?;
    Ok(write_json(&mut io::stdout().lock(), &drawn)?)
}
