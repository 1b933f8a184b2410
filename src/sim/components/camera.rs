//! A camera that follows a character.

use glam::DVec2;
use hecs::Entity;

use crate::camera::CameraMemory;

#[derive(Clone)]
pub struct FollowCamera {
    /// The character that it follows, whose view it shows.
    pub target: Entity,
    pub memory: CameraMemory,
    /// The target's count of teleports when the camera last moved.
    pub teleports: Option<u64>,
    /// The view as the last tick left it. If the next tick finds another, the player has turned it.
    pub look: Option<DVec2>,
}
