//! A river: a band along a smooth curve, cut into short reaches between cross-sections.

use std::ops::ControlFlow;

use glam::{DVec2, DVec3, FloatExt};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::fields::Parting;
use super::{BodySettings, RiverPoint, Spot};
use crate::geometry::{at_height, hermite, horizontal, monotone_slopes, open_tangents};
use crate::property::Objects;

/// A cut across the river. The surface is level along it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    /// The middle of the surface.
    pub center: DVec3,
    /// Downstream, as a unit `(x, z)`.
    pub tangent: DVec2,
    /// The surface's rise for each level metre downstream.
    pub grade: f64,
    pub half_width: f64,
    pub depth: f64,
    pub speed: f64,
    /// Level metres from the source.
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
            speed: self.speed.lerp(next.speed, t),
            distance: self.distance.lerp(next.distance, t),
        }
    }

    pub fn current(&self) -> DVec3 {
        at_height(self.tangent, self.grade).normalize() * self.speed
    }

    /// The edge of the water on one `side`, 1 or -1.
    pub fn bank(&self, side: f64) -> DVec3 {
        self.center + at_height(self.tangent.perp() * (side * self.half_width), 0.0)
    }

    /// How far from its middle `place` lies, toward the bank of side 1.
    pub fn aside(&self, place: DVec2) -> f64 {
        self.tangent.perp_dot(place - horizontal(self.center))
    }

    /// How far downstream of this section `place` lies.
    pub fn ahead(&self, place: DVec2) -> f64 {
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

/// How a river meets the ones before and after it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Joints {
    /// Another river runs into its source.
    pub fed: bool,
    /// The first point of the river that it runs into, and the direction there.
    pub outlet: Option<(RiverPoint, DVec2)>,
}

impl Joints {
    pub fn of(settings: &BodySettings, fed: bool, bodies: &Objects<BodySettings>) -> Self {
        let outlet = downstream(settings, bodies).map(|next| {
            let mut course: Vec<DVec2> = next.points.iter().take(3).map(|point| horizontal(point.position)).collect();
            if let Some(after) = downstream(next, bodies).filter(|_| next.points.len() <= 3) {
                course[next.points.len() - 1] = horizontal(after.points[0].position);
            }
            course.dedup();
            let [width, depth, _] = next.channel(&next.points[0]);
            let point =
                RiverPoint { position: next.points[0].position, width: Some(width), depth: Some(depth), speed: None };
            (point, if course.len() > 1 { open_tangents(&course)[0] } else { DVec2::Y })
        });
        Self { fed, outlet }
    }
}

fn downstream<'a>(river: &BodySettings, bodies: &'a Objects<BodySettings>) -> Option<&'a BodySettings> {
    bodies.find(river.downstream()?).map(AsRef::as_ref).filter(|next| next.enabled)
}

#[derive(Debug)]
pub struct River {
    sections: Vec<Section>,
    /// The bounds of each reach, with the index of the section that it starts at.
    reaches: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
    pub joints: Joints,
    pub falls: Vec<Fall>,
}

impl River {
    pub fn new(settings: &BodySettings, joints: Joints) -> Self {
        let sections = cut_sections(settings, &joints);
        let reach = |(index, pair): (usize, &[Section])| {
            let bank = |section: &Section, side: f64| horizontal(section.bank(side));
            let corners = [bank(&pair[0], 1.0), bank(&pair[0], -1.0), bank(&pair[1], 1.0), bank(&pair[1], -1.0)];
            // The outer bank bulges a little between two sections.
            let bulge = 0.01 * pair[0].half_width.max(pair[1].half_width);
            let low = corners.into_iter().fold(DVec2::MAX, DVec2::min) - bulge;
            let high = corners.into_iter().fold(DVec2::MIN, DVec2::max) + bulge;
            GeomWithData::new(Rectangle::from_corners(low.into(), high.into()), index)
        };
        let reaches = RTree::bulk_load(sections.windows(2).enumerate().map(reach).collect());
        let is_falling = |section: &Section| section.grade < -Section::FALLING_GRADE;
        let runs = sections.chunk_by(|a, b| is_falling(a) == is_falling(b)).filter(|run| is_falling(&run[0]));
        let falls = runs.map(|run| Fall { lip: run[0], foot: run[run.len() - 1] }).collect();
        Self { sections, reaches, joints, falls }
    }

