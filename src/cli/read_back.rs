//! `swimlab read-back`, which the tests of the picture use. It is hidden, and its output is no promise.

use std::io;

use anyhow::Result;

use super::json::write_json;
use super::picture::Picture;
use crate::render::{ReadBack, Viewport};

pub fn read_back(picture: &Picture) -> Result<()> {
    let drawn = picture.clip_renderer(&picture.scene.load()?, Viewport::whole(320, 180), async |mut filming| {
        ReadBack::of(&filming.frame(0.0), filming.quality)
    })?;
    Ok(write_json(&mut io::stdout().lock(), &drawn)?)
}
