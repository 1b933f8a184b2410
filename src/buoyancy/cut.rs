//! What lies under a plane, for each convex form. All of it is exact.

use std::f64::consts::PI;

use glam::DVec3;

use super::symmetric::Symmetric;

/// Points are under it where `normal · point < distance`.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub normal: DVec3,
    pub distance: f64,
}

impl Plane {
    #[inline]
    fn depth_of(&self, point: DVec3) -> f64 {
        self.distance - self.normal.dot(point)
    }
}

/// The integrals of 1, `p` and `p pᵀ` over the part of a plane that is inside a shape.
#[derive(Clone, Copy, Debug, Default)]
pub struct Waterplane {
    pub area: f64,
    pub moment: DVec3,
    pub spread: Symmetric,
}

impl Waterplane {
    /// Of the points `origin + a · u + b · v`, where a unit of `region` has the area `scale`.
    #[inline]
    fn of(region: &Region, origin: DVec3, u: DVec3, v: DVec3, scale: f64) -> Self {
        let weighted = |one: f64, a: f64, b: f64| (origin * one + u * a + v * b) * scale;
        let moment = weighted(region.area, region.a, region.b);
        let spread = Symmetric::outer(origin, moment)
            + Symmetric::outer(u, weighted(region.a, region.aa, region.ab))
            + Symmetric::outer(v, weighted(region.b, region.ab, region.bb));
        Self { area: region.area * scale, moment, spread }
    }

    #[inline]
    pub fn add(&mut self, other: &Self, weight: f64) {
        self.area += other.area * weight;
        self.moment += other.moment * weight;
        self.spread = self.spread + other.spread * weight;
    }

    pub fn moved(&self, by: DVec3) -> Self {
        let moment = self.moment + by * self.area;
        let spread = self.spread + Symmetric::outer(by, moment) + Symmetric::outer(self.moment, by);
        Self { area: self.area, moment, spread }
    }
}

/// The part of a shape that is under a plane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cut {
    pub volume: f64,
    /// The volume times its centroid.
    pub moment: DVec3,
    pub waterplane: Waterplane,
}

impl Cut {
    #[inline]
    pub fn whole(volume: f64, centroid: DVec3) -> Self {
        Self { volume, moment: centroid * volume, waterplane: Waterplane::default() }
    }

    #[inline]
    pub fn add(&mut self, other: &Self, weight: f64) {
        self.volume += other.volume * weight;
        self.moment += other.moment * weight;
        self.waterplane.add(&other.waterplane, weight);
    }

    /// The integral of depth over the volume, to which the water's potential energy is proportional.
    pub fn depth_integral(&self, plane: &Plane) -> f64 {
        plane.distance * self.volume - plane.normal.dot(self.moment)
    }
}

#[derive(Clone, Debug)]
pub enum Form {
    /// By its half-axes.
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
    /// Anticlockwise seen from outside.
    Polyhedron(Box<[[DVec3; 3]]>),
}

impl Form {
    #[inline]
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

/// The integrals of 1, a, b, a², ab and b² over a region of the `(a, b)` plane.
#[derive(Clone, Copy, Default)]
struct Region {
    area: f64,
    a: f64,
    b: f64,
    aa: f64,
    ab: f64,
    bb: f64,
}

impl Region {
    const SQUARE: Self = Self { area: 4.0, a: 0.0, b: 0.0, aa: 4.0 / 3.0, ab: 0.0, bb: 4.0 / 3.0 };
    const DISC: Self = Self { area: PI, a: 0.0, b: 0.0, aa: PI / 4.0, ab: 0.0, bb: PI / 4.0 };

    /// The part of the square from -1 to 1 where `p a + q b < limit`, for `0 ≤ p ≤ q`.
    #[inline]
    fn of_square(p: f64, q: f64, limit: f64) -> Self {
        if limit >= p + q {
            return Self::SQUARE;
        } else if limit <= -p - q {
            return Self::default();
        }
        // Up to `full` the whole width is inside. From there to `empty` it narrows, and the integrands are cubics,
        // for which two Gauss points are exact.
        let (per_p, per_q) = (1.0 / p.max(1e-200), 1.0 / q);
        let (full, empty) = (((limit - q) * per_p).clamp(-1.0, 1.0), ((limit + q) * per_p).clamp(-1.0, 1.0));
        let mut region = Self {
            area: 2.0 * (full + 1.0),
            a: full * full - 1.0,
            aa: (full * full * full + 1.0) * (2.0 / 3.0),
            bb: (full + 1.0) * (2.0 / 3.0),
            ..Self::default()
        };
        let half = 0.5 * (empty - full);
        for node in [0.422_649_730_810_374_2, 1.577_350_269_189_625_8] {
            let a = full + half * node;
            let edge = (limit - p * a) * per_q;
            let (area, b) = (half * (edge + 1.0), half * 0.5 * (edge * edge - 1.0));
            region.area += area;
            region.a += area * a;
            region.aa += area * a * a;
            region.b += b;
            region.ab += b * a;
            region.bb += half * (edge * edge * edge + 1.0) * (1.0 / 3.0);
        }
        region
    }

    /// The part of the unit disc where `p a < limit`, for `0 ≤ p`.
    fn of_disc(p: f64, limit: f64) -> Self {
        if limit > p {
            return Self::DISC;
        } else if limit < -p {
            return Self::default();
        }
        let edge = limit / p.max(1e-200);
        let (angle, half_chord) = ((-edge).acos(), (1.0 - edge * edge).sqrt());
        Self {
            area: angle + edge * half_chord,
            a: -half_chord * half_chord * half_chord * (2.0 / 3.0),
            aa: (angle + edge * half_chord * (2.0 * edge * edge - 1.0)) / 4.0,
            bb: (3.0 * angle + edge * half_chord * (5.0 - 2.0 * edge * edge)) / 12.0,
            ..Self::default()
        }
    }

