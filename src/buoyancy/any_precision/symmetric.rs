//! Symmetric 3×3 matrices, such as inertia tensors, with a solver. The code has no branches, so that it vectorises.
//! This file is compiled for both `f32` and `f64`, as `Real`.

use std::ops::{Add, Mul, Sub};

use bytemuck::{Pod, Zeroable};
use glam::Vec3Swizzles;

use super::{Matrix, Real, Vector};
use crate::water::at_least;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Symmetric {
    pub diagonal: Vector,
    /// The entries yz, zx and xy.
    pub off: Vector,
}

impl Symmetric {
    #[inline(always)]
    pub fn diagonal(diagonal: Vector) -> Self {
        Self { diagonal, off: Vector::ZERO }
    }

    /// A term of a sum of products `a bᵀ` that is symmetric as a whole.
    #[inline(always)]
    pub fn outer(a: Vector, b: Vector) -> Self {
        Self { diagonal: a * b, off: a.yzx() * b.zxy() }
    }

    /// The inertia of a unit mass at `point`.
    #[inline(always)]
    pub fn point_inertia(point: Vector) -> Self {
        let squares = point * point;
        Self { diagonal: squares.yzx() + squares.zxy(), off: -point.yzx() * point.zxy() }
    }

    /// Turns `∫ p pᵀ` into `∫ (p × n)(p × n)ᵀ`.
    #[inline(always)]
    pub fn crossed(self, n: Vector) -> Self {
        let d = self.diagonal;
        let o = self.off;
        let next = n.yzx();
        let last = n.zxy();
        Self {
            diagonal: d.yzx() * last * last + d.zxy() * next * next - 2.0 * o * next * last,
            off: n * (o.yzx() * next + o.zxy() * last - o * n) - d * next * last,
        }
    }

    pub fn from_matrix(matrix: Matrix) -> Self {
        let Matrix { x_axis: x, y_axis: y, z_axis: z } = matrix;
        Self { diagonal: Vector::new(x.x, y.y, z.z), off: Vector::new(y.z, z.x, x.y) }
    }

    pub fn matrix(self) -> Matrix {
        Matrix::from_cols(self * Vector::X, self * Vector::Y, self * Vector::Z)
    }

    /// Factors the matrix. Each pivot is kept at or above `floor`, since rounding could otherwise take it past zero.
    #[inline(always)]
    pub fn factored(self, floor: Real) -> Factors {
        let d = self.diagonal;
        let o = self.off;
        let x = 1.0 / at_least(d.x, floor);
        let yx = o.z * x;
        let zx = o.y * x;
        let y = 1.0 / at_least(d.y - yx * o.z, floor);
        let zy = (o.x - zx * o.z) * y;
        let z = 1.0 / at_least(d.z - zx * o.y - zy * (o.x - zx * o.z), floor);
        Factors { inverse_pivots: Vector::new(x, y, z), yx, zx, zy }
    }
}

/// The `L D Lᵀ` factorisation of a symmetric matrix.
#[derive(Clone, Copy)]
pub struct Factors {
    inverse_pivots: Vector,
    yx: Real,
    zx: Real,
    zy: Real,
}

impl Factors {
    #[inline(always)]
    pub fn solve(&self, b: Vector) -> Vector {
        let y = b.y - self.yx * b.x;
        let scaled = Vector::new(b.x, y, b.z - self.zx * b.x - self.zy * y) * self.inverse_pivots;
        let y = scaled.y - self.zy * scaled.z;
        Vector::new(scaled.x - self.yx * y - self.zx * scaled.z, y, scaled.z)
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

impl Mul<Real> for Symmetric {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Real) -> Self {
        Self { diagonal: self.diagonal * factor, off: self.off * factor }
    }
}

impl Mul<Vector> for Symmetric {
    type Output = Vector;

    #[inline(always)]
    fn mul(self, v: Vector) -> Vector {
        self.diagonal * v + self.off.zxy() * v.yzx() + self.off.yzx() * v.zxy()
    }
}
