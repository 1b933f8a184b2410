//! `Rigging`: the ropes of one tick with copies of the props that they hold, and the solver for them.

use std::collections::{HashMap, VecDeque};

use glam::DVec3;
use hecs::Entity;

use super::snag::Snag;
use crate::character::Obstacle;
use crate::geometry::Ground;
use crate::scene::{Collection, ObjectId};
use crate::sim::components::{Floating, Prop, PropMotion, Rope};
use crate::sim::entities::Entities;

/// A rope that is shorter than the distance between its ends draws them together at this speed, in m/s.
const REELING_SPEED: f64 = 3.0;
/// Ropes that share props are solved by turns, until a round changes less than this many m/s or metres.
const TOLERANCE: f64 = 1e-4;
const MAX_ROUNDS: usize = 64;

/// One end of a rope.
#[derive(Clone, Copy)]
struct End {
    /// An index into the props, or `None` for a point in the world.
    prop: Option<usize>,
    /// The point, in that prop's axes.
    point: DVec3,
    /// The ground that the prop lies against, if the other end is a prop too.
    snag: Snag,
}

struct Link {
    ends: [End; 2],
    length: f64,
    /// The furthest apart that the ends may finish this tick: its length, or more while it is reeled in.
    limit: f64,
    /// The impulse that it has pulled with so far.
    pull: f64,
}

#[derive(Default)]
pub struct Rigging {
    pub(super) props: Vec<(Entity, Obstacle)>,
    links: Vec<Link>,
}

impl Rigging {
    /// Lists the ropes whose props are in the world, and measures those that have no length yet.
    pub(super) fn gather(entities: &Entities, ground: &Ground, dt: f64) -> Self {
        let mut rigging = Self::default();
        let mut indexes = HashMap::new();
        for mut rope in entities.of_mut::<Rope>(Collection::Ropes) {
            let Some(prop) = rigging.index_of(&rope.prop, &mut indexes, entities) else { continue };
            let anchor = rope.anchor_prop.as_ref().map(|id| rigging.index_of(id, &mut indexes, entities));
            if anchor == Some(None) {
                continue;
            }
            let mut ends = [
                End { prop: Some(prop), point: rope.settings.attach, snag: Snag::default() },
                End { prop: anchor.flatten(), point: rope.settings.anchor, snag: Snag::default() },
            ];
            let distance = rigging.place(ends[0]).distance(rigging.place(ends[1]));
            let length = *rope.length.get_or_insert(distance.clamp(0.01, 1e6));
            if let Some(Some(anchor)) = anchor {
                let props = [&rigging.props[prop].1, &rigging.props[anchor].1];
                let pull = (rigging.place(ends[1]) - rigging.place(ends[0])).normalize_or_zero();
                let travel = |other: &Obstacle, pull: DVec3| other.velocity.dot(pull).max(0.0) * dt;
                ends[0].snag = Snag::find(props[0], pull, travel(props[1], pull), ground);
                ends[1].snag = Snag::find(props[1], -pull, travel(props[0], -pull), ground);
            }
            rigging.links.push(Link { ends, length, limit: length.max(distance), pull: 0.0 });
        }
        rigging
    }

    fn index_of(&mut self, id: &ObjectId, indexes: &mut HashMap<Entity, usize>, entities: &Entities) -> Option<usize> {
        let entity = entities.find(id)?;
        if let Some(index) = indexes.get(&entity) {
            return Some(*index);
        }
        let mut components = entities.entity(entity).query::<(&Prop, &PropMotion, &Floating)>();
        let (prop, motion, floating) = components.get().ok()?;
        indexes.insert(entity, self.props.len());
        self.props.push((entity, prop.as_obstacle(motion, floating.submersion.displaced)));
        Some(self.props.len() - 1)
    }

    /// Calls `correct` on each rope until none needs it. That function returns how much it has changed.
    pub(super) fn solve(&mut self, correct: impl Fn(&mut Self, usize, bool) -> f64) {
        for _ in 0..MAX_ROUNDS {
            let largest = (0..self.links.len()).map(|link| correct(self, link, false)).fold(0.0, f64::max);
            if largest < TOLERANCE {
                return;
            }
        }
        // Light props that hold a heavy one would take thousands of rounds. So each chain is finished from its fixed end
        // outward, with the nearer prop of each rope held still.
        for link in self.outward_from_anchors() {
            correct(self, link, true);
        }
    }

