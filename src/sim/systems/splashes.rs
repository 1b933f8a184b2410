//! Emits an event when a character or a prop enters water, leaves it or splashes.

use std::sync::Arc;

use glam::DVec3;
use hecs::Entity;

use crate::buoyancy::{NearbyWater, Outcome};
use crate::character::Reading;
use crate::geometry::{Aabb, horizontal};
use crate::sim::components::{CharacterName, Floating, Pawn, Prop, PropMotion, Wetness};
use crate::sim::entities::Query;
use crate::sim::resources::{EventKind, Events};
use crate::water::{Mode, Source, Span, Water};

/// An object must get this far clear of the water before it splashes again, so bobbing does not.
const CLEARANCE: f64 = 0.2;
/// The level distance between the lines on which a fast object's path is searched for water.
const SEARCH_STEP: f64 = 0.02;
/// What lands in a boat may dip this far into its floor, where there is no air, and still be dry.
const HULL_SKIN: f64 = 0.15;

/// What the buoyancy system found around a prop.
#[derive(Clone, Copy, PartialEq)]
pub enum WaterNearby {
    /// There is no water over or under the prop, as far as it could rise or fall.
    Dry,
    Unsure,
}

impl WaterNearby {
    /// Returns `None` for a settled prop, which needs no check: it is wet, and only with the water that it was already
    /// known to be in.
    #[inline(always)]
    pub(super) fn unless_settled(outcome: &Outcome<'_>, wetness: &Wetness) -> Option<Self> {
        match outcome.around {
            NearbyWater::None => Some(Self::Dry),
            NearbyWater::One(water) if outcome.submersion.volume > 0.0 && wetness.is_in(water) => None,
            _ => Some(Self::Unsure),
        }
    }
}

pub fn detect_splashes(
    mut characters: Query<'_, (&CharacterName, &Pawn, &mut Wetness)>,
    mut props: Query<'_, (&Prop, &Floating, &PropMotion, &mut Wetness)>,
    unsettled: &[(Entity, WaterNearby)],
    water: &Water,
    events: &mut Events,
) {
    let mut found = Vec::new();
    for (CharacterName(name), pawn, wetness) in &mut characters {
        if is_still_under(pawn, wetness) {
            continue;
        }
        let feet = pawn.character.position;
        let radius = pawn.settings.capsule_radius();
        let head = (feet + radius).with_y(pawn.character.head(&pawn.settings));
        let bounds = Aabb::new(feet - DVec3::new(radius, 0.0, radius), head);
        let travel = feet - pawn.previous.feet;
        let splasher = Splasher { name, position: feet, bounds, wet_center: None, travel, is_hollow: false };
        update_wetness(wetness, &splasher, water, &mut found);
    }
    let mut props = props.view();
    for &(entity, nearby) in unsettled {
        let (prop, floating, motion, wetness) = props.get_mut(entity).expect("it is a prop");
        let pose = &motion.pose;
        let travel = motion.pose.translation - motion.previous_pose.translation;
        if nearby == WaterNearby::Dry && wetness.can_splash == Some(true) && horizontal(travel).length() < SEARCH_STEP {
            continue;
        }
        let wet = &floating.submersion;
        let bounds = prop.hull.collider.compute_aabb(pose);
        let wet_center = (wet.volume > 0.0).then(|| pose.transform_point(prop.hull.center_of_mass) + wet.center);
        let is_hollow = !prop.hull.air.is_empty();
        let splasher = Splasher { name: &prop.id, position: pose.translation, bounds, wet_center, travel, is_hollow };
        update_wetness(wetness, &splasher, water, &mut found);
    }
    found.sort_by_cached_key(|it| it.0.clone());
    for (_, event) in found {
        events.emit(event);
    }
}

/// Whether the character's own sensor finds it wholly under the body of water that it was already known to be in.
fn is_still_under(pawn: &Pawn, wetness: &Wetness) -> bool {
    let Reading { immersion, sample, .. } = &pawn.character.reading;
    *immersion == 1.0
        && wetness.can_splash == Some(false)
        && sample.source == Some(Source::Body)
        && sample.height - sample.depth <= pawn.character.position.y
        && sample.water.as_ref().is_some_and(|water| wetness.is_in(water))
}

