//! Reads a glTF file's meshes as the parts of a model.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::accessor::DataType;
use gltf::mesh::Mode;

use super::file::{GltfFile, check_component_type, placed_meshes, primitives_of, triangle_count, with_gltf};
use super::material::{MaterialReader, uv_transform};
use crate::geometry::{Material, Model, ModelPart};

pub struct Parts {
    pub parts: Vec<ModelPart>,
    /// Warnings about what could not be read and was left out.
    pub warnings: Vec<String>,
}

pub fn load_model(path: &Path) -> Result<Model> {
    let Parts { parts, warnings } = with_gltf(path, placed_parts)?;
    Ok(Model::new(parts, warnings))
}

/// Reads every part, with its node's transform applied.
fn placed_parts(file: &GltfFile<'_>) -> Result<Parts> {
    let meshes = placed_meshes(&file.document)?;
    read_parts(file, meshes.iter().flat_map(|(mesh, placement)| primitives_of(mesh).map(|it| (it, *placement))))
}

pub fn read_parts<'b>(
    file: &GltfFile<'_>,
    primitives: impl Iterator<Item = (gltf::Primitive<'b>, Mat4)>,
) -> Result<Parts> {
    let mut materials = MaterialReader::new(file);
    let read = |(primitive, placement): (gltf::Primitive<'_>, Mat4)| {
        read_part(&primitive, placement, materials.read(&primitive.material()), &file.buffers)
    };
    let parts: Vec<ModelPart> = primitives.map(read).collect::<Result<_>>()?;
    let mut warnings = [file.warnings.clone(), materials.warnings].concat();
    if parts.iter().any(|part| part.material.texture.is_some() && part.uvs.is_empty()) {
        warnings.push("a mesh has a texture, but no texture coordinates that place it".into());
    }
    if file.document.extensions_used().any(|name| name == "EXT_mesh_gpu_instancing") {
        warnings.push("each of its instanced meshes is placed only once; export it without GPU instances".into());
    }
    Ok(Parts { parts, warnings })
}

fn read_part(
    primitive: &gltf::Primitive<'_>,
    placement: Mat4,
    material: Material,
    buffers: &[gltf::buffer::Data],
) -> Result<ModelPart> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data.0[..]));
    let positions = reader.read_positions().context("a mesh's positions are missing or cut short")?;
    let positions: Vec<Vec3> = positions.map(|p| placement.transform_point3(p.into())).collect();
    ensure!(positions.iter().all(|p| p.is_finite()), "a vertex is not a finite number");

    check_component_type("indices", primitive.indices(), &[DataType::U8, DataType::U16, DataType::U32])?;
    let corners: Vec<u32> = match primitive.indices() {
        Some(_) => reader.read_indices().context("a mesh's indices are cut short")?.into_u32().collect(),
        None => (0..positions.len() as u32).collect(),
    };
    ensure!(
        corners.iter().all(|&index| (index as usize) < positions.len()),
        "a triangle names a vertex that is not there"
    );
    let mirrored = placement.determinant() < 0.0;
    let triangle = |i: usize| {
        let (triangle, reversed) = match primitive.mode() {
            Mode::TriangleStrip => ([i, i + 1, i + 2], i % 2 == 1),
            Mode::TriangleFan => ([0, i + 1, i + 2], false),
            _ => ([3 * i, 3 * i + 1, 3 * i + 2], false),
        };
        let [a, b, c] = triangle.map(|corner| corners[corner]);
        if reversed == mirrored { [a, b, c] } else { [a, c, b] }
    };

    let normal_placement = Mat3::from_mat4(placement).inverse().transpose();
    let normals =
        reader.read_normals().into_iter().flatten().map(|n| (normal_placement * Vec3::from(n)).normalize_or_zero());
    let (uv_set, uv_to_texture) = uv_transform(&primitive.material());
    let uvs = reader.read_tex_coords(uv_set).into_iter().flat_map(|uvs| uvs.into_f32().map(Vec2::from));
    let colors = reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgba_f32().map(Vec4::from));
    Ok(ModelPart {
        normals: collect_if_count_is(positions.len(), normals),
        uvs: collect_if_count_is(positions.len(), uvs.map(|uv| uv_to_texture.transform_point2(uv))),
        colors: collect_if_count_is(positions.len(), colors),
        triangles: (0..triangle_count(primitive)).map(triangle).collect(),
        positions,
        material,
    })
}

/// The `values` if there are `count` of them, and otherwise none.
fn collect_if_count_is<T>(count: usize, values: impl Iterator<Item = T>) -> Vec<T> {
    let values: Vec<T> = values.take(count + 1).collect();
    if values.len() == count { values } else { Vec::new() }
}
