//! Noticing objects enter and leave water.

use std::sync::Arc;

use glam::DVec3;

use super::floating::Outlook;
use super::{EventKind, Player, Prop, Sim};
use crate::geometry::{Aabb, level};
use crate::water::{Mode, Span, Water};

/// An object must get this far clear of the water before it splashes again, so bobbing does not.
const CLEARANCE: f64 = 0.2;
/// The level distance between the lines on which a fast object's path is searched for water.
const STRIDE: f64 = 0.02;

#[derive(Clone, Default)]
pub struct Wetness {
    /// The water that the object is in.
    water: Option<Arc<str>>,
    /// Whether entering water would splash. `None` until the object has first been looked at:
    /// starting in water makes no splash.
    armed: Option<bool>,
}

/// An object at the end of a tick.
struct Mover<'a> {
    name: &'a Arc<str>,
    position: DVec3,
    bounds: Aabb,
    /// The centre of a prop's wet part, which at the edge of water is not under its own.
    wet_center: Option<DVec3>,
    travel: DVec3,
}

/// The water on the vertical line through `point`, between two heights.
fn water_between(water: &Water, point: DVec3, line: Span) -> Option<Arc<str>> {
    let column = water.column(level(point), Mode::HeightOnly);
    let wet = column.wet_spans(line).first()?.cut_to(line);
    column.sample_without_depth(wet.bottom + (wet.length() / 2.0).min(0.01)).water
}

impl Mover<'_> {
    fn water_at(&self, water: &Water, margin: f64) -> Option<Arc<str>> {
        let line = Span { bottom: self.bounds.mins.y - margin, top: self.bounds.maxs.y + margin };
        [self.bounds.center()].into_iter().chain(self.wet_center).find_map(|point| water_between(water, point, line))
    }

    /// Water that it passed right through during the tick.
    fn water_crossed(&self, water: &Water) -> Option<Arc<str>> {
        if self.travel.length() < 2.0 * STRIDE {
            return None;
        }
        let strides = (level(self.travel).length() / STRIDE).ceil().clamp(1.0, 256.0);
        (0..strides as usize).find_map(|stride| {
            let back = |strides_done: usize| self.travel * (strides_done as f64 / strides - 1.0);
            let (from, to) = (back(stride), back(stride + 1));
            let line =
                Span { bottom: self.bounds.mins.y + from.y.min(to.y), top: self.bounds.maxs.y + from.y.max(to.y) };
            water_between(water, self.bounds.center() + (from + to) / 2.0, line)
        })
    }
}

impl Wetness {
    pub fn is_in(&self, water: &Arc<str>) -> bool {
        self.water.as_ref().is_some_and(|own| Arc::ptr_eq(own, water) || own == water)
    }

    /// A teleport leaves and enters water, but makes no splash.
    pub fn teleport(&mut self) {
        self.armed = self.armed.map(|_| false);
    }

    fn update(&mut self, mover: &Mover<'_>, water: &Water, events: &mut Vec<(Arc<str>, EventKind)>) {
        let now = mover.water_at(water, 0.0);
        let Some(armed) = self.armed else {
            *self = Self { armed: Some(now.is_none()), water: now };
            return;
        };
        let mut emit = |event: EventKind| events.push((mover.name.clone(), event));
        let object = || mover.name.clone();
        let crossed = (armed && now.is_none()).then(|| mover.water_crossed(water)).flatten();
        let entered = now.clone().filter(|_| now != self.water).or(crossed.clone());
        if let Some(left) = self.water.take_if(|old| now.as_ref() != Some(old)) {
            emit(EventKind::Leave { water: left, object: object() });
        }
        if let Some(entered) = entered {
            emit(EventKind::Enter { water: entered.clone(), object: object() });
            if armed && water.registry.splash_of(&entered).is_some_and(|splash| splash.enabled) {
                emit(EventKind::Splash {
                    water: entered,
                    object: object(),
                    position: mover.position,
                    size: mover.bounds.half_extents().length(),
                });
            }
        }
        if let Some(crossed) = &crossed {
            emit(EventKind::Leave { water: crossed.clone(), object: object() });
        }
        let is_clear = || now.is_none() && crossed.is_none() && (armed || mover.water_at(water, CLEARANCE).is_none());
        *self = Self { armed: Some(is_clear()), water: now };
    }
}

impl Sim {
    pub(super) fn detect_splashes(&mut self) {
        let mut events = Vec::new();
        if let Some(settings) = &self.scene.character {
            for (player, wetness) in self.entities.world.query_mut::<(&Player, &mut Wetness)>() {
                let (feet, radius) = (player.character.position, settings.capsule_radius());
                let bounds = Aabb::new(
                    feet - DVec3::new(radius, 0.0, radius),
                    (feet + radius).with_y(player.character.head(settings)),
                );
                wetness.update(
                    &Mover {
                        name: &"character".into(),
                        position: feet,
                        bounds,
                        wet_center: None,
                        travel: feet - player.previous.0,
                    },
                    &self.water,
                    &mut events,
                );
            }
        }
        for (prop, wetness) in self.entities.world.query_mut::<(&Prop, &mut Wetness)>() {
            if prop.outlook == Outlook::SameWater {
                continue;
            }
            let pose = self.physics.world.bodies[prop.body].position();
            let travel = pose.translation - prop.previous_pose.translation;
            if prop.outlook == Outlook::NoWater && wetness.armed == Some(true) && level(travel).length() < STRIDE {
                continue;
            }
            let wet = &prop.submersion;
            let wet_center = (wet.volume > 0.0).then(|| pose.transform_point(prop.hull.center_of_mass) + wet.center);
            wetness.update(
                &Mover {
                    name: &prop.id,
                    position: pose.translation,
                    bounds: prop.shape.compute_aabb(pose),
                    wet_center,
                    travel,
                },
                &self.water,
                &mut events,
            );
        }
        events.sort_by(|a, b| a.0.cmp(&b.0));
        events.into_iter().for_each(|(_, event)| self.emit(self.tick, event));
    }
}
