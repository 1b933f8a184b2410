//! Gives Luau scripts the swimming API of HELIX, a game platform built on Unreal, so that a script written for it runs
//! here. Values follow its conventions: centimetres, and Z up.

use std::fmt;

use glam::{DVec2, DVec3, Vec3Swizzles};

use self::HelixValue::{Flag, Number, Text, Vector};
use crate::character::{Character, CharacterSettings, State};
use crate::geometry::{heading_vector, horizontal};
use crate::property::rounded;
use crate::water::{Mode, Source, Span, Water};

pub(super) const AXES: [&str; 3] = ["X", "Y", "Z"];
const CENTIMETRES: f64 = 100.0;
/// The eye's distance to the surface where there is no water, in centimetres.
const NO_WATER_DISTANCE: f64 = 1e9;

/// What the API's functions read: the character with its water sensor's last reading, and the water.
pub struct SensedCharacter<'a> {
    pub character: &'a Character,
    pub settings: &'a CharacterSettings,
    pub water: &'a Water,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HelixValue {
    Flag(bool),
    Number(f64),
    Text(&'static str),
    /// A vector in HELIX's axes.
    Vector(DVec3),
}

pub(super) type Functions = &'static [(&'static str, fn(&SensedCharacter<'_>) -> HelixValue)];

/// The methods of `Character:GetCharacterMovement()`.
pub(super) const MOVEMENT: Functions = &[
    ("IsSwimming", |it| Flag(it.character.state == State::Swim)),
    ("IsSurfaceSwimming", |it| Flag(it.character.is_surface_swimming(it.settings))),
    ("IsDiving", |it| Flag(it.character.is_diving(it.settings))),
    ("CanSwim", |it| Flag(it.character.can_swim())),
    ("GetEyeDistanceToWaterSurface", |it| {
        Number(it.character.eye_to_surface(it.settings).map_or(NO_WATER_DISTANCE, |metres| metres * CENTIMETRES))
    }),
    ("GetImmersionDepth", |it| Number(it.character.reading.immersion)),
    ("IsOwnerTouchingWaterSurface", |it| Flag(it.character.is_touching_surface(it.settings))),
    ("GetWaterSurfaceNormal", |it| Vector(it.character.reading.normal.xzy())),
];

/// The methods of the `UHWaterDataReceiverComponent`.
pub(super) const RECEIVER: Functions = &[
    ("IsOverlappingWater", |it| Flag(it.touched_source().is_some())),
    ("IsInUnrealWater", |it| Flag(it.touched_source() == Some(Source::Body))),
    ("IsInPacificaOceanWater", |it| Flag(it.touched_source() == Some(Source::OceanMarker))),
    ("IsInPhysicsVolumeWater", |it| Flag(it.touches_volume())),
    ("GetCurrentPhysicsVolumeWaterSourceType", |it| match it.touched_source() {
        Some(Source::OceanMarker) => Text("PacificaOcean"),
        _ if it.touches_volume() => Text("PhysicsVolume"),
        _ => Text("None"),
    }),
    ("GetWaterSurfaceLocation", |it| {
        let feet = it.character.position;
        Vector(feet.with_y(it.character.reading.surface.unwrap_or(feet.y)).xzy() * CENTIMETRES)
    }),
    ("GetFluidHeight", |it| Number(it.character.reading.fluid_height().unwrap_or(0.0) * CENTIMETRES)),
    ("GetWaterWorldVelocity", |it| Vector(it.character.reading.middle.velocity.xzy() * CENTIMETRES)),
    ("GetFluidFriction", |it| Number(it.character.reading.sample.friction)),
];

impl SensedCharacter<'_> {
    /// The sort of water that the sensor found, or else any that the capsule's side is in.
    fn touched_source(&self) -> Option<Source> {
        let at_side = |(place, line): (DVec2, Span)| {
            let mut column = self.water.column(place, Mode::Default);
            column.adapt_to(line);
            let wet = column.named_span(line, *column.wet_spans(line).first()?);
            column.sample_without_depth(wet.bottom.midpoint(wet.top)).source
        };
        let reading = &self.character.reading;
        if reading.is_wet() { reading.sample.source } else { self.side_lines().find_map(at_side) }
    }

    /// Whether the character touches a fluid volume. The sensor reports a body of water in preference to a volume, so a
    /// volume inside a body must be looked up separately.
    fn touches_volume(&self) -> bool {
        let feet = self.character.position;
        let axis = (horizontal(feet), Span { bottom: feet.y, top: feet.y + self.settings.height });
        let meets = |(place, line)| self.water.column(place, Mode::StillWater).meets_volume(line);
        self.touched_source().is_some() && self.side_lines().chain([axis]).any(meets)
    }

    /// Upright lines round the capsule, between its two caps.
    fn side_lines(&self) -> impl Iterator<Item = (DVec2, Span)> {
        let feet = self.character.position;
        let CharacterSettings { radius, height, .. } = self.settings;
        let cap = radius.min(0.49 * height);
        let line = Span { bottom: feet.y + cap, top: feet.y + height - cap };
        (0..8).map(move |eighth| (horizontal(feet) + heading_vector(45.0 * f64::from(eighth)) * *radius, line))
    }

    /// Each function that a script can call now, with what it returns.
    pub fn helix_values(&self) -> Vec<(&'static str, HelixValue)> {
        let receiver = if self.settings.sensor.enabled { RECEIVER } else { &[] };
        MOVEMENT.iter().chain(receiver).map(|(name, function)| (*name, function(self))).collect()
    }

    pub(super) fn call(&self, name: &str) -> Option<HelixValue> {
        MOVEMENT.iter().chain(RECEIVER).find(|(known, _)| *known == name).map(|(_, function)| function(self))
    }
}

impl fmt::Display for HelixValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |number: f64| rounded(number, if number.abs() < 10.0 { 2 } else { 0 });
        match self {
            Flag(on) => write!(f, "{on}"),
            Number(number) => write!(f, "{}", short(*number)),
            Text(text) => write!(f, "\"{text}\""),
            Vector(vector) => write!(f, "{}, {}, {}", short(vector.x), short(vector.y), short(vector.z)),
        }
    }
}
