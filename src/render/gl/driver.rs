//! Small safe wrappers for reading OpenGL's state and turning its capabilities on and off.

use std::ffi::CStr;

use macroquad::miniquad::gl::*;

const GL_RENDERER: u32 = 0x1F01;

pub fn get_integer(name: u32) -> i32 {
    let mut value = 0;
    // SAFETY: every name asked for here is of a single integer.
    unsafe { glGetIntegerv(name, &mut value) };
    value
}

pub fn set_enabled(capability: u32, on: bool) {
    // SAFETY: takes no pointers.
    unsafe { if on { glEnable(capability) } else { glDisable(capability) } }
}

pub fn driver_name() -> String {
    // SAFETY: with a current context, the driver returns a static string that ends in a zero.
    unsafe { CStr::from_ptr(glGetString(GL_RENDERER).cast()) }.to_string_lossy().into_owned()
}

pub fn max_texture_side() -> u32 {
    get_integer(GL_MAX_TEXTURE_SIZE) as u32
}

/// Waits until everything has been drawn.
pub fn finish() {
    // SAFETY: takes no pointers.
    unsafe { glFinish() }
}
