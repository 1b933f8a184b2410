//! The functions of the HELIX platform's swimming API, in its conventions: centimetres, and Z up.

use std::fmt;

use glam::{DVec3, Vec3Swizzles};
use mlua::{IntoLua, Lua};

use self::HelixValue::{Flag, Number, Text, Vector};
use crate::character::{Character, CharacterSettings, State};
use crate::geometry::horizontal;
use crate::property::rounded;
use crate::water::{Mode, Source, Span, Water};

const CENTIMETRES: f64 = 100.0;
/// The eye's distance to the surface where there is no water, in centimetres.
const FAR: f64 = 1e9;

/// The character, with what its sensor read.
pub struct Sensed<'a> {
    pub character: &'a Character,
    pub settings: &'a CharacterSettings,
    pub water: &'a Water,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HelixValue {
    Flag(bool),
    Number(f64),
    Text(&'static str),
    /// In HELIX's axes.
    Vector(DVec3),
}

pub(super) type Functions = &'static [(&'static str, fn(&Sensed<'_>) -> HelixValue)];

/// Of `Character:GetCharacterMovement()`.
pub(super) const MOVEMENT: Functions = &[
    ("IsSwimming", |it| Flag(it.character.state == State::Swim)),
    ("IsSurfaceSwimming", |it| Flag(it.character.is_surface_swimming(it.settings))),
    ("IsDiving", |it| Flag(it.character.is_diving(it.settings))),
    ("CanSwim", |it| Flag(it.character.can_swim())),
    ("GetEyeDistanceToWaterSurface", |it| {
        Number(it.character.eye_to_surface(it.settings).map_or(FAR, |metres| metres * CENTIMETRES))
    }),
    ("GetImmersionDepth", |it| Number(it.character.reading.immersion)),
    ("IsOwnerTouchingWaterSurface", |it| Flag(it.character.is_touching_surface(it.settings))),
    ("GetWaterSurfaceNormal", |it| Vector(it.character.reading.normal.xzy())),
];

/// Of the `UHWaterDataReceiverComponent`.
pub(super) const RECEIVER: Functions = &[
    ("IsOverlappingWater", |it| Flag(it.character.reading.is_wet())),
    ("IsInUnrealWater", |it| Flag(it.touched() == Some(Source::Body))),
    ("IsInPacificaOceanWater", |it| Flag(it.touched() == Some(Source::OceanMarker))),
    ("IsInPhysicsVolumeWater", |it| Flag(it.touches_volume())),
    ("GetCurrentPhysicsVolumeWaterSourceType", |it| match it.touched() {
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

impl Sensed<'_> {
    fn touched(&self) -> Option<Source> {
        self.character.reading.sample.source.filter(|_| self.character.reading.is_wet())
    }

    /// The sensor names a body before a volume, so a volume inside a body is looked up.
    fn touches_volume(&self) -> bool {
        let feet = self.character.position;
        let line = Span { bottom: feet.y, top: feet.y + self.settings.height };
        self.character.reading.is_wet() && self.water.column(horizontal(feet), Mode::StillWater).meets_volume(line)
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

impl IntoLua for HelixValue {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        match self {
            Flag(on) => on.into_lua(lua),
            Number(number) => number.into_lua(lua),
            Text(text) => text.into_lua(lua),
            Vector(vector) => lua.create_table_from(["X", "Y", "Z"].into_iter().zip(vector.to_array()))?.into_lua(lua),
        }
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
