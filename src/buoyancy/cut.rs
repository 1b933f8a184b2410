//! Cuts a box, sphere, cylinder, capsule or polyhedron with the water's plane, for buoyancy. It gives the exact
//! submerged volume, its centroid, and the waterplane (the cross-section at the surface).

use std::f64::consts::PI;

use glam::DVec3;

use super::precision::double::prism::{Cut, Plane, Region, Waterplane, cut_box, cut_prism};
use super::precision::double::symmetric::Symmetric;

#[derive(Clone, Debug)]
pub enum ConvexShape {
    /// A box, given by its half-axes.
    Box([DVec3; 3]),
    Sphere {
        radius: f64,
    },
    /// `axis` is a unit vector.
    Cylinder {
        radius: f64,
        axis: DVec3,
        half_length: f64,
    },
    /// `half_length` is that of the straight part.
    Capsule {
        radius: f64,
        axis: DVec3,
        half_length: f64,
    },
    /// Triangles that wind anticlockwise, seen from outside.
    Polyhedron(Box<[[DVec3; 3]]>),
}

impl ConvexShape {
    /// How far the shape reaches from its centre along the unit vector `direction`.
    pub fn support(&self, direction: DVec3) -> f64 {
        match *self {
            Self::Box(axes) => axes.iter().map(|axis| axis.dot(direction).abs()).sum(),
            Self::Sphere { radius } => radius,
            Self::Cylinder { radius, axis, half_length } => {
                radius * axis.cross(direction).length() + half_length * axis.dot(direction).abs()
            }
            Self::Capsule { radius, axis, half_length } => radius + half_length * axis.dot(direction).abs(),
            Self::Polyhedron(ref triangles) => {
                triangles.as_flattened().iter().map(|corner| corner.dot(direction)).fold(f64::MIN, f64::max)
            }
        }
    }

    /// The part of the shape that is under `plane`, when the shape's centre is at `center`.
    pub fn cut(&self, center: DVec3, plane: &Plane) -> Cut {
        match *self {
            Self::Box(axes) => cut_box(center, axes, plane),
            Self::Sphere { radius } => cut_sphere(center, radius, plane),
            Self::Cylinder { radius, axis, half_length } => cut_cylinder(center, radius, axis, half_length, plane),
            Self::Capsule { radius, axis, half_length } => {
                let mut cut = cut_cylinder(center, radius, axis, half_length, plane);
                for end in [axis, -axis] {
                    cut.add(&cut_dome(center + end * half_length, radius, end, plane), 1.0);
                }
                cut
            }
            Self::Polyhedron(ref triangles) => cut_polyhedron(center, triangles, plane),
        }
    }
}

impl Region {
    /// The part of the unit disc where `p a < limit`, for `0 ≤ p`.
    fn of_disc(p: f64, limit: f64) -> Self {
        if limit > p {
            return Self { area: PI, aa: PI / 4.0, bb: PI / 4.0, ..Self::default() };
        } else if limit < -p {
            return Self::default();
        }
        let edge = limit / p.max(1e-200);
        let angle = libm::acos(-edge);
        let half_chord = (1.0 - edge * edge).sqrt();
        Self {
            area: angle + edge * half_chord,
            a: -half_chord * half_chord * half_chord * (2.0 / 3.0),
            aa: (angle + edge * half_chord * (2.0 * edge * edge - 1.0)) / 4.0,
            bb: (3.0 * angle + edge * half_chord * (5.0 - 2.0 * edge * edge)) / 12.0,
            ..Self::default()
        }
    }
}

/// The unit vector perpendicular to `axis` that is nearest to `toward`, and how much of `toward` lies along it.
pub fn perpendicular_toward(axis: DVec3, toward: DVec3) -> (DVec3, f64) {
    let perpendicular = toward.reject_from_normalized(axis);
    let length = perpendicular.length();
    if length > 1e-10 { (perpendicular / length, length) } else { (axis.any_orthonormal_vector(), 0.0) }
}

fn cut_cylinder(center: DVec3, radius: f64, axis: DVec3, half_length: f64, plane: &Plane) -> Cut {
    let (upward, sine) = perpendicular_toward(axis, plane.normal);
    let w = axis * half_length.copysign(plane.normal.dot(axis));
    let u = upward * radius;
    let v = axis.cross(upward) * radius;
    let rises = DVec3::new(radius * sine, 0.0, plane.normal.dot(w));
    let depth = plane.depth_of(center);
    if rises.z > 1e-3 * rises.x {
        let bases = [depth - rises.z, depth + rises.z].map(|limit| Region::of_disc(rises.x, limit));
        return cut_prism(center, [u, v, w], rises, depth, bases);
    } else if rises.x == 0.0 {
        return Cut::default();
    }
    // The cylinder lies so level that the prism formula would lose precision. One slice with a linear correction does
    // better.
    let slice = Region::of_disc(rises.x, depth);
    let edge = (depth / rises.x).clamp(-1.0, 1.0);
    let slant = rises.z / rises.x;
    let half_chord = (1.0 - edge * edge).sqrt();
    let unit = radius * radius * half_length;
    let volume = 2.0 * unit * slice.area;
    let moment = u * (2.0 * slice.a) - w * (half_chord * slant * (4.0 / 3.0));
    let scale = unit * half_chord / rises.x;
    Cut {
        volume,
        moment: center * volume + moment * unit,
        waterplane: Waterplane::of(&Region::SQUARE, center + u * edge, v * half_chord, w - u * slant, scale),
    }
}

