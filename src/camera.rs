//! The host of the kernel's camera, which answers it from the character's surroundings.
//!
//! A run steps the camera once a tick, with no window. The window steps one of its own once a frame.

use glam::DVec3;
use rapier3d_f64::parry::bounding_volume::BoundingVolume;
use rapier3d_f64::parry::query::{RayCast, ShapeCastOptions, cast_shapes};
use rapier3d_f64::parry::shape::{Ball, HeightField, Shape, Triangle};

use crate::character::{Surroundings, still_normal};
use crate::geometry::{Aabb, Pose, Ray, SharedShape, horizontal};
pub use crate::kernel::camera::follow::turn_view;
use crate::kernel::camera::framing;
pub use crate::kernel::camera::framing::Shot;
use crate::kernel::camera::host::CameraHost;
pub use crate::kernel::camera::memory::CameraMemory;
pub use crate::kernel::camera::settings::{CameraSettings, View};
pub use crate::kernel::camera::subject::Subject;
use crate::water::{Member, Mode};

/// Moves the camera on by `seconds`, and returns what it then shows.
pub fn aim(
    memory: &mut CameraMemory,
    settings: &CameraSettings,
    subject: &Subject,
    around: &Surroundings,
    seconds: f64,
) -> Shot {
    framing::aim(memory, settings, subject, seconds, &mut Sight { around, min_prop_size: subject.height })
}

/// A long way over terrain is searched in pieces of this many metres, whose bounds hold few cells.
const PIECE_LENGTH: f64 = 3.0;

/// Visits the triangles that a ball may meet on its way. Parry's own cast tries every triangle under the way, however
/// far below it, and that would take most of a tick.
fn triangles_in_reach(field: &HeightField, [from, to]: [DVec3; 2], radius: f64, visit: &mut dyn FnMut(&Triangle)) {
    let pieces = (from.distance(to) / PIECE_LENGTH).ceil().max(1.0);
    for piece in 0..pieces as u32 {
        let start = from.lerp(to, f64::from(piece) / pieces);
        let end = from.lerp(to, f64::from(piece + 1) / pieces);
        let bounds = Aabb::new(start.min(end) - radius, start.max(end) + radius);
        field.map_elements_in_local_aabb(&bounds, &mut |_, triangle| {
            let Some(normal) = triangle.normal() else { return };
            let [near, far] = [start, end].map(|point| normal.dot(point - triangle.a));
            if near.min(far) <= radius && near.max(far) >= -radius {
                visit(triangle);
            }
        });
    }
}

struct Sight<'a> {
    around: &'a Surroundings,
    /// The camera sees past props that are no larger than this.
    min_prop_size: f64,
}

impl Sight<'_> {
    /// The solids, the terrain and the large props that may reach into `region`.
    fn obstacles<'a>(&'a self, region: &'a Aabb) -> impl Iterator<Item = (&'a Pose, &'a SharedShape)> {
        let props = self.around.props.iter();
        let large = props.filter(|prop| prop.shape.compute_local_aabb().extents().max_element() > self.min_prop_size);
        let ground = self.around.ground.shapes_near(region).map(|(pose, shape)| (pose, shape));
        ground.chain(large.map(|prop| (&prop.pose, &prop.shape)))
    }
}

impl CameraHost for Sight<'_> {
    fn is_under_water(&mut self, point: DVec3) -> bool {
        self.around.water.sample_without_depth(point, Mode::HeightOnly).inside
    }

    fn surface_at(&mut self, point: DVec3) -> f64 {
        let sample = self.around.water.sample_without_depth(point, Mode::HeightOnly);
        if sample.water.is_some() { sample.height } else { f64::NEG_INFINITY }
    }

    fn cast_ball(&mut self, from: DVec3, to: DVec3, radius: f64) -> f64 {
        let swept = Aabb::new(from.min(to) - radius, from.max(to) + radius);
        let options =
            ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: false, ..ShapeCastOptions::default() };
        let start = Pose::from_translation(from);
        let mut clear: f64 = 1.0;
        for (pose, shape) in self.obstacles(&swept) {
            let way = [from, to].map(|end| pose.inverse_transform_point(end));
            let ray = Ray::new(way[0], way[1] - way[0]);
            let mut cast_against = |part: &dyn Shape| {
                // A ray against the grown bounds costs far less than the cast, and rules out most shapes.
                if part.compute_local_aabb().loosened(radius).intersects_local_ray(&ray, clear)
                    && let Ok(Some(hit)) =
                        cast_shapes(&start, to - from, &Ball::new(radius), pose, DVec3::ZERO, part, options)
                {
                    clear = clear.min(hit.time_of_impact);
                }
            };
            match shape.as_heightfield() {
                Some(field) => {
                    triangles_in_reach(field, way, radius, &mut |triangle| cast_against(triangle));
                }
                None => cast_against(&**shape),
            }
        }
        clear
    }

    fn is_in_solid(&mut self, point: DVec3) -> bool {
        let ground = self.around.ground.terrain().and_then(|terrain| terrain.height_at(horizontal(point)));
        ground.is_some_and(|height| point.y < height)
            || self.obstacles(&Aabb::new(point, point)).any(|(pose, shape)| shape.contains_point(pose, point))
    }

    fn may_have_hanging_water(&mut self, from: DVec3, to: DVec3) -> bool {
        let registry = &self.around.water.registry;
        let can_hang = |member: Member| match member {
            Member::Body(index) => registry.bodies[index].footprint.river().is_some(),
            Member::Volume(_) => true,
            Member::Exclusion(_) => false,
        };
        registry.members_in(horizontal(from.min(to)), horizontal(from.max(to))).into_iter().any(can_hang)
    }

    fn is_under_still_water(&mut self, point: DVec3) -> bool {
        self.around.water.sample_without_depth(point, Mode::StillWater).inside
    }

    fn still_normal(&mut self, point: DVec3) -> DVec3 {
        still_normal(&self.around.water, point)
    }
}
