//! Symmetric 3×3 matrices, in straight-line code that vectorises.

use std::ops::{Add, Mul, Sub};

use glam::{DMat3, DVec3, Vec3Swizzles};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Symmetric {
    pub diagonal: DVec3,
    /// The entries yz, zx and xy.
    pub off: DVec3,
}

impl Symmetric {
    #[inline(always)]
    pub fn diagonal(diagonal: DVec3) -> Self {
        Self { diagonal, off: DVec3::ZERO }
    }

    /// A term of a sum of products `a bᵀ` that is symmetric as a whole.
    #[inline(always)]
    pub fn outer(a: DVec3, b: DVec3) -> Self {
        Self { diagonal: a * b, off: a.yzx() * b.zxy() }
    }

    /// The inertia of a unit mass at `point`.
    #[inline(always)]
    pub fn point_inertia(point: DVec3) -> Self {
        let squares = point * point;
        Self { diagonal: squares.yzx() + squares.zxy(), off: -point.yzx() * point.zxy() }
    }

    /// Turns `∫ p pᵀ` into `∫ (p × n)(p × n)ᵀ`.
    #[inline(always)]
    pub fn crossed(self, n: DVec3) -> Self {
        let (d, o) = (self.diagonal, self.off);
        let (next, last) = (n.yzx(), n.zxy());
        Self {
            diagonal: d.yzx() * last * last + d.zxy() * next * next - 2.0 * o * next * last,
            off: n * (o.yzx() * next + o.zxy() * last - o * n) - d * next * last,
        }
    }

    pub fn from_matrix(matrix: DMat3) -> Self {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = matrix;
        Self { diagonal: DVec3::new(x.x, y.y, z.z), off: DVec3::new(y.z, z.x, x.y) }
    }

    pub fn matrix(self) -> DMat3 {
        DMat3::from_cols(self * DVec3::X, self * DVec3::Y, self * DVec3::Z)
    }

    /// No pivot is let fall under `floor`, which rounding could otherwise take past zero.
    #[inline(always)]
    pub fn factored(self, floor: f64) -> Factors {
        let (d, o) = (self.diagonal, self.off);
        let x = 1.0 / at_least(d.x, floor);
        let (yx, zx) = (o.z * x, o.y * x);
        let y = 1.0 / at_least(d.y - yx * o.z, floor);
        let zy = (o.x - zx * o.z) * y;
        let z = 1.0 / at_least(d.z - zx * o.y - zy * (o.x - zx * o.z), floor);
        Factors { inverse_pivots: DVec3::new(x, y, z), yx, zx, zy }
    }
}

/// One instruction, where `f64::max` takes three.
#[inline(always)]
pub fn at_least(value: f64, floor: f64) -> f64 {
    if value > floor { value } else { floor }
}

/// `L D Lᵀ`.
#[derive(Clone, Copy)]
pub struct Factors {
    inverse_pivots: DVec3,
    yx: f64,
    zx: f64,
    zy: f64,
}

impl Factors {
    #[inline(always)]
    pub fn solve(&self, b: DVec3) -> DVec3 {
        let y = b.y - self.yx * b.x;
        let scaled = DVec3::new(b.x, y, b.z - self.zx * b.x - self.zy * y) * self.inverse_pivots;
        let y = scaled.y - self.zy * scaled.z;
        DVec3::new(scaled.x - self.yx * y - self.zx * scaled.z, y, scaled.z)
    }
}

impl Add for Symmetric {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { diagonal: self.diagonal + other.diagonal, off: self.off + other.off }
    }
}

impl Sub for Symmetric {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { diagonal: self.diagonal - other.diagonal, off: self.off - other.off }
    }
}

impl Mul<f64> for Symmetric {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self { diagonal: self.diagonal * factor, off: self.off * factor }
    }
}

impl Mul<DVec3> for Symmetric {
    type Output = DVec3;

    #[inline(always)]
    fn mul(self, v: DVec3) -> DVec3 {
        self.diagonal * v + self.off.zxy() * v.yzx() + self.off.yzx() * v.zxy()
    }
}