fn cut_sphere(center: DVec3, radius: f64, plane: &Plane) -> Cut {
    let height = plane.depth_of(center).clamp(-radius, radius);
    let rim_squared = (radius - height) * (radius + height);
    let volume = PI / 3.0 * (radius + height) * (radius + height) * (2.0 * radius - height);
    let area = PI * rim_squared;
    let in_plane = Symmetric::point_inertia(plane.normal) * (area * rim_squared / 4.0);
    Cut {
        volume,
        moment: center * volume - plane.normal * (area * rim_squared / 4.0),
        waterplane: Waterplane { area, moment: DVec3::ZERO, spread: in_plane }.moved(center + plane.normal * height),
    }
}

/// Half a sphere, which bulges along `axis`. The divergence theorem gives the volume and its moment from the two
/// flat faces, and Gauss–Bonnet gives the area of the curved one.
fn cut_dome(center: DVec3, radius: f64, axis: DVec3, plane: &Plane) -> Cut {
    let height = plane.depth_of(center) / radius;
    let cube = radius * radius * radius;
    if height <= -1.0 {
        return Cut::default();
    } else if height >= 1.0 {
        return Cut::whole(2.0 * PI / 3.0 * cube, center + axis * (0.375 * radius));
    }
    let rim_squared = 1.0 - height * height;
    let cosine = plane.normal.dot(axis);
    let rim = rim_squared.sqrt();
    let (inward, sine) = perpendicular_toward(plane.normal, -axis);
    let top = Region::of_disc(rim * sine, height * cosine);
    let base = Region::of_disc(sine, height);
    let arc = 2.0 * libm::acos((-height * cosine / (rim * sine).max(1e-200)).clamp(-1.0, 1.0));
    let curved = 2.0 * libm::acos((cosine / rim).clamp(-1.0, 1.0)) + height * arc;
    let volume = cube * (curved + height * rim_squared * top.area) / 3.0;
    let face = |region: &Region| (region.aa + region.bb - region.area) / 2.0;
    let moment = plane.normal * (rim_squared * rim_squared * face(&top)) - axis * face(&base);
    let origin = center + plane.normal * (height * radius);
    let u = inward * (rim * radius);
    Cut {
        volume,
        moment: center * volume + moment * (cube * radius),
        waterplane: Waterplane::of(&top, origin, u, plane.normal.cross(u), u.length_squared()),
    }
}

/// Sums tetrahedra from an apex on the plane, so that the waterplane adds none.
fn cut_polyhedron(center: DVec3, triangles: &[[DVec3; 3]], plane: &Plane) -> Cut {
    let apex = plane.normal * plane.depth_of(center);
    let mut cut = Cut::default();
    let mut add_tetrahedron = |a: DVec3, b: DVec3, c: DVec3| {
        let volume = a.cross(b).dot(c) / 6.0;
        cut.volume += volume;
        cut.moment += (a + b + c) * (volume / 4.0);
    };
    let mut waterplane = Waterplane::default();
    for triangle in triangles {
        let corners = triangle.map(|corner| corner - apex);
        let heights = corners.map(|corner| plane.normal.dot(corner));
        let wet = heights.map(|height| height < 0.0);
        let Some(odd) = (0..3).find(|&i| wet[i] != wet[(i + 1) % 3] && wet[i] != wet[(i + 2) % 3]) else {
            if wet[0] {
                add_tetrahedron(corners[0], corners[1], corners[2]);
            }
            continue;
        };
        let next = (odd + 1) % 3;
        let last = (odd + 2) % 3;
        let crossing = |to: usize| corners[odd].lerp(corners[to], heights[odd] / (heights[odd] - heights[to]));
        let p = crossing(next);
        let q = crossing(last);
        if wet[odd] {
            add_tetrahedron(corners[odd], p, q);
        } else {
            add_tetrahedron(p, corners[next], corners[last]);
            add_tetrahedron(p, corners[last], q);
        }
        let area = p.cross(q).dot(plane.normal) * if wet[odd] { -0.5 } else { 0.5 };
        let spread = (Symmetric::outer(p, p) + Symmetric::outer(q, q) + Symmetric::outer(p + q, p + q)) * (1.0 / 12.0);
        waterplane.add(&Waterplane { area: 1.0, moment: (p + q) / 3.0, spread }, area);
    }
    Cut { moment: cut.moment + (center + apex) * cut.volume, waterplane: waterplane.moved(center + apex), ..cut }
}
