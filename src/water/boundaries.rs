//! Finds the edges of water near a floating object: the 2D line segments, seen from above, where a body of water, a
//! fluid volume or a dry zone begins. Buoyancy splits the object's footprint along them.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use super::extent::Extent;
use super::registry::{Member, Water};
use super::settings::{StreamType, VolumeShape};
use super::volume::Volume;
use crate::geometry::{Aabb, ConvexPolygon, Pose, Segment, horizontal};

/// A sloping face gets a contour line at each of these heights through the object, as shares of its reach.
const CONTOURS: [f64; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];
/// The part of a sphere that the object reaches is cut into this many rings.
const SPHERE_RINGS: u32 = 6;
/// A circle is drawn with at least this many chords.
const MIN_CHORDS: f64 = 16.0;

/// The boundaries that pass within the reach of `extent`, measured from its centre.
pub fn boundaries_near(water: &Water, extent: &Extent) -> Vec<Segment> {
    let reach = extent.horizontal_reach();
    let mut collector = BoundaryCollector { extent, radius: reach.length(), segments: Vec::new() };
    let center = horizontal(extent.center);
    let low = center - reach;
    let high = center + reach;
    let overlaps_in_height = |bounds: Aabb| bounds.mins.y < extent.highest() && bounds.maxs.y > extent.lowest();
    let registry = &water.registry;
    for member in registry.members_in(low, high) {
        match member {
            Member::Body(index) => {
                for [from, to] in registry.bodies[index].footprint.edges_in(low, high) {
                    collector.segments.push([from - center, to - center]);
                }
            }
            Member::Volume(index) if overlaps_in_height(registry.volumes[index].bounds()) => {
                collector.add_volume(&registry.volumes[index])
            }
            Member::Exclusion(index) if overlaps_in_height(registry.exclusions[index].bounds()) => {
                collector.add_box(&registry.exclusions[index].pose, registry.exclusions[index].half_extents);
            }
            _ => {}
        }
    }
    if !extent.is_hollow {
        for air in water.hull_air_in(low, high).filter(|air| overlaps_in_height(air.bounds())) {
            collector.add_box(&air.pose, air.half_extents);
        }
    }
    let within = ConvexPolygon::rectangle(reach);
    collector.segments.retain(|segment| within.clip(*segment).is_some());
    collector.segments
}

struct BoundaryCollector<'a> {
    extent: &'a Extent,
    /// The radius of a circle that holds the object, seen from above.
    radius: f64,
    segments: Vec<Segment>,
}

impl BoundaryCollector<'_> {
    fn add_volume(&mut self, volume: &Volume) {
        let radius = volume.half_extents.x;
        match volume.settings.shape {
            VolumeShape::Box => self.add_box(&volume.pose, volume.half_extents),
            VolumeShape::Sphere => self.add_sphere(volume.pose.translation - self.extent.center, radius),
        }
        if volume.is_bowl() {
            // The box that holds a bowl has the bowl's flat top for a face.
            let pose = volume.pose * Pose::from_translation(DVec3::NEG_Y * radius / 2.0);
            self.add_box(&pose, DVec3::new(radius, radius / 2.0, radius));
        }
        if volume.settings.stream_type != StreamType::Directional && volume.settings.stream_strength != 0.0 {
            // An outward stream or a vortex turns all the way round its origin.
            let origin = horizontal(volume.settings.position - self.extent.center);
            for spoke in [DVec2::X, DVec2::Y, DVec2::ONE, DVec2::new(1.0, -1.0)] {
                self.segments.push([origin - spoke * self.radius, origin + spoke * self.radius]);
            }
        }
    }

    fn add_box(&mut self, pose: &Pose, half_extents: DVec3) {
        let center = pose.translation - self.extent.center;
        let normals = DVec3::AXES.map(|axis| pose.rotation * axis);
        let axes = [0, 1, 2].map(|axis| normals[axis] * half_extents[axis]);
        for axis in 0..3 {
            for (next, last) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                let middle = center + axes[(axis + 1) % 3] * next + axes[(axis + 2) % 3] * last;
                self.segments.push([horizontal(middle - axes[axis]), horizontal(middle + axes[axis])]);
            }
        }
        if normals.iter().any(|normal| normal.y.abs() > 1.0 - 1e-12) {
            return;
        }
        for share in CONTOURS {
            let height = share * self.extent.reach.y;
            // The square's own sides lie outside the footprint, so only the box's faces cut it.
            let mut section = ConvexPolygon::rectangle(DVec2::splat(self.radius));
            for axis in 0..3 {
                for normal in [normals[axis], -normals[axis]] {
                    section = section.clipped_to_half_plane(
                        horizontal(normal),
                        half_extents[axis] + normal.dot(center) - normal.y * height,
                    );
                }
            }
            self.segments.extend(section.sides());
        }
    }

    fn add_sphere(&mut self, center: DVec3, radius: f64) {
        // The nearest and furthest latitudes on the sphere that the object reaches.
        let latitude = |height: f64| libm::asin((height / radius).clamp(0.0, 1.0));
        let near = latitude(center.y.abs() - self.extent.reach.y);
        let far = latitude(center.y.abs() + self.extent.reach.y);
        for ring in 0..=SPHERE_RINGS {
            let share = f64::from(ring) / f64::from(SPHERE_RINGS);
            self.add_circle(horizontal(center), radius * libm::cos(near + (far - near) * share));
        }
    }

    /// Adds the chords that may cross the footprint.
    fn add_circle(&mut self, center: DVec2, radius: f64) {
        let reach = self.radius;
        let distance = center.length();
        if radius < 1e-6 || (distance - radius).abs() > reach {
            return;
        }
        let chords = (2.0 * TAU * radius / reach).ceil().max(MIN_CHORDS);
        let step = TAU / chords;
        // The corners lie a little outside, so that the polygon has the circle's area.
        let corner_radius = radius * (step / libm::sin(step)).sqrt();
        let half_arc = if distance > reach { libm::asin(reach / distance) } else { PI };
        let first = (((-center).to_angle() - half_arc) / step).floor();
        let corner = |index: f64| center + DVec2::from_angle(index * step) * corner_radius;
        for chord in 0..((2.0 * half_arc / step).ceil() + 1.0).min(chords) as usize {
            self.segments.push([corner(first + chord as f64), corner(first + chord as f64 + 1.0)]);
        }
    }
}
