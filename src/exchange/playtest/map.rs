//! Builds the map in a playtest's report: the level from above, with the testers' paths and the places where they
//! stalled, drowned or gave up.

use glam::{DVec2, DVec3};

use super::{Ending, Report, Round};
use crate::geometry::{Aabb, Ray, at_height, horizontal};
use crate::sim::Environment;
use crate::water::Mode;

/// The number of cells along the map's longer side.
const CELLS: f64 = 110.0;
/// The smallest margin around the gates, in metres. What lies further out is drawn at the edge.
const MIN_MARGIN: f64 = 15.0;
const DEEP: [u8; 3] = [120, 176, 208];
const SHALLOW: [u8; 3] = [168, 212, 226];
const LAND: [u8; 3] = [222, 211, 184];
const NOTHING: [u8; 3] = [238, 238, 238];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Stalled,
    Drowned,
    GaveUp,
}

impl Trouble {
    pub const ALL: [Self; 3] = [Self::Stalled, Self::Drowned, Self::GaveUp];

    /// The name and the colour in the map's legend.
    pub fn style(self) -> (&'static str, [u8; 3]) {
        match self {
            Self::Stalled => ("stalled", [240, 160, 0]),
            Self::Drowned => ("drowned", [130, 40, 200]),
            Self::GaveUp => ("gave up or ran out of time", [215, 30, 40]),
        }
    }
}

/// What the testers of one tuning did.
pub struct TuningPaths {
    pub tuning: String,
    pub paths: Vec<Vec<DVec2>>,
    pub troubles: Vec<(Trouble, DVec2)>,
}

/// Places are in cells from the top left, with +Z up the page.
pub struct Map {
    /// The sRGB colour of each cell, row by row.
    pub cells: Vec<Vec<[u8; 3]>>,
    pub metres_across: f64,
    /// The two sides of each gate, in the order of the course.
    pub gates: Vec<[DVec2; 2]>,
    /// The paths and troubles of each tuning. Each is drawn on its own copy of the map.
    pub paths_by_tuning: Vec<TuningPaths>,
}

impl Map {
    /// Returns `None` if no result has a path.
    pub fn of(report: &Report, world: &Environment) -> Option<Self> {
        let rounds = report.testers.iter().flat_map(|tester| tester.results.first_tries());
        let mut places = rounds.flat_map(|round| &round.path.0).map(|point| point.position).peekable();
        places.peek()?;
        // One tester who swims out to sea must not shrink the course to a dot.
        let gates = || world.gates.iter().map(|gate| gate.pose.translation);
        let course = (!world.gates.is_empty()).then(|| Aabb::from_points(gates()));
        let clamp_near_course = |place: DVec3| {
            course.map_or(place, |course| {
                let margin = (course.extents().max_element() / 2.0).max(MIN_MARGIN);
                place.clamp(course.mins - margin, course.maxs + margin)
            })
        };
        let bounds = Aabb::from_points(places.map(clamp_near_course).chain(gates()));
        let extents = horizontal(bounds.extents()) * 1.1 + 8.0;
        let extents = extents.max(DVec2::splat(0.5 * extents.max_element()));
        let cell = extents.max_element() / CELLS;
        let corner = horizontal(bounds.center()) + extents / 2.0;
        let on_map = |point: DVec3| (corner - horizontal(clamp_near_course(point))) / cell;

        let size = (extents / cell).ceil().as_uvec2();
        let color = |x: u32, y: u32| {
            color_at(world, at_height(corner - (DVec2::new(x.into(), y.into()) + 0.5) * cell, bounds.maxs.y + 3.0))
        };
        let paths_of_tuning = |name: &String| TuningPaths {
            tuning: name.clone(),
            paths: report
                .rounds(name)
                .flat_map(|(_, round)| round.path.stretches())
                .map(|stretch| without_close_points(stretch.iter().map(|it| on_map(it.position))))
                .collect(),
            troubles: report
                .rounds(name)
                .flat_map(|(_, round)| troubles(round, !world.gates.is_empty()))
                .map(|(trouble, at)| (trouble, on_map(at)))
                .collect(),
        };
        Some(Self {
            cells: (0..size.y).map(|y| (0..size.x).map(|x| color(x, y)).collect()).collect(),
            metres_across: f64::from(size.x) * cell,
            gates: world
                .gates
                .iter()
                .map(|gate| [-1.0, 1.0].map(|side| on_map(gate.pose * (DVec3::X * side * gate.half_extents.x))))
                .collect(),
            paths_by_tuning: report.tunings.keys().map(paths_of_tuning).collect(),
        })
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.cells[0].len() as f64, self.cells.len() as f64)
    }
}

fn color_at(world: &Environment, above: DVec3) -> [u8; 3] {
    let ground = world.ground.cast_ray(&Ray::new(above, DVec3::NEG_Y), 1e4).map(|hit| above.y - hit.distance);
    let is_buried = world
        .ground
        .terrain()
        .and_then(|terrain| terrain.height_at(horizontal(above)))
        .is_some_and(|height| height > above.y);
    let water = world.water.sample_without_depth(above, Mode::StillWater);
    match (water.water.is_some().then_some(water.height), ground) {
        _ if is_buried => LAND,
        (Some(surface), ground) if ground.is_none_or(|ground| surface - ground > 3.0) => DEEP,
        (Some(surface), Some(ground)) if surface > ground => SHALLOW,
        (_, Some(_)) => LAND,
        (_, None) => NOTHING,
    }
}

fn without_close_points(points: impl Iterator<Item = DVec2>) -> Vec<DVec2> {
    let mut points: Vec<DVec2> = points.collect();
    points.dedup_by(|next, kept| next.distance(*kept) < 0.8);
    points
}

fn troubles(round: &Round, has_course: bool) -> Vec<(Trouble, DVec3)> {
    let is_lost = has_course && matches!(round.ending, Some(Ending::GaveUp | Ending::TimeLimit));
    let mut troubles: Vec<_> = round.path.stalls().into_iter().map(|place| (Trouble::Stalled, place)).collect();
    troubles.extend(round.drowned.iter().map(|place| (Trouble::Drowned, *place)));
    if is_lost && let Some(last) = round.path.0.last() {
        troubles.push((Trouble::GaveUp, last.position));
    }
    troubles
}
