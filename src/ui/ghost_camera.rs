//! While a tuning is being changed, the camera steps aside to show the ghosts' whole paths. From
//! behind the character they would lie behind the camera.

use glam::{DVec2, DVec3};

use crate::geometry::{Aabb, Ray, heading_of, level, look_vector, smoothstep, wrap_degrees};
use crate::render::Frame;
use crate::workspace::{GhostKind, Workspace};

const EASE_SECONDS: f64 = 0.5;
const PITCH: f64 = -14.0;
/// A shorter path can be seen from where the camera is.
const SHORTEST_PATH: f64 = 2.0;

#[derive(Default)]
pub struct GhostCamera {
    /// The position and look from the side. It is chosen once for a take, so that the ghost is seen
    /// to move against a still picture.
    side: Option<(DVec3, DVec2)>,
    /// The end of the take that `side` was chosen for.
    take_end: f64,
    /// The end of the take for which the player has taken the camera back.
    dismissed: Option<f64>,
    weight: f64,
}

impl GhostCamera {
    pub fn dismiss(&mut self, workspace: &Workspace) {
        self.dismissed = Some(workspace.lab.ghosts.span.1);
    }

    pub fn aim(&mut self, frame: &mut Frame, workspace: &Workspace, allowed: bool, seconds: f64) {
        let ghosts = &workspace.lab.ghosts;
        let is_retuned = ghosts.tracks.iter().any(|(kind, _)| *kind == GhostKind::Retuned);
        let is_wanted = allowed && is_retuned && !workspace.are_ghosts_live() && self.dismissed != Some(ghosts.span.1);
        if is_wanted && (self.weight == 0.0 || self.take_end != ghosts.span.1) {
            (self.side, self.take_end) = (side_view(frame, workspace), ghosts.span.1);
        }
        let Some((position, look)) = self.side else { return };
        self.weight = (self.weight + if is_wanted { seconds } else { -2.0 * seconds } / EASE_SECONDS).clamp(0.0, 1.0);
        let (camera, weight) = (&mut frame.camera, smoothstep(self.weight));
        camera.position = camera.position.lerp(position, weight);
        camera.look += DVec2::new(wrap_degrees(look.x - camera.look.x), look.y - camera.look.y) * weight;
        frame.character.iter_mut().for_each(|figure| figure.hidden &= weight < 0.2);
    }
}

/// Looks across the path that was played, from the side with more room.
fn side_view(frame: &Frame, workspace: &Workspace) -> Option<(DVec3, DVec2)> {
    let (_, played) = workspace.lab.ghosts.tracks.first()?;
    let (first, last) = (played.ticks.first()?.1.position, played.ticks.last()?.1.position);
    let now = frame.character.as_ref()?.feet;
    let path = Aabb::from_points(played.ticks.iter().map(|(_, character)| character.position));
    // After a respawn the character is elsewhere, and is what the player is looking at.
    if path.extents().length() < SHORTEST_PATH || level(now).distance(level(last)) > 8.0 {
        return None;
    }
    // A ghost with less friction goes further, so there is room ahead.
    let bounds = Aabb::from_points([path.mins, path.maxs, now, last + (last - first) * 0.3]);
    let center = bounds.center() + DVec3::Y * (0.6 * played.settings.height);
    let half = DVec2::new(level(bounds.extents()).length(), bounds.extents().y + played.settings.height) / 2.0 + 1.0;
    let distance = (half / frame.camera.spread()).max_element().min(40.0);
    let view = |turn: f64| {
        let look = DVec2::new(heading_of(level(last - first)) + turn, PITCH);
        let wall = frame.water.ground.cast_ray(&Ray::new(center, -look_vector(look)), distance);
        (wall.map_or(distance, |hit| hit.distance - 0.3), look)
    };
    let (room, look) = [view(90.0), view(-90.0)].into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (room > distance / 2.0).then(|| (center - look_vector(look) * room, look))
}
