//! Draws the level's fixed solids, its movable props and its ladders, in instanced batches.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, Vec3, Vec4};

use super::gl::{Buffer, DrawState, Faces, Mesh};
use super::model_parts::{GpuPart, TextureCache, Vertex, alpha_test_flag};
use super::pass_context::PassContext;
use super::shadows::{SHADOW_RANGE, Shadows};
use super::shapes::{Instance, PrimitiveMesh};
use super::view::{RenderView, linear};
use super::{Frame, Prop};
use crate::buoyancy::Material;
use crate::geometry::{Aabb, Ladder, Model, Pose, Shape, Solid, box_bounds, pose_from};
use crate::property::Color;

/// How a surface is shaded. The variants are in the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shading {
    /// The object casts a shadow, but is not drawn.
    Unseen,
    Smooth,
    /// Like `Smooth`, but the side view does not cut it. It is for the character's figure.
    Uncut,
    /// Like `Smooth`, but dithered away as far as its colour is transparent.
    Fading,
    /// With the grain of stone. It is for rocks and coral.
    Mottled,
    Trim,
    Grid,
    /// A grid on something so vast that it is the ground, and casts no shadow.
    Floor,
    /// Like `Uncut`, but it casts no shadow.
    Distant,
    /// Translucent, and drawn after the water.
    Ghost,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MeshKey {
    Primitive(PrimitiveMesh),
    /// A model, by its address, which cannot be reused while it is cached.
    Model(*const Model),
}

impl Shading {
    /// The shader's flag and the draw state for this shading.
    pub fn style(self) -> (&'static str, DrawState) {
        match self {
            Self::Unseen | Self::Smooth => ("", DrawState::SOLID),
            Self::Uncut | Self::Distant => ("UNCUT", DrawState::SOLID),
            Self::Fading => ("FADING", DrawState::SOLID),
            Self::Mottled => ("MOTTLED", DrawState::SOLID),
            Self::Trim => ("TRIM", DrawState::SOLID),
            Self::Grid | Self::Floor => ("GRID", DrawState::SOLID),
            Self::Ghost => ("GHOST", DrawState { faces: Faces::Front, ..DrawState::TRANSLUCENT }),
        }
    }
}

#[derive(Default)]
pub struct ObjectBatches {
    primitive_meshes: BTreeMap<PrimitiveMesh, Mesh>,
    models: HashMap<*const Model, (Arc<Model>, Vec<GpuPart>)>,
    gathered: BTreeMap<(Shading, MeshKey), Vec<Instance>>,
    batches: Vec<(Shading, MeshKey, Buffer)>,
}

impl ObjectBatches {
    pub fn add(&mut self, shading: Shading, primitive: PrimitiveMesh, instance: Instance) {
        self.gathered.entry((shading, MeshKey::Primitive(primitive))).or_default().push(instance);
    }

    /// Adds the frame's solids, props and ladders to what has been added since the last frame, and uploads it all.
    pub fn gather(&mut self, frame: &Frame, view: &RenderView) {
        self.models.retain(|_, (model, _)| Arc::strong_count(model) > 1);
        for solid in frame.solids.iter().map(Arc::as_ref).chain(&frame.moving_solids) {
            self.add_solid(view, solid);
        }
        for prop in &frame.props {
            self.add_prop(view, prop);
        }
        for ladder in frame.ladders.iter() {
            self.add_ladder(view, ladder);
        }

        self.batches.clear();
        for ((shading, mesh_key), instances) in std::mem::take(&mut self.gathered) {
            if let MeshKey::Primitive(primitive) = mesh_key {
                self.primitive_meshes.entry(primitive).or_insert_with(|| primitive.mesh());
            }
            self.batches.push((shading, mesh_key, Buffer::new(&instances)));
        }
    }

    fn add_solid(&mut self, view: &RenderView, Solid { settings, pose, model, .. }: &Solid) {
        if let Some(model) = model {
            self.add_model(view, Shading::Smooth, model, pose, DVec3::splat(settings.scale), Vec3::ONE);
        } else if let Some(sculpture) = settings.shape.sculpture() {
            let half = settings.size / 2.0;
            let is_seen = view.sees(&box_bounds(pose, half));
            if is_seen || pose.translation.distance(view.eye()) - half.length() < SHADOW_RANGE {
                let shading = if is_seen { Shading::Mottled } else { Shading::Unseen };
                self.add_model(view, shading, &sculpture.model, pose, half, linear(settings.color));
            }
        } else {
            let is_vast = settings.size.x.min(settings.size.z) > 2.0 * SHADOW_RANGE;
            let shading = if is_vast { Shading::Floor } else { Shading::Grid };
            self.add_shape(view, shading, settings.shape, pose, settings.size, settings.color);
        }
    }

    fn add_prop(&mut self, view: &RenderView, Prop { settings, model, pose, .. }: &Prop) {
        let color = |own: Option<Color>, density: f64| {
            own.or(settings.color).unwrap_or_else(|| Material::nearest(density).color)
        };
        if !settings.parts.is_empty() {
            for part in settings.parts.iter().filter(|part| !part.hollow) {
                let color = color(part.color, part.density.unwrap_or(settings.density));
                let pose = *pose * pose_from(part.position, part.rotation);
                self.add_shape(view, Shading::Trim, part.shape, &pose, part.size, color);
            }
        } else if let Some(model) = model {
            self.add_model(
                view,
                Shading::Smooth,
                model,
                pose,
                DVec3::splat(settings.scale),
                settings.color.map_or(Vec3::ONE, linear),
            );
        } else {
            self.add_shape(view, Shading::Trim, settings.shape, pose, settings.size, color(None, settings.density));
        }
    }

