//! Renders a GIF or a video of the game frame by frame, while another thread encodes it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use anyhow::Result;
use glam::UVec2;
use image::{RgbImage, imageops};

use super::encoder::{ClipFormat, Encoder};
use super::{ClipPlayer, badge};
use crate::render::{Quality, Renderer};
use crate::workspace::TuningSide;

/// Effects and sounds move on at least this often in a second, however few frames are kept.
const MIN_STEPS_PER_SECOND: u32 = 60;
/// At most this many pictures wait for the encoder, which bounds the memory.
const MAX_WAITING: u64 = 4;

enum EncoderInput {
    Picture(RgbImage),
    /// The whole clip's sound, which ends the clip.
    Sound(Vec<[f32; 2]>),
}

pub struct ClipRenderer {
    clip_player: ClipPlayer,
    pub renderers: Vec<Renderer>,
    /// Which of the tunings A and B each half shows, if the clip is side by side.
    pub sides: Vec<TuningSide>,
    size: UVec2,
    /// The frames in each second.
    frame_rate: u32,
    pub frames_done: u64,
    frames_encoded: Arc<AtomicU64>,
    pub frame_count: u64,
    sender: SyncSender<EncoderInput>,
    encoding: JoinHandle<Result<()>>,
}

impl ClipRenderer {
    /// The window must be open. `frame_rate` is in frames a second.
    pub fn new(clip_player: ClipPlayer, seconds: f64, frame_rate: u32, quality: Quality, path: &Path) -> Result<Self> {
        let sizes = clip_player.sizes();
        let size = UVec2::new(sizes.iter().map(|size| size.width).sum(), sizes[0].height);
        let mut encoder = Encoder::start(ClipFormat::of(path)?, size, frame_rate)?;
        let (sender, received) = mpsc::sync_channel(MAX_WAITING as usize);
        let path = path.to_owned();
        let frames_encoded = Arc::new(AtomicU64::new(0));
        let counter = frames_encoded.clone();
        let encoding = thread::spawn(move || {
            for input in received {
                match input {
                    EncoderInput::Picture(picture) => {
                        encoder.add(&picture)?;
                        counter.fetch_add(1, Ordering::Relaxed);
                    }
                    EncoderInput::Sound(sound) => return encoder.finish(&sound, &path),
                }
            }
            Ok(())
        });
        let renderers = sizes.iter().map(|_| Renderer::new(quality)).collect::<Result<_>>()?;
        let frame_count = ((seconds * f64::from(frame_rate)).round() as u64).max(1);
        Ok(Self {
            clip_player,
            renderers,
            sides: Vec::new(),
            size,
            frame_rate,
            frames_done: 0,
            frames_encoded,
            frame_count,
            sender,
            encoding,
        })
    }

    /// Whether the encoder is so far behind that the next frame would have to wait for it.
    pub fn is_encoder_behind(&self) -> bool {
        // The last picture is followed by the sound, which needs room too.
        self.frames_done - self.frames_encoded.load(Ordering::Relaxed) + 2 > MAX_WAITING && !self.is_written()
    }

    /// Draws the next frame, if there is one.
    pub fn render_next_frame(&mut self) -> Result<()> {
        if self.frames_done == self.frame_count {
            return Ok(());
        }
        let substeps = MIN_STEPS_PER_SECOND.div_ceil(self.frame_rate);
        let substep_seconds = 1.0 / f64::from(substeps * self.frame_rate);
        if self.frames_done == 0 {
            self.advance(0.0);
        }
        // The picture is of the start of its frame, and the sound is of all of it.
        let mut picture = RgbImage::new(self.size.x, self.size.y);
        let mut left = 0;
        for (index, renderer) in self.renderers.iter_mut().enumerate() {
            let mut own = renderer.picture()?;
            if let Some(side) = self.sides.get(index) {
                badge::draw_badge(&mut own, *side);
            }
            imageops::replace(&mut picture, &own, left, 0);
            left += i64::from(own.width());
        }
        for _ in 0..substeps {
            self.advance(substep_seconds);
        }
        self.frames_done += 1;
        // Sending fails only if the encoder has stopped, and `finish` then tells why.
        if self.sender.send(EncoderInput::Picture(picture)).is_err() {
            self.frames_done = self.frame_count;
        } else if self.frames_done == self.frame_count {
            let _ = self.sender.send(EncoderInput::Sound(std::mem::take(&mut self.clip_player.sound)));
        }
        Ok(())
    }

    fn advance(&mut self, seconds: f64) {
        for (frame, renderer) in self.clip_player.advance(seconds).iter().zip(&mut self.renderers) {
            renderer.advance_effects(frame);
        }
    }

    pub fn is_written(&self) -> bool {
        self.encoding.is_finished()
    }

    /// Waits until the file is written.
    pub fn finish(self) -> Result<()> {
        drop(self.sender);
        self.encoding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
