//! The renderer, which steps down a tier when the driver cannot do what one needs.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};
use glam::UVec2;
use image::{DynamicImage, ImageFormat, RgbImage, RgbaImage};

use super::effects::Effects;
use super::gl::{Format, Rectangle, Session, Target, Texture};
use super::pace::Pace;
use super::painter::Painter;
use super::view::View;
use super::{Animation, Frame, Quality};
use crate::exchange::sign_media;
use crate::scene::write_atomically;

pub struct Renderer {
    painter: Painter,
    effects: Effects,
    notice: Option<String>,
    pace: Pace,
    last_frame: Frame,
}

impl Renderer {
    /// Needs the window to be open. Fails if the driver cannot draw even at low quality.
    pub fn new(quality: Quality) -> Result<Self> {
        let _session = Session::begin();
        let mut notice = None;
        let painter = best_painter(quality, &mut notice).context("drawing needs OpenGL 3.3")?;
        Ok(Self { painter, effects: Effects::default(), notice, pace: Pace::default(), last_frame: Frame::default() })
    }

    /// The tier in use, which may be lower than the one asked for.
    pub fn quality(&self) -> Quality {
        self.painter.quality
    }

    pub fn set_quality(&mut self, quality: Quality) {
        if quality != self.quality() {
            let _session = Session::begin();
            self.notice = None;
            self.repaint_at(quality);
        }
    }

    fn repaint_at(&mut self, quality: Quality) {
        match best_painter(quality, &mut self.notice) {
            Ok(painter) => self.painter = painter,
            Err(error) => self.notice = Some(format!("The quality could not be changed: {error:#}")),
        }
    }

    /// Why the picture is not of the quality that was asked for.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Moves splashes, wakes and limbs on by a frame that is not drawn.
    pub fn skip(&mut self, frame: &Frame) {
        self.effects.advance(frame, self.painter.resources.budget.particles);
        self.last_frame.clone_from(frame);
    }

    /// Draws into the camera's viewport of the window.
    pub fn draw(&mut self, frame: &Frame) {
        self.skip(frame);
        let session = Session::begin();
        // A failure even at low quality is left as the notice, so that the work can still be saved.
        let _ = self.stepping_down(|renderer| renderer.try_to_draw(frame, &session));
    }

    /// Does `work` at the present tier, or else at the best one below it that can.
    fn stepping_down(&mut self, work: impl Fn(&mut Self) -> Result<()>) -> Result<()> {
        work(self).or_else(|error| {
            let failed = self.quality();
            self.notice = Some(lacking(failed, &error));
            if let Some(lower) = failed.lower() {
                self.repaint_at(lower);
            }
            if self.quality() == failed { Err(error) } else { self.stepping_down(work) }
        })
    }

    fn try_to_draw(&mut self, frame: &Frame, session: &Session) -> Result<()> {
        let (view, viewport) = (View::new(frame.camera, &frame.water), frame.camera.viewport);
        let most_pixels =
            if self.quality() == Quality::Low { self.pace.tick(viewport.size().element_product()) } else { f64::MAX };
        self.painter.paint(frame, &view, &self.effects, most_pixels)?;
        let bottom = macroquad::miniquad::window::screen_size().1 as i32 - (viewport.top + viewport.height) as i32;
        let area = Rectangle { corner: [viewport.left as i32, bottom], size: viewport.size().as_uvec2() };
        session.bind_window(area);
        self.painter.present()?;
        self.painter.overlay(frame, &view, area)
    }

    /// The size that the scene was last drawn at, before it was scaled to the viewport.
    pub fn resolution(&self) -> UVec2 {
        self.painter.resolution()
    }

    /// Returns once the driver has finished drawing.
    pub fn wait(&self) {
        super::gl::finish();
    }

    /// The character's, as of the last frame.
    pub fn limbs(&self) -> &Animation {
        &self.effects.character
    }

    /// Writes [`Self::picture`] as a file.
    pub fn save_screenshot(&mut self, path: &Path, format: ImageFormat) -> Result<()> {
        let mut bytes = Cursor::new(Vec::new());
        self.picture()?.write_to(&mut bytes, format)?;
        write_atomically(path, &sign_media(bytes.into_inner()))
    }

    /// The last frame, drawn again at its viewport's full size and without its overlay.
    pub fn picture(&mut self) -> Result<RgbImage> {
        let _session = Session::begin();
        let size = self.last_frame.camera.viewport.size().as_uvec2();
        let target = Target::new(Texture::new(Format::Bytes, size)).context("the picture is too large")?;
        self.stepping_down(|Self { painter, effects, last_frame: frame, .. }| {
            painter.paint(frame, &View::new(frame.camera, &frame.water), effects, f64::MAX)
        })?;
        target.bind();
        self.painter.present()?;
        let image = RgbaImage::from_raw(size.x, size.y, target.read()).expect("the target has that size");
        Ok(DynamicImage::from(image).flipv().into_rgb8())
    }
}

fn lacking(quality: Quality, error: &anyhow::Error) -> String {
    format!("This graphics driver cannot draw at {} quality: {error:#}", quality.name())
}

/// A painter of `quality`, or else of the best tier below it that works.
fn best_painter(quality: Quality, notice: &mut Option<String>) -> Result<Painter> {
    Painter::new(quality).or_else(|error| {
        *notice = Some(lacking(quality, &error));
        best_painter(quality.lower().ok_or(error)?, notice)
    })
}
