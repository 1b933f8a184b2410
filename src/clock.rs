//! The wall clock, for pacing frames. No tick reads it.

#[cfg(not(target_arch = "wasm32"))]
pub use std::time::Instant;

/// The standard library has no clock in a browser, so this one asks the page.
#[cfg(target_arch = "wasm32")]
#[derive(Clone, Copy)]
pub struct Instant(f64);

#[cfg(target_arch = "wasm32")]
impl Instant {
    #[allow(unsafe_code)]
    pub fn now() -> Self {
        #[link(wasm_import_module = "env")]
        unsafe extern "C" {
            /// The page's clock, in seconds since 1970. It never goes back.
            safe fn now() -> f64;
        }
        Self(now())
    }

    pub fn elapsed(&self) -> std::time::Duration {
        std::time::Duration::from_secs_f64((Self::now().0 - self.0).max(0.0))
    }
}
