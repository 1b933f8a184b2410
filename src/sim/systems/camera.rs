//! Moves each camera with the character that it follows.

use super::Scenery;
use crate::camera::{self, CameraSettings, Subject};
use crate::sim::components::{Controls, FollowCamera, Pawn};
use crate::sim::entities::Query;

type Cameras<'a> = Query<'a, &'static mut FollowCamera>;

/// Holds the view within the camera's limits, and notes whether the player has turned the view.
pub fn limit_views(mut cameras: Cameras<'_>, mut targets: Query<'_, &mut Controls>, settings: &CameraSettings) {
    let mut targets = targets.view();
    for camera in &mut cameras {
        let Some(controls) = targets.get_mut(camera.target) else { continue };
        let look = &mut controls.input.look;
        *look = settings.allowed_look(*look);
        if camera.look.is_some_and(|last| last != *look) {
            camera.memory.left_alone = 0.0;
        }
    }
}

/// Turns the view after a flyer, or round behind a character whose player has left the view alone.
pub fn swing_views(
    mut cameras: Cameras<'_>,
    mut targets: Query<'_, (&Pawn, &mut Controls)>,
    settings: &CameraSettings,
    dt: f64,
) {
    let mut targets = targets.view();
    for camera in &mut cameras {
        let Some((pawn, controls)) = targets.get_mut(camera.target) else { continue };
        let input = &mut controls.input;
        let subject = pawn.as_subject(pawn.pose(), input.look);
        input.look = camera::turn_view(&mut camera.memory, settings, &subject, input.movement, dt);
        camera.look = Some(controls.input.look);
    }
}

pub fn move_cameras(
    mut cameras: Cameras<'_>,
    mut targets: Query<'_, (&Pawn, &Controls)>,
    mut scenery: Scenery<'_>,
    settings: &CameraSettings,
) {
    let targets = targets.view();
    for camera in &mut cameras {
        let Some((pawn, controls)) = targets.get(camera.target) else { continue };
        let around = scenery.in_sight(pawn, settings);
        if camera.teleports.replace(pawn.teleports).is_some_and(|seen| seen != pawn.teleports) {
            camera.memory.rig = None;
        }
        let moved = pawn.character.position - pawn.previous.feet;
        let subject = Subject { moved, ..pawn.as_subject(pawn.pose(), controls.input.look) };
        camera::aim(&mut camera.memory, settings, &subject, &around, around.dt);
    }
}
