//! One animation of a rig.

use anyhow::{Context, Result, ensure};
use glam::{Quat, Vec3, Vec4};
use gltf::animation::util::ReadOutputs;
use gltf::animation::{Interpolation, Property};

use super::Joint;
use crate::geometry::gltf_file::GltfFile;

#[derive(Debug)]
pub struct Clip {
    pub name: String,
    pub seconds: f32,
    /// The time of its first key.
    start: f32,
    channels: Vec<Channel>,
}

#[derive(Debug)]
struct Channel {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f32>,
    /// A cubic spline has three for each time: the slope in, the value, and the slope out.
    values: Vec<Vec4>,
}

impl Channel {
    /// `None` for one that drives a morph target.
    fn read(channel: &gltf::animation::Channel<'_>, node: usize, file: &GltfFile<'_>) -> Result<Option<Self>> {
        let reader = channel.reader(|buffer| file.buffer(buffer));
        let vector = |value: [f32; 3]| Vec3::from(value).extend(0.0);
        let values: Vec<Vec4> = match reader.read_outputs().context("its values are cut short")? {
            ReadOutputs::Translations(values) | ReadOutputs::Scales(values) => values.map(vector).collect(),
            ReadOutputs::Rotations(values) => values.into_f32().map(Vec4::from).collect(),
            ReadOutputs::MorphTargetWeights(_) => return Ok(None),
        };
        let times: Vec<f32> = reader.read_inputs().context("its times are cut short")?.collect();
        let interpolation = channel.sampler().interpolation();
        let for_each_time = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        ensure!(
            !times.is_empty() && values.len() == for_each_time * times.len(),
            "its times and values differ in number"
        );
        ensure!(times.iter().all(|time| time.is_finite()) && times.is_sorted(), "its times are not in order");
        ensure!(values.iter().all(|value| value.is_finite()), "a value is not a finite number");
        Ok(Some(Self { node, property: channel.target().property(), interpolation, times, values }))
    }

    fn at(&self, time: f32) -> Vec4 {
        let passed = self.times.partition_point(|key| *key <= time);
        let (before, after) = (passed.saturating_sub(1), passed.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let t = if span > 0.0 { (time - self.times[before]) / span } else { 0.0 };
        match self.interpolation {
            Interpolation::Step => self.values[before],
            Interpolation::Linear if self.property == Property::Rotation => {
                rotation(self.values[before]).slerp(rotation(self.values[after]), t).into()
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

pub(super) fn rotation(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec4::W))
}

impl Clip {
    /// `places` has, for each of the file's nodes, its place among the rig's.
    pub(super) fn read(animation: &gltf::Animation<'_>, places: &[Option<usize>], file: &GltfFile<'_>) -> Result<Self> {
        let name = animation
            .name()
            .filter(|name| !name.is_empty())
            .map_or_else(|| format!("clip_{}", animation.index() + 1), str::to_owned);
        let read = |channel: gltf::animation::Channel<'_>| {
            Channel::read(&channel, places[channel.target().node().index()]?, file).transpose()
        };
        let channels: Vec<Channel> = animation
            .channels()
            .filter_map(read)
            .collect::<Result<_>>()
            .with_context(|| format!("its clip {name:.60} is broken"))?;
        let times = || channels.iter().flat_map(|channel| channel.times.iter().copied());
        let (start, end) = (times().reduce(f32::min).unwrap_or(0.0), times().reduce(f32::max).unwrap_or(0.0));
        Ok(Self { name, seconds: end - start, start, channels })
    }

    pub(super) fn apply(&self, phase: f32, joints: &mut [Joint]) {
        for channel in &self.channels {
            let (joint, value) = (&mut joints[channel.node], channel.at(self.start + phase * self.seconds));
            match channel.property {
                Property::Translation => joint.translation = value.truncate(),
                Property::Rotation => joint.rotation = rotation(value),
                Property::Scale | Property::MorphTargetWeights => joint.scale = value.truncate(),
            }
        }
    }
}
