//! Frees large things away from the frame loop.

use std::thread;

/// A long recording takes several frames' time to free. Where there are no threads, it is freed at once.
pub fn drop_in_background<T: Send + 'static>(garbage: T) {
    let _ = thread::Builder::new().spawn(move || drop(garbage));
}
