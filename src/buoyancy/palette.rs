//! The built-in materials, such as cork and steel, and the ready-made floating props, such as a boat and a raft, that
//! the editor can spawn.

use glam::DVec3;

use super::{PartSettings, PropSettings};
use crate::geometry::Shape;
use crate::property::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub name: &'static str,
    /// The density in kg/L.
    pub density: f64,
    pub color: Color,
}

impl Material {
    /// Every material, from the lightest to the densest.
    pub const ALL: &[Self] = &[
        Self { name: "foam", density: 0.03, color: Color([0.98, 0.82, 0.2]) },
        Self { name: "cork", density: 0.24, color: Color([0.76, 0.58, 0.38]) },
        Self { name: "pine", density: 0.5, color: Color([0.85, 0.68, 0.42]) },
        Self { name: "oak", density: 0.75, color: Color([0.52, 0.35, 0.19]) },
        Self { name: "ice", density: 0.917, color: Color([0.8, 0.92, 0.98]) },
        Self { name: "concrete", density: 2.4, color: Color([0.6, 0.6, 0.57]) },
        Self { name: "steel", density: 7.85, color: Color([0.36, 0.39, 0.44]) },
    ];

    /// The material whose density is nearest to `density`, by ratio.
    pub fn nearest(density: f64) -> &'static Self {
        let apart = |material: &Self| (material.density / density).max(density / material.density);
        Self::ALL.iter().min_by(|a, b| apart(a).total_cmp(&apart(b))).expect("there are materials")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropKind {
    Box,
    Sphere,
    Cylinder,
    Capsule,
    Boat,
    Raft,
    Barrel,
}

impl PropKind {
    pub const ALL: &[Self] =
        &[Self::Box, Self::Sphere, Self::Cylinder, Self::Capsule, Self::Boat, Self::Raft, Self::Barrel];

    pub fn name(self) -> &'static str {
        ["box", "sphere", "cylinder", "capsule", "boat", "raft", "barrel"][self as usize]
    }

    /// The settings of such a prop at the origin, made of `material`.
    pub fn settings(self, material: &Material) -> PropSettings {
        let plain = PropSettings { density: material.density, ..PropSettings::default() };
        match self {
            Self::Box => PropSettings { size: DVec3::new(0.8, 0.6, 0.8), ..plain },
            Self::Sphere => PropSettings { shape: Shape::Sphere, size: DVec3::splat(0.7), ..plain },
            Self::Cylinder => PropSettings { shape: Shape::Cylinder, size: DVec3::new(0.5, 1.5, 0.5), ..plain },
            Self::Capsule => PropSettings { shape: Shape::Capsule, size: DVec3::new(0.5, 1.5, 0.5), ..plain },
            Self::Boat => PropSettings { parts: boat(), upright: 0.2, ..plain },
            Self::Raft => PropSettings { parts: raft(), ..plain },
            Self::Barrel => PropSettings { parts: barrel(), ..plain },
        }
    }
}

fn part(shape: Shape, position: [f64; 3], rotation: [f64; 3], size: [f64; 3]) -> PartSettings {
    PartSettings {
        shape,
        position: position.into(),
        rotation: rotation.into(),
        size: size.into(),
        ..PartSettings::default()
    }
}

/// A dinghy with its bow toward +Z. Its sole is a sealed air tank, which keeps the floor dry under a passenger.
fn boat() -> Vec<PartSettings> {
    let plank = |position, heading, size| part(Shape::Box, position, [0.0, heading, 0.0], size);
    let tank = |position, heading, size| PartSettings {
        density: Some(0.08),
        color: Some(Color([0.92, 0.92, 0.88])),
        ..plank(position, heading, size)
    };
    vec![
        tank([0.0, -0.15, -0.3], 0.0, [1.4, 0.3, 2.4]),
        tank([0.0, -0.15, 0.9], 45.0, [0.99, 0.3, 0.99]),
        plank([0.73, 0.0, -0.3], 0.0, [0.06, 0.6, 2.4]),
        plank([-0.73, 0.0, -0.3], 0.0, [0.06, 0.6, 2.4]),
        plank([0.0, 0.0, -1.53], 0.0, [1.52, 0.6, 0.06]),
        plank([0.371, 0.0, 1.271], -45.0, [0.06, 0.6, 1.05]),
        plank([-0.371, 0.0, 1.271], 45.0, [0.06, 0.6, 1.05]),
        plank([0.0, 0.2, 0.6], 0.0, [1.4, 0.04, 0.3]),
    ]
}

/// Six logs under a deck.
fn raft() -> Vec<PartSettings> {
    let log = |x: f64| part(Shape::Cylinder, [x, 0.0, 0.0], [90.0, 0.0, 0.0], [0.4, 3.0, 0.4]);
    let deck = part(Shape::Box, [0.0, 0.22, 0.0], [0.0; 3], [2.3, 0.04, 2.7]);
    [-1.0, -0.6, -0.2, 0.2, 0.6, 1.0].map(log).into_iter().chain([deck]).collect()
}

/// A drum with a dark rim at each end and a hoop around its middle.
fn barrel() -> Vec<PartSettings> {
    let drum = |y: f64, width: f64, height: f64| part(Shape::Cylinder, [0.0, y, 0.0], [0.0; 3], [width, height, width]);
    let hoop = |y: f64| PartSettings { color: Some(Color([0.2, 0.2, 0.22])), ..drum(y, 0.64, 0.06) };
    vec![hoop(-0.45), drum(-0.225, 0.6, 0.39), hoop(0.0), drum(0.225, 0.6, 0.39), hoop(0.45)]
}
