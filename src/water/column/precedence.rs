//! Decides which water wins where several bodies and fluid volumes overlap on one vertical line (a `Column`), and
//! blends the surfaces of bodies near their edges. Point samples, buoyancy and rendering all use these rules.

use std::cmp::Ordering;

use glam::FloatExt;
use smallvec::{SmallVec, smallvec};

use super::Column;
use super::contents::{BodyInColumn, Surface};
use crate::water::span::Span;
use crate::water::volume::Crossing;
use crate::water::{Volume, WaterBody};

type Candidates<'c, 'a> = SmallVec<[&'c BodyInColumn<'a>; 4]>;

pub(super) enum Winner<'a> {
    Body(&'a WaterBody, Surface),
    Volume(&'a Volume, Crossing),
}

/// A body's sort key, in which the greater wins. An ocean that needs a marker volume yields to every other body,
/// whatever their priorities.
fn rank(body: &WaterBody) -> (bool, f64) {
    (!body.needs_marker(), body.settings.priority())
}

impl<'a> Column<'a> {
    /// The body that covers height `y`, or else the volume that does, or else the nearest water below.
    #[inline]
    pub(super) fn winner(&self, y: f64, with_wave_velocity: bool) -> Option<Winner<'a>> {
        let body = self.body_surface(y, with_wave_velocity);
        let surface = body.map_or(f64::NEG_INFINITY, |(_, surface)| surface.height);
        let mut volume = None;
        if y > surface {
            volume = self.winning_volume(y).or_else(|| self.highest_volume_between(surface, y));
        }
        match volume {
            Some((volume, crossing)) => Some(Winner::Volume(volume, *crossing)),
            None => body.map(|(body, surface)| Winner::Body(body, surface)),
        }
    }

    /// The part of `line` to sample when reporting which water an object is in: the lowest span of any body, or else
    /// `lowest_wet`.
    pub fn named_span(&self, line: Span, lowest_wet: Span) -> Span {
        let in_body = self.body_spans(line.bottom).into_iter().find(|span| span.bottom < line.top);
        in_body.unwrap_or(lowest_wet).cut_to(line)
    }

    fn highest_volume_between(&self, low: f64, high: f64) -> Option<&(&'a Volume, Crossing)> {
        let between = self.volumes.iter().filter(|(_, crossing)| low < crossing.span.top && crossing.span.top < high);
        let height = |(volume, crossing): &&(&Volume, Crossing)| (crossing.span.top, volume.settings.priority);
        between.reduce(|best, other| if height(&other) > height(&best) { other } else { best })
    }

    pub(super) fn winning_volume(&self, y: f64) -> Option<&(&'a Volume, Crossing)> {
        self.volumes_at(y).min_by(|a, b| by_rank(a, b))
    }

    /// The volumes in order of precedence. At any height, the first that contains it wins.
    pub(super) fn ranked_volumes(&self) -> SmallVec<[(&'a Volume, Crossing); 2]> {
        let mut ranked = SmallVec::from_slice(&self.volumes);
        ranked.sort_by(by_rank);
        ranked
    }

    /// The bodies that could be the water at height `y`, the winner first.
    pub(super) fn candidates(&self, y: f64) -> Candidates<'_, 'a> {
        if self.exclusions.iter().any(|span| span.contains(y)) {
            return Candidates::new();
        }
        let is_marked = |body: &WaterBody| {
            self.markers
                .iter()
                .any(|(marker, crossing)| *marker.settings.ocean == *body.id && crossing.span.contains(y))
        };
        self.ranked_bodies(y, |body| !body.needs_marker() || is_marked(body))
    }

    /// The bodies that reach down to `y` and that `admits` accepts, the winner first.
    pub(super) fn ranked_bodies(&self, y: f64, admits: impl Fn(&WaterBody) -> bool) -> Candidates<'_, 'a> {
        let mut candidates: Candidates<'_, 'a> =
            self.bodies.iter().filter(|here| here.still.bottom <= y && admits(here.body)).collect();
        if candidates.len() > 1 {
            let highest_bottom = candidates.iter().map(|here| here.still.bottom).fold(f64::MIN, f64::max);
            candidates.retain(|here| here.still.level >= highest_bottom);
            // A river that has merged into another counts only below that river's bottom.
            if candidates.iter().any(|here| here.body.footprint.river().is_some() && !here.still.has_merged) {
                candidates.retain(|here| !here.still.has_merged);
            }
            let height = |here: &BodyInColumn<'a>| self.own_surface(here, y, false).height;
            // The sort is stable, so ties stay in order of id.
            candidates.sort_by(|a, b| {
                let by_rank = rank(b.body).partial_cmp(&rank(a.body)).unwrap_or(Ordering::Equal);
                by_rank.then_with(|| height(b).partial_cmp(&height(a)).unwrap_or(Ordering::Equal))
            });
        }
        candidates
    }

    /// Whether waves can put `other` above the `leader`, which wins in still water.
    pub(super) fn can_overtake(&self, other: &BodyInColumn<'a>, leader: &BodyInColumn<'a>) -> bool {
        // Shoaling raises waves above their amplitude.
        let reach =
            |here: &BodyInColumn<'a>| 2.0 * self.water.waves(here.body).iter().map(|it| it.amplitude).sum::<f64>();
        rank(other.body) == rank(leader.body) && leader.still.level - other.still.level < reach(other) + reach(leader)
    }

    /// The body that alternates with `body` as the higher surface while waves pass, and whether `body` wins in still
    /// water.
    pub fn overlapping_body(&self, body: &WaterBody) -> Option<(&'a WaterBody, bool)> {
        let own = self.bodies.iter().find(|here| std::ptr::eq(here.body, body))?;
        let ranked = self.ranked_bodies(own.still.level, |_| true);
        let (leader, others) = ranked.split_first()?;
        if std::ptr::eq(*leader, own) {
            others.iter().find(|other| self.can_overtake(other, own)).map(|other| (other.body, true))
        } else {
            self.can_overtake(own, leader).then_some((leader.body, false))
        }
    }

    /// The spans of the bodies' water that reach above `lowest`, from the lowest up.
    pub fn body_spans(&self, lowest: f64) -> SmallVec<[Span; 4]> {
        if let Some(here) = self.sole_body() {
            let span = Span { bottom: here.still.bottom, top: self.own_surface(here, lowest, false).height };
            return if span.top > span.bottom.max(lowest) { smallvec![span] } else { SmallVec::new() };
        }
        // Between these heights the same bodies are candidates.
        let edges = self.exclusions.iter().chain(self.markers.iter().map(|(_, crossing)| &crossing.span));
        let bottoms = self.bodies.iter().map(|here| here.still.bottom);
        let mut boundary_heights: SmallVec<[f64; 8]> =
            edges.flat_map(|span| [span.bottom, span.top]).chain(bottoms).collect();
        boundary_heights.sort_unstable_by(f64::total_cmp);
        boundary_heights.push(f64::MAX);
        let span = |interval: &[f64]| {
            let (_, surface) = self.body_surface(interval[0] + (interval[1] - interval[0]).min(1.0) / 2.0, false)?;
            let top = surface.height.min(interval[1]);
            (top > interval[0].max(lowest)).then_some(Span { bottom: interval[0], top })
        };
        boundary_heights.windows(2).filter(|interval| interval[1] > interval[0].max(lowest)).filter_map(span).collect()
    }

    fn body_surface(&self, y: f64, with_wave_velocity: bool) -> Option<(&'a WaterBody, Surface)> {
        if let Some(here) = self.sole_body() {
            return (here.still.bottom <= y).then(|| (here.body, self.own_surface(here, y, with_wave_velocity)));
        }
        let candidates = self.candidates(y);
        Some((candidates.first()?.body, self.blended_surface(&candidates, y, with_wave_velocity)))
    }

    /// The one body on a line where nothing competes with it or cuts it. Most lines are so, and need no ranking.
    fn sole_body(&self) -> Option<&BodyInColumn<'a>> {
        match &self.bodies[..] {
            [only] if self.exclusions.is_empty() && !only.body.needs_marker() => Some(only),
            _ => None,
        }
    }

    pub(super) fn blended_surface(
        &self,
        candidates: &[&BodyInColumn<'a>],
        y: f64,
        with_wave_velocity: bool,
    ) -> Surface {
        let winner = candidates[0];
        let own = self.own_surface(winner, y, with_wave_velocity);
        let Some((weight, lower)) = Self::blend(candidates) else {
            return own;
        };
        let lower = self.blended_surface(lower, y, with_wave_velocity);
        Surface {
            height: lower.height.lerp(own.height, weight),
            slope: lower.slope.lerp(own.slope, weight) + winner.still.blend.gradient * (own.height - lower.height),
            bottom: lower.bottom.lerp(own.bottom, weight),
            flow: lower.flow.lerp(own.flow, weight),
            orbit: lower.orbit.lerp(own.orbit, weight),
            breaking: lower.breaking.lerp(own.breaking, weight),
        }
    }

    /// The winner's share, and the candidates of lower priority, where it is within its blend band.
    pub(super) fn blend<'c>(candidates: &'c [&'c BodyInColumn<'a>]) -> Option<(f64, &'c [&'c BodyInColumn<'a>])> {
        let winner = candidates.first()?;
        let lower = candidates.iter().position(|here| rank(here.body) < rank(winner.body))?;
        let weight = winner.still.blend.weight;
        (weight < 1.0).then(|| (weight, &candidates[lower..]))
    }
}

/// Orders volumes by priority and then by height, with the winner first.
fn by_rank(a: &(&Volume, Crossing), b: &(&Volume, Crossing)) -> std::cmp::Ordering {
    let rank = |(volume, crossing): &(&Volume, Crossing)| (volume.settings.priority, crossing.span.top);
    rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal)
}
