//! Props as entities: their Rapier bodies, and how edits reach them.

use std::sync::Arc;

use glam::{DMat3, DVec3};
use hecs::Ref;
use rapier3d_f64::prelude::{ColliderBuilder, RigidBody, RigidBodyBuilder, RigidBodyHandle};

use super::Sim;
use super::splash::Wetness;
use super::sync::Written;
use crate::buoyancy::PropSettings;
use crate::character::Obstacle;
use crate::geometry::{Aabb, Model, Pose, SharedShape, pose_from};
use crate::scene::{Collection, ObjectId};

#[derive(Clone)]
pub struct Prop {
    pub id: Arc<str>,
    pub settings: Arc<PropSettings>,
    pub model: Option<Arc<Model>>,
    pub shape: SharedShape,
    /// Where it was a tick ago, for drawing between ticks.
    pub previous_pose: Pose,
    pub submerged_volume: f64,
    pub(super) body: RigidBodyHandle,
}

fn collider(settings: &PropSettings, model: Option<&Model>) -> Option<SharedShape> {
    if !settings.parts.is_empty() {
        let parts = settings
            .parts
            .iter()
            .filter_map(|part| Some((pose_from(part.position, part.rotation), part.shape.collider(part.size)?)));
        return Some(SharedShape::compound(parts.collect()));
    }
    let Some(model) = model else { return settings.shape.collider(settings.size) };
    let points = model.parts.iter().flat_map(|part| &part.positions).map(|point| point.as_dvec3() * settings.scale);
    SharedShape::convex_hull(&points.collect::<Vec<_>>())
}

impl Sim {
    /// In order of id.
    pub fn props(&self) -> impl Iterator<Item = Ref<'_, Prop>> {
        self.entities.of(Collection::Props)
    }

    pub fn prop(&self, id: &str) -> Option<Ref<'_, Prop>> {
        self.entities.get(&ObjectId::new(Collection::Props, id))
    }

    /// The prop's pose, velocities and mass.
    pub fn body_of(&self, prop: &Prop) -> &RigidBody {
        &self.physics.0.bodies[prop.body]
    }

    pub(super) fn follow_prop(&mut self, id: &ObjectId, written: &Written<'_>) {
        self.faults.remove(id);
        let old = self.entities.get::<Prop>(id).and_then(|prop| self.physics.0.remove_body(prop.body));
        let wetness = self
            .entities
            .get::<Wetness>(id)
            .filter(|_| !written.has("position"))
            .map(|wetness| Wetness::clone(&wetness));
        self.entities.remove(id);
        let Some(settings) = self.scene.props.find(&id.name).filter(|prop| prop.enabled).cloned() else { return };
        let Some(model) = self.load_model(id, settings.shape, &settings.file) else { return };
        let shape = collider(&settings, model.as_deref())
            .ok_or_else(|| anyhow::anyhow!("{} is flat, so it cannot float", settings.file));
        let Some(shape) = self.or_fault(id, shape) else { return };

        let kept = |key: &str| old.as_ref().filter(|_| !written.has(key));
        let authored = pose_from(settings.position, settings.rotation);
        let pose = Pose::from_parts(
            kept("position").map_or(authored.translation, RigidBody::translation),
            kept("rotation").map_or(authored.rotation, |body| *body.rotation()),
        );
        let body = RigidBodyBuilder::dynamic()
            .pose(pose)
            .linvel(kept("velocity").map_or(settings.velocity, RigidBody::linvel))
            .angvel(kept("angular_velocity").map_or(settings.angular_velocity.map(f64::to_radians), RigidBody::angvel));
        let (body, _) =
            self.physics.0.insert(body, ColliderBuilder::new(shape.clone()).density(1000.0 * settings.density));
        let prop =
            Prop { id: id.name.clone(), settings, model, shape, previous_pose: pose, submerged_volume: 0.0, body };
        self.entities.insert(id.clone(), (prop, wetness.unwrap_or_default()));
    }

    pub(super) fn push_prop(&mut self, id: &str, impulse: DVec3) {
        if let Some(body) = self.prop(id).map(|prop| prop.body) {
            self.physics.0.bodies[body].apply_impulse(impulse, true);
        }
    }

    /// The props whose bounds meet `region`, in order of id.
    pub(super) fn obstacles_in(&self, region: &Aabb) -> Vec<Obstacle> {
        let obstacle = |prop: &Prop| {
            let body = self.body_of(prop);
            let sphere = prop.shape.compute_bounding_sphere(body.position());
            let mass = body.mass_properties();
            let inertia = mass.effective_world_inv_inertia;
            (sphere.center.clamp(region.mins, region.maxs).distance(sphere.center) <= sphere.radius).then(|| Obstacle {
                id: prop.id.clone(),
                pose: *body.position(),
                shape: prop.shape.clone(),
                center_of_mass: body.center_of_mass(),
                velocity: body.linvel(),
                spin: body.angvel(),
                inverse_mass: mass.local_mprops.inv_mass,
                inverse_inertia: DMat3::from_cols(inertia * DVec3::X, inertia * DVec3::Y, inertia * DVec3::Z),
            })
        };
        let mut obstacles: Vec<Obstacle> = self.entities.world.query::<&Prop>().iter().filter_map(obstacle).collect();
        obstacles.sort_by(|a, b| a.id.cmp(&b.id));
        obstacles
    }
}
