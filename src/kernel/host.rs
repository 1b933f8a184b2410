//! What the swim asks of the engine that runs it. The swim never moves a collider itself.

use glam::{DVec2, DVec3};

/// A place where the character meets the world. Its normal is zero if there is no such place.
#[derive(Clone, Debug, Default)]
pub struct Contact {
    pub point: DVec3,
    pub normal: DVec3,
}

/// What the swim asks of the engine that runs it.
pub trait Host {
    fn is_under_water(&mut self, point: DVec3) -> bool;

    /// The height of the surface over `place` that is within `reach` of the height `surface`, or else infinity.
    fn surface_near(&mut self, place: DVec2, surface: f64, reach: f64) -> f64;

    /// The normal of the surface at `point` without its waves. For a volume of fluid it is straight up.
    fn still_normal(&mut self, point: DVec3) -> DVec3;

    /// Whether the capsule would fit if it were this much higher.
    fn has_room_above(&mut self, rise: f64) -> bool;

    /// Whether the capsule can grow to this height where it is.
    fn can_grow(&mut self, height: f64) -> bool;

    /// Whether the character could stand at its full height with its feet at `feet`.
    fn has_room_to_stand(&mut self, feet: DVec3) -> bool;

    /// The nearest place to `feet`, within half a radius, where the capsule is clear once it has turned about its centre
    /// to this `axis`. It is infinite if there is none.
    fn nearest_room(&mut self, feet: DVec3, axis: DVec3) -> DVec3;

    /// The first solid on the line from `from` to `to`.
    fn cast_ray(&mut self, from: DVec3, to: DVec3) -> Contact;

    /// The first ground within `reach` under `point`, if that can be stood on.
    fn ground_below(&mut self, point: DVec3, reach: f64) -> Contact;

    /// Tells the game that a move has done something.
    fn tell(&mut self, name: &'static str);

    /// Tells the game that a move has done something, and at what speed.
    fn tell_speed(&mut self, name: &'static str, speed: f64);
}
