//! OpenGL textures, and the framebuffers that draw into them.

use std::rc::Rc;

use anyhow::{Result, ensure};
use bytemuck::Pod;
use glam::{UVec2, Vec4};
use macroquad::miniquad::gl::*;

use super::driver::set_enabled;
use super::{DrawState, max_texture_side};
use crate::geometry::{Sampling, Wrap};

const GL_DEPTH_COMPONENT32F: u32 = 0x8CAC;
const GL_TEXTURE_COMPARE_MODE: u32 = 0x884C;
const GL_COMPARE_REF_TO_TEXTURE: u32 = 0x884E;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Bytes,
    Halves,
    Floats,
    Depth,
}

impl Format {
    /// The internal format, then the channels and the number type in which pixels are sent and read.
    fn layout(self) -> (u32, u32, u32) {
        match self {
            Self::Bytes => (GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE),
            Self::Halves => (GL_RGBA16F, GL_RGBA, GL_FLOAT),
            Self::Floats => (GL_RGBA32F, GL_RGBA, GL_FLOAT),
            Self::Depth => (GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT),
        }
    }

    fn pixel_bytes(self) -> usize {
        if matches!(self, Self::Bytes | Self::Depth) { 4 } else { 16 }
    }
}

/// A rectangle in pixels from the bottom left.
#[derive(Clone, Copy, Debug)]
pub struct Rectangle {
    pub corner: [i32; 2],
    pub size: UVec2,
}

impl Rectangle {
    pub fn make_viewport(self) {
        // SAFETY: takes no pointers.
        unsafe { glViewport(self.corner[0], self.corner[1], self.size.x as i32, self.size.y as i32) }
    }

    /// Runs `draw` with the scissor test set to this rectangle.
    pub fn with_scissor(self, draw: impl FnOnce()) {
        set_enabled(GL_SCISSOR_TEST, true);
        // SAFETY: takes no pointers.
        unsafe { glScissor(self.corner[0], self.corner[1], self.size.x as i32, self.size.y as i32) };
        draw();
        set_enabled(GL_SCISSOR_TEST, false);
    }
}

pub struct Texture {
    name: u32,
    format: Format,
    pub size: UVec2,
}

impl Texture {
    /// An empty texture that is clamped at its edges. Bytes and halves are filtered.
    pub fn new(format: Format, size: UVec2) -> Self {
        Self::with_pixels::<u8>(format, size, &[])
    }

    /// `pixels` are row by row, or empty.
    pub fn with_pixels<T: Pod>(format: Format, size: UVec2, pixels: &[T]) -> Self {
        assert!(pixels.is_empty() || size_of_val(pixels) == size.element_product() as usize * format.pixel_bytes());
        let data = if pixels.is_empty() { std::ptr::null() } else { pixels.as_ptr().cast() };
        let (stored, channels, number) = format.layout();
        let mut name = 0;
        // SAFETY: the driver writes one name, and reads no pixels or as many as were just checked.
        unsafe {
            glGenTextures(1, &mut name);
            glBindTexture(GL_TEXTURE_2D, name);
            glTexImage2D(GL_TEXTURE_2D, 0, stored as i32, size.x as i32, size.y as i32, 0, channels, number, data);
        }
        let filter = if matches!(format, Format::Bytes | Format::Halves) { GL_LINEAR } else { GL_NEAREST };
        Self { name, format, size }
            .with_parameters(&[GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER], filter)
            .with_parameters(&[GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T], GL_CLAMP_TO_EDGE)
    }

    fn with_parameters(self, parameters: &[u32], value: u32) -> Self {
        self.bind();
        for &parameter in parameters {
            // SAFETY: takes no pointers.
            unsafe { glTexParameteri(GL_TEXTURE_2D, parameter, value as i32) };
        }
        self
    }

    pub fn repeating(self) -> Self {
        self.with_parameters(&[GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T], GL_REPEAT)
    }

    /// Makes the texture repeat and gives it mipmaps. Blending between them, if `smooth`, doubles a software renderer's
    /// work.
    pub fn tiling(self, smooth: bool) -> Self {
        self.update_mipmaps();
        self.repeating().with_parameters(
            &[GL_TEXTURE_MIN_FILTER],
            if smooth { GL_LINEAR_MIPMAP_LINEAR } else { GL_LINEAR_MIPMAP_NEAREST },
        )
    }

    pub fn sampled(self, Sampling { wraps, is_nearest }: Sampling) -> Self {
        let [across, down] = wraps.map(|wrap| match wrap {
            Wrap::Repeat => GL_REPEAT,
            Wrap::Mirror => GL_MIRRORED_REPEAT,
            Wrap::Clamp => GL_CLAMP_TO_EDGE,
        });
        self.with_parameters(&[GL_TEXTURE_WRAP_S], across)
            .with_parameters(&[GL_TEXTURE_WRAP_T], down)
            .with_parameters(&[GL_TEXTURE_MAG_FILTER], if is_nearest { GL_NEAREST } else { GL_LINEAR })
    }

