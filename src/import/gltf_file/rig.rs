//! Reads a glTF file's skeleton, skins and animations as a `Rig`, the skinned model that is drawn as the character.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{Mat4, Vec4};
use gltf::Semantic;
use gltf::accessor::DataType::{F32, U8, U16};
use gltf::json::animation::Target;
use gltf::json::validation::Checked;

use super::clip::read_clip;
use super::file::{GltfFile, check_component_type, placed_nodes, primitives_of, with_gltf};
use super::model::{Parts, read_parts};
use crate::geometry::{Influence, Joint, Rig, Skeleton, unit_rotation};

/// The bones are the rows of one texture, and every graphics driver supports this many rows.
const MAX_BONES: usize = 1024;
const MAX_NODES: usize = 4096;
const MAX_CLIPS: usize = 1000;
/// Clips can share keys in a file but not in memory, so this limit stops a small file from exhausting memory.
const MAX_KEYS: usize = 20_000_000;

pub fn load_rig(path: &Path) -> Result<Rig> {
    with_gltf(path, read_rig)
}

fn read_rig(file: &GltfFile<'_>) -> Result<Rig> {
    let document = &file.document;
    let nodes = placed_nodes(&file.document)?;
    // The glTF crate does not check these, and panics on them.
    let mut targets =
        document.as_json().animations.iter().flat_map(|clip| &clip.channels).map(|channel| &channel.target);
    let is_valid =
        |target: &Target| target.node.value() < document.nodes().len() && matches!(target.path, Checked::Valid(_));
    ensure!(targets.all(is_valid), "a clip moves a node or a property that is not there");
    let channels = document.animations().flat_map(|animation| animation.channels().collect::<Vec<_>>());
    let keys: usize =
        channels.map(|channel| channel.sampler().output().count().max(channel.sampler().input().count())).sum();
    ensure!(nodes.len() <= MAX_NODES, "it has {} nodes; the limit for a figure is 4,096", nodes.len());
    ensure!(
        document.animations().len() <= MAX_CLIPS && keys <= MAX_KEYS,
        "a figure has at most 1,000 clips and 20,000,000 keys"
    );
    let mut rig_indices = vec![None; document.nodes().len()];
    for (rig_index, placed) in nodes.iter().enumerate() {
        rig_indices[placed.node.index()] = Some(rig_index);
    }

    let mut bones = Vec::new();
    let mut primitives = Vec::new();
    let mut bone_ranges = Vec::new();
    let mut skins = vec![None; document.skins().len()];
    for (rig_index, placed) in nodes.iter().enumerate() {
        let Some(mesh) = placed.visible_mesh() else { continue };
        let first = bones.len();
        let bone_range = match placed.node.skin() {
            Some(skin) if skins[skin.index()].is_none() => {
                bones.extend(bones_of(&skin, &rig_indices, file)?);
                skins[skin.index()].insert(first..bones.len()).clone()
            }
            Some(skin) => skins[skin.index()].clone().unwrap_or_default(),
            None => {
                bones.push((rig_index, Mat4::IDENTITY));
                first..first + 1
            }
        };
        ensure!(bones.len() <= MAX_BONES, "it has more bones and loose meshes than the limit of 1,024");
        primitives.extend(primitives_of(&mesh));
        bone_ranges.resize(primitives.len(), bone_range);
    }
    let Parts { parts, warnings } =
        read_parts(file, primitives.iter().map(|primitive| (primitive.clone(), Mat4::IDENTITY)))?;
    let skinned = parts.into_iter().zip(primitives.iter().zip(bone_ranges)).map(|(part, (primitive, bone_range))| {
        let influences = influences(primitive, part.positions.len(), bone_range, file)?;
        Ok((part, influences))
    });
    let parts: Vec<_> = skinned.collect::<Result<_>>()?;

    let joint = |node: &gltf::Node<'_>| {
        let (translation, turn, scale) = node.transform().decomposed();
        Joint { translation: translation.into(), rotation: unit_rotation(turn.into()), scale: scale.into() }
    };
    let is_head =
        |(node, _): &(usize, Mat4)| nodes[*node].node.name().is_some_and(|name| name.to_lowercase().contains("head"));
    let is_head: Vec<bool> = bones.iter().map(is_head).collect();
    let clips = document.animations().map(|it| read_clip(&it, &rig_indices, file)).collect::<Result<_>>()?;
    let skeleton = Skeleton {
        parents: nodes.iter().map(|it| it.parent).collect(),
        rest: nodes.iter().map(|it| joint(&it.node)).collect(),
        bones,
    };
    let rig = Rig::new(parts, skeleton, &is_head, clips, warnings);
    let size = rig.posture(None).length;
    ensure!(size.is_finite() && size > 1e-9, "it has no size");
    Ok(rig)
}

fn bones_of(skin: &gltf::Skin<'_>, rig_indices: &[Option<usize>], file: &GltfFile<'_>) -> Result<Vec<(usize, Mat4)>> {
    let mut binds = skin.reader(|buffer| file.buffer(buffer)).read_inverse_bind_matrices();
    ensure!(skin.joints().count() > 0, "its skin has no joints");
    ensure!(binds.is_some() == skin.inverse_bind_matrices().is_some(), "its skin's matrices are cut short");
    let bone = |joint: gltf::Node<'_>| {
        let bind =
            binds.as_mut().map(|binds| binds.next().context("its skin has fewer matrices than joints")).transpose()?;
        let rig_index = rig_indices[joint.index()].context("a joint of its skin is not in its scene")?;
        Ok((rig_index, bind.map_or(Mat4::IDENTITY, |bind| Mat4::from_cols_array_2d(&bind))))
    };
    skin.joints().map(bone).collect()
}

/// Reads the bone indices and weights of each vertex. The primitive's joint numbers index into the range `bone_range`.
fn influences(
    primitive: &gltf::Primitive<'_>,
    vertices: usize,
    bone_range: std::ops::Range<usize>,
    file: &GltfFile<'_>,
) -> Result<Vec<Influence>> {
    check_component_type("joints", primitive.get(&Semantic::Joints(0)), &[U8, U16])?;
    check_component_type("weights", primitive.get(&Semantic::Weights(0)), &[U8, U16, F32])?;
    let reader = primitive.reader(|buffer| file.buffer(buffer));
    let first = bone_range.start as u16;
    let (Some(joints), Some(weights), 2..) = (reader.read_joints(0), reader.read_weights(0), bone_range.len()) else {
        return Ok(vec![([first; 4], Vec4::X); vertices]);
    };
    let influence = |(joints, weights): ([u16; 4], [f32; 4])| {
        // Exporters write arbitrary joint numbers where the weight is 0.
        let joints: [u16; 4] = std::array::from_fn(|index| if weights[index] == 0.0 { 0 } else { joints[index] });
        ensure!(
            joints.iter().all(|joint| usize::from(*joint) < bone_range.len()),
            "a vertex names a joint that is not there"
        );
        let shares = Vec4::from(weights) / weights.iter().sum::<f32>();
        Ok((joints.map(|joint| first + joint), if shares.is_finite() { shares } else { Vec4::X }))
    };
    let influences: Vec<Influence> = joints.into_u16().zip(weights.into_f32()).map(influence).collect::<Result<_>>()?;
    ensure!(influences.len() == vertices, "a mesh's joints or weights are cut short");
    Ok(influences)
}
