//! Two inputs for averaging the waves under a floating object: the rectangle that stands in for its footprint, and
//! `WaveGuess`, which carries the solution from one tick to the next.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

/// The starting point of the search for the water that the waves have carried under an object. Any value works, but the
/// solution from a tick ago is much faster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct WaveGuess {
    /// The offset from the place to the rest position of the water that is there.
    pub(super) shift: Vec2,
    pub(super) height: f32,
}

/// The horizontal rectangle that stands in for an object's footprint.
#[derive(Clone, Copy, Debug)]
pub struct FootprintRect {
    /// The unit direction of one side.
    pub along: Vec2,
    /// Half the length of that side, and of the other.
    pub half: Vec2,
}

impl FootprintRect {
    /// The rectangle that best fits a box with these three half-axes, seen from above.
    #[inline(always)]
    pub fn of([a, b, c]: [Vec2; 3]) -> Self {
        // A rectangle is the same after a quarter turn, so headings are averaged at four times their angle.
        // That turns smoothly as the object tumbles, where its longest axis would jump.
        let doubled = |v: Vec2| v.rotate(v);
        let halved = |v: Vec2| {
            let length = v.length_squared().sqrt();
            if v.x >= 0.0 { Vec2::new(length + v.x, v.y) } else { Vec2::new(v.y, length - v.x) }
        };
        let fourfold = doubled(doubled(a)) + doubled(doubled(b)) + doubled(doubled(c)) + Vec2::new(1e-17, 0.0);
        let heading = halved(halved(fourfold));
        let along = heading / heading.length_squared().sqrt().max(f32::MIN_POSITIVE);
        let spread = |axis: Vec2| {
            let turned = Vec2::new(along.dot(axis), along.perp_dot(axis));
            turned * turned
        };
        let squares = spread(a) + spread(b) + spread(c);
        Self { along, half: Vec2::new(squares.x.sqrt(), squares.y.sqrt()) }
    }
}
