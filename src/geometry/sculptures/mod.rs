//! The built-in models that a solid can have as its shape. Each is made by code, with portable arithmetic, so it is
//! the same on every system.

mod coral;
mod rock;
mod sculpture;

pub use coral::CORAL;
pub use rock::ROCK;
pub use sculpture::Sculpture;
