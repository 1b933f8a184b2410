//! Interpolates a river's control points into a list of cross-sections, each with its height, width, depth and speed,
//! and finds the waterfalls among them.

use glam::{DVec2, DVec3, FloatExt};

use crate::geometry::{CurvePoint, at_height, hermite, horizontal, monotone_slopes, open_tangents};
use crate::water::{BodySettings, RiverPoint};

/// A tide that falls below the bed leaves this much water, in metres.
const MIN_DEPTH: f64 = 0.001;

/// A cut across the river. The surface is level along it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    /// The middle of the surface.
    pub center: DVec3,
    /// The downstream direction, as a unit `(x, z)`.
    pub tangent: DVec2,
    /// The surface's rise for each horizontal metre downstream.
    pub grade: f64,
    pub half_width: f64,
    pub depth: f64,
    /// How far the surface is above the level that the bed was carved for.
    pub tide: f64,
    /// The depth without the tide.
    pub bed_depth: f64,
    pub speed: f64,
    /// The horizontal distance from the source, in metres.
    pub distance: f64,
}

impl Section {
    /// Down a steeper grade the water falls, rather than runs.
    pub const FALLING_GRADE: f64 = 1.0;

    pub fn lerp(&self, next: &Self, t: f64) -> Self {
        Self {
            center: self.center.lerp(next.center, t),
            tangent: self.tangent.lerp(next.tangent, t).normalize_or(self.tangent),
            grade: self.grade.lerp(next.grade, t),
            half_width: self.half_width.lerp(next.half_width, t),
            depth: self.depth.lerp(next.depth, t),
            tide: self.tide.lerp(next.tide, t),
            bed_depth: self.bed_depth.lerp(next.bed_depth, t),
            speed: self.speed.lerp(next.speed, t),
            distance: self.distance.lerp(next.distance, t),
        }
    }

    /// Moves the surface to `level`. The part `tide` of that height leaves the bed where it is.
    pub fn set_level(&mut self, level: f64, tide: f64) {
        self.center.y = level;
        self.tide = tide;
        self.depth = (self.bed_depth + tide).max(MIN_DEPTH);
    }

    /// The level that the bed and the banks are made for.
    pub fn carve_level(&self) -> f64 {
        self.center.y - self.tide
    }

    pub fn current(&self) -> DVec3 {
        at_height(self.tangent, self.grade).normalize() * self.speed
    }

    /// The edge of the water on one `side`, 1 or -1.
    pub fn bank(&self, side: f64) -> DVec3 {
        self.center + at_height(self.tangent.perp() * (side * self.half_width), 0.0)
    }

    /// How far `place` lies from the section's middle, toward the bank of side 1.
    pub fn aside(&self, place: DVec2) -> f64 {
        self.tangent.perp_dot(place - horizontal(self.center))
    }

    /// How far downstream of this section `place` lies.
    pub fn distance_downstream(&self, place: DVec2) -> f64 {
        (place - horizontal(self.center)).dot(self.tangent)
    }
}

/// A waterfall.
#[derive(Clone, Copy, Debug)]
pub struct Fall {
    pub lip: Section,
    pub foot: Section,
}

impl Fall {
    pub fn height(&self) -> f64 {
        self.lip.center.y - self.foot.center.y
    }
}

/// The waterfalls among `sections`, from the source down.
pub fn falls_of(sections: &[Section]) -> Vec<Fall> {
    let is_falling = |section: &Section| section.grade < -Section::FALLING_GRADE;
    let runs = sections.chunk_by(|a, b| is_falling(a) == is_falling(b)).filter(|run| is_falling(&run[0]));
    runs.map(|run| Fall { lip: run[0], foot: run[run.len() - 1] }).collect()
}

/// The last point of a river that ends in another.
#[derive(Clone, Debug, PartialEq)]
pub struct End {
    pub point: RiverPoint,
    /// The direction that the river must have there. A tributary may come in at any angle.
    pub direction: Option<DVec2>,
}

/// The sections of a river whose last point is replaced by `end`, if that is given.
pub fn build_sections(settings: &BodySettings, end: Option<&End>) -> Vec<Section> {
    const STEP_ANGLE: f64 = 0.03;
    let mut points = settings.points.clone();
    if let (Some(end), Some(last)) = (end, points.last_mut()) {
        *last = end.point.clone();
    }
    points.dedup_by_key(|point| horizontal(point.position));
    if points.len() < 2 {
        // The river is joined onto its own source, so the joint cannot be followed.
        points.clone_from(&settings.points);
    }

    let course: Vec<DVec2> = points.iter().map(|point| horizontal(point.position)).collect();
    let lengths: Vec<f64> = course.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
    let mut tangents = open_tangents(&course);
    if let Some(direction) = end.and_then(|end| end.direction) {
        tangents[course.len() - 1] = direction;
    }
    // The profiles are height, carve level, width, depth and speed, each with its slopes along the course.
    let profiles: [(Vec<f64>, Vec<f64>); 5] = std::array::from_fn(|profile| {
        let value = |point: &RiverPoint| match profile {
            0 => point.position.y,
            1 => point.carve_level(),
            _ => settings.channel(point)[profile - 2],
        };
        let values: Vec<f64> = points.iter().map(value).collect();
        let slopes = monotone_slopes(&values, &lengths);
        (values, slopes)
    });

    let mut sections: Vec<Section> = Vec::new();
    for (span, &length) in lengths.iter().enumerate() {
        let chord = course[span + 1] - course[span];
        let turn = tangents[span].angle_to(chord).abs() + tangents[span + 1].angle_to(chord).abs();
        let steps = (turn / STEP_ANGLE).max((length / 2.0).min(24.0)).ceil().clamp(2.0, 96.0);
        // The lip and the foot of a waterfall bend sharply.
        let is_fall = (points[span].position.y - points[span + 1].position.y).abs() > length;
        let steps = if is_fall { 96.0 } else { steps };
        // A later span starts where the one before it ended.
        let first_step = if span == 0 { 0 } else { 1 };
        for step in first_step..=steps as usize {
            let t = step as f64 / steps;
            let course_point = |index: usize| CurvePoint { value: course[index], slope: tangents[index] };
            let CurvePoint { value: place, slope: heading } =
                hermite(course_point(span), course_point(span + 1), length, t);
            let [height, carve_level, width, depth, speed] = profiles.each_ref().map(|(values, slopes)| {
                let profile_point = |index: usize| CurvePoint { value: values[index], slope: slopes[index] };
                hermite(profile_point(span), profile_point(span + 1), length, t)
            });
            let tide = height.value - carve_level.value;
            sections.push(Section {
                center: at_height(place, height.value),
                tangent: heading.normalize_or(chord / length),
                grade: height.slope / heading.length().max(0.1),
                half_width: width.value / 2.0,
                depth: (depth.value + tide).max(MIN_DEPTH),
                tide,
                bed_depth: depth.value,
                speed: speed.value,
                distance: sections.last().map_or(0.0, |last| last.distance + horizontal(last.center).distance(place)),
            });
        }
    }
    sections
}