    #[inline]
    fn without(&self, part: &Self) -> Self {
        Self {
            area: self.area - part.area,
            a: self.a - part.a,
            b: self.b - part.b,
            aa: self.aa - part.aa,
            ab: self.ab - part.ab,
            bb: self.bb - part.bb,
        }
    }
}

/// Cuts the points `center + a u + b v + t w`, with `(a, b)` in a base and `t` from -1 to 1. The three half-axes
/// rise by `rises`, and `base(limit)` is the part of the base that has risen less than `limit`.
#[inline(always)]
fn cut_prism(center: DVec3, [u, v, w]: [DVec3; 3], rises: DVec3, depth: f64, base: impl Fn(f64) -> Region) -> Cut {
    let under = base(depth - rises.z);
    let crossed = base(depth + rises.z).without(&under);
    // The plane is at `t = t0 + ta a + tb b`.
    let per_rise = 1.0 / rises.z;
    let (t0, ta, tb) = (depth * per_rise, -rises.x * per_rise, -rises.y * per_rise);
    let t = t0 * crossed.area + ta * crossed.a + tb * crossed.b;
    let a_t = t0 * crossed.a + ta * crossed.aa + tb * crossed.ab;
    let b_t = t0 * crossed.b + ta * crossed.ab + tb * crossed.bb;
    let t_t = t0 * t + ta * a_t + tb * b_t;
    let unit = u.cross(v).dot(w).abs();
    let volume = unit * (t + crossed.area + 2.0 * under.area);
    let moment = u * (a_t + crossed.a + 2.0 * under.a)
        + v * (b_t + crossed.b + 2.0 * under.b)
        + w * (0.5 * (t_t - crossed.area));
    Cut {
        volume,
        moment: center * volume + moment * unit,
        waterplane: Waterplane::of(&crossed, center + w * t0, u + w * ta, v + w * tb, unit * per_rise),
    }
}

#[inline]
fn cut_box(center: DVec3, axes: [DVec3; 3], plane: &Plane) -> Cut {
    let signed = axes.map(|axis| plane.normal.dot(axis));
    let [x, y, z] = signed.map(f64::abs);
    // Along the axis that rises most, nothing is divided by a small number.
    let mut order = [0; 3];
    order[usize::from(x > y) + usize::from(x > z)] = 0;
    order[usize::from(y >= x) + usize::from(y > z)] = 1;
    order[usize::from(z >= x) + usize::from(z >= y)] = 2;
    let rises = DVec3::from(order.map(|index| signed[index].abs()));
    let axes = order.map(|index| axes[index] * 1f64.copysign(signed[index]));
    cut_prism(center, axes, rises, plane.depth_of(center), |limit| Region::of_square(rises.x, rises.y, limit))
}

/// The unit vector square to `axis` that is nearest to `toward`, and how much of `toward` lies along it.
fn across(axis: DVec3, toward: DVec3) -> (DVec3, f64) {
    let rest = toward.reject_from_normalized(axis);
    let length = rest.length();
    if length > 1e-10 { (rest / length, length) } else { (axis.any_orthonormal_vector(), 0.0) }
}

fn cut_cylinder(center: DVec3, radius: f64, axis: DVec3, half_length: f64, plane: &Plane) -> Cut {
    let (upward, sine) = across(axis, plane.normal);
    let w = axis * half_length.copysign(plane.normal.dot(axis));
    let (u, v) = (upward * radius, axis.cross(upward) * radius);
    let (rises, depth) = (DVec3::new(radius * sine, 0.0, plane.normal.dot(w)), plane.depth_of(center));
    if rises.z > 1e-3 * rises.x {
        return cut_prism(center, [u, v, w], rises, depth, |limit| Region::of_disc(rises.x, limit));
    } else if rises.x == 0.0 {
        return Cut::default();
    }
    // It lies so level that the prism would lose its digits, and one slice with a linear correction does better.
    let slice = Region::of_disc(rises.x, depth);
    let (edge, slant) = ((depth / rises.x).clamp(-1.0, 1.0), rises.z / rises.x);
    let (half_chord, unit) = ((1.0 - edge * edge).sqrt(), radius * radius * half_length);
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
    let (height, cube) = (plane.depth_of(center) / radius, radius * radius * radius);
    if height <= -1.0 {
        return Cut::default();
    } else if height >= 1.0 {
        return Cut::whole(2.0 * PI / 3.0 * cube, center + axis * (0.375 * radius));
    }
    let (rim_squared, cosine) = (1.0 - height * height, plane.normal.dot(axis));
    let rim = rim_squared.sqrt();
    let (inward, sine) = across(plane.normal, -axis);
    let (top, base) = (Region::of_disc(rim * sine, height * cosine), Region::of_disc(sine, height));
    let arc = 2.0 * (-height * cosine / (rim * sine).max(1e-200)).clamp(-1.0, 1.0).acos();
    let curved = 2.0 * (cosine / rim).clamp(-1.0, 1.0).acos() + height * arc;
    let volume = cube * (curved + height * rim_squared * top.area) / 3.0;
    let face = |region: &Region| (region.aa + region.bb - region.area) / 2.0;
    let moment = plane.normal * (rim_squared * rim_squared * face(&top)) - axis * face(&base);
    let (origin, u) = (center + plane.normal * (height * radius), inward * (rim * radius));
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
        let (next, last) = ((odd + 1) % 3, (odd + 2) % 3);
        let crossing = |to: usize| corners[odd].lerp(corners[to], heights[odd] / (heights[odd] - heights[to]));
        let (p, q) = (crossing(next), crossing(last));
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
