//! The file formats of a clip, and encoding its pictures as a GIF or a video.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use image::RgbImage;

use super::gif_frames::GifFrames;
use super::video::Video;
use super::wav::write_sound;
use crate::exchange::sign_media;
use crate::property::choice;
use crate::scene::write_atomically;

choice! {
    pub enum ClipFormat {
        Gif = "gif",
        Mp4 = "mp4",
        WebM = "webm",
        Wav = "wav",
    }
}

/// Viewers slow down a GIF that has more frames than this in a second.
const MAX_GIF_RATE: u32 = 50;
/// A GIF is built in memory, so it may have at most this many bytes.
const MAX_GIF_BYTES: usize = 1 << 30;

impl ClipFormat {
    pub fn of(path: &Path) -> Result<Self> {
        let has_extension =
            |format: &Self| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format.name()));
        let format = Self::ALL.iter().copied().find(has_extension);
        format.with_context(|| format!("cannot write {}: a clip is a .gif, an .mp4, a .webm or a .wav", path.display()))
    }

    /// The default number of frames in a second.
    pub fn usual_rate(self) -> u32 {
        if self == Self::Gif { 20 } else { 30 }
    }
}

pub enum Encoder {
    Gif { encoder: gif::Encoder<Vec<u8>>, rate: u32, frames: u32, pictures: GifFrames },
    Video(Video),
}

impl Encoder {
    pub fn start(format: ClipFormat, size: UVec2, rate: u32) -> Result<Self> {
        if format != ClipFormat::Gif {
            return Video::start(format.name(), size, rate).map(Self::Video);
        }
        ensure!(rate <= MAX_GIF_RATE, "a GIF has at most {MAX_GIF_RATE} frames a second");
        let mut encoder = gif::Encoder::new(Vec::new(), size.x.try_into()?, size.y.try_into()?, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self::Gif { encoder, rate, frames: 0, pictures: GifFrames::default() })
    }

    pub fn add(&mut self, picture: &RgbImage) -> Result<()> {
        let (encoder, rate, frames, pictures) = match self {
            Self::Video(video) => return video.add(picture),
            Self::Gif { encoder, rate, frames, pictures } => (encoder, *rate, frames, pictures),
        };
        // A GIF's delays are whole hundredths of a second, so they vary to keep the average rate.
        let delay = (100 * (*frames + 1) / rate - 100 * *frames / rate) as u16;
        *frames += 1;
        encoder.write_frame(&gif::Frame { delay, ..pictures.next(picture) })?;
        ensure!(
            encoder.get_ref().len() <= MAX_GIF_BYTES,
            "the GIF has passed 1 GiB; make it shorter or smaller, or an .mp4"
        );
        Ok(())
    }

    pub fn finish(self, sound: &[[f32; 2]], path: &Path) -> Result<()> {
        let bytes = match self {
            Self::Gif { encoder, .. } => encoder.into_inner()?,
            Self::Video(video) => video.finish(|wav| write_sound(sound, wav))?,
        };
        write_atomically(path, &sign_media(bytes))
    }
}
