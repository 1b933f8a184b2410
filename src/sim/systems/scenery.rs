//! Handing the character its surroundings.

use glam::{DMat3, DVec3};

use crate::camera::CameraSettings;
use crate::character::{CharacterSettings, Obstacle, Surroundings};
use crate::geometry::{Aabb, Ball};
use crate::sim::components::{Floating, Motion, Player, Prop};
use crate::sim::entities::Query;
use crate::sim::resources::Environment;

/// All that the character can meet, to be narrowed down to what is near it.
pub struct Scenery<'a> {
    pub(in crate::sim) props: Query<'a, (&'static Prop, &'static Motion, &'static Floating)>,
    pub(in crate::sim) environment: &'a Environment,
    pub(in crate::sim) dt: f64,
    pub(in crate::sim) speed_scale: f64,
    /// How far beyond the character's own reach props are included.
    pub(in crate::sim) reach: f64,
}

impl Scenery<'_> {
    pub fn without_props(&self) -> Surroundings {
        Surroundings {
            water: self.environment.water.clone(),
            ground: self.environment.ground.clone(),
            props: Vec::new(),
            ladders: self.environment.ladders.clone(),
            gravity: self.environment.gravity,
            dt: self.dt,
            speed_scale: self.speed_scale,
        }
    }

    /// With the props that a character at `feet` could touch in one tick, in order of id.
    pub(in crate::sim) fn around(self, feet: DVec3, velocity: DVec3, settings: &CharacterSettings) -> Surroundings {
        let reach = 2.0 * settings.height + settings.step_height + velocity.length() * self.dt + self.reach;
        self.within(feet, reach)
    }

    /// With the props that could come between the character and its camera.
    pub fn in_sight(self, player: &Player, camera: &CameraSettings) -> Surroundings {
        let distance = camera.under_water.distance.unwrap_or(0.0).max(camera.distance);
        self.within(player.character.position, distance + 2.0 * player.settings.height)
    }

    fn within(mut self, center: DVec3, reach: f64) -> Surroundings {
        let region = Aabb::from_half_extents(center, DVec3::splat(reach));
        let mut props: Vec<Obstacle> = self
            .props
            .iter()
            .filter(|(prop, motion, _)| {
                Ball { center: motion.pose.translation, radius: prop.hull.extent }.meets_box(&region)
            })
            .filter_map(|(prop, motion, floating)| obstacle_in(&region, prop, motion, floating))
            .collect();
        props.sort_by(|a, b| a.id.cmp(&b.id));
        Surroundings { props, ..self.without_props() }
    }
}

fn obstacle_in(region: &Aabb, prop: &Prop, motion: &Motion, floating: &Floating) -> Option<Obstacle> {
    let (Motion { pose, velocity, spin, previous_pose }, hull) = (*motion, &prop.hull);
    let sphere = hull.collider.compute_bounding_sphere(&pose);
    Ball { center: sphere.center, radius: sphere.radius }.meets_box(region).then(|| {
        let axes = DMat3::from_quat(pose.rotation);
        // The rest of its inertia is that of the water that moves with it.
        let own_share = hull.mass() / hull.moving_mass(floating.submersion.displaced);
        Obstacle {
            id: prop.id.clone(),
            pose,
            previous_pose,
            shape: hull.collider.clone(),
            center_of_mass: pose * hull.center_of_mass,
            velocity,
            spin,
            inverse_mass: own_share / hull.mass(),
            inverse_inertia: axes * hull.inertia().inverse() * axes.transpose() * own_share,
        }
    })
}
