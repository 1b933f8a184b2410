//! Reading glTF and GLB files.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::{Mat3, Mat4, Vec2, Vec3};
use gltf::mesh::Mode;
use image::RgbaImage;

use super::ModelPart;

const MOST_TRIANGLES: usize = 2_000_000;

/// A file that has been checked, with its buffers.
pub struct GltfFile<'a> {
    pub document: gltf::Document,
    pub buffers: Vec<gltf::buffer::Data>,
    folder: Option<&'a Path>,
}

/// A node of the scene that is shown.
pub struct PlacedNode<'a> {
    pub node: gltf::Node<'a>,
    /// In the list, where it comes first.
    pub parent: Option<usize>,
    pub placement: Mat4,
}

/// Runs `read` on the file at `path`.
pub fn with_gltf<T>(path: &Path, read: fn(&GltfFile<'_>) -> Result<T>) -> Result<T> {
    // The glTF crate panics on some malformed files, such as one whose indices are floats.
    std::panic::catch_unwind(|| read(&GltfFile::open(path)?)).unwrap_or_else(|_| bail!("it is not valid glTF"))
}

impl<'a> GltfFile<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        let gltf::Gltf { document, blob } = gltf::Gltf::from_slice_without_validation(&std::fs::read(path)?)
            .context("it is not a whole glTF or GLB file")?;
        let lacking: Vec<&str> = document.extensions_required().filter(|name| !only_changes_looks(name)).collect();
        ensure!(lacking.is_empty(), "it needs the extension {}; export it without", lacking.join(" and "));
        let mut json = document.into_json();
        json.extensions_required.clear();
        let document = gltf::Document::from_json(json).context("it is not valid glTF")?;

        let meshes = placed_meshes(&document)?;
        let triangles: usize =
            meshes.iter().flat_map(|(mesh, _)| mesh.primitives()).map(|it| triangle_count(&it)).sum();
        ensure!(triangles <= MOST_TRIANGLES, "it has {triangles} triangles; the limit is 2,000,000");
        ensure!(triangles > 0, "it has no triangles");
        let buffers = read_buffers(&document, path.parent(), blob)?;
        Ok(Self { document, buffers, folder: path.parent() })
    }

    pub fn buffer(&self, buffer: gltf::Buffer<'_>) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(|data| &data.0[..])
    }

    /// With their nodes' transforms applied.
    pub fn placed_parts(&self) -> Result<Vec<ModelPart>> {
        let meshes = placed_meshes(&self.document)?;
        self.parts(meshes.iter().flat_map(|(mesh, placement)| primitives_of(mesh).map(|it| (it, *placement))))
    }

    pub fn parts<'b>(&self, primitives: impl Iterator<Item = (gltf::Primitive<'b>, Mat4)>) -> Result<Vec<ModelPart>> {
        let mut textures = vec![None; self.document.images().len()];
        let read = |(primitive, placement): (gltf::Primitive<'_>, Mat4)| {
            let mut part = read_part(&primitive, placement, &self.buffers)?;
            if let Some(info) = primitive.material().pbr_metallic_roughness().base_color_texture() {
                let image = info.texture().source();
                if textures[image.index()].is_none() {
                    textures[image.index()] = Some(Arc::new(read_texture(&image, self.folder, &self.buffers)?));
                }
                part.texture = textures[image.index()].clone();
            }
            Ok(part)
        };
        primitives.map(read).collect()
    }
}

/// Those that have triangles.
pub fn primitives_of<'a>(mesh: &gltf::Mesh<'a>) -> impl Iterator<Item = gltf::Primitive<'a>> + use<'a> {
    mesh.primitives().filter(|primitive| triangle_count(primitive) > 0)
}

/// A file that does not read has none.
pub fn has_skin(path: &Path) -> bool {
    let gltf = std::fs::read(path).ok().and_then(|bytes| gltf::Gltf::from_slice_without_validation(&bytes).ok());
    gltf.is_some_and(|gltf| gltf.skins().len() > 0)
}

/// The other files that a glTF file refers to, as it spells them.
pub fn files_of_gltf(path: &Path) -> Result<Vec<String>> {
    let gltf = gltf::Gltf::from_slice_without_validation(&std::fs::read(path)?)
        .context("it is not a whole glTF or GLB file")?;
    let json = gltf.document.into_json();
    let uris = json.buffers.into_iter().filter_map(|it| it.uri).chain(json.images.into_iter().filter_map(|it| it.uri));
    uris.filter(|uri| !uri.starts_with("data:")).map(|uri| Ok(urlencoding::decode(&uri)?.into_owned())).collect()
}

/// What messages call a buffer or an image. Refuses one that is not embedded or on this machine.
fn source_name(uri: Option<&str>, index: usize) -> Result<String> {
    let Some(uri) = uri.filter(|uri| !uri.starts_with("data:")) else { return Ok(index.to_string()) };
    let path = uri.to_lowercase().replace("%5c", "/").replace("%2f", "/").replace('\\', "/");
    ensure!(!path.contains("//"), "it refers to {uri}, and nothing is fetched from the network");
    Ok(uri.to_owned())
}

