//! Finds a free spot for a prop that was spawned inside others (in a "heap"). It searches outward on a spiral, and not
//! through walls.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use hecs::{Entity, View};
use rapier3d_f64::parry::bounding_volume::BoundingVolume;
use rapier3d_f64::parry::query::contact;
use rapier3d_f64::parry::shape::Shape;

use crate::buoyancy::Hull;
use crate::geometry::{Aabb, Ball, Ground, Pose, Ray, at_height};
use crate::sim::components::{Prop, PropMotion};
use crate::sim::resources::BroadPhase;

/// Each try is this much further out than the last, so a heap of any size takes few tries.
const SPIRAL_GROWTH: f64 = 1.05;
/// Turning by this many radians between tries covers a disc evenly.
pub(super) const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// After this many tries in a row have met a wall, the spiral has left the room in every direction.
const MAX_WALLS_IN_A_ROW: usize = 13;
/// The layers that are tried above a heap, and below it, before its room counts as full.
const MAX_LAYERS: u32 = 16;
/// A prop this many times as large as another is a wall to it, as a boat is to its cargo.
const WALL_SIZE: f64 = 3.0;
/// Shapes that overlap by less than this share of the prop's thickness only touch.
const TOUCHING: f64 = 0.01;

type Props<'a> = View<'a, (&'static Prop, &'static mut PropMotion)>;

pub struct FreeSpots<'a> {
    ground: &'a Ground,
    angle: f64,
}

/// The prop that needs room, and what is in its way.
struct Search<'a, 'b> {
    hull: Arc<Hull>,
    pose: Pose,
    ground: &'a Ground,
    props: &'a mut Props<'b>,
    broad_phase: &'a BroadPhase,
}

impl<'a> FreeSpots<'a> {
    pub fn new(ground: &'a Ground) -> Self {
        Self { ground, angle: 0.0 }
    }

    /// A place near the prop where it overlaps nothing. It is past a wall only if the prop's room is full.
    pub fn find(&mut self, entity: Entity, props: &mut Props<'_>, broad_phase: &BroadPhase) -> DVec3 {
        let (prop, motion) = props.get_mut(entity).expect("it is a prop");
        // Each prop has a spiral of its own. On a shared one, each would have to go past all the others.
        self.angle = prop.body.into_raw_parts().0.into();
        let mut search = Search { hull: prop.hull.clone(), pose: motion.pose, ground: self.ground, props, broad_phase };
        let mut start = search.pose.translation;
        if self.ground.floor_below(start, start.y - search.hull.extent) == start.y {
            start = search.over_ground(start);
        }
        let layer_height = (1.0 + TOUCHING) * search.hull.collider.compute_aabb(&search.pose).extents().y;
        for layer in 0..=MAX_LAYERS {
            for way in [DVec3::Y, DVec3::NEG_Y] {
                let center = start + way * layer_height * f64::from(layer);
                if !search.has_wall_between(start, center)
                    && let Some(spot) = self.in_layer(center, &mut search)
                {
                    return spot;
                }
            }
        }
        let mut distance = 0.0;
        loop {
            let spot = search.over_ground(start + self.next_offset(&mut distance, search.hull.extent));
            if !search.overlaps_prop(spot) {
                return spot;
            }
        }
    }

    /// The first free spot on a level spiral round `center`, unless walls close that in first.
    fn in_layer(&mut self, center: DVec3, search: &mut Search<'_, '_>) -> Option<DVec3> {
        let mut distance = 0.0;
        let mut walls_in_a_row = 0;
        while walls_in_a_row < MAX_WALLS_IN_A_ROW {
            let spot = center + self.next_offset(&mut distance, search.hull.extent);
            if search.overlaps_ground(spot) || search.has_wall_between(center, spot) {
                walls_in_a_row += 1;
            } else if search.overlaps_prop(spot) {
                walls_in_a_row = 0;
            } else {
                return Some(spot);
            }
        }
        None
    }

    fn next_offset(&mut self, distance: &mut f64, extent: f64) -> DVec3 {
        self.angle += GOLDEN_ANGLE;
        let offset = at_height(DVec2::from_angle(self.angle) * *distance, 0.0);
        *distance = *distance * SPIRAL_GROWTH + extent / 8.0;
        offset
    }
}

impl Search<'_, '_> {
    fn overlaps_ground(&self, spot: DVec3) -> bool {
        let bounds = Ball { center: spot, radius: self.hull.extent }.bounds();
        let slack = TOUCHING * self.hull.half_thickness;
        self.ground.shapes_near(&bounds).any(|(pose, shape)| self.is_nearer(-slack, spot, pose, &**shape))
    }

    fn overlaps_prop(&mut self, spot: DVec3) -> bool {
        let bounds = Ball { center: spot, radius: self.hull.extent }.bounds();
        for (other, _) in self.broad_phase.claims_near(&bounds) {
            let (prop, motion) = self.props.get_mut(other).expect("only props make claims");
            let shape = prop.hull.collider.clone();
            let pose = motion.pose;
            if self.is_nearer(TOUCHING * self.hull.half_thickness, spot, &pose, &*shape) {
                return true;
            }
        }
        false
    }

    /// Whether the prop, at `spot`, is less than `gap` from `shape`.
    fn is_nearer(&self, gap: f64, spot: DVec3, pose: &Pose, shape: &dyn Shape) -> bool {
        let own = Pose::from_parts(spot, self.pose.rotation);
        let bounds = self.hull.collider.compute_aabb(&own).loosened(gap.abs());
        bounds.intersects(&shape.compute_aabb(pose))
            && contact(&own, &*self.hull.collider, pose, shape, gap.abs())
                .is_ok_and(|hit| hit.is_some_and(|hit| hit.dist < gap))
    }

    /// What `from` lies inside is no wall, since the prop must get out of that.
    fn has_wall_between(&mut self, from: DVec3, to: DVec3) -> bool {
        let Some(direction) = (to - from).try_normalize() else { return false };
        let ray = Ray::new(from, direction);
        let reach = from.distance(to);
        if self.ground.cast_ray(&ray, reach).is_some_and(|hit| hit.distance > 0.0) {
            return true;
        }
        // A prop that holds the heap is one that its centre lies in.
        for (other, ball) in self.broad_phase.claims_near(&Aabb::new(from, from)) {
            if ball.radius > WALL_SIZE * self.hull.extent {
                let (prop, motion) = self.props.get_mut(other).expect("only props make claims");
                if prop.hull.collider.cast_ray(&motion.pose, &ray, reach, true).is_some_and(|distance| distance > 0.0) {
                    return true;
                }
            }
        }
        false
    }

    /// `spot`, raised onto the ground if it is in it.
    fn over_ground(&self, spot: DVec3) -> DVec3 {
        let Some(bounds) = self.ground.bounds() else { return spot };
        let clearance = (1.0 + TOUCHING) * self.hull.extent;
        let floor = self.ground.floor_below(spot, spot.y - clearance);
        let raised = spot.with_y(floor + clearance);
        if floor < spot.y && !self.overlaps_ground(raised) {
            return raised;
        }
        let sky = spot.with_y(bounds.maxs.y.max(raised.y)) + DVec3::Y;
        spot.with_y(self.ground.floor_below(sky, floor) + clearance)
    }
}
