//! The context of a character's step, which answers the kernel's questions about the world, and the step's outcome.

use glam::{DVec2, DVec3};
use serde::Serialize;

use super::collision::travel::room_near;
use super::collision::{Capsule, Mover};
use super::{CharacterSettings, Load, Squeeze, State, Surroundings, still_normal};
use crate::geometry::Ray;
use crate::kernel::body::Body;
use crate::kernel::host::{Contact, Host};
use crate::kernel::tick::Tick;
use crate::water::{Mode, Span};

/// Something that a move has done. Its `kind` is a constant in that move's file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct MoveEvent {
    pub kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CharacterEvent {
    State { from: State, to: State, reason: String },
    Move(MoveEvent),
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub events: Vec<CharacterEvent>,
    pub loads: Vec<Load>,
    pub squeeze: Option<Squeeze>,
    /// Degrees that the view must turn, for a body that follows it to turn with its base.
    pub view_turn: f64,
}

/// What the states work with.
pub struct StepContext<'a> {
    pub settings: &'a CharacterSettings,
    pub around: &'a Surroundings,
    pub tick: &'a Tick,
    /// The acceleration that streams give the character.
    pub stream: DVec3,
    pub mover: Mover<'a>,
    pub events: &'a mut Vec<CharacterEvent>,
    /// The prop that the last ground which the kernel asked about belongs to.
    pub ledge_prop: Option<usize>,
}

impl StepContext<'_> {
    pub fn speed_scale(&self) -> f64 {
        self.settings.speed_scale * self.around.speed_scale
    }

    pub fn set_velocity(&mut self, velocity: DVec3) {
        self.mover.velocity = Body::limit_velocity(self.settings.allowed_motion(velocity));
    }
}

impl Host for StepContext<'_> {
    fn is_under_water(&mut self, point: DVec3) -> bool {
        self.around.water.sample_without_depth(point, Mode::HeightOnly).inside
    }

    fn surface_near(&mut self, place: DVec2, surface: f64, reach: f64) -> f64 {
        let mut column = self.around.water.column(place, Mode::HeightOnly);
        column.adapt_to(Span { bottom: self.mover.feet.y, top: surface });
        let spans = column.wet_spans(Span { bottom: surface - reach, top: surface + reach });
        // The floor of an air pocket may be within reach too.
        let tops = spans.iter().map(|span| span.top);
        tops.min_by(|a, b| (a - surface).abs().total_cmp(&(b - surface).abs())).unwrap_or(f64::INFINITY)
    }

    fn still_normal(&mut self, point: DVec3) -> DVec3 {
        still_normal(&self.around.water, point)
    }

    fn has_room_above(&mut self, rise: f64) -> bool {
        self.mover.has_room(self.mover.feet + DVec3::Y * rise, self.mover.capsule)
    }

    /// A slight overlap is allowed only if it can be left. Growing into one in a pocket would wedge it for good.
    fn can_grow(&mut self, height: f64) -> bool {
        let grown = Capsule { height, ..self.mover.capsule };
        self.mover.has_room(self.mover.feet, grown) && room_near(&self.mover, self.mover.feet, grown).is_some()
    }

    fn has_room_to_stand(&mut self, feet: DVec3) -> bool {
        self.mover.has_room(feet, Capsule { height: self.settings.height, ..self.mover.capsule.standing() })
    }

    fn nearest_room(&mut self, feet: DVec3, axis: DVec3) -> DVec3 {
        room_near(&self.mover, feet, Capsule { axis, lift: 0.0, ..self.mover.capsule }).unwrap_or(DVec3::INFINITY)
    }

    fn cast_ray(&mut self, from: DVec3, to: DVec3) -> Contact {
        let Some(direction) = (to - from).try_normalize() else { return Contact::default() };
        let hit = self.mover.obstacles.cast_ray(Ray::new(from, direction), from.distance(to));
        hit.map_or_else(Contact::default, |hit| Contact { point: hit.point, normal: hit.normal })
    }

    fn ground_below(&mut self, point: DVec3, reach: f64) -> Contact {
        match self.mover.obstacles.top_below(point, reach) {
            Some(top) if self.mover.is_walkable(top.normal) => {
                self.ledge_prop = top.prop;
                Contact { point: top.point, normal: top.normal }
            }
            _ => Contact::default(),
        }
    }

    fn tell(&mut self, name: &'static str) {
        self.events.push(CharacterEvent::Move(MoveEvent { kind: name, speed: None }));
    }

    fn tell_speed(&mut self, name: &'static str, speed: f64) {
        self.events.push(CharacterEvent::Move(MoveEvent { kind: name, speed: Some(speed) }));
    }
}