    /// The ropes that lead out from fixed points, in that order. It makes the second end of each the nearer one.
    fn outward_from_anchors(&mut self) -> Vec<usize> {
        let mut links_of = vec![Vec::new(); self.props.len()];
        for (index, link) in self.links.iter().enumerate() {
            for prop in link.ends.iter().filter_map(|end| end.prop) {
                links_of[prop].push(index);
            }
        }
        let mut is_listed: Vec<bool> = self.links.iter().map(|link| link.ends[1].prop.is_none()).collect();
        let mut waiting: VecDeque<usize> = (0..self.links.len()).filter(|link| is_listed[*link]).collect();
        let mut order = Vec::new();
        while let Some(link) = waiting.pop_front() {
            order.push(link);
            let outer = self.links[link].ends[0].prop;
            for &next in outer.iter().flat_map(|prop| &links_of[*prop]) {
                if !std::mem::replace(&mut is_listed[next], true) {
                    if self.links[next].ends[0].prop == outer {
                        self.links[next].ends.reverse();
                    }
                    waiting.push_back(next);
                }
            }
        }
        order
    }

    fn place(&self, end: End) -> DVec3 {
        end.prop.map_or(end.point, |index| self.props[index].1.pose * end.point)
    }

    /// Applies the impulse that one rope needs, and returns how much that has changed its speed.
    pub(super) fn pull(&mut self, link: usize, holds_anchor: bool, dt: f64) -> f64 {
        let ends = self.links[link].ends;
        let places = ends.map(|end| self.place(end));
        let (along, distance) = (places[0] - places[1]).normalize_and_length();
        // Each end's prop, with the rope's place on it and the way in which it would stretch the rope.
        let tied = [
            (ends[0].prop, places[0], ends[0].snag.free_part(along)),
            (ends[1].prop, places[1], ends[1].snag.free_part(-along)),
        ];
        let movable = if holds_anchor { &tied[..1] } else { &tied };
        let mut stretching = 0.0;
        for (prop, place, away) in tied {
            stretching += prop.map_or(0.0, |index| self.props[index].1.velocity_at(place).dot(away));
        }
        let mut effective_inverse_mass = 0.0;
        for &(prop, place, away) in movable {
            effective_inverse_mass +=
                prop.map_or(0.0, |index| self.props[index].1.response(away, place, place).dot(away));
        }
        if effective_inverse_mass == 0.0 {
            return 0.0;
        }
        let link = &mut self.links[link];
        let allowed = ((link.length - distance) / dt).max(-REELING_SPEED);
        let impulse =
            ((stretching - allowed) / effective_inverse_mass).max(if holds_anchor { 0.0 } else { -link.pull });
        link.pull += impulse;
        for &(prop, place, away) in movable {
            if let Some((_, prop)) = prop.map(|index| &mut self.props[index]) {
                prop.velocity -= away * (impulse * prop.inverse_mass);
                prop.spin -= prop.inverse_inertia * (place - prop.center_of_mass).cross(away * impulse);
            }
        }
        (impulse * effective_inverse_mass).abs()
    }

    /// Moves one rope's props together until it is within its limit, and returns how far that was.
    pub(super) fn shorten(&mut self, link: usize, holds_anchor: bool) -> f64 {
        let Link { ends, limit, .. } = self.links[link];
        let (along, distance) = (self.place(ends[0]) - self.place(ends[1])).normalize_and_length();
        let stretch = distance - limit;
        if stretch < TOLERANCE {
            return 0.0;
        }
        let tied = [(ends[0].prop, ends[0].snag.free_part(along)), (ends[1].prop, ends[1].snag.free_part(-along))];
        let movable = if holds_anchor { &tied[..1] } else { &tied };
        let mut effective_inverse_mass = 0.0;
        for &(prop, away) in movable {
            effective_inverse_mass +=
                prop.map_or(0.0, |index| self.props[index].1.inverse_mass * away.length_squared());
        }
        if effective_inverse_mass == 0.0 {
            return 0.0;
        }
        for &(prop, away) in movable {
            if let Some((_, prop)) = prop.map(|index| &mut self.props[index]) {
                prop.pose.translation -= away * (stretch * prop.inverse_mass / effective_inverse_mass);
            }
        }
        stretch
    }
}
