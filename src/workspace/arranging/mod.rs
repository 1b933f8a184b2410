//! The level editor's operations on several objects at once: copying, moving, dropping and adding prefabs. Each works
//! out a list of edits, and leaves the scene as it is.

mod dropping;
mod fragment;
pub mod names;
mod pieces;
mod placement;
mod references;

pub use dropping::{DropTarget, drop_edits};
pub use fragment::{Insertion, SceneFragment};
pub use pieces::Piece;
pub use placement::{Placement, TransformChange};
