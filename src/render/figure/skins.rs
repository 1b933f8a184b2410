//! Drawing rigs, which are skinned in the vertex shader.

use std::sync::Arc;

use anyhow::Result;
use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec4};

use super::Animation;
use super::body::{NEAR_FADE, ghost_color};
use super::rigged::posed;
use crate::geometry::{Rig, Shape};
use crate::render::gl::{Buffer, Faces, Format, State, Texture};
use crate::render::model_parts::{Part, Pictures, Vertex, holes_flag};
use crate::render::objects::Finish;
use crate::render::shadows::Shadows;
use crate::render::shapes::Instance;
use crate::render::stage::Stage;
use crate::render::view::View;
use crate::render::{Figure, Rgba};
use crate::sim::CharacterModel;

struct Wearer {
    finish: Finish,
    /// A row for each bone: the first three rows of its matrix.
    bones: Texture,
    instance: Buffer,
    /// The distances from the eye between which it fades out.
    fade: Vec2,
}

#[derive(Default)]
pub struct Skins {
    uploaded: Option<(Arc<Rig>, Vec<Part>)>,
    wearers: Vec<Wearer>,
}

impl Skins {
    /// Starts a frame.
    pub fn follow(&mut self, rig: Option<&Arc<Rig>>) {
        self.wearers.clear();
        self.uploaded.take_if(|(uploaded, _)| rig.is_none_or(|rig| !Arc::ptr_eq(rig, uploaded)));
        if let Some(rig) = rig {
            self.uploaded.get_or_insert_with(|| (rig.clone(), upload(rig)));
        }
    }

    /// With a `ghost` colour it is translucent and casts no shadow.
    pub fn add(
        &mut self,
        view: &View,
        character_model: &CharacterModel,
        figure: &Figure,
        animation: &Animation,
        ghost: Option<Rgba>,
    ) {
        let Some((rig, _)) = &self.uploaded else { return };
        let rows = |bone: &Mat4| [0, 1, 2].map(|row| bone.row(row));
        let bones: Vec<[Vec4; 3]> = posed(rig, character_model, figure, animation).iter().map(rows).collect();
        let is_near = view.eye().distance(figure.feet) < (1.0 + NEAR_FADE.1) * figure.height;
        let finish = match ghost {
            Some(_) => Finish::Ghost,
            None if figure.opacity == 0.0 => Finish::Unseen,
            None if figure.opacity < 1.0 || is_near => Finish::Fading,
            None => Finish::Smooth,
        };
        let color = ghost.map_or(Vec3::ONE.extend(figure.opacity as f32), ghost_color);
        self.wearers.push(Wearer {
            finish,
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

    pub fn draw_shadows(&self, stage: &Stage<'_>) -> Result<()> {
        let mut casters = self.wearers.iter().filter(|wearer| wearer.finish != Finish::Ghost);
        casters.try_for_each(|wearer| self.draw_one(stage, wearer, &["SHADOW", "SKIN"], Shadows::STATE))
    }

    pub fn draw(&self, stage: &Stage<'_>, finishes: &[Finish]) -> Result<()> {
        for wearer in self.wearers.iter().filter(|wearer| finishes.contains(&wearer.finish)) {
            let (flag, state) = wearer.finish.style();
            // A ghost is of one colour, and only its near side shows.
            let holes = self.uploaded.as_ref().map_or("", |(_, parts)| holes_flag(parts));
            let (model, holes, faces) =
                if wearer.finish == Finish::Ghost { ("", "", state.faces) } else { ("MODEL", holes, Faces::Both) };
            self.draw_one(stage, wearer, &[flag, model, holes, "SKIN"], State { faces, ..state })?;
        }
        Ok(())
    }

    fn draw_one(&self, stage: &Stage<'_>, wearer: &Wearer, flags: &[&'static str], state: State) -> Result<()> {
        let program = stage.program("object.glsl", flags)?;
        program.texture("bones", &wearer.bones).set("near_fade", wearer.fade);
        state.apply();
        self.uploaded.iter().flat_map(|(_, parts)| parts).for_each(|part| part.draw(&program, &wearer.instance));
        Ok(())
    }
}

fn upload(rig: &Rig) -> Vec<Part> {
    let mut pictures = Pictures::default();
    let parts = rig.parts.iter().map(|(part, influences)| {
        pictures.part(part, |Vertex { index, position, normal, uv, color }| {
            let (bones, shares) = influences[index];
            [position.extend(uv.x), normal.extend(uv.y), Vec4::from(bones.map(f32::from)) + color / 2.0, shares]
        })
    });
    parts.collect()
}
