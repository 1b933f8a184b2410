//! Solids, props and ladders, gathered into instanced batches.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, Vec3, Vec4};

use super::gl::{Buffer, Faces, Mesh, State};
use super::model_parts::{Part, Pictures, Vertex, holes_flag};
use super::shadows::{SHADOW_RANGE, Shadows};
use super::shapes::{Form, Instance};
use super::stage::Stage;
use super::view::{View, linear};
use super::{Frame, Prop};
use crate::buoyancy::Material;
use crate::geometry::{Aabb, Ladder, Model, Pose, Shape, pose_from};
use crate::property::Color;

/// How a surface is marked, in the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    /// Casts a shadow, and is not seen.
    Unseen,
    Smooth,
    /// As `Smooth`, with as many pixels left out as its colour is transparent.
    Fading,
    Trim,
    Grid,
    /// A grid on something so vast that it is the ground, and casts no shadow.
    Floor,
    Ghost,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Primitive(Form),
    /// By its address, which stays its own for as long as it is cached.
    Model(*const Model),
}

impl Finish {
    /// The shader's flag for it, and how it is drawn.
    pub fn style(self) -> (&'static str, State) {
        match self {
            Self::Unseen | Self::Smooth => ("", State::SOLID),
            Self::Fading => ("FADING", State::SOLID),
            Self::Trim => ("TRIM", State::SOLID),
            Self::Grid | Self::Floor => ("GRID", State::SOLID),
            Self::Ghost => ("GHOST", State { faces: Faces::Front, ..State::TRANSLUCENT }),
        }
    }
}

#[derive(Default)]
pub struct Objects {
    forms: BTreeMap<Form, Mesh>,
    models: HashMap<*const Model, (Arc<Model>, Vec<Part>)>,
    gathered: BTreeMap<(Finish, Subject), Vec<Instance>>,
    batches: Vec<(Finish, Subject, Buffer)>,
}

impl Objects {
    pub fn add(&mut self, finish: Finish, form: Form, instance: Instance) {
        self.gathered.entry((finish, Subject::Primitive(form))).or_default().push(instance);
    }

    /// Adds the frame's solids, props and ladders to what has been added since the last frame, and uploads it all.
    pub fn gather(&mut self, frame: &Frame, view: &View) {
        self.models.retain(|_, (model, _)| Arc::strong_count(model) > 1);
        for solid in frame.solids.iter() {
            let settings = &solid.settings;
            match &solid.model {
                Some(model) => self.add_model(view, Finish::Grid, model, &solid.pose, settings.scale, Vec3::ONE),
                None => {
                    let is_vast = settings.size.x.min(settings.size.z) > 2.0 * SHADOW_RANGE;
                    let finish = if is_vast { Finish::Floor } else { Finish::Grid };
                    self.add_shape(view, finish, settings.shape, &solid.pose, settings.size, settings.color);
                }
            }
        }
        frame.props.iter().for_each(|prop| self.add_prop(view, prop));
        frame.ladders.iter().for_each(|ladder| self.add_ladder(view, ladder));

        self.batches.clear();
        for ((finish, subject), instances) in std::mem::take(&mut self.gathered) {
            if let Subject::Primitive(form) = subject {
                self.forms.entry(form).or_insert_with(|| form.mesh());
            }
            self.batches.push((finish, subject, Buffer::new(&instances)));
        }
    }

    fn add_prop(&mut self, view: &View, Prop { settings, model, pose, .. }: &Prop) {
        let color = |own: Option<Color>, density: f64| {
            own.or(settings.color).unwrap_or_else(|| Material::nearest(density).color)
        };
        if !settings.parts.is_empty() {
            for part in settings.parts.iter().filter(|part| !part.hollow) {
                let color = color(part.color, part.density.unwrap_or(settings.density));
                let pose = *pose * pose_from(part.position, part.rotation);
                self.add_shape(view, Finish::Trim, part.shape, &pose, part.size, color);
            }
        } else if let Some(model) = model {
            self.add_model(view, Finish::Smooth, model, pose, settings.scale, settings.color.map_or(Vec3::ONE, linear));
        } else {
            self.add_shape(view, Finish::Trim, settings.shape, pose, settings.size, color(None, settings.density));
        }
    }

