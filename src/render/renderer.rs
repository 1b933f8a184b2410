//! The renderer, which steps down a tier when the driver cannot do what one needs.

use anyhow::{Context, Result};
use glam::UVec2;
use image::RgbaImage;

use super::effects::Effects;
use super::gl::{Format, Rectangle, Session, Target, Texture};
use super::painter::Painter;
use super::view::View;
use super::{Frame, Quality};

pub struct Renderer {
    painter: Painter,
    effects: Effects,
    notice: Option<String>,
    /// Of the last frame's viewport.
    size: UVec2,
}

impl Renderer {
    /// Needs the window to be open. Fails if the driver cannot draw even at low quality.
    pub fn new(quality: Quality) -> Result<Self> {
        let _session = Session::begin();
        let mut notice = None;
        let painter = best_painter(quality, &mut notice).context("drawing needs OpenGL 3.3")?;
        Ok(Self { painter, effects: Effects::default(), notice, size: UVec2::ONE })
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
        self.effects.advance(frame, self.painter.kit.budget.particles);
    }

    /// Draws into the camera's viewport of the window.
    pub fn draw(&mut self, frame: &Frame) {
        self.skip(frame);
        let session = Session::begin();
        while let Err(error) = self.try_to_draw(frame, &session) {
            let failed = self.quality();
            self.notice = Some(lacking(failed, &error));
            if let Some(lower) = failed.lower() {
                self.repaint_at(lower);
            }
            if self.quality() == failed {
                break;
            }
        }
    }

    fn try_to_draw(&mut self, frame: &Frame, session: &Session) -> Result<()> {
        let (view, viewport) = (View::new(frame.camera, &frame.water), frame.camera.viewport);
        self.size = viewport.size().as_uvec2();
        self.painter.paint(frame, &view, &self.effects)?;
        let bottom = macroquad::miniquad::window::screen_size().1 as i32 - (viewport.top + viewport.height) as i32;
        let area = Rectangle { corner: [viewport.left as i32, bottom], size: self.size };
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

    pub fn save_screenshot(&self, path: &std::path::Path) -> Result<()> {
        let mut png = std::io::Cursor::new(Vec::new());
        image::DynamicImage::from(self.screenshot()?).into_rgb8().write_to(&mut png, image::ImageFormat::Png)?;
        crate::scene::write_atomically(path, png.get_ref())
    }

    /// The last frame drawn, at its viewport's size and without its overlay.
    pub fn screenshot(&self) -> Result<RgbaImage> {
        let _session = Session::begin();
        let target = Target::new(Texture::new(Format::Bytes, self.size)).context("the picture is too large")?;
        target.bind();
        self.painter.present()?;
        let mut image = RgbaImage::from_raw(self.size.x, self.size.y, target.read()).expect("the target has that size");
        image::imageops::flip_vertical_in_place(&mut image);
        Ok(image)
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
