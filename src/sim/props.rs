//! Props as entities: their Rapier bodies, and how edits reach them.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{DMat3, DVec3};
use hecs::Ref;
use rapier3d_f64::prelude::{MassProperties, RigidBody, RigidBodyBuilder, RigidBodyHandle};

use super::Sim;
use super::floating::Outlook;
use super::splash::Wetness;
use super::sync::Written;
use crate::buoyancy::{Hull, PropSettings, Submersion};
use crate::character::Obstacle;
use crate::geometry::{Aabb, Model, Pose, SharedShape, pose_from};
use crate::property::WORLD_LIMIT;
use crate::scene::{Collection, ObjectId};

/// A prop this far under the lowest ground or water is parked.
const PARKING_DEPTH: f64 = 500.0;
const TICKS_BETWEEN_PARKING: u64 = 32;

#[derive(Clone)]
pub struct Prop {
    pub id: Arc<str>,
    pub settings: Arc<PropSettings>,
    pub model: Option<Arc<Model>>,
    pub shape: SharedShape,
    /// Its mass, its volume and its predicted draft.
    pub hull: Arc<Hull>,
    /// Where it was a tick ago, for drawing between ticks.
    pub previous_pose: Pose,
    /// How it lay in the water at the start of the last tick, or when it was last edited.
    pub submersion: Submersion,
    /// It has left the world, and is not simulated until it is moved back or the world reaches it.
    pub parked: bool,
    pub(super) body: RigidBodyHandle,
    pub(super) outlook: Outlook,
    /// The mass and inertia that the contact solver has for it, while it touches something.
    pub(super) pressed: Option<Box<(f64, DMat3)>>,
}

impl Prop {
    pub(super) fn mass_properties(&self) -> MassProperties {
        MassProperties::with_inertia_matrix(self.hull.center_of_mass, self.hull.mass(), self.hull.inertia())
    }

    /// The share of its inertia that is its own, and not the water's that moves with it.
    fn own_share(&self) -> f64 {
        self.hull.mass() / self.hull.moving_mass(self.submersion.displaced)
    }
}

/// What keeps a prop up or lets it sink, in the world's axes, for the inspector and the overlay.
#[derive(Clone, Copy, Debug)]
pub struct Hydrostatics {
    /// In kilograms.
    pub mass: f64,
    pub submerged_fraction: f64,
    pub center_of_mass: DVec3,
    /// `None` while it is dry.
    pub center_of_buoyancy: Option<DVec3>,
    /// In newtons. Lift and drag act at the centre of buoyancy.
    pub weight: DVec3,
    pub lift: DVec3,
    pub drag: DVec3,
}

/// The last few hulls that were built. Like props then share one, in memory and in the cache.
#[derive(Clone, Default)]
pub struct RecentHulls(VecDeque<(Source, Arc<Hull>)>);

type Source = (Arc<PropSettings>, Option<Arc<Model>>);

impl RecentHulls {
    const MOST: usize = 64;

    fn hull(&mut self, settings: &Arc<PropSettings>, model: &Option<Arc<Model>>) -> Arc<Hull> {
        let known = self.0.iter().find(|((other, other_model), _)| {
            Hull::is_shared_by(settings, other)
                && model.as_ref().map(Arc::as_ptr) == other_model.as_ref().map(Arc::as_ptr)
        });
        if let Some((_, hull)) = known {
            return hull.clone();
        }
        let hull = Arc::new(Hull::new(settings, model.as_deref()));
        self.0.truncate(Self::MOST - 1);
        self.0.push_front(((settings.clone(), model.clone()), hull.clone()));
        hull
    }
}

