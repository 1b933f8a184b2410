//! Measures where a skinned model's body and head are in an animation clip, from a sample of its vertices, so that the
//! model can be lined up with the character's capsule.

use glam::{Mat4, Vec3};

use super::Influence;
use crate::geometry::ModelPart;

/// The most vertices that are sampled, which keeps the measuring cheap.
const MAX_POINTS: usize = 400;

/// A vertex: its position before skinning, and its bone weights.
pub type Point = (Vec3, Influence);

/// A sample of the vertices, which stands in for the whole mesh.
#[derive(Debug)]
pub struct Landmarks {
    pub body: Vec<Point>,
    head: Vec<Point>,
}

/// The positions of `points` after skinning with `bones`.
pub fn skinned<'a>(points: &'a [Point], bones: &'a [Mat4]) -> impl Iterator<Item = Vec3> + 'a {
    points.iter().map(|(position, (own, shares))| {
        (0..4).map(|index| bones[usize::from(own[index])].transform_point3(*position) * shares[index]).sum()
    })
}

/// The minimum and maximum corners of the bounding box of `points`.
pub fn bounds(points: impl Iterator<Item = Vec3>) -> Option<(Vec3, Vec3)> {
    points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

impl Landmarks {
    /// `is_head` says, for each bone, whether it belongs to the head.
    pub fn of(parts: &[(ModelPart, Vec<Influence>)], is_head: &[bool]) -> Self {
        let all: Vec<Point> = parts
            .iter()
            .flat_map(|(part, influences)| part.positions.iter().copied().zip(influences.iter().copied()))
            .collect();
        let subsample =
            |points: &[Point]| points.iter().copied().step_by(points.len().div_ceil(MAX_POINTS).max(1)).collect();
        let is_of_head = |(_, (bones, shares)): &Point| is_head[usize::from(bones[shares.max_position()])];
        Self { body: subsample(&all), head: subsample(&all.iter().copied().filter(is_of_head).collect::<Vec<_>>()) }
    }

    pub fn middle_and_head(&self, bones: &[Mat4]) -> (Vec3, Option<Vec3>) {
        let middle = |points: &[Point]| bounds(skinned(points, bones)).map(|(low, high)| low.midpoint(high));
        (middle(&self.body).unwrap_or_default(), middle(&self.head))
    }
}

/// How a rig holds itself in a clip, in the model's own units. Positions are means over the clip, without its root
/// motion.
#[derive(Clone, Debug)]
pub struct Posture {
    pub middle: Vec3,
    pub head: Option<Vec3>,
    /// The root motion, from the start of the clip to its end.
    pub travel: Vec3,
    /// The body's angle from upright, in radians.
    pub lean: f32,
    /// The height of the lowest point in the clip's first frame.
    pub floor: f32,
    /// The length from head to foot, or from nose to tail, in the clip's first frame.
    pub length: f32,
}
