//! A map as plain data, for the window and the page to draw.

use glam::{DVec2, DVec3};

use super::trouble::Trouble;

/// The number of cells along a map's longer side.
pub const CELLS: f64 = 110.0;
pub const DEEP: [u8; 3] = [120, 176, 208];
pub const SHALLOW: [u8; 3] = [168, 212, 226];
pub const LAND: [u8; 3] = [222, 211, 184];
pub const NOTHING: [u8; 3] = [238, 238, 238];

/// What the testers of one tuning did, in the world or on a map.
pub struct TuningPaths<Point = DVec2> {
    pub tuning: String,
    pub paths: Vec<Vec<Point>>,
    pub troubles: Vec<(Trouble, Point)>,
}

/// Places are in cells from the top left.
pub struct Map {
    /// The sRGB colour of each cell, row by row.
    pub cells: Vec<Vec<[u8; 3]>>,
    /// Says where it is seen from, and its scale.
    pub caption: String,
    /// The two sides of each gate, in the order of the course.
    pub gates: Vec<[DVec2; 2]>,
    /// The paths and troubles of each tuning. Each is drawn on its own copy of the map.
    pub paths_by_tuning: Vec<TuningPaths>,
}

impl Map {
    pub fn size(&self) -> DVec2 {
        DVec2::new(self.cells[0].len() as f64, self.cells.len() as f64)
    }
}

impl TuningPaths<DVec3> {
    pub(super) fn places(&self) -> impl Iterator<Item = DVec3> {
        self.paths.iter().flatten().copied()
    }

    pub(super) fn projected(&self, on_map: impl Fn(DVec3) -> DVec2) -> TuningPaths {
        let thinned = |path: &Vec<DVec3>| {
            let mut points: Vec<DVec2> = path.iter().copied().map(&on_map).collect();
            points.dedup_by(|next, kept| next.distance(*kept) < 0.8);
            points
        };
        TuningPaths {
            tuning: self.tuning.clone(),
            paths: self.paths.iter().map(thinned).collect(),
            troubles: self.troubles.iter().map(|(trouble, at)| (*trouble, on_map(*at))).collect(),
        }
    }
}
