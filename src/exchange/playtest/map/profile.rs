//! The depth profile: the course unrolled from left to right, and seen from the side.

use glam::{DVec2, DVec3, FloatExt};

use super::drawing::{CELLS, DEEP, LAND, Map, NOTHING, TuningPaths};
use crate::geometry::{Ray, horizontal};
use crate::sim::Environment;
use crate::water::Mode;

const ROWS: f64 = 36.0;
/// The cells that are left free at each end, and the metres around the course.
const END_CELLS: f64 = 4.0;
const MARGIN: f64 = 4.0;
/// Without gates, the course is the first tester's path, in this many legs.
const LEGS_WITHOUT_GATES: usize = 16;
/// A path that jumps by more cells than this has come nearer to another part of the course.
const MAX_STEP: f64 = 25.0;

/// Height counts this little toward the way along the course, so that a path under a ring is drawn under it, and a
/// shaft still has some width.
const SQUASH: DVec3 = DVec3::new(1.0, 0.1, 1.0);

/// A line from the start through each gate.
struct Course {
    /// Each corner, and the metres from the start to it.
    corners: Vec<(DVec3, f64)>,
}

impl Course {
    fn through(points: impl Iterator<Item = DVec3>) -> Self {
        let mut corners: Vec<(DVec3, f64)> = Vec::new();
        for point in points {
            corners.push((
                point,
                corners.last().map_or(0.0, |(last, metres)| metres + ((point - *last) * SQUASH).length()),
            ));
        }
        Self { corners }
    }

    /// How far along the line its nearest point to `place` is.
    fn progress(&self, place: DVec3) -> f64 {
        let mut nearest = (f64::INFINITY, 0.0);
        for (&(from, start), &(to, end)) in self.corners.iter().zip(&self.corners[1..]) {
            let [place, from, to] = [place, from, to].map(|point| point * SQUASH);
            let way = (to - from).normalize_or_zero();
            let along = (place - from).dot(way).max(0.0).min(end - start);
            let distance = place.distance_squared(from + way * along);
            if distance < nearest.0 {
                nearest = (distance, start + along);
            }
        }
        nearest.1
    }

    fn at(&self, metres: f64) -> DVec3 {
        let index = self.corners.partition_point(|(_, start)| *start <= metres).max(1);
        let (from, start) = self.corners[index - 1];
        self.corners
            .get(index)
            .map_or(from, |&(to, end)| from.lerp(to, ((metres - start) / (end - start).max(1e-6)).max(0.0)))
    }
}

pub fn map(swims: &[TuningPaths<DVec3>], first_path: &[DVec3], world: &Environment) -> Map {
    let course = if world.gates.is_empty() {
        Course::through(first_path.iter().copied().step_by(first_path.len().div_ceil(LEGS_WITHOUT_GATES)))
    } else {
        let mut points: Vec<DVec3> =
            [first_path[0]].into_iter().chain(world.gates.iter().map(|gate| gate.pose.translation)).collect();
        // The line goes on past the last ring, to show those who overshot it.
        let [before, last] = [2, 1].map(|back| points[points.len() - back]);
        points.push(last + (last - before).with_y(0.0).normalize_or_zero() * MARGIN);
        Course::through(points.into_iter())
    };
    let length = course.corners.last().map_or(0.0, |(_, metres)| *metres).max(1.0);
    let heights = || course.corners.iter().map(|(corner, _)| corner.y);
    let top = heights().fold(f64::MIN, f64::max) + MARGIN;
    let bottom = heights().fold(f64::MAX, f64::min) - MARGIN;
    let on_map = |metres: f64, height: f64| {
        let x = metres.remap(0.0, length, END_CELLS, CELLS - END_CELLS);
        DVec2::new(x, height.remap(top, bottom, 0.0, ROWS).clamp(0.0, ROWS))
    };
    let color = |x: u32, y: u32| {
        let on_course = course.at((f64::from(x) + 0.5).remap(END_CELLS, CELLS - END_CELLS, 0.0, length));
        color_at(world, on_course, (f64::from(y) + 0.5).remap(0.0, ROWS, top, bottom))
    };
    let mut gates = Vec::new();
    for (gate, (center, metres)) in world.gates.iter().zip(&course.corners[1..]) {
        gates.push([1.0, -1.0].map(|side| on_map(*metres, center.y + side * gate.half_extents.y)));
    }
    let mut paths_by_tuning = Vec::new();
    for swim in swims {
        let mut seen = swim.projected(|place| on_map(course.progress(place), place.y));
        let pieces = seen.paths.iter().flat_map(|path| path.chunk_by(|a, b| (a.x - b.x).abs() <= MAX_STEP));
        seen.paths = pieces.map(<[_]>::to_vec).collect();
        paths_by_tuning.push(seen);
    }
    Map {
        cells: (0..ROWS as u32).map(|y| (0..CELLS as u32).map(|x| color(x, y)).collect()).collect(),
        caption: format!("From the side, {length:.0} m along the course and {:.0} m high.", top - bottom),
        gates,
        paths_by_tuning,
    }
}

/// What lies at `height`, over or under a point of the course.
fn color_at(world: &Environment, on_course: DVec3, height: f64) -> [u8; 3] {
    let place = on_course.with_y(height);
    let down = Ray::new(on_course, DVec3::NEG_Y);
    let is_under_floor = height < on_course.y && world.ground.cast_ray(&down, on_course.y - height).is_some();
    let terrain = world.ground.terrain().and_then(|terrain| terrain.height_at(horizontal(place)));
    let water = world.water.sample_without_depth(place, Mode::StillWater);
    if is_under_floor || terrain.is_some_and(|terrain| terrain > height) {
        LAND
    } else if water.water.is_some() && water.height > height {
        DEEP
    } else {
        NOTHING
    }
}
