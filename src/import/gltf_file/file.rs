//! Opens a glTF or GLB file, checks it against the size limits, and walks its nodes.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::Mat4;
use gltf::accessor::DataType;
use gltf::mesh::Mode;

use super::sanitize;
use super::sanitize::Parsed;
use crate::import::source;

const MAX_TRIANGLES: usize = 2_000_000;
const MAX_FILE_BYTES: u64 = 1 << 30;
const VISIBILITY: &str = "KHR_node_visibility";

/// A file that has been checked, with its buffers.
pub struct GltfFile<'a> {
    pub document: gltf::Document,
    pub buffers: Vec<gltf::buffer::Data>,
    pub folder: Option<&'a Path>,
    pub warnings: Vec<String>,
}

/// A node of the file's default scene, with its world transform.
pub struct PlacedNode<'a> {
    pub node: gltf::Node<'a>,
    /// The parent's index in the list of nodes. A parent comes before its children.
    pub parent: Option<usize>,
    pub placement: Mat4,
    /// Whether the node and all of its ancestors are visible.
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
        let document = sanitize::validated(document).context("it is not valid glTF")?;

        let meshes = placed_meshes(&document)?;
        let triangles: usize =
            meshes.iter().flat_map(|(mesh, _)| mesh.primitives()).map(|it| triangle_count(&it)).sum();
        ensure!(triangles <= MAX_TRIANGLES, "it has {triangles} triangles; the limit is 2,000,000");
        ensure!(triangles > 0, "it has no triangles that are visible");
        let buffers = read_buffers(&document, path.parent(), blob)?;
        Ok(Self { document, buffers, folder: path.parent(), warnings })
    }

    pub fn buffer(&self, buffer: gltf::Buffer<'_>) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(|data| &data.0[..])
    }
}

fn parse(path: &Path) -> Result<Parsed> {
    let (contents, length) = source::open(path)?;
    ensure!(length <= MAX_FILE_BYTES, "it is larger than the limit of 1 GiB");
    sanitize::parse(&source::read_all(contents)?).context("it is not a whole glTF or GLB file")
}

/// The primitives of `mesh` that have triangles.
pub fn primitives_of<'a>(mesh: &gltf::Mesh<'a>) -> impl Iterator<Item = gltf::Primitive<'a>> + use<'a> {
    mesh.primitives().filter(|primitive| triangle_count(primitive) > 0)
}

/// Whether the file has a skinned mesh. An unreadable file counts as having none.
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

/// The name of a buffer or an image in messages. Refuses one that is neither embedded nor a local file.
pub fn source_name(uri: Option<&str>, index: usize) -> Result<String> {
    let Some(uri) = uri.filter(|uri| !uri.starts_with("data:")) else { return Ok(index.to_string()) };
    let path = uri.to_lowercase().replace("%5c", "/").replace("%2f", "/").replace('\\', "/");
    ensure!(!path.contains("//"), "it refers to {uri}, and nothing is fetched from the network");
    ensure!(urlencoding::decode(uri).is_ok(), "it refers to {uri}, a name that is not in UTF-8");
    Ok(uri.to_owned())
}

/// The data in a `uri`, or in the file that it names from `folder`.
pub fn read_uri(uri: &str, folder: Option<&Path>) -> Result<gltf::buffer::Data> {
    // The crate reads a URI that has a scheme, such as `data:`.
    if uri.contains(':') {
        return Ok(gltf::buffer::Data::from_source(gltf::buffer::Source::Uri(uri), folder)?);
    }
    let path = folder.unwrap_or(Path::new("")).join(&*urlencoding::decode(uri)?);
    let mut bytes = source::read_all(source::open(&path)?.0)?;
    // A buffer's declared length may count its padding.
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    Ok(gltf::buffer::Data(bytes))
}

fn read_buffers(
    document: &gltf::Document,
    folder: Option<&Path>,
    mut blob: Option<Vec<u8>>,
) -> Result<Vec<gltf::buffer::Data>> {
    let read = |buffer: gltf::Buffer<'_>| {
        let uri = if let gltf::buffer::Source::Uri(uri) = buffer.source() { Some(uri) } else { None };
        let name = source_name(uri, buffer.index())?;
        let data = match uri {
            Some(uri) => read_uri(uri, folder),
            None => gltf::buffer::Data::from_source_and_blob(buffer.source(), folder, &mut blob).map_err(Into::into),
        };
        let data = data.with_context(|| format!("its buffer {name} cannot be read"))?;
        ensure!(data.len() >= buffer.length(), "its buffer {name} is cut short");
        Ok(data)
    };
    document.buffers().map(read).collect()
}

/// Whether the extension is either read here, or changes only the appearance and so can be ignored.
fn is_supported(extension: &str) -> bool {
    matches!(extension, VISIBILITY | "KHR_animation_pointer")
        || ["_materials_", "_texture_", "_lights_"].iter().any(|subject| extension.contains(subject))
}

pub fn placed_meshes(document: &gltf::Document) -> Result<Vec<(gltf::Mesh<'_>, Mat4)>> {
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

pub fn triangle_count(primitive: &gltf::Primitive<'_>) -> usize {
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

/// Checks an accessor's component type, because the crate's readers panic on one that they do not expect.
pub fn check_component_type(name: &str, accessor: Option<gltf::Accessor<'_>>, allowed: &[DataType]) -> Result<()> {
    ensure!(
        accessor.is_none_or(|it| allowed.contains(&it.data_type())),
        "it is not valid glTF: a mesh's {name} are the wrong kind of number"
    );
    Ok(())
}