    /// From source to mouth; at least two.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    pub fn mouth(&self) -> &Section {
        self.sections.last().expect("a river has sections")
    }

    pub fn bounds(&self) -> (DVec2, DVec2) {
        let envelope = self.reaches.root().envelope();
        (envelope.lower().into(), envelope.upper().into())
    }

    /// The cross-section that is `distance` from the source.
    pub fn section_along(&self, distance: f64) -> Section {
        let next = self.sections.partition_point(|it| it.distance <= distance).clamp(1, self.sections.len() - 1);
        let (from, to) = (&self.sections[next - 1], &self.sections[next]);
        from.lerp(to, ((distance - from.distance) / (to.distance - from.distance).max(1e-12)).clamp(0.0, 1.0))
    }

    /// The cross-section through `place`. Inside a tight bend there are several: the nearest.
    pub fn section_at(&self, place: DVec2) -> Option<Section> {
        // Keeps rounding from opening a gap between reaches, or between joined rivers.
        const SEAM: f64 = 1e-7;
        let mut best: Option<(f64, Section)> = None;
        let _ = self.reaches.locate_in_envelope_intersecting_int(&AABB::from_point(place.into()), |reach| {
            let (from, to) = (&self.sections[reach.data], &self.sections[reach.data + 1]);
            let (past, short) = (from.ahead(place), -to.ahead(place));
            if past >= -SEAM && short >= -SEAM {
                let section = from.lerp(to, (past / (past + short).max(SEAM)).clamp(0.0, 1.0));
                let off_center = place.distance(horizontal(section.center)) / section.half_width;
                if off_center <= best.map_or(1.0, |(nearest, _)| nearest) {
                    best = Some((off_center, section));
                }
            }
            ControlFlow::<()>::Continue(())
        });
        best.map(|(_, section)| section)
    }

    pub fn spot(&self, place: DVec2, parting: Option<&Parting>) -> Option<Spot> {
        let section = self.section_at(place)?;
        let to_mouth = self.mouth().distance - section.distance;
        let outward = place - horizontal(section.center);
        let bank = (section.half_width - outward.length(), -outward.normalize_or_zero());
        let source = (!self.joints.fed).then_some((section.distance, section.tangent));
        let mouth = self.joints.outlet.is_none().then_some((to_mouth, -section.tangent));
        let edge = source.into_iter().chain(mouth).fold(bank, |a, b| if b.0 < a.0 { b } else { a });
        Some(Spot {
            level: section.center.y,
            bottom: section.center.y - section.depth,
            slope: section.tangent * section.grade,
            flow: parting.map_or_else(|| section.current(), |parting| parting.at(&section, section.aside(place)).flow),
            edge_distance: edge.0,
            inward: edge.1,
            to_mouth,
        })
    }
}

fn cut_sections(settings: &BodySettings, joints: &Joints) -> Vec<Section> {
    const STEP_ANGLE: f64 = 0.03;
    let mut points = settings.points.clone();
    if let (Some((outlet, _)), Some(last)) = (&joints.outlet, points.last_mut()) {
        *last = RiverPoint { speed: last.speed, ..outlet.clone() };
    }
    points.dedup_by_key(|point| horizontal(point.position));
    if points.len() < 2 {
        // Joined onto its own source, so the joint cannot be followed.
        points.clone_from(&settings.points);
    }

    let course: Vec<DVec2> = points.iter().map(|point| horizontal(point.position)).collect();
    let lengths: Vec<f64> = course.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
    let mut tangents = open_tangents(&course);
    if let Some((_, direction)) = joints.outlet {
        tangents[course.len() - 1] = direction;
    }
    // Height, width, depth and speed, each with its slopes along the course.
    let profiles: [(Vec<f64>, Vec<f64>); 4] = std::array::from_fn(|profile| {
        let value =
            |point: &RiverPoint| if profile == 0 { point.position.y } else { settings.channel(point)[profile - 1] };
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
        for step in usize::from(span > 0)..=steps as usize {
            let t = step as f64 / steps;
            let (place, heading) =
                hermite((course[span], tangents[span]), (course[span + 1], tangents[span + 1]), length, t);
            let [height, width, depth, speed] = profiles.each_ref().map(|(values, slopes)| {
                hermite((values[span], slopes[span]), (values[span + 1], slopes[span + 1]), length, t)
            });
            sections.push(Section {
                center: at_height(place, height.0),
                tangent: heading.normalize_or(chord / length),
                grade: height.1 / heading.length().max(0.1),
                half_width: width.0 / 2.0,
                depth: depth.0,
                speed: speed.0,
                distance: sections.last().map_or(0.0, |last| last.distance + horizontal(last.center).distance(place)),
            });
        }
    }
    sections
}
