//! `Clip`: a skeletal animation clip, as channels of keyframes, and sampling it to pose a skeleton's joints.

use glam::{Quat, Vec4};
use gltf::animation::{Interpolation, Property};

use super::Joint;

#[derive(Debug)]
pub struct Clip {
    pub name: String,
    pub seconds: f32,
    /// The time of the clip's first key.
    start: f32,
    channels: Vec<Channel>,
}

#[derive(Debug)]
pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    pub times: Vec<f32>,
    /// The keys' values. A cubic spline has three for each time: the in-tangent, the value and the out-tangent.
    pub values: Vec<Vec4>,
}

impl Channel {
    fn sample(&self, time: f32) -> Vec4 {
        let passed = self.times.partition_point(|key| *key <= time);
        let before = passed.saturating_sub(1);
        let after = passed.min(self.times.len() - 1);
        let span = self.times[after] - self.times[before];
        let t = if span > 0.0 { (time - self.times[before]) / span } else { 0.0 };
        match self.interpolation {
            Interpolation::Step => self.values[before],
            Interpolation::Linear if self.property == Property::Rotation => {
                unit_rotation(self.values[before]).slerp(unit_rotation(self.values[after]), t).into()
            }
            Interpolation::Linear => self.values[before].lerp(self.values[after], t),
            Interpolation::CubicSpline => {
                let [from, out, into, to] =
                    [3 * before + 1, 3 * before + 2, 3 * after, 3 * after + 1].map(|at| self.values[at]);
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + span * t * (1.0 - t) * (out * (1.0 - t) - into * t)
            }
        }
    }
}

pub fn unit_rotation(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec4::W))
}

impl Clip {
    pub fn new(name: String, channels: Vec<Channel>) -> Self {
        let times = || channels.iter().flat_map(|channel| channel.times.iter().copied());
        let start = times().reduce(f32::min).unwrap_or(0.0);
        let end = times().reduce(f32::max).unwrap_or(0.0);
        Self { name, seconds: end - start, start, channels }
    }

    /// Writes the clip's pose at `phase`, from 0 to 1, into `joints`.
    pub(super) fn apply(&self, phase: f32, joints: &mut [Joint]) {
        for channel in &self.channels {
            let joint = &mut joints[channel.node];
            let value = channel.sample(self.start + phase * self.seconds);
            match channel.property {
                Property::Translation => joint.translation = value.truncate(),
                Property::Rotation => joint.rotation = unit_rotation(value),
                Property::Scale | Property::MorphTargetWeights => joint.scale = value.truncate(),
            }
        }
    }
}
