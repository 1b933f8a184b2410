//! A struct-of-arrays batch of small structs, so that a plain loop over them is vectorised into SIMD lanes.
//!
//! Such loops hold only straight-line arithmetic: no fused multiply-add, no library call and no sum across lanes. Every
//! instruction set then gives the same bits, and no lane's answer depends on its neighbours.

use std::marker::PhantomData;

use bytemuck::Pod;

pub const LANES: usize = 64;

/// `T` is made of `N` values of `f32`. [`lanes!`] names the type from `T` alone.
#[repr(align(64))]
pub struct Lanes<T, const N: usize>([[f32; LANES]; N], PhantomData<T>);

macro_rules! lanes {
    ($item:ty) => { $crate::water::Lanes<$item, { size_of::<$item>() / 4 }> };
}
pub(crate) use lanes;

impl<T, const N: usize> Default for Lanes<T, N> {
    #[inline(always)]
    fn default() -> Self {
        Self([[0.0; LANES]; N], PhantomData)
    }
}

// Iterators here would not always be unrolled before the loop around them is vectorised.
#[allow(clippy::needless_range_loop)]
impl<T: Pod, const N: usize> Lanes<T, N> {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> T {
        let mut item = T::zeroed();
        let fields: &mut [f32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut item));
        for field in 0..N {
            fields[field] = self.0[field][lane];
        }
        item
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, item: T) {
        let fields: &[f32] = bytemuck::cast_slice(std::slice::from_ref(&item));
        for field in 0..N {
            self.0[field][lane] = fields[field];
        }
    }
}

/// A maximum that compiles to one instruction, where `max` takes three.
#[inline(always)]
pub fn at_least<T: PartialOrd>(value: T, floor: T) -> T {
    if value > floor { value } else { floor }
}

#[inline(always)]
pub fn at_most<T: PartialOrd>(value: T, ceiling: T) -> T {
    if value < ceiling { value } else { ceiling }
}
