//! What water does to props: submerged volume, lift and drag.

mod settings;

pub use settings::{PartSettings, PropSettings};
