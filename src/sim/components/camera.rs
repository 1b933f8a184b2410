//! The camera that follows the character.

use glam::DVec2;

use crate::camera::CameraMemory;

#[derive(Clone)]
pub struct Follower {
    pub memory: CameraMemory,
    /// The view as the last tick left it. If the next finds another, the player has turned it.
    pub look: Option<DVec2>,
}
