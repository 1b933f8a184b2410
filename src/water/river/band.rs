//! A river: a band along a smooth curve, cut into short reaches between cross-sections.

use std::ops::ControlFlow;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::section::{End, Fall, Section, cut_sections};
use crate::geometry::{horizontal, smoothstep};
use crate::water::BodySettings;
use crate::water::spot::{Blend, Spot};

/// Waves that differ across a joint fade to nothing over this distance from it, in metres, so that it has no step.
const JOINT_CALM: f64 = 8.0;
/// A tributary that is higher than this above the main river falls into it, and is not levelled with it.
const MAX_LEVELLING: f64 = 0.5;
/// Levelling a tributary's mouth lowers the water over this distance upstream, in metres.
const LEVELLING_LENGTH: f64 = 12.0;

/// How a river meets the ones before and after it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Joints {
    /// Another segment runs into its source.
    pub fed: bool,
    /// Where it ends, if it joins another river.
    pub end: Option<End>,
    /// The river that it is a tributary of. With none, its `end` is the source of the next segment.
    pub main: Option<Arc<River>>,
    /// Whether the segment before it has other waves, and whether the one after it has.
    pub calm_source: bool,
    pub calm_mouth: bool,
}

impl Joints {
    fn has_next_segment(&self) -> bool {
        self.end.is_some() && self.main.is_none()
    }
}

#[derive(Debug)]
pub struct River {
    sections: Vec<Section>,
    /// The bounds of each reach, with the index of the section that it starts at.
    reaches: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
    pub joints: Joints,
    pub falls: Vec<Fall>,
}

impl PartialEq for River {
    fn eq(&self, other: &Self) -> bool {
        self.sections == other.sections
    }
}

impl River {
    pub fn new(settings: &BodySettings, joints: Joints) -> Self {
        let mut sections = cut_sections(settings, joints.end.as_ref());
        if let Some(main) = &joints.main {
            level_with(main, &mut sections);
        }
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

    /// The cross-section whose middle is nearest to `place`, which need not be in the river.
    pub fn section_nearest(&self, place: DVec2) -> Section {
        let mut nearest = (f64::MAX, self.sections[0]);
        for reach in self.sections.windows(2) {
            let from = horizontal(reach[0].center);
            let along = horizontal(reach[1].center) - from;
            let share = ((place - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
            let distance = place.distance_squared(from + along * share);
            if distance < nearest.0 {
                nearest = (distance, reach[0].lerp(&reach[1], share));
            }
        }
        nearest.1
    }

    /// The pieces of its banks and ends that may lie in the rectangle from `low` to `high`.
    pub fn edges_in(&self, low: DVec2, high: DVec2) -> Vec<[DVec2; 2]> {
        let mut edges = Vec::new();
        for reach in self.reaches.locate_in_envelope_intersecting(&AABB::from_corners(low.into(), high.into())) {
            let (from, to) = (&self.sections[reach.data], &self.sections[reach.data + 1]);
            edges.push([from.bank(1.0), to.bank(1.0)].map(horizontal));
            edges.push([from.bank(-1.0), to.bank(-1.0)].map(horizontal));
            if reach.data == 0 {
                edges.push([from.bank(1.0), from.bank(-1.0)].map(horizontal));
            }
            if reach.data + 2 == self.sections.len() {
                edges.push([to.bank(1.0), to.bank(-1.0)].map(horizontal));
            }
        }
        edges
    }

    /// The height of its lowest bottom.
    pub fn lowest(&self) -> f64 {
        self.sections.iter().map(|section| section.center.y - section.depth).fold(f64::MAX, f64::min)
    }

    /// The still water at `place`. `flow` gives the current there, from the river's section through it.
    pub fn spot(&self, place: DVec2, settings: &BodySettings, flow: impl FnOnce(&Section) -> DVec3) -> Option<Spot> {
        let section = self.section_at(place)?;
        let to_mouth = self.mouth().distance - section.distance;
        let mut wave_scale = 1.0;
        if settings.mouth_fade_length > 0.0 {
            wave_scale *= smoothstep(to_mouth / settings.mouth_fade_length);
        }
        if self.joints.calm_source {
            wave_scale *= smoothstep(section.distance / JOINT_CALM);
        }
        if self.joints.calm_mouth {
            wave_scale *= smoothstep(to_mouth / JOINT_CALM);
        }
        Some(Spot {
            level: section.center.y,
            bottom: section.center.y - section.depth,
            slope: section.tangent * section.grade,
            flow: flow(&section),
            blend: self.blend(place, &section, settings.blend_band),
            wave_scale,
        })
    }

    /// A river blends from its banks and its open ends. That fades in from a joint, where the next segment may not blend.
    fn blend(&self, place: DVec2, section: &Section, band: f64) -> Blend {
        let outward = place - horizontal(section.center);
        let mut blend = Blend::from_edge(section.half_width - outward.length(), -outward.normalize_or_zero(), band);
        let source = Blend::from_edge(section.distance, section.tangent, band);
        let mouth = Blend::from_edge(self.mouth().distance - section.distance, -section.tangent, band);
        let ends = [(source, self.joints.fed), (mouth, self.joints.has_next_segment())];
        for (end, is_joint) in ends {
            if !is_joint && end.weight < blend.weight {
                blend = end;
            }
        }
        for (end, is_joint) in ends {
            if is_joint {
                blend = blend.faded_by(end);
            }
        }
        blend
    }
}

/// Gives the part of a tributary that lies in the `main` river that river's height, so that its bank has no step.
fn level_with(main: &River, sections: &mut [Section]) {
    let mut entry = sections.len() - 1;
    let mut height = sections[entry].center.y;
    let mut drop = 0.0;
    let mut is_inside = true;
    while is_inside && entry > 1 {
        let section = &mut sections[entry - 1];
        let points = [section.center, section.bank(1.0), section.bank(-1.0)];
        let under = points.into_iter().find_map(|point| main.section_at(horizontal(point)));
        // The first section outside is levelled too, because the bank lies before the next.
        is_inside = under.is_some();
        height = under.map_or(height, |under| under.center.y);
        if (section.center.y - height).abs() > MAX_LEVELLING {
            break;
        }
        drop = section.center.y - height;
        section.center.y = height;
        entry -= 1;
    }
    let ramp = LEVELLING_LENGTH.min(sections[entry].distance);
    let ramp_start = sections[entry].distance - ramp;
    for section in &mut sections[..entry] {
        section.center.y -= drop * smoothstep((section.distance - ramp_start) / ramp);
    }
    for index in sections.partition_point(|section| section.distance <= ramp_start)..sections.len() {
        let (before, after) = (sections[index - 1], sections[(index + 1).min(sections.len() - 1)]);
        sections[index].grade = (after.center.y - before.center.y) / (after.distance - before.distance).max(1e-9);
    }
}
