//! What entities are made of. Bodies of water, volumes, exclusions, solids and ladders are components as their
//! own modules define them, shared through an `Arc`.

mod camera;
mod fixed;
mod looks;
mod motion;
mod player;
mod prop;
mod script;
mod wetness;

pub use camera::Follower;
pub use fixed::{Fixed, Land};
pub use looks::{CharacterModel, SoundBank};
pub use motion::{BroadPhaseProxy, Motion};
pub use player::{ExternalMotion, Player};
pub use prop::{Bilge, Floating, Held, JustPlaced, Prop};
pub use script::Script;
pub use wetness::Wetness;
