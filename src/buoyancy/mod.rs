//! What water does to props: submerged volume, lift and drag.

mod cut;
mod energy;
mod forces;
mod hull;
mod immersion;
mod palette;
mod part;
mod pass;
mod settings;
mod symmetric;
#[cfg(test)]
mod tests;

pub use forces::Screw;
pub use hull::Hull;
pub use palette::{Material, PropKind};
pub use pass::{Burden, Drive, Floater, Pass, Submersion, Tick};
pub use settings::{PartSettings, PropSettings};
