//! The component of a solid that moves, by its `motion` or by a step that takes time.

use std::sync::Arc;

use glam::DVec3;
use rapier3d_f64::prelude::RigidBodyHandle;

use crate::character::{Growth, Obstacle};
use crate::geometry::{MotionProgress, Pose, SharedShape, Solid, SolidSettings, pose_from};

/// After it has been held up, a solid tries this share of a tick's move, and doubles that in each tick that it is free.
const CREEP: f64 = 1.0 / 32.0;
/// A solid backs off once a character has struggled against it for this many seconds. To wait on would be a trap.
const MAX_RESISTED_SECONDS: f64 = 2.0;
/// It then goes back through this many seconds of its move, and comes on again.
const RETREAT_SECONDS: f64 = 2.0;

/// A value that is on its way to a target at a steady rate.
#[derive(Clone, Copy, PartialEq)]
pub struct Tween {
    pub now: DVec3,
    pub target: DVec3,
    pub seconds_left: f64,
    /// How long it has been on its way, which is as far as it can go back.
    seconds_gone: f64,
}

impl Tween {
    pub fn at_rest(now: DVec3) -> Self {
        Self::new(now, now, 0.0)
    }

    pub fn new(now: DVec3, target: DVec3, seconds: f64) -> Self {
        Self { now, target, seconds_left: seconds, seconds_gone: 0.0 }
    }

    /// Moves it on, or back if the `seconds` are negative.
    fn advance(&mut self, seconds: f64) {
        let seconds = seconds.max(-self.seconds_gone);
        if seconds + 1e-9 >= self.seconds_left {
            *self = Self::at_rest(self.target);
        } else {
            self.now = self.now.lerp(self.target, seconds / self.seconds_left);
            self.seconds_left -= seconds;
            self.seconds_gone += seconds;
        }
    }
}

/// All that decides where a moving solid is, and how large.
#[derive(Clone, Copy, PartialEq)]
pub struct Travel {
    /// The solid's own `position` and `rotation`, from which its motion starts.
    pub position: Tween,
    pub rotation: Tween,
    pub size: Tween,
    pub progress: MotionProgress,
}

impl Travel {
    pub fn starting(settings: &SolidSettings) -> Self {
        Self {
            position: Tween::at_rest(settings.position),
            rotation: Tween::at_rest(settings.rotation),
            size: Tween::at_rest(settings.size),
            progress: settings.motion.as_ref().map(|motion| motion.memory).unwrap_or_default(),
        }
    }

    fn pose(&self, settings: &SolidSettings) -> Pose {
        let home = pose_from(self.position.now, self.rotation.now);
        settings.motion.as_ref().map_or(home, |motion| motion.pose(home, &self.progress))
    }
}

#[derive(Clone)]
pub struct MovingSolid {
    /// The solid, with the pose that it has now.
    pub solid: Solid,
    pub previous_pose: Pose,
    /// Its velocity and its spin in the last tick, in radians a second.
    velocity: DVec3,
    spin: DVec3,
    growth: Option<Growth>,
    pub(in crate::sim) travel: Travel,
    previous_travel: Travel,
    /// The share of a whole tick's move that it has made in this tick, and the share that it will try in the next.
    made: f64,
    pace: f64,
    /// Whether the character that last held it up was trying to move, and for how many seconds that has gone on.
    pub(in crate::sim) is_resisted: bool,
    resisted_seconds: f64,
    /// How much longer it backs off, in seconds.
    retreat_left: f64,
    /// Its path in the scene, by which characters know it.
    pub(in crate::sim) name: Arc<str>,
    /// The radius of a ball round its origin that holds it.
    pub(in crate::sim) extent: f64,
    pub(in crate::sim) body: RigidBodyHandle,
}

impl MovingSolid {
    pub(in crate::sim) fn new(solid: Solid, travel: Travel, name: Arc<str>) -> Self {
        let pose = travel.pose(&solid.settings);
        Self {
            extent: extent_of(&solid.shape),
            solid: Solid { pose, ..solid },
            previous_pose: pose,
            velocity: DVec3::ZERO,
            spin: DVec3::ZERO,
            growth: None,
            travel,
            previous_travel: travel,
            made: 0.0,
            pace: 1.0,
            is_resisted: false,
            resisted_seconds: 0.0,
            retreat_left: 0.0,
            name,
            body: RigidBodyHandle::invalid(),
        }
    }

