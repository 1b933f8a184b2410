//! The simulation's ECS components. Bodies of water, fluid volumes, exclusions, solids and ladders are components too:
//! their own modules define them, and an `Arc` shares them.

mod camera;
mod controls;
mod looks;
mod motion;
mod moving_solid;
mod pawn;
mod prop;
mod rope;
mod script;
mod static_collider;
mod swimmer;
mod tick_recorder;
mod trigger;
mod wetness;

pub use camera::FollowCamera;
pub use controls::Controls;
pub use looks::{CharacterModel, SoundBank};
pub use motion::{BroadPhaseProxy, PropMotion};
pub use moving_solid::{MovingSolid, Travel, Tween};
pub use pawn::{CharacterName, ExternalMotion, PLAYER_NAME, Pawn, PawnPose, PropLoads};
pub use prop::{Bilge, Floating, Held, JustPlaced, Prop};
pub use rope::Rope;
pub use script::Script;
pub use static_collider::{CarvedTerrain, StaticCollider};
pub use swimmer::Swimmer;
pub use tick_recorder::{CharacterTick, TickRecorder, TickStart};
pub use trigger::Trigger;
pub use wetness::Wetness;
