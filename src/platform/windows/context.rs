//! Creates an OpenGL 3.3 context on Windows. miniquad asks for 3.1, and some drivers give no more than is asked for.

use macroquad::miniquad::gl::{glBindVertexArray, glGenVertexArrays};
use windows_sys::Win32::Graphics::Gdi::HDC;
use windows_sys::Win32::Graphics::OpenGL::{
    HGLRC, wglGetCurrentContext, wglGetCurrentDC, wglGetProcAddress, wglMakeCurrent,
};

/// The context's attributes, as pairs of name and value: the major version, the minor version and the core profile.
const OPENGL_3_3: [i32; 7] = [0x2091, 3, 0x2092, 3, 0x9126, 1, 0];

type CreateContext = unsafe extern "system" fn(HDC, HGLRC, *const i32) -> HGLRC;

/// Before the first frame, moves to a context of 3.3 that shares what has been loaded. Where there is none, the
/// renderer will say what it lacks.
pub fn raise_version() {
    // SAFETY: the function has this signature in WGL_ARB_create_context, and reads the list up to its zero. The driver
    // writes one name.
    unsafe {
        let Some(create) = wglGetProcAddress(c"wglCreateContextAttribsARB".as_ptr().cast()) else { return };
        let create = std::mem::transmute::<unsafe extern "system" fn() -> isize, CreateContext>(create);
        let (device, first) = (wglGetCurrentDC(), wglGetCurrentContext());
        let raised = create(device, first, OPENGL_3_3.as_ptr());
        if raised.is_null() || wglMakeCurrent(device, raised) == 0 {
            wglMakeCurrent(device, first);
            return;
        }
        // Vertex arrays are not shared, and miniquad counts on one being bound.
        let mut vertex_array = 0;
        glGenVertexArrays(1, &mut vertex_array);
        glBindVertexArray(vertex_array);
    }
}
