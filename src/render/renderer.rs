//! `Renderer`: draws frames to the window or to an image. It falls back to a lower quality tier when the graphics
//! driver cannot do what a tier needs.

use std::path::Path;

use anyhow::{Context, Result};
use glam::UVec2;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageFormat, RgbImage, RgbaImage};

use super::dynamic_resolution::DynamicResolution;
use super::effects::Effects;
use super::gl::{Format, Rectangle, Session, Target, Texture};
use super::pipeline::Pipeline;
use super::view::RenderView;
use super::{Animation, Frame, Quality};
use crate::exchange::sign_media;
use crate::scene::write_atomically;

pub struct Renderer {
    pipeline: Pipeline,
    effects: Effects,
    notice: Option<String>,
    dynamic_resolution: DynamicResolution,
    last_frame: Frame,
}

impl Renderer {
    /// Creates the renderer, which needs the window to be open. It fails if the driver cannot draw even at low quality.
    pub fn new(quality: Quality) -> Result<Self> {
        let _session = Session::begin();
        let mut notice = None;
        let pipeline = best_pipeline(quality, &mut notice).context("drawing needs OpenGL 3.3")?;
        Ok(Self {
            pipeline,
            effects: Effects::default(),
            notice,
            dynamic_resolution: DynamicResolution::default(),
            last_frame: Frame::default(),
        })
    }

    /// The tier in use, which may be lower than the one asked for.
    pub fn quality(&self) -> Quality {
        self.pipeline.quality
    }

    pub fn set_quality(&mut self, quality: Quality) {
        if quality != self.quality() {
            let _session = Session::begin();
            self.notice = None;
            self.rebuild_at(quality);
        }
    }

    fn rebuild_at(&mut self, quality: Quality) {
        match best_pipeline(quality, &mut self.notice) {
            Ok(pipeline) => self.pipeline = pipeline,
            Err(error) => self.notice = Some(format!("The quality could not be changed: {error:#}")),
        }
    }

    /// Why the rendering is not of the quality that was asked for.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Advances the effects and the animation by a frame that is not drawn.
    pub fn advance_effects(&mut self, frame: &Frame) {
        self.effects.advance(frame, self.pipeline.resources.budget.particles);
        self.last_frame.clone_from(frame);
    }

    /// Draws into the camera's viewport of the window.
    pub fn draw(&mut self, frame: &Frame) {
        self.advance_effects(frame);
        let session = Session::begin();
        // A failure even at low quality is left as the notice, so that the work can still be saved.
        let _ = self.with_fallback(|renderer| renderer.try_to_draw(frame, &session));
    }

    /// Does `work` at the present tier, or else at the best one below it that can.
    fn with_fallback(&mut self, work: impl Fn(&mut Self) -> Result<()>) -> Result<()> {
        work(self).or_else(|error| {
            let failed = self.quality();
            self.notice = Some(unsupported_notice(failed, &error));
            if let Some(lower) = failed.lower() {
                self.rebuild_at(lower);
            }
            if self.quality() == failed { Err(error) } else { self.with_fallback(work) }
        })
    }

    fn try_to_draw(&mut self, frame: &Frame, session: &Session) -> Result<()> {
        let view = RenderView::new(frame.camera, &frame.water);
        let viewport = frame.camera.viewport;
        let max_pixels = if self.quality() == Quality::Low {
            self.dynamic_resolution.tick(viewport.size().element_product())
        } else {
            f64::MAX
        };
        self.pipeline.render(frame, &view, &self.effects, max_pixels)?;
        let bottom = macroquad::miniquad::window::screen_size().1 as i32 - (viewport.top + viewport.height) as i32;
        let area = Rectangle { corner: [viewport.left as i32, bottom], size: viewport.size().as_uvec2() };
        session.bind_window(area);
        self.pipeline.present()?;
        self.pipeline.overlay(frame, &view, area)
    }

    /// The size that the scene was last drawn at, before it was scaled to the viewport.
    pub fn resolution(&self) -> UVec2 {
        self.pipeline.resolution()
    }

    /// Returns once the driver has finished drawing.
    pub fn wait(&self) {
        super::gl::finish();
    }

    /// The character's animation, as of the last frame.
    pub fn character_animation(&self) -> &Animation {
        &self.effects.character
    }

    /// Writes [`Self::picture`] as a JPEG, or else as a PNG.
    pub fn save_screenshot(&mut self, path: &Path, format: ImageFormat) -> Result<()> {
        let picture = self.picture()?;
        let mut bytes = Vec::new();
        if format == ImageFormat::Jpeg {
            picture.write_with_encoder(JpegEncoder::new(&mut bytes))?;
        } else {
            picture.write_with_encoder(PngEncoder::new(&mut bytes))?;
        }
        write_atomically(path, &sign_media(bytes))
    }

    /// The last frame, drawn again at its viewport's full size and without its overlay.
    pub fn picture(&mut self) -> Result<RgbImage> {
        let _session = Session::begin();
        let size = self.last_frame.camera.viewport.size().as_uvec2();
        let target = Target::new(Texture::new(Format::Bytes, size)).context("the picture is too large")?;
        self.with_fallback(|Self { pipeline, effects, last_frame: frame, .. }| {
            pipeline.render(frame, &RenderView::new(frame.camera, &frame.water), effects, f64::MAX)
        })?;
        target.bind();
        self.pipeline.present()?;
        let image = RgbaImage::from_raw(size.x, size.y, target.read()).expect("the target has that size");
        Ok(DynamicImage::from(image).flipv().into_rgb8())
    }
}

fn unsupported_notice(quality: Quality, error: &anyhow::Error) -> String {
    format!("This graphics driver cannot draw at {} quality: {error:#}", quality.name())
}

/// A pipeline of `quality`, or else of the best tier below it that works.
fn best_pipeline(quality: Quality, notice: &mut Option<String>) -> Result<Pipeline> {
    Pipeline::new(quality).or_else(|error| {
        *notice = Some(unsupported_notice(quality, &error));
        best_pipeline(quality.lower().ok_or(error)?, notice)
    })
}
