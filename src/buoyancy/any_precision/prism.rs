//! The submerged volume, centroid and waterplane (the cross-section at the surface) of a box or other prism that a
//! plane cuts, in closed form. This file is compiled for both `f32` and `f64`, as `Real`.

use bytemuck::{Pod, Zeroable};

use super::symmetric::Symmetric;
use super::{Real, TINY, Vector};
use crate::water::{at_least, at_most};

/// A plane. Points are under it where `normal · point < distance`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Plane {
    pub normal: Vector,
    pub distance: Real,
}

impl Plane {
    #[inline(always)]
    pub fn depth_of(&self, point: Vector) -> Real {
        self.distance - self.normal.dot(point)
    }
}

/// The integrals of 1, `p` and `p pᵀ` over the part of a plane that is inside a shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Waterplane {
    pub area: Real,
    pub moment: Vector,
    pub spread: Symmetric,
}

impl Waterplane {
    /// The waterplane of the points `origin + a · u + b · v`, where a unit of `region` has the area `scale`.
    #[inline(always)]
    pub fn of(region: &Region, origin: Vector, u: Vector, v: Vector, scale: Real) -> Self {
        let weighted = |one: Real, a: Real, b: Real| (origin * one + u * a + v * b) * scale;
        let moment = weighted(region.area, region.a, region.b);
        let spread = Symmetric::outer(origin, moment)
            + Symmetric::outer(u, weighted(region.a, region.aa, region.ab))
            + Symmetric::outer(v, weighted(region.b, region.ab, region.bb));
        Self { area: region.area * scale, moment, spread }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self, weight: Real) {
        self.area += other.area * weight;
        self.moment += other.moment * weight;
        self.spread = self.spread + other.spread * weight;
    }

    #[inline(always)]
    pub fn scaled(&self, factor: Real) -> Self {
        Self { area: self.area * factor, moment: self.moment * factor, spread: self.spread * factor }
    }

    pub fn moved(&self, by: Vector) -> Self {
        let moment = self.moment + by * self.area;
        let spread = self.spread + Symmetric::outer(by, moment) + Symmetric::outer(self.moment, by);
        Self { area: self.area, moment, spread }
    }
}

/// The part of a shape that is under a plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Cut {
    pub volume: Real,
    /// The volume times its centroid.
    pub moment: Vector,
    pub waterplane: Waterplane,
}

impl Cut {
    #[inline(always)]
    pub fn whole(volume: Real, centroid: Vector) -> Self {
        Self { volume, moment: centroid * volume, waterplane: Waterplane::default() }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self, weight: Real) {
        self.volume += other.volume * weight;
        self.moment += other.moment * weight;
        self.waterplane.add(&other.waterplane, weight);
    }

    /// The integral of depth over the volume, to which the water's potential energy is proportional.
    pub fn depth_integral(&self, plane: &Plane) -> Real {
        plane.distance * self.volume - plane.normal.dot(self.moment)
    }
}

/// The integrals of 1, a, b, a², ab and b² over a region of the `(a, b)` plane.
#[derive(Clone, Copy, Default)]
pub struct Region {
    pub area: Real,
    pub a: Real,
    pub b: Real,
    pub aa: Real,
    pub ab: Real,
    pub bb: Real,
}

impl Region {
    pub const SQUARE: Self = Self { area: 4.0, a: 0.0, b: 0.0, aa: 4.0 / 3.0, ab: 0.0, bb: 4.0 / 3.0 };

    /// The part of the square from -1 to 1 where `p a + q b < limit`, for `0 ≤ p ≤ q`.
    #[inline(always)]
    fn of_square(p: Real, q: Real, limit: Real) -> Self {
        let clamp_to_unit = |value: Real| at_most(at_least(value, -1.0), 1.0);
        // Up to `full` the whole width is inside. From there to `empty` it narrows, and the integrands are cubics,
        // for which two Gauss points are exact.
        let per_p = 1.0 / at_least(p, TINY);
        let per_q = 1.0 / at_least(q, TINY);
        let full = clamp_to_unit((limit - q) * per_p);
        let empty = clamp_to_unit((limit + q) * per_p);
        let mut region = Self {
            area: 2.0 * (full + 1.0),
            a: full * full - 1.0,
            aa: (full * full * full + 1.0) * (2.0 / 3.0),
            bb: (full + 1.0) * (2.0 / 3.0),
            ..Self::default()
        };
        let half = 0.5 * (empty - full);
        for node in [1.0 - Real::sqrt(1.0 / 3.0), 1.0 + Real::sqrt(1.0 / 3.0)] {
            let a = full + half * node;
            let edge = clamp_to_unit((limit - p * a) * per_q);
            let area = half * (edge + 1.0);
            let b = half * 0.5 * (edge * edge - 1.0);
            region.area += area;
            region.a += area * a;
            region.aa += area * a * a;
            region.b += b;
            region.ab += b * a;
            region.bb += half * (edge * edge * edge + 1.0) * (1.0 / 3.0);
        }
        region
    }

    #[inline(always)]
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
/// rise by `rises`, and the regions are the parts of the base whose top, and whose bottom, is under the plane.
#[inline(always)]
pub fn cut_prism(center: Vector, [u, v, w]: [Vector; 3], rises: Vector, depth: Real, [under, wet]: [Region; 2]) -> Cut {
    let crossed = wet.without(&under);
    // The plane is at `t = t0 + ta a + tb b`.
    let per_rise = 1.0 / rises.z;
    let t0 = depth * per_rise;
    let ta = -rises.x * per_rise;
    let tb = -rises.y * per_rise;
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

/// The part of a box under `plane`. It has no branches, so that a loop over boxes runs in SIMD lanes.
#[inline(always)]
pub fn cut_box(center: Vector, [x, y, z]: [Vector; 3], plane: &Plane) -> Cut {
    let rising = |axis: Vector| RisingAxis {
        rise: plane.normal.dot(axis).abs(),
        axis: axis * Real::copysign(1.0, plane.normal.dot(axis)),
    };
    // The axis that rises most becomes the prism's length, so that nothing is divided by a small number.
    let (u, v) = sorted_by_rise(rising(x), rising(y));
    let (v, w) = sorted_by_rise(v, rising(z));
    let (u, v) = sorted_by_rise(u, v);
    let depth = plane.depth_of(center);
    let bases = [Region::of_square(u.rise, v.rise, depth - w.rise), Region::of_square(u.rise, v.rise, depth + w.rise)];
    cut_prism(center, [u.axis, v.axis, w.axis], Vector::new(u.rise, v.rise, w.rise), depth, bases)
}

/// A half-axis of a box, flipped to point up, and how far it rises along the plane's normal.
#[derive(Clone, Copy)]
struct RisingAxis {
    rise: Real,
    axis: Vector,
}

/// Returns the axis that rises less first. It selects number by number, so that it compiles without a branch.
#[inline(always)]
fn sorted_by_rise(a: RisingAxis, b: RisingAxis) -> (RisingAxis, RisingAxis) {
    let pick = |first: Real, second: Real| if a.rise <= b.rise { first } else { second };
    let either = |p: RisingAxis, q: RisingAxis| RisingAxis {
        rise: pick(p.rise, q.rise),
        axis: Vector::new(pick(p.axis.x, q.axis.x), pick(p.axis.y, q.axis.y), pick(p.axis.z, q.axis.z)),
    };
    (either(a, b), either(b, a))
}
