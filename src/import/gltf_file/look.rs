//! A glTF file's materials. A picture that cannot be read is done without, since the shape matters more.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::Affine2;
use gltf::material::AlphaMode;
use gltf::texture::{MagFilter, WrappingMode};
use image::RgbaImage;

use super::file::{GltfFile, source_name};
use crate::geometry::{Alpha, Look, Sampling, Wrap};

pub struct Looks<'a> {
    file: &'a GltfFile<'a>,
    /// By the image's index, or `None` for a texture without one that can be used.
    pictures: HashMap<Option<usize>, Option<Arc<RgbaImage>>>,
    pub warnings: Vec<String>,
}

impl<'a> Looks<'a> {
    pub fn new(file: &'a GltfFile<'a>) -> Self {
        Self { file, pictures: HashMap::new(), warnings: Vec::new() }
    }

    pub fn of(&mut self, material: &gltf::Material<'_>) -> Look {
        let surface = material.pbr_metallic_roughness();
        let texture = surface.base_color_texture().map(|info| info.texture());
        Look {
            color: surface.base_color_factor().into(),
            picture: texture.as_ref().and_then(|texture| self.picture(texture)),
            sampling: texture.map(|texture| sampling(&texture.sampler())).unwrap_or_default(),
            alpha: match material.alpha_mode() {
                AlphaMode::Opaque => Alpha::Ignored,
                AlphaMode::Mask => Alpha::CutBelow(material.alpha_cutoff().unwrap_or(0.5)),
                AlphaMode::Blend => Alpha::Blended,
            },
        }
    }

    fn picture(&mut self, texture: &gltf::Texture<'_>) -> Option<Arc<RgbaImage>> {
        let webp = || texture.extension_value("EXT_texture_webp")?.get("source")?.as_u64();
        let index = texture.source().map(|image| image.index()).or_else(|| webp().map(|index| index as usize));
        let read = || {
            let picture = read_picture(self.file, index);
            picture.map(Arc::new).map_err(|error| self.warnings.push(format!("it is drawn without {error:#}"))).ok()
        };
        self.pictures.entry(index).or_insert_with(read).clone()
    }
}

fn read_picture(file: &GltfFile<'_>, index: Option<usize>) -> Result<RgbaImage> {
    let Some(image) = index.and_then(|index| file.document.images().nth(index)) else {
        bail!("a texture that is not in PNG, JPEG or WebP");
    };
    // The crate's own `source` panics where an image lacks its type or its place.
    let written = &file.document.as_json().images[image.index()];
    let name = source_name(written.uri.as_deref(), image.index()).context("an image")?;
    let decode = || -> Result<RgbaImage> {
        let picture = match written.buffer_view.and_then(|view| file.document.views().nth(view.value())) {
            Some(view) => {
                let bytes = file.buffer(view.buffer()).and_then(|it| it.get(view.offset()..)?.get(..view.length()));
                image::load_from_memory(bytes.context("it is cut short")?)
            }
            None => {
                let source = gltf::buffer::Source::Uri(written.uri.as_deref().context("it names no data")?);
                image::load_from_memory(&gltf::buffer::Data::from_source(source, file.folder)?)
            }
        };
        Ok(picture?.into_rgba8())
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
        is_blocky: sampler.mag_filter() == Some(MagFilter::Nearest),
    }
}

/// Which of a mesh's sets of texture coordinates the picture uses, and what moves them into it.
pub fn picture_placement(material: &gltf::Material<'_>) -> (u32, Affine2) {
    let Some(info) = material.pbr_metallic_roughness().base_color_texture() else { return (0, Affine2::IDENTITY) };
    info.texture_transform().map_or((info.tex_coord(), Affine2::IDENTITY), |moved| {
        // V runs down the picture, so glTF's anticlockwise is our clockwise.
        let transform =
            Affine2::from_scale_angle_translation(moved.scale().into(), -moved.rotation(), moved.offset().into());
        (moved.tex_coord().unwrap_or(info.tex_coord()), transform)
    })
}
