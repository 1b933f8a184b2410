//! From points clicked on the ground to a body of water.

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
        let (carve, is_river) = (terrain.is_some(), self.kind == BodyKind::River);
        // Carved water lies a little below the ground that was clicked; other water stands on it.
        let (rise, depth) = if carve { (-0.4, 3.0) } else { (2.0, 3.0) };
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
        let body = BodySettings {
            kind: self.kind,
            carve,
            shoaling: !is_river,
            flow_around: is_river,
            ..BodySettings::default()
        };
        if !is_river {
            let level_of = points.iter().map(|point| point.y).fold(f64::MAX, f64::min);
            return BodySettings {
                level: level_of,
                depth: Some(depth),
                outline: points.into_iter().map(horizontal).collect(),
                ..body
            };
        }
        if points[0].y < points[points.len() - 1].y {
            points.reverse();
        }
        let shore = terrain.and_then(|terrain| shore_crossing(&points, terrain, sea_level));
        let mouth_fade_length = if shore.is_some() { 12.0 } else { 0.0 };
        shore.into_iter().for_each(|(index, point)| points.insert(index, point));
        let downhill = points.into_iter().scan(f64::MAX, |lowest, point| {
            *lowest = lowest.min(point.y);
            Some(RiverPoint { position: point.with_y(*lowest), width: Some(8.0), ..RiverPoint::default() })
        });
        BodySettings { points: downhill.collect(), blend_band: 2.0, mouth_fade_length, ..body }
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
