//! Approximates a skinned character model with spheres that follow its bones, and finds which joints are its arms' and
//! legs'. The renderer uses both to bend the limbs so that they do not poke into walls.

use glam::{Mat4, Vec3};

use super::posture::{Point, skinned};
use super::{Influence, Skeleton};
use crate::geometry::ModelPart;

/// These limits bound the work of an import and of a frame.
const MAX_POINTS: usize = 30_000;
const MAX_BALLS: usize = 128;
const MAX_SPLITS: u32 = 4;
/// A ball's radius lies between these shares of the model's length.
const MIN_RADIUS: f32 = 0.008;
const MAX_RADIUS: f32 = 0.1;
/// A limb reaches at least this share of the model's length, so that hands and fingers stay stiff.
const MIN_REACH: f32 = 0.2;
/// A limb holds at most this share of the model's volume, so that the spine stays stiff.
const MAX_VOLUME: f32 = 0.3;

/// A ball that moves with one bone. Its centre is in the mesh's axes, and its radius in the model's units.
#[derive(Clone, Copy, Debug)]
pub struct BoneBall {
    pub bone: usize,
    pub center: Vec3,
    pub radius: f32,
}

/// The model as stiff segments. Segment 0 is the trunk with the head, and the others are the halves of its limbs.
#[derive(Debug, Default)]
pub struct Limbs {
    /// For each segment after the trunk, the node that it turns about and the segment that it hangs on.
    pub joints: Vec<(usize, usize)>,
    /// The segment of each bone.
    pub segments: Vec<usize>,
    pub balls: Vec<BoneBall>,
}

/// Totals over the spheres of one node and all of its descendants.
#[derive(Clone, Copy, Default)]
struct Branch {
    volume: f32,
    reach: f32,
    has_head: bool,
    /// Whether the node lies inside the mesh. An unskinned mesh's origin may be far outside it.
    is_inside: bool,
}

impl Limbs {
    /// Finds the limbs. `nodes` are the nodes' matrices in the rest pose, in which the model has this `length`.
    pub(super) fn of(
        parts: &[(ModelPart, Vec<Influence>)],
        skeleton: &Skeleton,
        nodes: &[Mat4],
        is_head: &[bool],
        length: f32,
    ) -> Self {
        let bones: Vec<Mat4> = skeleton.bones.iter().map(|(node, mesh)| nodes[*node] * *mesh).collect();
        Self::of_balls(fit_balls_to_bones(parts, &bones, length), skeleton, nodes, is_head, length)
    }

    fn of_balls(balls: Vec<BoneBall>, skeleton: &Skeleton, nodes: &[Mat4], is_head: &[bool], length: f32) -> Self {
        let mut branches = vec![Branch::default(); nodes.len()];
        for ball in &balls {
            let (own, mesh) = skeleton.bones[ball.bone];
            let center = (nodes[own] * mesh).transform_point3(ball.center);
            for node in std::iter::successors(Some(own), |node| skeleton.parents[*node]) {
                let distance = center.distance(nodes[node].w_axis.truncate());
                let branch = &mut branches[node];
                branch.volume += ball.radius.powi(3);
                branch.reach = branch.reach.max(distance + ball.radius);
                branch.has_head |= is_head[ball.bone];
                branch.is_inside |= distance < ball.radius + MAX_RADIUS * length;
            }
        }

        // Only the last two joints of a limb bend: the shoulder and the elbow, or the hip and the knee.
        let volume: f32 = balls.iter().map(|ball| ball.radius.powi(3)).sum();
        let mut joints_below = vec![0; nodes.len()];
        let mut bends = vec![false; nodes.len()];
        for (node, branch) in branches.iter().enumerate().rev() {
            let Some(parent) = skeleton.parents[node] else { continue };
            let is_limb = branch.reach > MIN_REACH * length && branch.volume < MAX_VOLUME * volume;
            bends[node] = is_limb && branch.is_inside && !branch.has_head && joints_below[node] < 2;
            joints_below[parent] = joints_below[parent].max(joints_below[node] + usize::from(bends[node]));
        }
        let mut joints = Vec::new();
        let mut node_segments = vec![0; nodes.len()];
        for (node, parent) in skeleton.parents.iter().enumerate() {
            node_segments[node] = parent.map_or(0, |parent| node_segments[parent]);
            if bends[node] {
                joints.push((node, node_segments[node]));
                node_segments[node] = joints.len();
            }
        }
        Self { joints, segments: skeleton.bones.iter().map(|(node, _)| node_segments[*node]).collect(), balls }
    }
}

