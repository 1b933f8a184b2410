//! Reading glTF and GLB files.

mod json;
mod look;
mod materials;
mod mending;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::accessor::DataType;
use gltf::mesh::Mode;

use self::look::{Looks, picture_placement};
use self::mending::Parsed;
use super::{Look, ModelPart};

const MOST_TRIANGLES: usize = 2_000_000;
const LARGEST_FILE: u64 = 1 << 30;
const VISIBILITY: &str = "KHR_node_visibility";

/// A file that has been checked, with its buffers.
pub struct GltfFile<'a> {
    pub document: gltf::Document,
    pub buffers: Vec<gltf::buffer::Data>,
    folder: Option<&'a Path>,
    warnings: Vec<String>,
}

pub struct Parts {
    pub parts: Vec<ModelPart>,
    /// What could not be read, and was done without.
    pub warnings: Vec<String>,
}

/// A node of the scene that is shown.
pub struct PlacedNode<'a> {
    pub node: gltf::Node<'a>,
    /// In the list, where it comes first.
    pub parent: Option<usize>,
    pub placement: Mat4,
    /// Neither it nor a node above it is hidden.
    is_visible: bool,
}

impl<'a> PlacedNode<'a> {
    pub fn visible_mesh(&self) -> Option<gltf::Mesh<'a>> {
        if self.is_visible { self.node.mesh() } else { None }
    }
}

/// Runs `read` on the file at `path`.
pub fn with_gltf<T>(path: &Path, read: fn(&GltfFile<'_>) -> Result<T>) -> Result<T> {
    // The glTF crate panics on some malformed files, and not all of them may be known.
    std::panic::catch_unwind(|| read(&GltfFile::open(path)?)).unwrap_or_else(|_| bail!("it is not valid glTF"))
}

impl<'a> GltfFile<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        let Parsed { gltf: gltf::Gltf { document, blob }, warnings } = parse(path)?;
        let lacking: Vec<&str> = document.extensions_required().filter(|name| !is_supported(name)).collect();
        ensure!(lacking.is_empty(), "it needs the extension {}; export it without", lacking.join(" and "));
        let document = mending::validated(document).context("it is not valid glTF")?;

        let meshes = placed_meshes(&document)?;
        let triangles: usize =
            meshes.iter().flat_map(|(mesh, _)| mesh.primitives()).map(|it| triangle_count(&it)).sum();
        ensure!(triangles <= MOST_TRIANGLES, "it has {triangles} triangles; the limit is 2,000,000");
        ensure!(triangles > 0, "it has no triangles that are visible");
        let buffers = read_buffers(&document, path.parent(), blob)?;
        Ok(Self { document, buffers, folder: path.parent(), warnings })
    }

    pub fn buffer(&self, buffer: gltf::Buffer<'_>) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(|data| &data.0[..])
    }

    /// With their nodes' transforms applied.
    pub fn placed_parts(&self) -> Result<Parts> {
        let meshes = placed_meshes(&self.document)?;
        self.parts(meshes.iter().flat_map(|(mesh, placement)| primitives_of(mesh).map(|it| (it, *placement))))
    }

    pub fn parts<'b>(&self, primitives: impl Iterator<Item = (gltf::Primitive<'b>, Mat4)>) -> Result<Parts> {
        let mut looks = Looks::new(self);
        let read = |(primitive, placement): (gltf::Primitive<'_>, Mat4)| {
            read_part(&primitive, placement, looks.of(&primitive.material()), &self.buffers)
        };
        let parts: Vec<ModelPart> = primitives.map(read).collect::<Result<_>>()?;
        let mut warnings = [self.warnings.clone(), looks.warnings].concat();
        if parts.iter().any(|part| part.look.picture.is_some() && part.uvs.is_empty()) {
            warnings.push("a mesh has a texture, but no texture coordinates that place it".into());
        }
        if self.document.extensions_used().any(|name| name == "EXT_mesh_gpu_instancing") {
            warnings.push("each of its instanced meshes is placed only once; export it without GPU instances".into());
        }
        Ok(Parts { parts, warnings })
    }
}

fn parse(path: &Path) -> Result<Parsed> {
    ensure!(path.metadata()?.len() <= LARGEST_FILE, "it is larger than the limit of 1 GiB");
    mending::parse(&std::fs::read(path)?).context("it is not a whole glTF or GLB file")
}