    /// Two rails and their rungs, across the wider side of the ladder's box.
    fn add_ladder(&mut self, view: &View, ladder: &Ladder) {
        const RUNG_SPACING: f64 = 0.3;
        const MAX_RUNGS: f64 = 400.0;
        let (pose, half) = (ladder.pose, ladder.half_extents);
        let side = if half.x >= half.z { DVec3::X * half.x.min(0.35) } else { DVec3::Z * half.z.min(0.35) };
        let rungs = (2.0 * half.y / RUNG_SPACING).round().clamp(1.0, MAX_RUNGS);
        let rung = |index: usize| DVec3::Y * (2.0 * half.y * (index as f64 + 0.5) / rungs - half.y);
        let rails = [side, -side].map(|side| (side - DVec3::Y * half.y, side + DVec3::Y * half.y, 0.035));
        for (from, to, radius) in (0..rungs as usize).map(|i| (rung(i) - side, rung(i) + side, 0.022)).chain(rails) {
            let [from, to] = [from, to].map(|end| (view.local(pose * end), radius));
            self.add(Finish::Smooth, Form::Capsule(8), Instance::limb(from, to, Vec4::new(0.9, 0.55, 0.05, 1.0)));
        }
    }

    fn add_shape(&mut self, view: &View, finish: Finish, shape: Shape, pose: &Pose, size: DVec3, color: Color) {
        let half = shape.half_extents(size);
        let (radius, range) = (half.length(), pose.translation.distance(view.eye()));
        let seen = view.sees(&Aabb::from_half_extents(pose.translation, DVec3::splat(radius)));
        if seen || range - radius < SHADOW_RANGE {
            let (position, color) = (view.local(pose.translation), linear(color).extend(1.0));
            let instance = Instance::new(shape, position, pose.rotation.as_quat(), half.as_vec3(), color);
            let apparent_size = half.x / (range - radius + half.x).max(0.01);
            let (finish, detail) = if seen { (finish, apparent_size) } else { (Finish::Unseen, apparent_size / 4.0) };
            self.add(finish, Form::of(shape, detail), instance);
        }
    }

    fn add_model(&mut self, view: &View, finish: Finish, model: &Arc<Model>, pose: &Pose, scale: f64, tint: Vec3) {
        self.models.entry(Arc::as_ptr(model)).or_insert_with(|| (model.clone(), upload(model)));
        let (position, scale) = (view.local(pose.translation), Vec3::splat(scale as f32));
        let instance = Instance::new(Shape::Mesh, position, pose.rotation.as_quat(), scale, tint.extend(1.0));
        self.gathered.entry((finish, Subject::Model(Arc::as_ptr(model)))).or_default().push(instance);
    }

    pub fn draw_shadows(&self, stage: &Stage<'_>) -> Result<()> {
        stage.program("object.glsl", &["SHADOW"])?;
        Shadows::STATE.apply();
        for (_, subject, instances) in self.batches.iter().filter(|(finish, ..)| *finish < Finish::Floor) {
            match subject {
                Subject::Primitive(form) => self.forms[form].draw_instances(instances),
                Subject::Model(key) => self.models[key].1.iter().for_each(|part| part.mesh.draw_instances(instances)),
            }
        }
        Ok(())
    }

    pub fn draw(&self, stage: &Stage<'_>, finishes: &[Finish]) -> Result<()> {
        for (finish, subject, instances) in self.batches.iter().filter(|(finish, ..)| finishes.contains(finish)) {
            let (flag, state) = finish.style();
            match subject {
                Subject::Primitive(form) => {
                    stage.program("object.glsl", &[flag])?;
                    state.apply();
                    self.forms[form].draw_instances(instances);
                }
                Subject::Model(key) => {
                    let program = stage.program("object.glsl", &[flag, "MODEL", holes_flag(&self.models[key].1)])?;
                    State { faces: Faces::Both, ..state }.apply();
                    self.models[key].1.iter().for_each(|part| part.draw(&program, instances));
                }
            }
        }
        Ok(())
    }
}

fn upload(model: &Model) -> Vec<Part> {
    let mut pictures = Pictures::default();
    let vertex = |it: Vertex| [it.position.extend(0.0), it.normal.extend(0.0), it.uv.extend(0.0).extend(0.0), it.color];
    model.parts.iter().map(|part| pictures.part(part, vertex)).collect()
}
