//! Reads a glTF file's animations as clips.

use anyhow::{Context, Result, ensure};
use glam::{Vec3, Vec4};
use gltf::animation::Interpolation;
use gltf::animation::util::ReadOutputs;

use super::file::GltfFile;
use crate::geometry::{Channel, Clip};

/// Reads one animation. `rig_indices` maps the index of each node in the file to its index in the rig.
pub fn read_clip(animation: &gltf::Animation<'_>, rig_indices: &[Option<usize>], file: &GltfFile<'_>) -> Result<Clip> {
    let name = animation
        .name()
        .filter(|name| !name.is_empty())
        .map_or_else(|| format!("clip_{}", animation.index() + 1), str::to_owned);
    let read = |channel: gltf::animation::Channel<'_>| {
        read_channel(&channel, rig_indices[channel.target().node().index()]?, file).transpose()
    };
    let channels: Vec<Channel> = animation
        .channels()
        .filter_map(read)
        .collect::<Result<_>>()
        .with_context(|| format!("its clip {name:.60} is broken"))?;
    Ok(Clip::new(name, channels))
}

/// Returns `None` for a channel that drives a morph target.
fn read_channel(channel: &gltf::animation::Channel<'_>, node: usize, file: &GltfFile<'_>) -> Result<Option<Channel>> {
    let reader = channel.reader(|buffer| file.buffer(buffer));
    let vector = |value: [f32; 3]| Vec3::from(value).extend(0.0);
    let values: Vec<Vec4> = match reader.read_outputs().context("its values are cut short")? {
        ReadOutputs::Translations(values) | ReadOutputs::Scales(values) => values.map(vector).collect(),
        ReadOutputs::Rotations(values) => values.into_f32().map(Vec4::from).collect(),
        ReadOutputs::MorphTargetWeights(_) => return Ok(None),
    };
    let times: Vec<f32> = reader.read_inputs().context("its times are cut short")?.collect();
    let interpolation = channel.sampler().interpolation();
    let values_per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
    ensure!(!times.is_empty() && values.len() == values_per_key * times.len(), "its times and values differ in number");
    ensure!(times.iter().all(|time| time.is_finite()) && times.is_sorted(), "its times are not in order");
    ensure!(values.iter().all(|value| value.is_finite()), "a value is not a finite number");
    Ok(Some(Channel { node, property: channel.target().property(), interpolation, times, values }))
}
