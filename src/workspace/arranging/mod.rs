//! Working out the edits that copy, move and drop several objects at once.

mod dropping;
mod excerpt;
pub mod names;
mod pieces;
mod placement;

pub use dropping::{Onto, drop_edits};
pub use excerpt::{Excerpt, Landing};
pub use pieces::Piece;
pub use placement::{Motion, Placement};
