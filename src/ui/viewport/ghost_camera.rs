//! When the user changes a swim setting, ghosts replay the last seconds of play (the "take"). This camera moves to the
//! side to show their whole paths, which would otherwise lie behind the follow camera.

use glam::{DVec2, DVec3};

use crate::geometry::{Aabb, Ray, heading_of, horizontal, look_vector, smoothstep, wrap_degrees};
use crate::render::Frame;
use crate::scene::Collection;
use crate::water::Mode;
use crate::workspace::{GhostKind, Workspace, pick};

const EASE_SECONDS: f64 = 0.5;
/// The pitches to try, in order: from the side, which shows sinking best, and then from above.
const PITCHES: [f64; 4] = [-10.0, 3.0, -35.0, -60.0];
/// Nearer to the surface than this, waves and foam would fill the picture.
const SURFACE_CLEARANCE: f64 = 0.7;
/// A shorter path can be seen from where the camera is.
const MIN_PATH_LENGTH: f64 = 2.0;
/// An edit's ghost is worked out in the background, so the camera waits this long for it.
const GHOST_WAIT_SECONDS: f64 = 1.0;

#[derive(Default)]
pub struct GhostCamera {
    /// The position, heading and pitch of the side view. It is chosen once for a take, so that the ghost is seen to
    /// move against a still picture.
    side: Option<(DVec3, DVec2)>,
    /// The end of the take that is being watched, or `None` while the camera is the character's.
    watched: Option<f64>,
    /// How far the camera has blended to the side view, from 0 to 1.
    weight: f64,
    /// The document's revision, and how much longer a ghost counts as the result of the edit that made it.
    revision: u64,
    wait_left: f64,
}

impl GhostCamera {
    pub fn dismiss(&mut self) {
        self.watched = None;
        self.wait_left = 0.0;
    }

    /// Blends the frame's camera toward the side view. It steps aside only after an edit, and stays until
    /// the player plays again.
    pub fn aim(&mut self, frame: &mut Frame, workspace: &Workspace, allowed: bool, seconds: f64) {
        let revision = workspace.document().revision();
        self.wait_left = if revision == self.revision { self.wait_left - seconds } else { GHOST_WAIT_SECONDS };
        self.revision = revision;
        let ghosts = &workspace.lab().ghosts;
        let is_retuned = ghosts.tracks.iter().any(|(kind, _)| *kind == GhostKind::Retuned);
        // The side view shows the ghosts well from where it is.
        if frame.camera.is_cutaway() {
            return;
        }
        let is_moving = workspace.sim().input().is_steered() && !workspace.playback().paused;
        let take = (allowed && !is_moving && is_retuned && !workspace.lab().are_ghosts_live(workspace.playback()))
            .then_some(ghosts.span.1);
        if take != self.watched {
            self.watched = if self.wait_left > 0.0 { take } else { None };
            if self.watched.is_some() {
                self.side = side_view(frame, workspace);
            }
        }
        let is_wanted = self.watched.is_some();
        let Some((position, look)) = self.side else { return };
        self.weight = (self.weight + if is_wanted { seconds } else { -2.0 * seconds } / EASE_SECONDS).clamp(0.0, 1.0);
        let camera = &mut frame.camera;
        let weight = smoothstep(self.weight);
        camera.position = camera.position.lerp(position, weight);
        camera.look += DVec2::new(wrap_degrees(look.x - camera.look.x), look.y - camera.look.y) * weight;
        if let Some(figure) = &mut frame.character {
            figure.opacity = figure.opacity.max(smoothstep(4.0 * weight));
        }
    }
}

/// Looks across the path that was played, from the first direction that has a clear view.
fn side_view(frame: &Frame, workspace: &Workspace) -> Option<(DVec3, DVec2)> {
    let (_, played) = workspace.lab().ghosts.tracks.first()?;
    let (first, last) = (played.ticks.first()?.1.position, played.ticks.last()?.1.position);
    let now = frame.character.as_ref()?.feet;
    let path = Aabb::from_points(played.ticks.iter().map(|(_, character)| character.position));
    // After a respawn the character is elsewhere, and is what the player is looking at.
    if path.extents().length() < MIN_PATH_LENGTH || horizontal(now).distance(horizontal(last)) > 8.0 {
        return None;
    }
    // A ghost with less friction goes further, so there is room ahead.
    let bounds = Aabb::from_points([path.mins, path.maxs, now, last + (last - first) * 0.3]);
    let center = bounds.center() + DVec3::Y * (0.6 * played.settings.height);
    let half =
        DVec2::new(horizontal(bounds.extents()).length(), bounds.extents().y + played.settings.height) / 2.0 + 1.0;
    let distance = (half / frame.camera.spread()).max_element().min(40.0);
    let is_clear = |look: &DVec2| {
        let ray = Ray::new(center, -look_vector(*look));
        let eye = ray.point_at(distance);
        let water = frame.water.sample(eye, Mode::StillWater);
        let is_awash = water.water.is_some() && (eye.y - water.height).abs() < SURFACE_CLEARANCE;
        let is_hidden = |place: DVec3| {
            let hit = pick::non_water(workspace.sim(), &Ray::new(place, (eye - place).normalize()));
            hit.is_some_and(|hit| {
                hit.distance < place.distance(eye) + 0.5 && hit.object.collection != Collection::Character
            })
        };
        let chests = [first, played.ticks[played.ticks.len() / 2].1.position, last]
            .map(|feet| feet + DVec3::Y * (0.6 * played.settings.height));
        !is_awash && !is_hidden(center) && !chests.into_iter().any(is_hidden)
    };
    let heading = heading_of(horizontal(last - first));
    let look = PITCHES
        .into_iter()
        .flat_map(|pitch| [90.0, -90.0].map(|turn| DVec2::new(heading + turn, pitch)))
        .find(is_clear)?;
    // Looking a little over the path puts it below the cards at the top of the view.
    let spare = frame.camera.spread().y - half.y / distance;
    let tilt = spare.clamp(0.0, 0.35 * frame.camera.spread().y).atan().to_degrees();
    Some((center - look_vector(look) * distance, look + DVec2::Y * tilt))
}
