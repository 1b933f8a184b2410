//! The solids, the terrain and the props, as they stand part of the way through a tick.

use glam::DVec3;
use rapier3d_f64::parry::query::PointQuery;

use super::contacts::{Capsule, Contact, Contacts};
use crate::character::Surroundings;
use crate::geometry::{Aabb, NearbyGround, Pose, Ray};
use crate::kernel::math::horizontal_side;

#[derive(Clone)]
pub struct Obstacles<'a> {
    pub around: &'a Surroundings,
    pub ground: NearbyGround<'a>,
    /// How much of this tick's motion the props have made.
    pub phase: f64,
    pub held_back: Vec<HeldBack>,
}

/// A prop that the character's body has held back.
#[derive(Clone, Copy)]
pub struct HeldBack {
    /// An index into the surroundings' props.
    pub prop: usize,
    pub by: DVec3,
    /// The point at which the prop presses on the character.
    pub point: DVec3,
}

/// What a ray meets.
pub struct RayHit {
    pub point: DVec3,
    /// The surface's normal, or zero if the ray starts inside a shape.
    pub normal: DVec3,
    pub prop: Option<usize>,
}

impl<'a> Obstacles<'a> {
    /// The obstacles as they stand at the end of the tick. Those in `region` are the quickest to ask about.
    pub fn new(around: &'a Surroundings, region: Aabb) -> Self {
        Self {
            around,
            ground: NearbyGround::new(&around.ground, &around.nearby_shapes, &region),
            phase: 1.0,
            held_back: Vec::new(),
        }
    }

    fn pose_of(&self, index: usize) -> Pose {
        let prop = &self.around.props[index];
        let pose = if self.phase < 1.0 { prop.previous_pose.lerp(&prop.pose, self.phase) } else { prop.pose };
        let held: DVec3 = self.held_back.iter().filter(|held| held.prop == index).map(|held| held.by).sum();
        Pose::from_parts(pose.translation + held, pose.rotation)
    }

    /// How far the part of a prop that is now at `point` has come in this tick.
    pub fn shift_of(&self, index: usize, point: DVec3) -> DVec3 {
        let local = self.pose_of(index).inverse_transform_point(point);
        let prop = &self.around.props[index];
        point - prop.previous_pose.transform_point(local - prop.growth_at(local))
    }

    pub fn velocity_at(&self, contact: &Contact) -> DVec3 {
        contact.prop.map_or(DVec3::ZERO, |index| self.around.props[index].velocity_at(contact.point))
    }

    /// Everything within `reach` of a capsule at `feet`.
    pub fn contacts(&self, capsule: Capsule, feet: DVec3, reach: f64) -> Contacts {
        let axis = capsule.segment(feet);
        let range = capsule.radius + reach;
        let region = Aabb::new(axis.a.min(axis.b) - range, axis.a.max(axis.b) + range);
        let mut contacts = Contacts::new();
        self.ground.for_shapes_near(&region, |(pose, shape)| {
            capsule.touch(feet, reach, pose, &**shape, &mut |contact| contacts.push(contact));
        });
        for (index, prop) in self.around.props.iter().enumerate() {
            let pose = self.pose_of(index);
            let sphere = prop.shape.compute_bounding_sphere(&pose);
            if region.distance_to_local_point(sphere.center, true) <= sphere.radius {
                capsule.touch(feet, reach, &pose, &*prop.shape, &mut |contact| {
                    let normal = if prop.is_character { glancing(contact.normal) } else { contact.normal };
                    contacts.push(Contact { prop: Some(index), normal, ..contact });
                });
            }
        }
        contacts
    }

    /// The first solid or prop within `reach` straight below `from`.
    pub fn top_below(&self, from: DVec3, reach: f64) -> Option<RayHit> {
        self.cast_ray(Ray::new(from, DVec3::NEG_Y), reach)
    }

    /// The first solid or prop within `reach` along the `ray`.
    pub fn cast_ray(&self, ray: Ray, reach: f64) -> Option<RayHit> {
        let ground = self.ground.cast_ray(&ray, reach).map(|hit| (hit.distance, hit.normal, None));
        let props =
            self.around.props.iter().enumerate().filter(|(_, prop)| !prop.is_character).filter_map(|(index, prop)| {
                let hit = prop.shape.cast_ray_and_get_normal(&self.pose_of(index), &ray, reach, true)?;
                Some((hit.time_of_impact, hit.normal, Some(index)))
            });
        let (distance, normal, prop) = props.chain(ground).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(RayHit { point: ray.point_at(distance), normal: if distance > 0.0 { normal } else { DVec3::ZERO }, prop })
    }
}

/// Turns a `normal` very slightly, so that two characters who meet exactly head-on slip past each other.
fn glancing(normal: DVec3) -> DVec3 {
    (normal + horizontal_side(normal) * 1e-5).normalize()
}
