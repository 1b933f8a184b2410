//! The capsule on its way through a tick, and what it has met so far.

use glam::{DVec2, DVec3};

use super::contacts::{Capsule, Contact, Contacts};
use super::obstacles::Obstacles;
use crate::character::{CharacterSettings, Load, Surroundings};
use crate::geometry::Aabb;

/// How the capsule answers what it runs into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CollisionMode {
    /// Slides along everything.
    Free,
    /// As `Free`, but it rises onto the steps that lie in this level direction.
    Swim(DVec2),
    /// Lands on ground and on the edges of steps, and slides along the rest.
    Land,
    /// As `Land`, and walls only push sideways. Steps are measured from this height of ground.
    Walk(f64),
}

/// The motion of what the character stands on or has jumped from. Fixed ground has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ride {
    /// An index into the surroundings' props.
    pub base: Option<usize>,
    pub velocity: DVec3,
    /// How far it carries the character in this tick.
    pub shift: DVec3,
    /// How far it turns in this tick, in degrees.
    pub turn: f64,
}

#[derive(Clone)]
pub struct Mover<'a> {
    pub feet: DVec3,
    pub velocity: DVec3,
    pub capsule: Capsule,
    pub ride: Ride,
    /// The normal of the plane that a walker moves in. It is tilted only on the way up a cleft.
    pub up: DVec3,
    /// The last wall that it ran into.
    pub wall: Option<Contact>,
    pub loads: Vec<Load>,
    /// Whether its last move left a prop pressing on it, with nowhere to go.
    pub is_squeezed: bool,
    pub obstacles: Obstacles<'a>,
    pub(super) settings: &'a CharacterSettings,
    /// Props and the ride move along with its first travel of the tick.
    pub(super) has_travelled: bool,
}

impl<'a> Mover<'a> {
    pub fn new(
        feet: DVec3,
        velocity: DVec3,
        capsule: Capsule,
        settings: &'a CharacterSettings,
        around: &'a Surroundings,
    ) -> Self {
        Self {
            feet,
            velocity,
            capsule,
            ride: Ride::default(),
            up: DVec3::Y,
            wall: None,
            loads: Vec::new(),
            is_squeezed: false,
            obstacles: Obstacles::new(around, Self::region(feet, velocity, settings, around.dt)),
            settings,
            has_travelled: false,
        }
    }

    /// The space that a tick mostly asks about: the move, and the rays with which a body looks for room to turn. It has no
    /// top or bottom, since the sensor looks for the floor and the shore.
    pub fn region(feet: DVec3, velocity: DVec3, settings: &CharacterSettings, dt: f64) -> Aabb {
        let reach = 1.25 * settings.height + velocity.abs().element_sum() * dt;
        Aabb::from_half_extents(feet, DVec3::new(reach, f64::MAX, reach))
    }

    /// Ground this close counts as touched.
    pub fn touching(&self) -> f64 {
        0.02 * self.settings.size()
    }

    pub fn is_walkable(&self, normal: DVec3) -> bool {
        normal.y >= self.settings.walk.min_upward_normal()
    }

    pub fn contacts(&self, reach: f64) -> Contacts {
        if !self.settings.is_side_on() {
            return self.obstacles.contacts(self.capsule, self.feet, reach);
        }
        // A side-on character moves as if between two panes of glass, which matter only while it touches something else.
        let mut contacts = self.obstacles.contacts(self.capsule, self.feet, reach);
        if !contacts.is_empty() {
            for normal in [DVec3::Z, DVec3::NEG_Z] {
                let point = self.capsule.center(self.feet) - normal * self.capsule.radius;
                contacts.push(Contact { point, normal, face: Some(normal), gap: 0.0, prop: None });
            }
        }
        contacts
    }

    /// Whether this `capsule` would fit with its feet at `feet`.
    pub fn has_room(&self, feet: DVec3, capsule: Capsule) -> bool {
        let contacts = self.obstacles.contacts(capsule, feet, 0.0);
        contacts.iter().all(|contact| contact.gap > -self.touching())
    }
}