/// Those that have triangles.
pub fn primitives_of<'a>(mesh: &gltf::Mesh<'a>) -> impl Iterator<Item = gltf::Primitive<'a>> + use<'a> {
    mesh.primitives().filter(|primitive| triangle_count(primitive) > 0)
}

/// A file that does not read has none.
pub fn has_skin(path: &Path) -> bool {
    parse(path).is_ok_and(|parsed| parsed.gltf.skins().len() > 0)
}

/// The other files that a glTF file refers to, as it spells them.
pub fn files_of_gltf(path: &Path) -> Result<Vec<String>> {
    let json = parse(path)?.gltf.document.into_json();
    let uris = json.buffers.into_iter().filter_map(|it| it.uri).chain(json.images.into_iter().filter_map(|it| it.uri));
    let decoded = |uri: String| String::from_utf8_lossy(&urlencoding::decode_binary(uri.as_bytes())).into_owned();
    Ok(uris.filter(|uri| !uri.starts_with("data:")).map(decoded).collect())
}

/// What messages call a buffer or an image. Refuses one that is not embedded or on this machine.
fn source_name(uri: Option<&str>, index: usize) -> Result<String> {
    let Some(uri) = uri.filter(|uri| !uri.starts_with("data:")) else { return Ok(index.to_string()) };
    let path = uri.to_lowercase().replace("%5c", "/").replace("%2f", "/").replace('\\', "/");
    ensure!(!path.contains("//"), "it refers to {uri}, and nothing is fetched from the network");
    ensure!(urlencoding::decode(uri).is_ok(), "it refers to {uri}, a name that is not in UTF-8");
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

/// Those that are read, and those that change only the look.
fn is_supported(extension: &str) -> bool {
    matches!(extension, VISIBILITY | "KHR_animation_pointer")
        || ["_materials_", "_texture_", "_lights_"].iter().any(|subject| extension.contains(subject))
}

fn placed_meshes(document: &gltf::Document) -> Result<Vec<(gltf::Mesh<'_>, Mat4)>> {
    if document.scenes().len() == 0 {
        return Ok(document.meshes().map(|mesh| (mesh, Mat4::IDENTITY)).collect());
    }
    Ok(placed_nodes(document)?.iter().filter_map(|it| Some((it.visible_mesh()?, it.placement))).collect())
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
        let is_hidden = node.extension_value(VISIBILITY).is_some_and(|it| it["visible"] == false);
        nodes.push(PlacedNode {
            is_visible: !is_hidden && parent.is_none_or(|parent| nodes[parent].is_visible),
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

/// The crate's readers panic on a kind of number that they do not expect.
pub fn check_numbers(name: &str, accessor: Option<gltf::Accessor<'_>>, allowed: &[DataType]) -> Result<()> {
    ensure!(
        accessor.is_none_or(|it| allowed.contains(&it.data_type())),
        "it is not valid glTF: a mesh's {name} are the wrong kind of number"
    );
    Ok(())
}

fn read_part(
    primitive: &gltf::Primitive<'_>,
    placement: Mat4,
    look: Look,
    buffers: &[gltf::buffer::Data],
) -> Result<ModelPart> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data.0[..]));
    let positions = reader.read_positions().context("a mesh's positions are missing or cut short")?;
    let positions: Vec<Vec3> = positions.map(|p| placement.transform_point3(p.into())).collect();
    ensure!(positions.iter().all(|p| p.is_finite()), "a vertex is not a finite number");

    check_numbers("indices", primitive.indices(), &[DataType::U8, DataType::U16, DataType::U32])?;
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
    let (uv_set, in_picture) = picture_placement(&primitive.material());
    let uvs = reader.read_tex_coords(uv_set).into_iter().flat_map(|uvs| uvs.into_f32().map(Vec2::from));
    let colors = reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgba_f32().map(Vec4::from));
    Ok(ModelPart {
        normals: exactly(positions.len(), normals),
        uvs: exactly(positions.len(), uvs.map(|uv| in_picture.transform_point2(uv))),
        colors: exactly(positions.len(), colors),
        triangles: (0..triangle_count(primitive)).map(triangle).collect(),
        positions,
        look,
    })
}

/// The `values` if there are `count` of them, and otherwise none.
fn exactly<T>(count: usize, values: impl Iterator<Item = T>) -> Vec<T> {
    Some(values.take(count + 1).collect::<Vec<T>>()).filter(|values| values.len() == count).unwrap_or_default()
}
