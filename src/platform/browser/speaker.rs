//! Sound in a browser. The page asks for samples between frames, and queues them for playing.

use std::cell::RefCell;

type Fill = Box<dyn FnMut(&mut [[f32; 2]], u32)>;

thread_local! {
    /// What makes the samples, and those that the page was last given.
    static STREAM: RefCell<(Option<Fill>, Vec<[f32; 2]>)> = RefCell::default();
}

pub struct Speaker;

impl Speaker {
    /// `fill` is asked for stereo frames, and told how many there are in a second.
    pub fn open(fill: impl FnMut(&mut [[f32; 2]], u32) + 'static) -> Self {
        STREAM.with_borrow_mut(|(source, _)| *source = Some(Box::new(fill)));
        Self
    }

    /// A browser plays to no device without saying so.
    pub fn take_failure(&self) -> Option<anyhow::Error> {
        None
    }
}

/// Returns where the next `count` frames lie, until the next call.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn fill_sound(count: usize, rate: u32) -> *const [f32; 2] {
    STREAM.with_borrow_mut(|(source, frames)| {
        frames.resize(count, [0.0; 2]);
        if let Some(fill) = source {
            fill(frames, rate);
        }
        frames.as_ptr()
    })
}