    /// Takes over the speed of the solid that it replaces, so that a rider feels no jolt.
    pub(in crate::sim) fn go_on_from(&mut self, old: &Self) {
        self.velocity = old.velocity;
        self.spin = old.spin;
        self.growth = old.growth;
        self.pace = old.pace;
        self.resisted_seconds = old.resisted_seconds;
        self.retreat_left = old.retreat_left;
    }

    /// Makes the next tick's move.
    pub(in crate::sim) fn step(&mut self, dt: f64) {
        self.previous_pose = self.solid.pose;
        self.previous_travel = self.travel;
        self.update_retreat(dt);
        self.make(if self.retreat_left > 0.0 { -self.pace } else { self.pace }, dt);
        self.pace = (2.0 * self.pace).min(1.0);
    }

    fn update_retreat(&mut self, dt: f64) {
        self.retreat_left = (self.retreat_left - dt).max(0.0);
        if self.pace == 1.0 || self.retreat_left > 0.0 {
            self.is_resisted = false;
            self.resisted_seconds = 0.0;
        } else if self.is_resisted {
            self.resisted_seconds += dt;
        }
        if self.resisted_seconds >= MAX_RESISTED_SECONDS {
            self.retreat_left = RETREAT_SECONDS;
        }
    }

    /// Takes back all but this `share` of the tick's move, because something has no room to give way.
    pub(in crate::sim) fn hold_up(&mut self, share: f64, dt: f64) {
        self.make(self.made * share, dt);
        self.pace = CREEP;
    }

    /// Makes this `share` of a tick's move, which is backward if it is negative.
    fn make(&mut self, share: f64, dt: f64) {
        self.made = share;
        self.travel = self.previous_travel;
        self.travel.position.advance(share * dt);
        self.travel.rotation.advance(share * dt);
        if let Some(motion) = &self.solid.settings.motion {
            if share < 0.0 {
                motion.retreat(&mut self.travel.progress, self.travel.position.now, -share * dt);
            } else {
                motion.advance(&mut self.travel.progress, self.travel.position.now, share * dt);
            }
        }
        self.solid.pose = self.travel.pose(&self.solid.settings);
        let turn = self.solid.pose.rotation * self.previous_pose.rotation.inverse();
        self.velocity = (self.solid.pose.translation - self.previous_pose.translation) / dt;
        self.spin = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis() / dt;
        self.travel.size.advance(share * dt);
        self.resize(dt);
    }

    /// Gives the solid the size that its travel has reached.
    fn resize(&mut self, dt: f64) {
        let size = self.travel.size.now;
        let kind = self.solid.settings.shape;
        let previous_half_extents = kind.half_extents(self.previous_travel.size.now);
        let shift = kind.half_extents(size) - previous_half_extents;
        self.growth = (shift != DVec3::ZERO).then(|| Growth { previous_half_extents, shift, velocity: shift / dt });
        if size != self.solid.settings.size
            && let Some(shape) = kind.collider(size)
        {
            Arc::make_mut(&mut self.solid.settings).size = size;
            self.extent = extent_of(&shape);
            self.solid.shape = shape;
        }
    }

    /// The solid as a character meets it: a prop that no push can move.
    pub(in crate::sim) fn as_obstacle(&self) -> Obstacle {
        let pose = self.solid.pose;
        Obstacle {
            id: self.name.clone(),
            pose,
            previous_pose: self.previous_pose,
            shape: self.solid.shape.clone(),
            center_of_mass: pose.translation,
            velocity: self.velocity,
            spin: self.spin,
            growth: self.growth,
            inverse_mass: 0.0,
            inverse_inertia: glam::DMat3::ZERO,
            is_character: false,
        }
    }
}

fn extent_of(shape: &SharedShape) -> f64 {
    let bounds = shape.compute_local_aabb();
    bounds.mins.abs().max(bounds.maxs.abs()).length()
}