/// An object at the end of a tick.
struct Splasher<'a> {
    name: &'a Arc<str>,
    position: DVec3,
    bounds: Aabb,
    /// The centre of a prop's wet part, which at the edge of water is not under its own.
    wet_center: Option<DVec3>,
    travel: DVec3,
    is_hollow: bool,
}

impl Splasher<'_> {
    /// The water on the vertical line through `point`, between two heights.
    fn water_between(&self, water: &Water, point: DVec3, line: Span) -> Option<Arc<str>> {
        let query = crate::water::Query { through_hulls: self.is_hollow, ..Mode::HeightOnly.into() };
        let column = water.column(horizontal(point), query);
        let wet = column.wet_spans(line).first()?.cut_to(line);
        if wet.length() < HULL_SKIN && wet.top < line.top && is_under_hull(water, point.with_y(wet.top)) {
            return None;
        }
        column.sample_without_depth(wet.bottom + (wet.length() / 2.0).min(0.01)).water
    }

    fn water_at(&self, water: &Water, margin: f64) -> Option<Arc<str>> {
        let line = Span { bottom: self.bounds.mins.y - margin, top: self.bounds.maxs.y + margin };
        [self.bounds.center()]
            .into_iter()
            .chain(self.wet_center)
            .find_map(|point| self.water_between(water, point, line))
    }

    /// Water that it passed right through during the tick.
    fn water_crossed(&self, water: &Water) -> Option<Arc<str>> {
        if self.travel.length() < 2.0 * SEARCH_STEP {
            return None;
        }
        let strides = (horizontal(self.travel).length() / SEARCH_STEP).ceil().clamp(1.0, 256.0);
        (0..strides as usize).find_map(|stride| {
            let back = |strides_done: usize| self.travel * (strides_done as f64 / strides - 1.0);
            let from = back(stride);
            let to = back(stride + 1);
            let line =
                Span { bottom: self.bounds.mins.y + from.y.min(to.y), top: self.bounds.maxs.y + from.y.max(to.y) };
            self.water_between(water, self.bounds.center() + (from + to) / 2.0, line)
        })
    }
}

/// Whether only a boat's air keeps the water from going on above `point`.
fn is_under_hull(water: &Water, point: DVec3) -> bool {
    let query = crate::water::Query { through_hulls: true, ..Mode::HeightOnly.into() };
    water.column(horizontal(point), query).sample_without_depth(point.y + 1e-3).inside
}

fn update_wetness(
    wetness: &mut Wetness,
    splasher: &Splasher<'_>,
    water: &Water,
    events: &mut Vec<(Arc<str>, EventKind)>,
) {
    let now = splasher.water_at(water, 0.0);
    let Some(can_splash) = wetness.can_splash else {
        *wetness = Wetness { can_splash: Some(now.is_none()), water: now };
        return;
    };
    let mut emit = |event: EventKind| events.push((splasher.name.clone(), event));
    let object = || splasher.name.clone();
    let crossed = if can_splash && now.is_none() { splasher.water_crossed(water) } else { None };
    let entered = if now.is_some() && now != wetness.water { now.clone() } else { crossed.clone() };
    if let Some(left) = wetness.water.take_if(|old| now.as_ref() != Some(old)) {
        emit(EventKind::Leave { water: left, object: object() });
    }
    if let Some(entered) = entered {
        emit(EventKind::Enter { water: entered.clone(), object: object() });
        if can_splash && water.registry.splash_of(&entered).is_some_and(|splash| splash.enabled) {
            emit(EventKind::Splash {
                water: entered,
                object: object(),
                position: splasher.position,
                size: splasher.bounds.half_extents().length(),
            });
        }
    }
    if let Some(crossed) = &crossed {
        emit(EventKind::Leave { water: crossed.clone(), object: object() });
    }
    let is_clear =
        || now.is_none() && crossed.is_none() && (can_splash || splasher.water_at(water, CLEARANCE).is_none());
    *wetness = Wetness { can_splash: Some(is_clear()), water: now };
}
