//! Shares the OpenGL context with miniquad, by saving and restoring the state that it relies on.

use macroquad::miniquad::gl::*;

use super::driver::{get_integer, set_enabled};
use super::state::DrawState;
use super::texture::Rectangle;

const GL_VERTEX_ARRAY_BINDING: u32 = 0x85B5;
/// The source and destination factors for colour, then for alpha.
const BLEND_FACTORS: [u32; 4] = [0x80C9, 0x80C8, 0x80CB, 0x80CA];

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
        set_enabled(GL_SCISSOR_TEST, false);
        Self {
            vertex_array: get_integer(GL_VERTEX_ARRAY_BINDING) as u32,
            framebuffer: get_integer(GL_DRAW_FRAMEBUFFER_BINDING) as u32,
            blend: get_integer(GL_BLEND) != 0,
            blend_factors: BLEND_FACTORS.map(|name| get_integer(name) as u32),
            cull: get_integer(GL_CULL_FACE) != 0,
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
        DrawState::FLAT.apply();
        set_enabled(GL_BLEND, self.blend);
        set_enabled(GL_CULL_FACE, self.cull);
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
