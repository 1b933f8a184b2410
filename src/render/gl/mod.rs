//! The OpenGL that the renderer needs, as owned objects. It calls miniquad's bindings rather than its
//! pipelines, which lack float targets, shadow samplers and depth tests that do not write.
//!
//! Everything here must be used on the window's thread, inside a [`Session`].

#![allow(unsafe_code)]

mod mesh;
mod program;
mod texture;

use std::ffi::CStr;

use macroquad::miniquad::gl::*;
pub use mesh::{Buffer, Mesh};
pub use program::{Program, Programs};
pub use texture::{Format, Rectangle, Target, Texture};

const GL_RENDERER: u32 = 0x1F01;
const GL_VERTEX_ARRAY_BINDING: u32 = 0x85B5;
const GL_DEPTH_CLAMP: u32 = 0x864F;
/// The source and destination factors for colour, then for alpha.
const BLEND_FACTORS: [u32; 4] = [0x80C9, 0x80C8, 0x80CB, 0x80CA];

fn integer(name: u32) -> i32 {
    let mut value = 0;
    // SAFETY: every name asked for here is of a single integer.
    unsafe { glGetIntegerv(name, &mut value) };
    value
}

fn switch(capability: u32, on: bool) {
    // SAFETY: takes no pointers.
    unsafe { if on { glEnable(capability) } else { glDisable(capability) } }
}

pub fn driver_name() -> String {
    // SAFETY: with a current context, the driver returns a static string that ends in a zero.
    unsafe { CStr::from_ptr(glGetString(GL_RENDERER).cast()) }.to_string_lossy().into_owned()
}

pub fn largest_texture_side() -> u32 {
    integer(GL_MAX_TEXTURE_SIZE) as u32
}

/// Waits until everything has been drawn.
pub fn finish() {
    // SAFETY: takes no pointers.
    unsafe { glFinish() }
}

/// Borrows the context from miniquad, and on dropping puts back the state that miniquad remembers.
pub struct Session {
    vertex_array: u32,
    framebuffer: u32,
    blend: bool,
    blend_factors: [u32; 4],
    cull: bool,
}

impl Session {
    pub fn begin() -> Self {
        // SAFETY: the context is held only for this call, which makes miniquad forget its bindings.
        unsafe { macroquad::window::get_internal_gl() }.quad_context.commit_frame();
        switch(GL_SCISSOR_TEST, false);
        Self {
            vertex_array: integer(GL_VERTEX_ARRAY_BINDING) as u32,
            framebuffer: integer(GL_DRAW_FRAMEBUFFER_BINDING) as u32,
            blend: integer(GL_BLEND) != 0,
            blend_factors: BLEND_FACTORS.map(|name| integer(name) as u32),
            cull: integer(GL_CULL_FACE) != 0,
        }
    }

    /// Draws to a rectangle of the window from now on.
    pub fn bind_window(&self, area: Rectangle) {
        // SAFETY: takes no pointers.
        unsafe { glBindFramebuffer(GL_FRAMEBUFFER, self.framebuffer) };
        area.make_viewport();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        State::FLAT.apply();
        switch(GL_BLEND, self.blend);
        switch(GL_CULL_FACE, self.cull);
        let [source, destination, source_alpha, destination_alpha] = self.blend_factors;
        // SAFETY: takes no pointers, and binds only what was bound before.
        unsafe {
            glDepthMask(1);
            glBlendFuncSeparate(source, destination, source_alpha, destination_alpha);
            glBindVertexArray(self.vertex_array);
            glBindBuffer(GL_ARRAY_BUFFER, 0);
            glBindFramebuffer(GL_FRAMEBUFFER, self.framebuffer);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Ignore,
    Test,
    Write,
    /// Writes, and flattens what is too near onto the near plane instead of clipping it.
    WriteClamped,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Faces {
    Both,
    Front,
    Back,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Blend {
    Replace,
    /// For colours already multiplied by their opacity. Keeps the target's alpha.
    Over,
    Add,
}

#[derive(Clone, Copy)]
pub struct State {
    pub depth: Depth,
    pub faces: Faces,
    pub blend: Blend,
}

impl State {
    pub const FLAT: Self = Self { depth: Depth::Ignore, faces: Faces::Both, blend: Blend::Replace };
    pub const SOLID: Self = Self { depth: Depth::Write, faces: Faces::Front, blend: Blend::Replace };
    pub const TRANSLUCENT: Self = Self { depth: Depth::Test, faces: Faces::Both, blend: Blend::Over };

    pub fn apply(self) {
        switch(GL_DEPTH_TEST, self.depth != Depth::Ignore);
        switch(GL_DEPTH_CLAMP, self.depth == Depth::WriteClamped);
        switch(GL_CULL_FACE, self.faces != Faces::Both);
        switch(GL_BLEND, self.blend != Blend::Replace);
        // SAFETY: takes no pointers.
        unsafe {
            glDepthFunc(GL_LEQUAL);
            glDepthMask(matches!(self.depth, Depth::Write | Depth::WriteClamped).into());
            glFrontFace(GL_CCW);
            glCullFace(if self.faces == Faces::Back { GL_FRONT } else { GL_BACK });
            match self.blend {
                Blend::Add => glBlendFunc(GL_ONE, GL_ONE),
                _ => glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE),
            }
        }
    }
}
