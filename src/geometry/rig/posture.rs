//! How a rig holds itself in a clip, which decides where it is put.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec3, Vec3Swizzles};

use super::{Influence, Rig};
use crate::geometry::ModelPart;

const MOST_POINTS: usize = 400;
const PHASES: u8 = 8;

type Point = (Vec3, Influence);

/// Some of the vertices, which stand for all.
#[derive(Debug)]
pub struct Landmarks {
    body: Vec<Point>,
    head: Vec<Point>,
}

fn moved<'a>(points: &'a [Point], bones: &'a [Mat4]) -> impl Iterator<Item = Vec3> + 'a {
    points.iter().map(|(position, (own, shares))| {
        (0..4).map(|index| bones[usize::from(own[index])].transform_point3(*position) * shares[index]).sum()
    })
}

/// The lowest and the highest corner.
fn bounds(points: impl Iterator<Item = Vec3>) -> Option<(Vec3, Vec3)> {
    points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

impl Landmarks {
    /// `is_head` tells that of each bone.
    pub fn of(parts: &[(ModelPart, Vec<Influence>)], is_head: &[bool]) -> Self {
        let all: Vec<Point> =
            parts.iter().flat_map(|(part, hung)| part.positions.iter().copied().zip(hung.iter().copied())).collect();
        let some =
            |points: &[Point]| points.iter().copied().step_by(points.len().div_ceil(MOST_POINTS).max(1)).collect();
        let is_of_head = |(_, (bones, shares)): &Point| is_head[usize::from(bones[shares.max_position()])];
        Self { body: some(&all), head: some(&all.iter().copied().filter(is_of_head).collect::<Vec<_>>()) }
    }

    pub fn middle_and_head(&self, bones: &[Mat4]) -> (Vec3, Option<Vec3>) {
        let middle = |points: &[Point]| bounds(moved(points, bones)).map(|(low, high)| low.midpoint(high));
        (middle(&self.body).unwrap_or_default(), middle(&self.head))
    }
}

/// In the model's own units. Places are means over the clip, without its root motion.
#[derive(Clone, Debug)]
pub struct Posture {
    pub middle: Vec3,
    pub head: Option<Vec3>,
    /// The root motion, from the start of the clip to its end.
    pub travel: Vec3,
    /// Of the body from upright, in radians.
    pub lean: f32,
    /// The height of its lowest point, at the start.
    pub floor: f32,
    /// From head to foot, or from nose to tail, at the start.
    pub length: f32,
}

impl Posture {
    pub(super) fn of(rig: &Rig, clip: Option<usize>) -> Self {
        let bones = |phase: f32| rig.bones(&rig.pose(clip, phase));
        let (first, marks) = (bones(0.0), |phase: f32| rig.middle_and_head(&bones(phase)));
        let travel = marks(1.0).0 - marks(0.0).0;
        let (mut middle, mut head) = (Vec3::ZERO, Some(Vec3::ZERO));
        for phase in (0..PHASES).map(|step| f32::from(step) / f32::from(PHASES)) {
            let (now, share) = (marks(phase), |place: Vec3| (place - travel * phase) / f32::from(PHASES));
            middle += share(now.0);
            head = head.zip(now.1).map(|(sum, place)| sum + share(place));
        }
        // The model is sized at rest, which takes every vertex.
        let every = |(part, hung): &(ModelPart, Vec<Influence>)| {
            part.positions.iter().copied().zip(hung.clone()).collect::<Vec<_>>()
        };
        let points =
            if clip.is_none() { rig.parts.iter().flat_map(every).collect() } else { rig.landmarks.body.clone() };
        let (low, high) = bounds(moved(&points, &first)).unwrap_or_default();
        let (height, reach) = (high.y - low.y, (high - low).xz().max_element());
        // Arms that are spread are a little wider than a body is tall.
        let is_long = reach > 1.25 * height;
        let to_head = head.and_then(|head| (head - middle).try_normalize());
        let lean = to_head.map_or(if is_long { FRAC_PI_2 } else { 0.0 }, |way| libm::acosf(way.y.clamp(0.0, 1.0)));
        Self { middle, head, travel, lean, floor: low.y, length: if is_long { reach } else { height } }
    }
}
