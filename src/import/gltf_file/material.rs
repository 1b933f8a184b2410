//! Reads a glTF file's materials and textures. An unreadable texture only gives a warning, since the shape matters
//! more.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::Affine2;
use gltf::texture::{MagFilter, WrappingMode};
use image::RgbaImage;

use super::file::{GltfFile, source_name};
use crate::geometry::{AlphaMode, Material, Sampling, Wrap};

pub struct MaterialReader<'a> {
    file: &'a GltfFile<'a>,
    /// The decoded images by index. The key `None` stands for a texture without a usable image.
    images: HashMap<Option<usize>, Option<Arc<RgbaImage>>>,
    pub warnings: Vec<String>,
}

impl<'a> MaterialReader<'a> {
    pub fn new(file: &'a GltfFile<'a>) -> Self {
        Self { file, images: HashMap::new(), warnings: Vec::new() }
    }

    pub fn read(&mut self, material: &gltf::Material<'_>) -> Material {
        let surface = material.pbr_metallic_roughness();
        let texture = surface.base_color_texture().map(|info| info.texture());
        Material {
            color: surface.base_color_factor().into(),
            texture: texture.as_ref().and_then(|texture| self.image(texture)),
            sampling: texture.map(|texture| sampling(&texture.sampler())).unwrap_or_default(),
            alpha: match material.alpha_mode() {
                gltf::material::AlphaMode::Opaque => AlphaMode::Opaque,
                gltf::material::AlphaMode::Mask => AlphaMode::Mask(material.alpha_cutoff().unwrap_or(0.5)),
                gltf::material::AlphaMode::Blend => AlphaMode::Blend,
            },
        }
    }

    fn image(&mut self, texture: &gltf::Texture<'_>) -> Option<Arc<RgbaImage>> {
        let webp = || texture.extension_value("EXT_texture_webp")?.get("source")?.as_u64();
        let index = texture.source().map(|image| image.index()).or_else(|| webp().map(|index| index as usize));
        let read = || match read_image(self.file, index) {
            Ok(image) => Some(Arc::new(image)),
            Err(error) => {
                self.warnings.push(format!("it is drawn without {error:#}"));
                None
            }
        };
        self.images.entry(index).or_insert_with(read).clone()
    }
}

fn read_image(file: &GltfFile<'_>, index: Option<usize>) -> Result<RgbaImage> {
    let Some(image) = index.and_then(|index| file.document.images().nth(index)) else {
        bail!("a texture that is not in PNG, JPEG or WebP");
    };
    // The crate's own `source` panics if an image lacks its MIME type or its URI.
    let written = &file.document.as_json().images[image.index()];
    let name = source_name(written.uri.as_deref(), image.index()).context("an image")?;
    let decode = || -> Result<RgbaImage> {
        let decoded = match written.buffer_view.and_then(|view| file.document.views().nth(view.value())) {
            Some(view) => {
                let bytes = file.buffer(view.buffer()).and_then(|it| it.get(view.offset()..)?.get(..view.length()));
                image::load_from_memory(bytes.context("it is cut short")?)
            }
            None => {
                let uri = written.uri.as_deref().context("it names no data")?;
                image::load_from_memory(&super::file::read_uri(uri, file.folder)?)
            }
        };
        Ok(decoded?.into_rgba8())
    };
    decode().with_context(|| format!("its image {name}, which cannot be read"))
}

fn sampling(sampler: &gltf::texture::Sampler<'_>) -> Sampling {
    let wrap = |mode| match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::ClampToEdge => Wrap::Clamp,
    };
    Sampling {
        wraps: [sampler.wrap_s(), sampler.wrap_t()].map(wrap),
        is_nearest: sampler.mag_filter() == Some(MagFilter::Nearest),
    }
}

/// The index of the UV set that the base colour texture uses, and the texture's UV transform.
pub fn uv_transform(material: &gltf::Material<'_>) -> (u32, Affine2) {
    let Some(info) = material.pbr_metallic_roughness().base_color_texture() else { return (0, Affine2::IDENTITY) };
    info.texture_transform().map_or((info.tex_coord(), Affine2::IDENTITY), |moved| {
        // V runs down the image, so glTF's anticlockwise is our clockwise.
        let transform =
            Affine2::from_scale_angle_translation(moved.scale().into(), -moved.rotation(), moved.offset().into());
        (moved.tex_coord().unwrap_or(info.tex_coord()), transform)
    })
}