    /// Two rails and their rungs, across the wider side of the ladder's box.
    fn add_ladder(&mut self, view: &RenderView, ladder: &Ladder) {
        const RUNG_SPACING: f64 = 0.3;
        const MAX_RUNGS: f64 = 400.0;
        let (pose, half) = (ladder.pose, ladder.half_extents);
        let side = if half.x >= half.z { DVec3::X * half.x.min(0.35) } else { DVec3::Z * half.z.min(0.35) };
        let rungs = (2.0 * half.y / RUNG_SPACING).round().clamp(1.0, MAX_RUNGS);
        let rung = |index: usize| DVec3::Y * (2.0 * half.y * (index as f64 + 0.5) / rungs - half.y);
        let rails = [side, -side].map(|side| (side - DVec3::Y * half.y, side + DVec3::Y * half.y, 0.035));
        for (from, to, radius) in (0..rungs as usize).map(|i| (rung(i) - side, rung(i) + side, 0.022)).chain(rails) {
            let [from, to] = [from, to].map(|end| (view.local(pose * end), radius));
            self.add(
                Shading::Smooth,
                PrimitiveMesh::Capsule(8),
                Instance::limb(from, to, Vec4::new(0.9, 0.55, 0.05, 1.0)),
            );
        }
    }

    fn add_shape(&mut self, view: &RenderView, shading: Shading, shape: Shape, pose: &Pose, size: DVec3, color: Color) {
        let half = shape.half_extents(size);
        let radius = half.length();
        let range = pose.translation.distance(view.eye());
        let seen = view.sees(&Aabb::from_half_extents(pose.translation, DVec3::splat(radius)));
        if seen || range - radius < SHADOW_RANGE {
            let position = view.local(pose.translation);
            let color = linear(color).extend(1.0);
            let instance = Instance::new(shape, position, pose.rotation.as_quat(), half.as_vec3(), color);
            let apparent_size = half.x / (range - radius + half.x).max(0.01);
            let (shading, detail) =
                if seen { (shading, apparent_size) } else { (Shading::Unseen, apparent_size / 4.0) };
            self.add(shading, PrimitiveMesh::of(shape, detail), instance);
        }
    }

    fn add_model(
        &mut self,
        view: &RenderView,
        shading: Shading,
        model: &Arc<Model>,
        pose: &Pose,
        scale: DVec3,
        tint: Vec3,
    ) {
        self.models.entry(Arc::as_ptr(model)).or_insert_with(|| (model.clone(), upload(model)));
        let position = view.local(pose.translation);
        let scale = scale.as_vec3();
        let instance = Instance::new(Shape::Mesh, position, pose.rotation.as_quat(), scale, tint.extend(1.0));
        self.gathered.entry((shading, MeshKey::Model(Arc::as_ptr(model)))).or_default().push(instance);
    }

    pub fn draw_shadows(&self, pass: &PassContext<'_>) -> Result<()> {
        pass.program("object.glsl", &["SHADOW"])?;
        Shadows::STATE.apply();
        for (_, mesh_key, instances) in self.batches.iter().filter(|(shading, ..)| *shading < Shading::Floor) {
            match mesh_key {
                MeshKey::Primitive(primitive) => self.primitive_meshes[primitive].draw_instances(instances),
                MeshKey::Model(key) => {
                    for part in &self.models[key].1 {
                        part.mesh.draw_instances(instances);
                    }
                }
            }
        }
        Ok(())
    }

    /// Draws the faces that the side view's cut opens in solids and props.
    pub fn draw_caps(&self, pass: &PassContext<'_>) -> Result<()> {
        for (shading, mesh_key, instances) in &self.batches {
            if let (Shading::Trim | Shading::Grid | Shading::Floor, MeshKey::Primitive(primitive)) = (shading, mesh_key)
            {
                let flag = match primitive {
                    PrimitiveMesh::Box => "BOX",
                    PrimitiveMesh::Cylinder(_) => "CYLINDER",
                    PrimitiveMesh::Capsule(_) => "CAPSULE",
                    PrimitiveMesh::Ring => continue,
                };
                pass.program("cap.glsl", &[flag, shading.style().0])?;
                DrawState { faces: Faces::Back, ..DrawState::SOLID }.apply();
                self.primitive_meshes[primitive].draw_instances(instances);
            }
        }
        Ok(())
    }

    pub fn draw(&self, pass: &PassContext<'_>, shadings: &[Shading]) -> Result<()> {
        for (shading, mesh_key, instances) in self.batches.iter().filter(|(shading, ..)| shadings.contains(shading)) {
            let (flag, state) = shading.style();
            match mesh_key {
                MeshKey::Primitive(primitive) => {
                    pass.program("object.glsl", &[flag])?;
                    state.apply();
                    self.primitive_meshes[primitive].draw_instances(instances);
                }
                MeshKey::Model(key) => {
                    let program =
                        pass.program("object.glsl", &[flag, "MODEL", alpha_test_flag(&self.models[key].1)])?;
                    DrawState { faces: Faces::Both, ..state }.apply();
                    for part in &self.models[key].1 {
                        part.draw(&program, instances);
                    }
                }
            }
        }
        Ok(())
    }
}

fn upload(model: &Model) -> Vec<GpuPart> {
    let mut textures = TextureCache::default();
    let vertex = |it: Vertex| [it.position.extend(0.0), it.normal.extend(0.0), it.uv.extend(0.0).extend(0.0), it.color];
    model.parts.iter().map(|part| textures.upload_part(part, vertex)).collect()
}
