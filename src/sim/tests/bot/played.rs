//! A tick that has just been played, as the rules see it. It measures with Parry's own queries, not the character's.

use std::collections::VecDeque;

use glam::{DVec2, DVec3};

use crate::camera::Shot;
use crate::character::{Capsule, Character, CharacterSettings, State};
use crate::geometry::{Aabb, Pose, Ray, SharedShape};
use crate::sim::{CharacterTick, Sim};

/// How long a push, a fall or a standstill is remembered, in seconds.
pub const MEMORY: f64 = 3.0;

/// A solid is a wall if it is no thinner than this, in metres, on two of its axes.
const WALL_WIDTH: f64 = 0.7;

pub struct Played<'a> {
    pub sim: &'a Sim,
    pub tick: &'a CharacterTick,
    pub character: &'a Character,
    pub settings: &'a CharacterSettings,
    /// The ticks since the last respawn, up to [`MEMORY`] of them. This tick is the last.
    pub past: &'a VecDeque<Past>,
}

/// What is remembered of a tick.
pub struct Past {
    pub feet: DVec3,
    pub to_eye: DVec3,
    pub is_falling: bool,
    /// The speed of the water, and of the fastest prop in reach.
    pub carried: f64,
    pub stamina_used: f64,
    pub look: DVec2,
    pub shot: Shot,
    /// Whether a wall hides the character from the camera.
    pub is_hidden: bool,
}

impl Past {
    pub fn of(sim: &Sim, tick: &CharacterTick, character: &Character, settings: &CharacterSettings) -> Self {
        let center = character.capsule(settings).center(character.position);
        let mut fastest_prop: f64 = 0.0;
        for prop in &tick.around.props {
            let nearest = prop.shape.project_point(&prop.pose, center, true).point;
            let speed = prop.velocity_at(nearest).length().max(prop.carry(nearest).distance(nearest) / sim.dt());
            // Another swimmer moves after the character does, so it can still run into it in this tick.
            let approach = if prop.is_character { speed * sim.dt() } else { 0.0 };
            if nearest.distance(center) < 0.7 * settings.height + approach {
                fastest_prop = fastest_prop.max(speed + prop.spin.length() * settings.radius);
            }
        }
        let shot = sim.world().shot().unwrap();
        let body = character.body(settings);
        Self {
            feet: character.position,
            to_eye: body.eye() - body.feet,
            is_falling: character.state == State::Fall,
            carried: character.reading.middle.velocity.length() + fastest_prop,
            stamina_used: character.memory.moves.stamina.used,
            look: sim.input().look,
            shot,
            is_hidden: is_wall_between(sim, body.center() + body.half_axis() * body.axis.y, shot.position),
        }
    }
}

impl Played<'_> {
    /// Whether it swam all through this tick, and was not climbing out.
    pub fn has_swum(&self) -> bool {
        let swims =
            |character: &Character| character.state == State::Swim && !character.memory.moves.mantle.is_under_way();
        swims(&self.tick.start) && swims(self.character)
    }

    /// Whether no solid or prop is near enough to have touched it in this tick.
    pub fn is_clear(&self) -> bool {
        let capsule = self.character.capsule(self.settings);
        let reach = 0.5 * capsule.radius + self.tick.start.velocity.length() * self.sim.dt();
        let wider = Capsule { radius: capsule.radius + reach, height: capsule.height + 2.0 * reach, ..capsule };
        depths(self.sim, self.character.position - DVec3::Y * reach, wider) == (0.0, 0.0)
    }

    pub fn last_tick(&self) -> Option<&Past> {
        self.past.iter().rev().nth(1)
    }
}

/// Whether the line between two points goes through the broad face of a box. A wall that is seen edge-on is thin.
pub fn is_wall_between(sim: &Sim, from: DVec3, to: DVec3) -> bool {
    let ray = Ray::new(from, (to - from).normalize_or(DVec3::Y));
    for (pose, shape) in sim.world().environment.ground.shapes_near(&Aabb::new(from.min(to), from.max(to))) {
        let Some(cuboid) = shape.as_cuboid() else { continue };
        let Some(hit) = shape.cast_ray_and_get_normal(pose, &ray, from.distance(to), true) else { continue };
        let face = (pose.rotation.inverse() * hit.normal).abs();
        let is_broad = (cuboid.half_extents + face * WALL_WIDTH).min_element() * 2.0 >= WALL_WIDTH;
        if is_broad && hit.normal.dot(ray.dir) < -0.9 {
            return true;
        }
    }
    false
}

/// Points along a capsule's axis.
pub fn points_along(feet: DVec3, capsule: Capsule) -> impl Iterator<Item = DVec3> {
    let axis = capsule.segment(feet);
    (0..=8).map(move |index| axis.a.lerp(axis.b, f64::from(index) / 8.0))
}

/// How deep a capsule with its feet at `feet` is in the ground, and in the props, the moving solids and the other swimmers.
pub fn depths(sim: &Sim, feet: DVec3, capsule: Capsule) -> (f64, f64) {
    let depth_in = |pose: &Pose, shape: &SharedShape| {
        let depth_at = |point: DVec3| {
            let nearest = shape.project_point_with_max_dist(pose, point, true, capsule.radius);
            nearest.map_or(0.0, |nearest| capsule.radius - nearest.point.distance(point))
        };
        points_along(feet, capsule).map(depth_at).fold(0.0, f64::max)
    };
    let ground = &sim.world().environment.ground;
    let region = Aabb::from_half_extents(capsule.center(feet), DVec3::splat(capsule.height / 2.0));
    let world = sim.world();
    let in_props = world.props().map(|prop| depth_in(&prop.motion.pose, &prop.hull.collider));
    let in_solids = world.moving_solids().map(|moving| depth_in(&moving.solid.pose, &moving.solid.shape));
    let in_swimmers = world.swimmers().map(|it| it.pawn.collider()).map(|(pose, shape)| depth_in(&pose, &shape));
    (
        ground.shapes_near(&region).map(|(pose, shape)| depth_in(pose, shape)).fold(0.0, f64::max),
        in_props.chain(in_solids).chain(in_swimmers).fold(0.0, f64::max),
    )
}
