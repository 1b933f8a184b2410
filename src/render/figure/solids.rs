//! The solids and the props near a figure, and the planes with which they bound its parts.

use glam::{DVec3, Vec3};

use rapier3d_f64::parry::bounding_volume::BoundingVolume;

use crate::character::Capsule;
use crate::geometry::{Aabb, Pose, Ray, SharedShape};
use crate::render::{Figure, Frame};

/// The surface of a solid. Open space is on the side that the normal points to.
#[derive(Clone, Copy)]
pub struct Plane {
    pub point: Vec3,
    pub normal: Vec3,
}

/// Its queries take and return points that are relative to the figure's feet.
pub struct NearbySolids {
    feet: DVec3,
    shapes: Vec<(Pose, SharedShape, Aabb)>,
}

impl NearbySolids {
    /// All that is within `range` of the centre of the figure's collider.
    pub fn of(figure: &Figure, frame: &Frame, range: f64) -> Self {
        let center = figure.capsule.center(figure.feet);
        let region = Aabb::from_half_extents(center, DVec3::splat(range));
        let ground = frame.ground.shapes_near(&region).map(|(pose, shape)| (pose, shape));
        let props = frame.props.iter().filter(|prop| {
            let extent = prop.bounds.mins.abs().max(prop.bounds.maxs.abs()).length();
            prop.pose.translation.distance(center) < range + extent
        });
        let moving = frame.moving_solids.iter().map(|solid| (&solid.pose, &solid.shape));
        let moving = moving.filter(|(pose, shape)| shape.compute_aabb(pose).intersects(&region));
        let mut shapes = Vec::new();
        for (pose, shape) in ground.chain(moving).chain(props.map(|prop| (&prop.pose, &prop.shape))) {
            shapes.push((*pose, shape.clone(), shape.compute_aabb(pose)));
        }
        Self { feet: figure.feet, shapes }
    }

    /// No solids, for a figure that is too far off for a limb in a wall to show.
    pub fn none(figure: &Figure) -> Self {
        Self { feet: figure.feet, shapes: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// The shapes whose bounds come within `range` of `point`.
    fn near(&self, point: DVec3, range: f64) -> impl Iterator<Item = (&Pose, &SharedShape)> {
        let is_near = move |bounds: &Aabb| point.clamp(bounds.mins, bounds.maxs).distance(point) <= range;
        self.shapes.iter().filter(move |(.., bounds)| is_near(bounds)).map(|(pose, shape, _)| (pose, shape))
    }

    /// The first surface on the way between two points. A solid that `from` is inside does not count.
    pub fn first_between(&self, from: Vec3, to: Vec3) -> Option<Plane> {
        let ray = Ray::new(self.feet + from.as_dvec3(), (to - from).as_dvec3().try_normalize()?);
        let mut reach = f64::from(from.distance(to));
        let mut first = None;
        for (pose, shape) in self.near(ray.origin, reach) {
            if let Some(hit) = shape.cast_ray_and_get_normal(pose, &ray, reach, true)
                && hit.time_of_impact > 0.0
            {
                reach = hit.time_of_impact;
                let normal = if hit.normal.dot(ray.dir) > 0.0 { -hit.normal } else { hit.normal };
                first = Some(Plane { point: (ray.point_at(reach) - self.feet).as_vec3(), normal: normal.as_vec3() });
            }
        }
        first
    }

    /// Reports a plane for each convex piece within `range` of `point`.
    pub fn planes_near(&self, point: Vec3, range: f32, mut report: impl FnMut(Plane)) {
        let point = self.feet + point.as_dvec3();
        let dot = Capsule { radius: 0.0, height: 0.0, axis: DVec3::Y, lift: 0.0 };
        for (pose, shape) in self.near(point, range.into()) {
            dot.touch(point, range.into(), pose, &**shape, &mut |contact| {
                report(Plane { point: (contact.point - self.feet).as_vec3(), normal: contact.normal.as_vec3() });
            });
        }
    }
}