fn read_buffers(
    document: &gltf::Document,
    folder: Option<&Path>,
    mut blob: Option<Vec<u8>>,
) -> Result<Vec<gltf::buffer::Data>> {
    let read = |buffer: gltf::Buffer<'_>| {
        let uri = if let gltf::buffer::Source::Uri(uri) = buffer.source() { Some(uri) } else { None };
        let name = source_name(uri, buffer.index())?;
        let data = gltf::buffer::Data::from_source_and_blob(buffer.source(), folder, &mut blob);
        let data = data.with_context(|| format!("its buffer {name} cannot be read"))?;
        ensure!(data.len() >= buffer.length(), "its buffer {name} is cut short");
        Ok(data)
    };
    document.buffers().map(read).collect()
}

fn only_changes_looks(extension: &str) -> bool {
    extension.starts_with("KHR_materials_") || matches!(extension, "KHR_texture_transform" | "KHR_lights_punctual")
}

fn placed_meshes(document: &gltf::Document) -> Result<Vec<(gltf::Mesh<'_>, Mat4)>> {
    if document.scenes().len() == 0 {
        return Ok(document.meshes().map(|mesh| (mesh, Mat4::IDENTITY)).collect());
    }
    Ok(placed_nodes(document)?.iter().filter_map(|it| Some((it.node.mesh()?, it.placement))).collect())
}

pub fn placed_nodes(document: &gltf::Document) -> Result<Vec<PlacedNode<'_>>> {
    let scene = document.default_scene().or_else(|| document.scenes().next()).context("it has no scene")?;
    let mut waiting: Vec<(gltf::Node<'_>, Option<usize>)> = scene.nodes().map(|node| (node, None)).collect();
    let mut visited = vec![false; document.nodes().len()];
    let mut nodes: Vec<PlacedNode<'_>> = Vec::new();
    while let Some((node, parent)) = waiting.pop() {
        ensure!(!std::mem::replace(&mut visited[node.index()], true), "node {} has two parents", node.index());
        let above = parent.map_or(Mat4::IDENTITY, |parent| nodes[parent].placement);
        waiting.extend(node.children().map(|child| (child, Some(nodes.len()))));
        nodes.push(PlacedNode {
            placement: above * Mat4::from_cols_array_2d(&node.transform().matrix()),
            node,
            parent,
        });
    }
    Ok(nodes)
}

fn triangle_count(primitive: &gltf::Primitive<'_>) -> usize {
    let corners = primitive
        .indices()
        .or_else(|| primitive.get(&gltf::Semantic::Positions))
        .map_or(0, |accessor| accessor.count());
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        _ => 0,
    }
}

fn read_part(primitive: &gltf::Primitive<'_>, placement: Mat4, buffers: &[gltf::buffer::Data]) -> Result<ModelPart> {
    let material = primitive.material().pbr_metallic_roughness();
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data.0[..]));
    let positions = reader.read_positions().context("a mesh's positions are missing or cut short")?;
    let positions: Vec<Vec3> = positions.map(|p| placement.transform_point3(p.into())).collect();
    ensure!(positions.iter().all(|p| p.is_finite()), "a vertex is not a finite number");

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
        reader.read_normals().into_iter().flatten().map(|n| (normal_placement * Vec3::from(n)).normalize_or(Vec3::Y));
    let uv_set = material.base_color_texture().map_or(0, |info| info.tex_coord());
    let uvs = reader.read_tex_coords(uv_set).into_iter().flat_map(|uvs| uvs.into_f32().map(Vec2::from));
    Ok(ModelPart {
        normals: Some(normals.collect::<Vec<_>>()).filter(|n| n.len() == positions.len()).unwrap_or_default(),
        uvs: Some(uvs.collect::<Vec<_>>()).filter(|uvs| uvs.len() == positions.len()).unwrap_or_default(),
        triangles: (0..triangle_count(primitive)).map(triangle).collect(),
        positions,
        color: material.base_color_factor(),
        texture: None,
    })
}

fn read_texture(image: &gltf::Image<'_>, folder: Option<&Path>, buffers: &[gltf::buffer::Data]) -> Result<RgbaImage> {
    use gltf::image::{Format, Source};
    let uri = if let Source::Uri { uri, .. } = image.source() { Some(uri) } else { None };
    let name = source_name(uri, image.index())?;
    let data = gltf::image::Data::from_source(image.source(), folder, buffers)
        .with_context(|| format!("its image {name} cannot be read"))?;
    let (channels, bytes) = match data.format {
        Format::R8 => (1, 1),
        Format::R8G8 => (2, 1),
        Format::R8G8B8 => (3, 1),
        Format::R8G8B8A8 => (4, 1),
        Format::R16 => (1, 2),
        Format::R16G16 => (2, 2),
        Format::R16G16B16 => (3, 2),
        Format::R16G16B16A16 => (4, 2),
        _ => bail!("its image {name} has floating-point pixels"),
    };
    let pixels = data.pixels.chunks_exact(channels * bytes).flat_map(|pixel| {
        let channel = |index: usize| pixel[index * bytes + bytes - 1];
        if channels < 3 { [channel(0), channel(0), channel(0), 255] } else { [channel(0), channel(1), channel(2), 255] }
    });
    RgbaImage::from_raw(data.width, data.height, pixels.collect()).context("an image is cut short")
}
