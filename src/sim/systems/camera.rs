//! The camera's turn: it swings the view behind the character, and then follows it.

use glam::DVec2;

use super::Scenery;
use crate::camera::{self, CameraSettings, Subject};
use crate::sim::components::{Follower, Player};
use crate::sim::entities::Query;
use crate::sim::resources::Controls;

/// Holds the view within its limits, and notes whether the player has turned it.
pub fn limit_view(mut followers: Query<'_, &mut Follower>, settings: &CameraSettings, look: &mut DVec2) {
    look.y = settings.allowed_pitch(look.y);
    for follower in followers.iter().filter(|follower| follower.look.is_some_and(|last| last != *look)) {
        follower.memory.left_alone = 0.0;
    }
}

pub fn swing_view(
    mut followers: Query<'_, &mut Follower>,
    mut players: Query<'_, &Player>,
    settings: &CameraSettings,
    controls: &mut Controls,
    dt: f64,
) {
    for (Follower { memory, look }, player) in followers.iter().zip(&mut players) {
        let (heading, facing) = (controls.input.look.x, player.character.facing);
        controls.turn_view(camera::swing_behind(memory, settings, heading, facing, dt));
        *look = Some(controls.input.look);
    }
}

pub fn move_camera(
    mut followers: Query<'_, &mut Follower>,
    mut players: Query<'_, &Player>,
    scenery: Scenery<'_>,
    settings: &CameraSettings,
    look: DVec2,
) {
    let Some((follower, player)) = followers.iter().zip(&mut players).next() else { return };
    let around = scenery.in_sight(player, settings);
    let subject = Subject { moved: player.character.position - player.previous.0, ..player.as_subject(look) };
    camera::aim(&mut follower.memory, settings, &subject, &around, around.dt);
}
