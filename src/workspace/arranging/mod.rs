//! Working out the edits that copy, move and drop several objects at once.

mod dropping;
mod fragment;
pub mod names;
mod pieces;
mod placement;

pub use dropping::{DropTarget, drop_edits};
pub use fragment::{Insertion, SceneFragment};
pub use pieces::Piece;
pub use placement::{Placement, TransformChange};