fn fit_balls_to_bones(parts: &[(ModelPart, Vec<Influence>)], bones: &[Mat4], length: f32) -> Vec<BoneBall> {
    let count: usize = parts.iter().map(|(part, _)| part.positions.len()).sum();
    let all =
        parts.iter().flat_map(|(part, influences)| part.positions.iter().copied().zip(influences.iter().copied()));
    let points: Vec<Point> = all.step_by(count.div_ceil(MAX_POINTS).max(1)).collect();
    let mut points_by_bone = vec![Vec::new(); bones.len()];
    for (position, (_, (own, shares))) in skinned(&points, bones).zip(&points) {
        points_by_bone[usize::from(own[shares.max_position()])].push(position);
    }
    let mut balls = Vec::new();
    for (bone, points) in points_by_bone.iter().enumerate() {
        let mesh_from_model = bones[bone].inverse();
        fit_balls(points, length, MAX_SPLITS, &mut |center, radius| {
            balls.push(BoneBall { bone, center: mesh_from_model.transform_point3(center), radius });
        });
    }
    balls.retain(|ball| ball.center.is_finite() && ball.radius.is_finite());
    balls.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    balls.truncate(MAX_BALLS);
    balls
}

/// Calls `emit_ball` with the centre and radius of each ball in a row along the longest axis of `points`. Points that
/// are too wide for one row are split in two.
fn fit_balls(points: &[Vec3], length: f32, splits: u32, emit_ball: &mut dyn FnMut(Vec3, f32)) {
    if points.is_empty() {
        return;
    }
    let mean = points.iter().sum::<Vec3>() / points.len() as f32;
    // Power iteration finds the principal axis.
    let mut axis = Vec3::new(0.5, 0.7, 0.3).normalize();
    for _ in 0..12 {
        axis = points.iter().map(|point| (point - mean) * (point - mean).dot(axis)).sum::<Vec3>().normalize_or(axis);
    }
    let along = |point: &Vec3| (point - mean).dot(axis);
    let mut widths: Vec<f32> = points.iter().map(|point| point.distance(mean + axis * along(point))).collect();
    widths.sort_by(f32::total_cmp);
    let radius = widths[widths.len() * 9 / 10].max(MIN_RADIUS * length);
    if radius > MAX_RADIUS * length && splits > 0 {
        let (front, back): (Vec<Vec3>, Vec<Vec3>) = points.iter().partition(|point| along(point) > 0.0);
        fit_balls(&front, length, splits - 1, emit_ball);
        fit_balls(&back, length, splits - 1, emit_ball);
        return;
    }
    let first = points.iter().map(along).fold(0.0, f32::min) + 0.8 * radius;
    let last = points.iter().map(along).fold(0.0, f32::max) - 0.8 * radius;
    if last - first < 0.015 * length {
        return emit_ball(mean + axis * first.midpoint(last), radius.max((last - first) / 2.0 + 0.8 * radius));
    }
    let gaps = ((last - first) / (1.5 * radius)).ceil().clamp(1.0, 8.0);
    for index in 0..=gaps as usize {
        emit_ball(mean + axis * (first + (last - first) * index as f32 / gaps), radius);
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn a_tube_is_filled_with_balls_as_wide_as_it_is() {
        let ring = |y: f32| [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|side| side * 0.05 + Vec3::Y * y);
        let mut balls = Vec::new();
        fit_balls(&[ring(0.0), ring(0.5)].concat(), 1.8, MAX_SPLITS, &mut |center, radius| {
            balls.push((center, radius))
        });
        assert_eq!(balls.len(), 7);
        for (index, (center, radius)) in balls.into_iter().enumerate() {
            assert!(center.abs_diff_eq(Vec3::Y * (0.04 + 0.07 * index as f32), 1e-4) && (radius - 0.05).abs() < 1e-4);
        }
    }

    #[test]
    fn an_arm_bends_at_its_shoulder_and_its_elbow_only() {
        // The nodes are the chest, the head, a collarbone, an upper arm, a forearm and a hand.
        let parents = vec![None, Some(0), Some(0), Some(2), Some(3), Some(4)];
        let places = [(0.0, 1.2), (0.0, 1.6), (0.05, 1.45), (0.2, 1.45), (0.48, 1.45), (0.75, 1.45)];
        let nodes = places.map(|(x, y)| Mat4::from_translation(vec3(x, y, 0.0)));
        let bones = (0..nodes.len()).map(|node| (node, Mat4::IDENTITY)).collect();
        let ball = |(bone, radius)| BoneBall { bone, center: Vec3::X * 0.1, radius };
        let balls = [0.17, 0.11, 0.05, 0.05, 0.04, 0.04].into_iter().enumerate().map(ball).collect();
        let skeleton = Skeleton { parents, rest: Vec::new(), bones };
        let limbs = Limbs::of_balls(balls, &skeleton, &nodes, &[false, true, false, false, false, false], 1.8);
        assert_eq!(limbs.joints, [(3, 0), (4, 1)]);
        assert_eq!(limbs.segments, [0, 0, 0, 1, 2, 2]);
    }
}
