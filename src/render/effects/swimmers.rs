//! Animates the other swimmers, and poses those that can be seen.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec3;

use super::particles::RANGE;
use super::surface_contact::SurfaceContact;
use super::wakes::Wakes;
use crate::render::figure::{Animation, PosedFigure};
use crate::render::{Camera, Figure, Frame};

/// A swimmer that is more than this many of its heights away is too small to draw.
const SIGHT: f64 = 80.0;
/// No more swimmers than this leave wakes.
const MAX_WAKES: usize = 12;

#[derive(Default)]
pub struct SwimmerFigures {
    /// The index in the frame of each swimmer that is drawn, with its posed body.
    pub posed: Vec<(usize, PosedFigure)>,
    animations: HashMap<Arc<str>, Animation>,
}

impl SwimmerFigures {
    pub fn advance(&mut self, frame: &Frame, wakes: &mut Wakes, seconds: f64) {
        self.posed.clear();
        // One that comes into view starts afresh, and so does every one after a jump in time.
        let mut before = std::mem::take(&mut self.animations);
        if frame.has_jumped {
            before.clear();
        }
        let mut wakes_left = MAX_WAKES;
        for (index, swimmer) in frame.swimmers.iter().enumerate() {
            let figure = &swimmer.figure;
            if wakes_left > 0
                && !figure.diving
                && figure.feet.distance(frame.camera.position) < RANGE
                && let Some(contact) = SurfaceContact::of_figure(figure, &frame.water)
            {
                wakes.add_trail(&contact, seconds, false);
                wakes_left -= 1;
            }
            if !is_in_view(figure, &frame.camera) {
                continue;
            }
            let mut animation = before.remove(&swimmer.id).unwrap_or_default();
            animation.advance_as(&swimmer.model, figure, frame, seconds);
            self.posed.push((index, PosedFigure::of_swimmer(swimmer, frame, &mut animation, seconds)));
            self.animations.insert(swimmer.id.clone(), animation);
        }
    }
}

/// Whether the figure is in the picture, or near enough to it for its shadow to be.
fn is_in_view(figure: &Figure, camera: &Camera) -> bool {
    let seen = camera.axes().transpose() * (figure.feet - camera.position);
    let half_width = camera.spread() * (-seen.z).max(0.0) + 3.0 * figure.height;
    seen.truncate().abs().cmple(half_width).all()
        && (-3.0..SIGHT).contains(&(-seen.z / figure.height))
        && !camera.cuts_away(figure.feet - DVec3::Z * figure.height)
}
