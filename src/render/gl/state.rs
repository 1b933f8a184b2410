//! The depth test, culling and blending that a draw call uses.

use macroquad::miniquad::gl::*;

use super::driver::set_enabled;

const GL_DEPTH_CLAMP: u32 = 0x864F;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Ignore,
    Test,
    Write,
    /// Writes depth, and flattens what is too near onto the near plane instead of clipping it.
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
    /// Premultiplied alpha blending, which keeps the target's alpha.
    Over,
    Add,
}

#[derive(Clone, Copy)]
pub struct DrawState {
    pub depth: Depth,
    pub faces: Faces,
    pub blend: Blend,
}

impl DrawState {
    pub const FLAT: Self = Self { depth: Depth::Ignore, faces: Faces::Both, blend: Blend::Replace };
    pub const SOLID: Self = Self { depth: Depth::Write, faces: Faces::Front, blend: Blend::Replace };
    pub const TRANSLUCENT: Self = Self { depth: Depth::Test, faces: Faces::Both, blend: Blend::Over };

    pub fn apply(self) {
        set_enabled(GL_DEPTH_TEST, self.depth != Depth::Ignore);
        set_enabled(GL_DEPTH_CLAMP, self.depth == Depth::WriteClamped);
        set_enabled(GL_CULL_FACE, self.faces != Faces::Both);
        set_enabled(GL_BLEND, self.blend != Blend::Replace);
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