    /// Turns on depth comparison, for a `sampler2DShadow`.
    pub fn with_depth_comparison(self) -> Self {
        self.with_parameters(&[GL_TEXTURE_COMPARE_MODE], GL_COMPARE_REF_TO_TEXTURE)
            .with_parameters(&[GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER], GL_LINEAR)
    }

    pub fn update_mipmaps(&self) {
        self.bind();
        // SAFETY: takes no pointers.
        unsafe { glGenerateMipmap(GL_TEXTURE_2D) }
    }

    pub(super) fn bind(&self) {
        // SAFETY: takes no pointers.
        unsafe { glBindTexture(GL_TEXTURE_2D, self.name) }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: the driver reads one name.
        unsafe { glDeleteTextures(1, &self.name) }
    }
}

/// A framebuffer.
pub struct Target {
    name: u32,
    /// At most one colour texture, then at most one depth texture.
    textures: Vec<Rc<Texture>>,
}

impl Target {
    pub fn new(texture: Texture) -> Result<Self> {
        Self::with_attachments(vec![Rc::new(texture)])
    }

    pub fn with_attachments(textures: Vec<Rc<Texture>>) -> Result<Self> {
        let size = textures[0].size;
        let largest = max_texture_side();
        ensure!(size.max_element() <= largest, "it needs a {}×{} texture, and the limit is {largest}", size.x, size.y);
        let mut target = Self { name: 0, textures };
        // SAFETY: the driver writes one name, and reads one buffer's.
        let status = unsafe {
            glGenFramebuffers(1, &mut target.name);
            glBindFramebuffer(GL_FRAMEBUFFER, target.name);
            for texture in &target.textures {
                let slot = if texture.format == Format::Depth { GL_DEPTH_ATTACHMENT } else { GL_COLOR_ATTACHMENT0 };
                glFramebufferTexture2D(GL_FRAMEBUFFER, slot, GL_TEXTURE_2D, texture.name, 0);
            }
            if target.texture().format == Format::Depth {
                glDrawBuffers(1, &GL_NONE);
                glReadBuffer(GL_NONE);
            }
            glCheckFramebufferStatus(GL_FRAMEBUFFER)
        };
        ensure!(status == GL_FRAMEBUFFER_COMPLETE, "the driver cannot draw to one of its textures ({status:#x})");
        Ok(target)
    }

    pub fn texture(&self) -> &Rc<Texture> {
        &self.textures[0]
    }

    pub fn depth(&self) -> &Rc<Texture> {
        &self.textures[self.textures.len() - 1]
    }

    pub fn size(&self) -> UVec2 {
        self.texture().size
    }

    pub fn bind(&self) {
        // SAFETY: takes no pointers.
        unsafe { glBindFramebuffer(GL_FRAMEBUFFER, self.name) };
        Rectangle { corner: [0, 0], size: self.size() }.make_viewport();
    }

    /// Binds the target and clears its depth, and its colour if given one.
    pub fn clear(&self, color: Option<Vec4>) {
        self.bind();
        DrawState::SOLID.apply();
        let [red, green, blue, alpha] = color.unwrap_or_default().to_array();
        // SAFETY: takes no pointers.
        unsafe {
            glClearColor(red, green, blue, alpha);
            glClear(GL_DEPTH_BUFFER_BIT | color.map_or(0, |_| GL_COLOR_BUFFER_BIT));
        }
    }

    /// Binds the target, and copies in whichever of colour and depth both have.
    pub fn copy_from(&self, source: &Self) {
        self.bind();
        let [width, height] = self.size().as_ivec2().to_array();
        // SAFETY: takes no pointers.
        unsafe {
            glBindFramebuffer(GL_READ_FRAMEBUFFER, source.name);
            let both = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT;
            glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, both, GL_NEAREST);
        }
    }

    /// Reads back the colours, from the bottom row up.
    pub fn read<T: Pod>(&self) -> Vec<T> {
        self.bind();
        let format = self.texture().format;
        let size = self.size();
        let (_, channels, number) = format.layout();
        let bytes = size.element_product() as usize * format.pixel_bytes();
        let mut pixels = vec![T::zeroed(); bytes.div_ceil(size_of::<T>())];
        // SAFETY: `pixels` has room for every pixel in this layout.
        unsafe { glReadPixels(0, 0, size.x as i32, size.y as i32, channels, number, pixels.as_mut_ptr().cast()) };
        pixels
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: the driver reads one name.
        unsafe { glDeleteFramebuffers(1, &self.name) }
    }
}
