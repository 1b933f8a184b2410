//! `River`: a river's shape, as a list of cross-sections along a smooth curve. The stretches between them (reaches) are
//! in an R-tree, to find the cross-section at or near any place.

use std::ops::ControlFlow;

use glam::DVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::section::{Fall, Section, falls_of};
use crate::geometry::horizontal;

/// What a river is like at a place in it or beside it.
pub struct Nearby {
    pub section: Section,
    /// The vector from the nearest point of the river to the place. It is zero in the river.
    pub offset: DVec2,
}

#[derive(Debug)]
pub struct River {
    sections: Vec<Section>,
    /// The bounds of each reach, with the index of the section that it starts at.
    reaches: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
    pub falls: Vec<Fall>,
}

impl PartialEq for River {
    fn eq(&self, other: &Self) -> bool {
        self.sections == other.sections
    }
}

impl River {
    pub fn new(sections: Vec<Section>) -> Self {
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
        Self { falls: falls_of(&sections), sections, reaches }
    }

    /// The sections from source to mouth. There are at least two.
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
        let from = &self.sections[next - 1];
        let to = &self.sections[next];
        from.lerp(to, ((distance - from.distance) / (to.distance - from.distance).max(1e-12)).clamp(0.0, 1.0))
    }

    /// The cross-section through `place`. Inside a tight bend there are several, and this returns the nearest.
    pub fn section_at(&self, place: DVec2) -> Option<Section> {
        // This tolerance keeps rounding from opening a gap between reaches, or between joined rivers.
        const SEAM: f64 = 1e-7;
        let mut best: Option<(f64, Section)> = None;
        let _ = self.reaches.locate_in_envelope_intersecting_int(&AABB::from_point(place.into()), |reach| {
            let from = &self.sections[reach.data];
            let to = &self.sections[reach.data + 1];
            let past = from.distance_downstream(place);
            let short = -to.distance_downstream(place);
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
        let mut nearest = self.sections[0];
        let mut nearest_distance = f64::MAX;
        for reach in self.sections.windows(2) {
            let from = horizontal(reach[0].center);
            let along = horizontal(reach[1].center) - from;
            let share = ((place - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
            let distance = place.distance_squared(from + along * share);
            if distance < nearest_distance {
                nearest = reach[0].lerp(&reach[1], share);
                nearest_distance = distance;
            }
        }
        nearest
    }

    /// The river at `place`, if it is within `range`. Beside it, this is a mean over the banks in range, because the
    /// nearest bank alone would jump inside a bend.
    pub fn nearby(&self, place: DVec2, range: f64) -> Option<Nearby> {
        if let Some(section) = self.section_at(place) {
            return Some(Nearby { section, offset: DVec2::ZERO });
        }
        let mut mean: Option<Nearby> = None;
        let mut total_weight = 0.0;
        for ([from, to], sections) in self.edges_with_sections(place - range, place + range) {
            let share = ((place - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0);
            let offset = place - from.lerp(to, share);
            let weight = from.distance(to) * inverse_distance_weight(offset.length(), range);
            if weight > 0.0 {
                let section = sections[0].lerp(sections[1], share);
                let mean = mean.get_or_insert(Nearby { section, offset });
                total_weight += weight;
                mean.section = mean.section.lerp(&section, weight / total_weight);
                if offset.length_squared() < mean.offset.length_squared() {
                    mean.offset = offset;
                }
            }
        }
        mean
    }

    /// The pieces of the banks and ends that may lie in the rectangle from `low` to `high`.
    pub fn edges_in(&self, low: DVec2, high: DVec2) -> Vec<[DVec2; 2]> {
        self.edges_with_sections(low, high).into_iter().map(|(edge, _)| edge).collect()
    }

    /// Each edge with the sections that its two ends lie on.
    fn edges_with_sections(&self, low: DVec2, high: DVec2) -> Vec<([DVec2; 2], [&Section; 2])> {
        let mut edges = Vec::new();
        for reach in self.reaches.locate_in_envelope_intersecting(&AABB::from_corners(low.into(), high.into())) {
            let from = &self.sections[reach.data];
            let to = &self.sections[reach.data + 1];
            edges.push(([from.bank(1.0), to.bank(1.0)].map(horizontal), [from, to]));
            edges.push(([from.bank(-1.0), to.bank(-1.0)].map(horizontal), [from, to]));
            if reach.data == 0 {
                edges.push(([from.bank(1.0), from.bank(-1.0)].map(horizontal), [from, from]));
            }
            if reach.data + 2 == self.sections.len() {
                edges.push(([to.bank(1.0), to.bank(-1.0)].map(horizontal), [to, to]));
            }
        }
        edges
    }

    /// The height of the bed's lowest point.
    pub fn lowest(&self) -> f64 {
        self.sections.iter().map(|section| section.center.y - section.depth).fold(f64::MAX, f64::min)
    }
}

/// Shepard's interpolation weight. A sample at no distance outweighs all others, and one at `range` has no weight.
pub fn inverse_distance_weight(distance: f64, range: f64) -> f64 {
    (1.0 / distance.max(1e-9) - 1.0 / range).max(0.0).powi(4)
}
