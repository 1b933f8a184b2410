//! For the level editor's Draw tool: makes the settings of a lake, a pool or a river from points that were clicked on
//! the ground.

use glam::DVec3;

use crate::geometry::{Terrain, horizontal};
use crate::property::rounded_vector;
use crate::scene::Scene;
use crate::water::{BodyKind, BodySettings, RiverPoint};

/// Places are kept to the centimetre, so that files read well.
pub const DECIMALS: i32 = 2;

/// A body of water that is being drawn by clicking on the ground.
#[derive(Clone, Debug)]
pub struct Sketch {
    pub kind: BodyKind,
    pub points: Vec<DVec3>,
}

impl Sketch {
    pub fn is_complete(&self) -> bool {
        self.points.len() >= if self.kind == BodyKind::River { 2 } else { 3 }
    }

    pub(super) fn body(&self, scene: &Scene, terrain: Option<&Terrain>) -> BodySettings {
        let carve = terrain.is_some();
        let is_river = self.kind == BodyKind::River;
        // Carved water lies a little below the ground that was clicked; other water stands on it.
        let rise = if carve { -0.4 } else { 2.0 };
        let sea_level = scene
            .water
            .iter()
            .filter(|(_, body)| body.kind == BodyKind::Ocean)
            .map(|(_, ocean)| ocean.level)
            .fold(f64::MIN, f64::max);
        let mut points: Vec<DVec3> = self
            .points
            .iter()
            .map(|point| rounded_vector(point.with_y((point.y + rise).max(sea_level)), DECIMALS))
            .collect();
        let body = BodySettings { kind: self.kind, carve, ..BodySettings::default() };
        if !is_river {
            return BodySettings {
                level: points.iter().map(|point| point.y).fold(f64::MAX, f64::min),
                depth: Some(3.0),
                outline: points.into_iter().map(horizontal).collect(),
                ..body
            };
        }
        if points[0].y < points[points.len() - 1].y {
            points.reverse();
        }
        let shore = terrain.and_then(|terrain| shore_crossing(&points, terrain, sea_level));
        let mouth_fade_length = if shore.is_some() { 12.0 } else { 0.0 };
        if let Some((index, point)) = shore {
            points.insert(index, point);
        }
        // A river never runs uphill.
        let mut lowest = f64::MAX;
        let mut downhill = Vec::new();
        for point in points {
            lowest = lowest.min(point.y);
            downhill.push(RiverPoint { position: point.with_y(lowest), width: Some(8.0), ..RiverPoint::default() });
        }
        BodySettings { points: downhill, blend_band: 2.0, mouth_fade_length, ..body }
    }
}

/// Where a river's course leaves the land, and the index that a point there would have. Without
/// that point, a river that is drawn far out to sea would stand above it.
fn shore_crossing(points: &[DVec3], terrain: &Terrain, sea_level: f64) -> Option<(usize, DVec3)> {
    let at_sea = points.iter().position(|point| point.y <= sea_level).filter(|index| *index > 0)?;
    let along = (2..19).map(|step| points[at_sea - 1].lerp(points[at_sea], f64::from(step) / 20.0));
    let shore = along
        .into_iter()
        .find(|point| terrain.height_at(horizontal(*point)).is_none_or(|ground| ground <= sea_level))?;
    Some((at_sea, rounded_vector(shore.with_y(sea_level), DECIMALS)))
}
