//! Draws rigged models, which are skinned in the vertex shader.

use std::sync::Arc;

use anyhow::Result;
use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec4};

use super::body::{NEAR_FADE, ghost_color};
use crate::geometry::{Rig, Shape};
use crate::render::gl::{Buffer, DrawState, Faces, Format, Texture};
use crate::render::model_parts::{GpuPart, TextureCache, Vertex, alpha_test_flag};
use crate::render::objects::Shading;
use crate::render::pass_context::PassContext;
use crate::render::shadows::Shadows;
use crate::render::shapes::Instance;
use crate::render::view::RenderView;
use crate::render::{Figure, Rgba};

struct SkinnedInstance {
    /// An index into the uploaded rigs.
    rig: usize,
    shading: Shading,
    /// A row for each bone: the first three rows of its matrix.
    bones: Texture,
    instance: Buffer,
    /// The distances from the eye between which the model fades out.
    fade: Vec2,
}

#[derive(Default)]
pub struct Skins {
    uploaded: Vec<(Arc<Rig>, Vec<GpuPart>)>,
    instances: Vec<SkinnedInstance>,
}

impl Skins {
    /// Starts a frame, and lets go of the rigs that nothing else uses any more.
    pub fn begin_frame(&mut self) {
        self.instances.clear();
        self.uploaded.retain(|(rig, _)| Arc::strong_count(rig) > 1);
    }

    /// Adds a copy of the rig, posed by its `bones`. With a `ghost` colour it is translucent and casts no shadow.
    pub fn add(&mut self, view: &RenderView, rig: &Arc<Rig>, figure: &Figure, bones: &[Mat4], ghost: Option<Rgba>) {
        let known = self.uploaded.iter().position(|(uploaded, _)| Arc::ptr_eq(uploaded, rig));
        let index = known.unwrap_or(self.uploaded.len());
        if known.is_none() {
            self.uploaded.push((rig.clone(), upload(rig)));
        }
        let rows = |bone: &Mat4| [0, 1, 2].map(|row| bone.row(row));
        let bones: Vec<[Vec4; 3]> = bones.iter().map(rows).collect();
        let is_near = view.eye().distance(figure.feet) < (1.0 + NEAR_FADE.1) * figure.height;
        let shading = match ghost {
            Some(_) => Shading::Ghost,
            None if figure.opacity == 0.0 => Shading::Unseen,
            None if figure.opacity < 1.0 || is_near => Shading::Fading,
            None => Shading::Uncut,
        };
        let color = ghost.map_or(Vec3::ONE.extend(figure.opacity as f32), ghost_color);
        self.instances.push(SkinnedInstance {
            rig: index,
            shading,
            bones: Texture::with_pixels(Format::Floats, UVec2::new(3, bones.len() as u32), &bones),
            instance: Buffer::new(&[Instance::new(
                Shape::Mesh,
                view.local(figure.feet),
                Quat::IDENTITY,
                Vec3::ONE,
                color,
            )]),
            fade: (glam::DVec2::from(NEAR_FADE) * figure.height).as_vec2(),
        });
    }

    pub fn draw_shadows(&self, pass: &PassContext<'_>) -> Result<()> {
        for skinned in self.instances.iter().filter(|skinned| skinned.shading != Shading::Ghost) {
            self.draw_one(pass, skinned, &["SHADOW", "SKIN"], Shadows::STATE)?;
        }
        Ok(())
    }

    pub fn draw(&self, pass: &PassContext<'_>, shadings: &[Shading]) -> Result<()> {
        for skinned in self.instances.iter().filter(|skinned| shadings.contains(&skinned.shading)) {
            let (flag, state) = skinned.shading.style();
            // A ghost is of one colour, and only its near side shows.
            let holes = alpha_test_flag(&self.uploaded[skinned.rig].1);
            let (model, holes, faces) =
                if skinned.shading == Shading::Ghost { ("", "", state.faces) } else { ("MODEL", holes, Faces::Both) };
            self.draw_one(pass, skinned, &[flag, model, holes, "SKIN"], DrawState { faces, ..state })?;
        }
        Ok(())
    }

    fn draw_one(
        &self,
        pass: &PassContext<'_>,
        skinned: &SkinnedInstance,
        flags: &[&'static str],
        state: DrawState,
    ) -> Result<()> {
        let program = pass.program("object.glsl", &[flags, &["UNCUT"]].concat())?;
        program.texture("bones", &skinned.bones).set("near_fade", skinned.fade);
        state.apply();
        for part in &self.uploaded[skinned.rig].1 {
            part.draw(&program, &skinned.instance);
        }
        Ok(())
    }
}

fn upload(rig: &Rig) -> Vec<GpuPart> {
    let mut textures = TextureCache::default();
    let parts = rig.parts.iter().map(|(part, influences)| {
        textures.upload_part(part, |Vertex { index, position, normal, uv, color }| {
            let (bones, shares) = influences[index];
            [position.extend(uv.x), normal.extend(uv.y), Vec4::from(bones.map(f32::from)) + color / 2.0, shares]
        })
    });
    parts.collect()
}
