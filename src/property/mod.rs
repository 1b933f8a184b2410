//! The reflection system for settings. Each tunable is declared once, with its name, unit, range, default, help, and
//! what changing it invalidates.
//!
//! The declaration drives validation, the scene file, `--set`, scripts, the inspector and the
//! property reference, so none of them can drift from the others.

mod collections;
mod declare;
mod diagnostic;
mod edit;
mod field;
mod flatten;
mod invalidation;
mod path;
mod schema;
mod stale;
mod value;

pub use collections::Objects;
pub(crate) use declare::{choice, tunables};
pub use diagnostic::{Diagnostic, unknown_key};
pub use edit::{Change, Edit};
pub use field::{Color, Field, Rotation, american_spelling, check_required, choose, table_entries};
pub use flatten::{flat_count, flattened, owner_of, table_of};
pub use path::Path;
pub use schema::{Kind, Property, Role, Rule, WORLD_LIMIT};
pub use stale::Stale;
pub use value::{Table, Value, rounded, rounded_vector};
