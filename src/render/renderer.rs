//! The renderer, which steps down a tier when the driver cannot do what one needs.

use anyhow::Result;
use glam::UVec2;
use image::RgbaImage;

use super::gl::{Format, Mesh, Programs, Rectangle, Session, State, Target, Texture};
use super::{Frame, Quality};

pub struct Renderer {
    quality: Quality,
    notice: Option<String>,
    programs: Programs,
    square: Mesh,
    size: UVec2,
}

impl Renderer {
    /// Needs the window to be open. Fails if the driver cannot draw even at low quality.
    pub fn new(quality: Quality) -> Result<Self> {
        let _session = Session::begin();
        let programs = Programs::new(String::new());
        programs.bind("plain.glsl", &[])?;
        Ok(Self { quality, notice: None, programs, square: Mesh::square(), size: UVec2::ONE })
    }

    /// The tier in use, which may be lower than the one asked for.
    pub fn quality(&self) -> Quality {
        self.quality
    }

    pub fn set_quality(&mut self, quality: Quality) {
        self.quality = quality;
    }

    /// Why the picture is not of the quality that was asked for.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Draws into the camera's viewport of the window.
    pub fn draw(&mut self, frame: &Frame) {
        let session = Session::begin();
        let viewport = frame.camera.viewport;
        self.size = viewport.size().as_uvec2();
        let bottom = macroquad::miniquad::window::screen_size().1 as i32 - (viewport.top + viewport.height) as i32;
        session.bind_window(Rectangle { corner: [viewport.left as i32, bottom], size: self.size });
        self.notice = self.paint().err().map(|error| error.to_string());
    }

    fn paint(&self) -> Result<()> {
        self.programs.bind("plain.glsl", &[])?;
        State::FLAT.apply();
        self.square.draw();
        Ok(())
    }

    /// The last frame drawn, at its viewport's size and without its overlay.
    pub fn screenshot(&self) -> Result<RgbaImage> {
        let _session = Session::begin();
        let target = Target::new(Texture::new(Format::Bytes, self.size))?;
        target.bind();
        self.paint()?;
        Ok(RgbaImage::from_raw(self.size.x, self.size.y, target.read()).expect("the target has that size"))
    }
}
