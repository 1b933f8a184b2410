//! Gathers the water, the ground, and the nearby props and moving solids that a character or a camera can meet.

use glam::DVec3;

use crate::camera::CameraSettings;
use crate::character::{CharacterSettings, Obstacle, Surroundings};
use crate::geometry::{Aabb, Ball};
use crate::sim::components::{Floating, MovingSolid, Pawn, Prop, PropMotion};
use crate::sim::entities::{Entities, Query};
use crate::sim::resources::Environment;

/// All that a character can meet, to be narrowed down to what is near it.
pub struct Scenery<'a> {
    props: Query<'a, (&'static Prop, &'static PropMotion, &'static Floating)>,
    moving_solids: Query<'a, &'static MovingSolid>,
    pub(in crate::sim) environment: &'a Environment,
    pub(super) dt: f64,
    has_obstacles: bool,
}

impl<'a> Scenery<'a> {
    pub(in crate::sim) fn new(entities: &'a Entities, environment: &'a Environment, dt: f64) -> Self {
        let mut scenery =
            Self { props: entities.query(), moving_solids: entities.query(), environment, dt, has_obstacles: true };
        scenery.has_obstacles = scenery.props.iter().next().is_some() || scenery.moving_solids.iter().next().is_some();
        scenery
    }

    pub fn without_props(&self) -> Surroundings {
        Surroundings {
            water: self.environment.water.clone(),
            ground: self.environment.ground.clone(),
            nearby_shapes: Default::default(),
            props: Vec::new(),
            ladders: self.environment.ladders.clone(),
            gravity: self.environment.gravity,
            dt: self.dt,
            speed_scale: 1.0,
            inverts_pitch: false,
        }
    }

    /// The surroundings with the props that a character at `feet` could touch in one tick, or come within `margin` of.
    pub(in crate::sim) fn around(
        &mut self,
        feet: DVec3,
        velocity: DVec3,
        settings: &CharacterSettings,
        margin: f64,
    ) -> Surroundings {
        self.within(feet, self.reach(velocity, settings) + margin)
    }

    /// How far from its feet a character could touch something in one tick.
    pub(in crate::sim) fn reach(&self, velocity: DVec3, settings: &CharacterSettings) -> f64 {
        2.0 * settings.height + settings.step_height + velocity.length() * self.dt
    }

    /// The surroundings with the props that could come between a character and its camera.
    pub fn in_sight(&mut self, pawn: &Pawn, camera: &CameraSettings) -> Surroundings {
        let distance = camera.under_water.distance.unwrap_or(0.0).max(camera.distance);
        self.within(pawn.character.position, distance + 2.0 * pawn.settings.height)
    }

    fn within(&mut self, center: DVec3, reach: f64) -> Surroundings {
        Surroundings { props: self.obstacles_within(center, reach), ..self.without_props() }
    }

    /// The props and moving solids that may be within `reach` of `center`, in order of id.
    pub(super) fn obstacles_within(&mut self, center: DVec3, reach: f64) -> Vec<Obstacle> {
        if !self.has_obstacles {
            return Vec::new();
        }
        let region = Aabb::from_half_extents(center, DVec3::splat(reach));
        let mut props = Vec::new();
        for (prop, motion, floating) in &mut self.props {
            // The first test is the cheaper, and rules out most props.
            if (Ball { center: motion.pose.translation, radius: prop.hull.extent }).intersects_box(&region) {
                let sphere = prop.hull.collider.compute_bounding_sphere(&motion.pose);
                if (Ball { center: sphere.center, radius: sphere.radius }).intersects_box(&region) {
                    props.push(prop.as_obstacle(motion, floating.submersion.displaced));
                }
            }
        }
        for moving in &mut self.moving_solids {
            if (Ball { center: moving.solid.pose.translation, radius: moving.extent }).intersects_box(&region) {
                props.push(moving.as_obstacle());
            }
        }
        props.sort_by(|a, b| a.id.cmp(&b.id));
        props
    }
}
