//! `FrameOutput`: what the interface hands to the window's main loop after each frame.

use crate::render::Frame;

/// What the interface wants of the window in this frame.
pub struct FrameOutput {
    pub frame: Frame,
    /// The mouse turns the view, and its pointer is hidden.
    pub captures_mouse: bool,
    pub wants_screenshot: bool,
    /// The user has asked for a clip of the last seconds of play.
    pub wants_clip: bool,
    /// The clipboard's text is to come as a paste in the next frame.
    pub wants_paste: bool,
}