impl Sim {
    /// In order of id.
    pub fn props(&self) -> impl Iterator<Item = Ref<'_, Prop>> {
        self.entities.of(Collection::Props)
    }

    pub fn prop(&self, id: &str) -> Option<Ref<'_, Prop>> {
        self.entities.get(&ObjectId::new(Collection::Props, id))
    }

    /// The prop's pose and velocities. Its true mass is in [`Prop::hull`].
    pub fn body_of(&self, prop: &Prop) -> &RigidBody {
        &self.physics.world.bodies[prop.body]
    }

    pub fn hydrostatics(&self, prop: &Prop) -> Hydrostatics {
        let (wet, gravity) = (&prop.submersion, self.scene.world.gravity);
        let center_of_mass = self.body_of(prop).center_of_mass();
        Hydrostatics {
            mass: prop.hull.mass(),
            submerged_fraction: (wet.volume / prop.hull.volume).min(1.0),
            center_of_mass,
            center_of_buoyancy: (wet.volume > 0.0).then(|| center_of_mass + wet.center),
            weight: DVec3::NEG_Y * prop.hull.mass() * gravity,
            lift: DVec3::Y * wet.displaced * gravity,
            drag: wet.drag,
        }
    }

    pub(super) fn follow_prop(&mut self, id: &ObjectId, written: &Written<'_>) {
        self.faults.remove(id);
        let old = self.entities.get::<Prop>(id).and_then(|prop| self.physics.world.remove_body(prop.body));
        let mut wetness = self.entities.get::<Wetness>(id).map(|wetness| Wetness::clone(&wetness));
        wetness.iter_mut().filter(|_| written.has("position")).for_each(Wetness::teleport);
        self.grab.take_if(|grab| grab.prop == id.name && written.is_whole());
        self.entities.remove(id);
        let Some(settings) = self.scene.props.find(&id.name).filter(|prop| prop.enabled).cloned() else { return };
        let Some(model) = self.load_model(id, settings.shape, &settings.file) else { return };
        if model.as_ref().is_some_and(|model| settings.parts.is_empty() && model.convex_parts().is_empty()) {
            self.or_fault::<()>(id, Err(anyhow::anyhow!("{} has no area, so it cannot float", settings.file)));
            return;
        }
        let hull = self.physics.hulls.hull(&settings, &model);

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
        let mut prop = Prop {
            id: id.name.clone(),
            shape: hull.collider.clone(),
            previous_pose: pose,
            submersion: Submersion::default(),
            parked: false,
            body: RigidBodyHandle::invalid(),
            outlook: Outlook::Unsure,
            pressed: None,
            settings,
            model,
            hull,
        };
        prop.body = self.physics.insert_prop(body, prop.mass_properties(), prop.shape.clone());
        prop.submersion = self.measure_submersion(&prop);
        self.entities.insert(id.clone(), (prop, wetness.unwrap_or_default()));
    }

    pub(super) fn push_prop(&mut self, id: &str, impulse: DVec3) {
        let found = self.prop(id).map(|prop| (prop.body, prop.hull.moving_mass(prop.submersion.displaced)));
        if let Some((handle, mass)) = found {
            let body = &mut self.physics.world.bodies[handle];
            body.set_linvel(body.linvel() + impulse / mass, true);
        }
    }

    /// Stops the props that have left the world, and starts those that it has reached again.
    pub(super) fn park_lost_props(&mut self) {
        if !self.tick.is_multiple_of(TICKS_BETWEEN_PARKING) {
            return;
        }
        let (floor, bodies) = (self.lowest() - PARKING_DEPTH, &mut self.physics.world.bodies);
        let mut changed = Vec::new();
        for prop in self.entities.world.query_mut::<&mut Prop>() {
            let position = bodies[prop.body].translation();
            let has_fallen = position.y < floor.min(prop.settings.position.y - PARKING_DEPTH);
            if prop.parked != (has_fallen || position.abs().max_element() > WORLD_LIMIT) {
                prop.parked = !prop.parked;
                changed.push((prop.body, prop.parked));
            }
        }
        changed.sort_by_key(|(handle, _)| handle.into_raw_parts());
        for (handle, parked) in changed {
            let body = &mut bodies[handle];
            body.set_vels(Default::default(), true);
            body.set_enabled(!parked);
        }
    }

    /// The props whose bounds meet `region`, in order of id.
    pub(super) fn obstacles_in(&self, region: &Aabb) -> Vec<Obstacle> {
        let obstacle = |prop: &Prop| {
            let body = self.body_of(prop);
            let sphere = prop.shape.compute_bounding_sphere(body.position());
            (sphere.center.clamp(region.mins, region.maxs).distance(sphere.center) <= sphere.radius).then(|| {
                let axes = DMat3::from_quat(*body.rotation());
                Obstacle {
                    id: prop.id.clone(),
                    pose: *body.position(),
                    shape: prop.shape.clone(),
                    center_of_mass: body.center_of_mass(),
                    velocity: body.linvel(),
                    spin: body.angvel(),
                    inverse_mass: prop.own_share() / prop.hull.mass(),
                    inverse_inertia: axes * prop.hull.inertia().inverse() * axes.transpose() * prop.own_share(),
                }
            })
        };
        let mut obstacles: Vec<Obstacle> = self.entities.world.query::<&Prop>().iter().filter_map(obstacle).collect();
        obstacles.sort_by(|a, b| a.id.cmp(&b.id));
        obstacles
    }
}
