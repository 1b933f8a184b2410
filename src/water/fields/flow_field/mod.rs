//! A river's flow field: a baked grid of currents that go around the rocks and other obstacles in it.
//!
//! The grid's rows cross the river and its lanes run along it. Each cell's current is a multiple of the river's own.

mod channel;
mod grid;
mod potential;
mod wake;

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{DVec3, Vec3};

use self::channel::Channel;
use super::axis::{Axis, bilinear_weights};
use super::baking::BakedField;
use super::site::Site;
use crate::geometry::{Aabb, Ground, Solid, at_height, smoothstep};
use crate::water::{BodySettings, Footprint, River, Section};

/// The longest river that can have a flow field, in metres. It bounds the bake's time.
const MAX_RIVER_LENGTH: f64 = 10_000.0;
/// No gap speeds the current up by more than this factor, since a real river would back up instead.
const MAX_SPEED_UP: f64 = 6.0;

/// Every input to the bake. The field is baked again only when this changes.
#[derive(Clone)]
pub struct Recipe {
    /// The solids and the terrain that the river runs over.
    site: Site,
    footprint: Arc<Footprint>,
    /// Whether the river carves the terrain. The terrain is then its bed, and its speed is that between the carved
    /// banks.
    carves: bool,
}

impl Recipe {
    /// Returns `None` for a body that is not a river, or that has `flow_around` off.
    pub fn of(
        settings: &BodySettings,
        footprint: &Arc<Footprint>,
        ground: &Arc<Ground>,
        solids: &[Arc<Solid>],
    ) -> Result<Option<Self>> {
        if !settings.flow_around {
            return Ok(None);
        }
        let Some(river) = footprint.river() else { return Ok(None) };
        let length = river.mouth().distance;
        ensure!(
            length <= MAX_RIVER_LENGTH,
            "this river is {:.1} km long, and a current can be parted along {} km at most; split it into joined rivers, or turn `flow_around` off",
            length / 1000.0,
            MAX_RIVER_LENGTH / 1000.0
        );
        let (low, high) = river.bounds();
        let highest = river.sections().iter().map(|section| section.center.y).fold(f64::MIN, f64::max);
        let site = Site::within(&Aabb::new(at_height(low, river.lowest()), at_height(high, highest)), ground, solids);
        Ok(Some(Self { site, footprint: footprint.clone(), carves: settings.carve }))
    }

    fn river(&self) -> &River {
        self.footprint.river().expect("only a river has a flow field")
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        // Each cell is a multiple of the river's own current, so only the current's direction matters.
        let shape = |section: &Section| Section { speed: if section.speed < 0.0 { -1.0 } else { 1.0 }, ..*section };
        let has_same_shape = self.river().sections().iter().map(shape).eq(other.river().sections().iter().map(shape));
        self.carves == other.carves && has_same_shape && self.site == other.site
    }
}

pub struct FlowField {
    recipe: Recipe,
    /// The middle of each row, in metres from the source.
    rows: Axis,
    /// The middle of each lane, from -1 at one bank to 1 at the other.
    lanes: Axis,
    /// Each cell, row by row: the current along and across as multiples of the river's own, and the foam.
    cells: Vec<Vec3>,
}

pub struct Current {
    pub flow: DVec3,
    /// The amount of foam, from 0 to 1. It forms where the water piles on a rock, pours over one, or shears past a
    /// wake.
    pub foam: f64,
}

impl BakedField for FlowField {
    type Recipe = Recipe;

    fn bake(recipe: &Recipe, _: Option<&Self>) -> Self {
        let channel = Channel::of(recipe.river(), &recipe.site, recipe.carves);
        let shelter = wake::shelter(&channel);
        let currents = potential::currents(&channel, &shelter);
        let cell = |cell: usize| {
            let current = currents[cell].clamp_length_max(MAX_SPEED_UP);
            current.extend(wake::foam(&channel, &shelter, cell)).as_vec3()
        };
        Self {
            recipe: recipe.clone(),
            rows: Axis(channel.rows.iter().map(|row| row.section.distance).collect()),
            lanes: channel.lane_lines.middles(),
            cells: (0..currents.len()).map(cell).collect(),
        }
    }

    fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    fn bytes(&self) -> usize {
        self.cells.len() * size_of::<Vec3>()
    }
}

impl FlowField {
    /// The current `aside` from the middle of `section`, in metres toward its bank of side 1.
    pub fn at(&self, section: &Section, aside: f64) -> Current {
        let lane = self.lanes.locate(aside / section.half_width);
        let corners = bilinear_weights(lane, self.rows.locate(section.distance), self.lanes.len());
        let cell = corners.into_iter().map(|(cell, weight)| self.cells[cell] * weight).sum::<Vec3>().as_dvec3();
        let deflected = section.current() * cell.x + at_height(section.tangent.perp() * (section.speed * cell.y), 0.0);
        // Falling water is not steered by its bed.
        let falling = smoothstep(section.grade.abs() / Section::FALLING_GRADE * 2.0 - 1.0);
        Current { flow: deflected.lerp(section.current(), falling), foam: cell.z }
    }
}
