//! The level audit, an overlay for designers. It samples a grid around a place to find where the character would wade,
//! swim or flicker between the two, which ledges it can get onto, and which way the water pushes.

use glam::{DVec2, DVec3};

use super::Measure;
use crate::character::{self, CharacterSettings, State, Surroundings};
use crate::geometry::{Ground, Ray, at_height, horizontal};
use crate::property::WORLD_LIMIT;
use crate::scene::Scene;
use crate::water::{Mode, Sample, Span, Water};

/// Ledges higher than this above the water are walls.
const MAX_LEDGE_HEIGHT: f64 = 3.0;
/// One cell in this many, along each axis, gets arrows for the current.
const ARROW_SPACING: i64 = 3;

/// How the character gets through a cell of water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traversal {
    Wade,
    Swim,
    /// The character starts to swim at each wave's crest, and stops in each trough.
    Flicker,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// The cell's centre, on the still surface.
    pub center: DVec3,
    pub traversal: Traversal,
}

#[derive(Clone, Copy, Debug)]
pub struct Ledge {
    /// The ends of a short piece of its edge.
    pub edge: [DVec3; 2],
    pub in_reach: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Arrow {
    pub from: DVec3,
    /// How fast the current or stream drifts an idle swimmer.
    pub drift: DVec3,
    pub is_stream: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Audit {
    pub cells: Vec<Cell>,
    pub ledges: Vec<Ledge>,
    pub arrows: Vec<Arrow>,
}

impl Audit {
    /// The side of a cell, in metres.
    pub const CELL: f64 = 0.75;

    /// Audits the disc of `radius` around `center`. It returns `None` for a scene without a character, or once it is
    /// `cancelled`.
    pub fn of(
        scene: &Scene,
        around: &Surroundings,
        center: DVec2,
        radius: f64,
        cancelled: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let tuning = scene.character.as_ref()?;
        let mantle = Some(tuning.swim.mantle.height).filter(|height| *height > 0.0);
        let reach = Measure::LedgeReach.take(scene).ok()?.into_iter().chain(mantle).fold(f64::MIN, f64::max);
        let mut test_character =
            TestCharacter { settings: tuning, around: Surroundings { props: Vec::new(), ..around.clone() } };
        let water = &around.water;

        let mut audit = Self::default();
        let middle = (center / Self::CELL).round().as_i64vec2();
        let cells = (radius / Self::CELL) as i64;
        let offsets = (-cells..=cells).flat_map(|x| (-cells..=cells).map(move |z| glam::I64Vec2::new(x, z)));
        for index in offsets.filter(|offset| offset.length_squared() <= cells * cells).map(|offset| middle + offset) {
            if cancelled() {
                return None;
            }
            let place = index.as_dvec2() * Self::CELL;
            let column = water.column(place, Mode::StillWater);
            for span in column.wet_spans(Span { bottom: -WORLD_LIMIT, top: WORLD_LIMIT }) {
                let sample = column.sample(span.top - 1e-4);
                if sample.depth < 0.02 {
                    continue;
                }
                let center = at_height(place, span.top);
                let traversal = test_character.traversal_at(center, sample.depth, water.time);
                audit.cells.push(Cell { center, traversal });
                if traversal != Traversal::Wade {
                    audit.ledges.extend(ledges(&around.ground, center, reach, tuning));
                }
                if index.x % ARROW_SPACING == 0 && index.y % ARROW_SPACING == 0 {
                    audit.arrows.extend(arrows(water, center, &sample, tuning));
                }
            }
        }
        Some(audit)
    }
}

/// A test character that is stood in each cell, in a copy of the water whose clock it is free to set.
struct TestCharacter<'a> {
    settings: &'a CharacterSettings,
    around: Surroundings,
}

impl TestCharacter<'_> {
    /// Stands the character on the floor at the highest crest and the lowest trough of the next minute.
    fn traversal_at(&mut self, surface: DVec3, depth: f64, now: f64) -> Traversal {
        const WAVE_SAMPLES: usize = 60;
        let floor = surface - DVec3::Y * depth;
        let sample_count = if depth > 3.0 * self.settings.height { 1 } else { WAVE_SAMPLES };
        let mut height_at = |time: f64| {
            self.around.water.time = time;
            self.around.water.sample_without_depth(floor + DVec3::Y * 0.01, Mode::HeightOnly).height
        };
        // The step is irregular, so that no wave is always seen at the same phase.
        let heights: Vec<(f64, f64)> =
            (0..sample_count).map(|sample| now + sample as f64 * 0.977).map(|time| (height_at(time), time)).collect();
        let by_height = |a: &&(f64, f64), b: &&(f64, f64)| a.0.total_cmp(&b.0);
        let crest = heights.iter().max_by(by_height);
        let trough = heights.iter().min_by(by_height);
        let mut can_swim = |at: Option<&(f64, f64)>, state: State| {
            self.around.water.time = at.map_or(now, |(_, time)| *time);
            character::at_rest(self.settings, floor, state, &self.around).can_swim()
        };
        match (can_swim(crest, State::Walk), can_swim(trough, State::Swim)) {
            (false, _) => Traversal::Wade,
            (true, true) => Traversal::Swim,
            (true, false) => Traversal::Flicker,
        }
    }
}

/// The edges of the walls that stand in the water within a cell of `surface`.
fn ledges(ground: &Ground, surface: DVec3, reach: f64, tuning: &CharacterSettings) -> impl Iterator<Item = Ledge> {
    let walkable = tuning.walk.min_upward_normal();
    [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z].into_iter().filter_map(move |direction| {
        let wall = ground
            .cast_ray(&Ray::new(surface - DVec3::Y * 0.05, direction), Audit::CELL)
            .filter(|hit| hit.normal.y < walkable)?;
        let outward = wall.normal.with_y(0.0).try_normalize()?;
        let above = (wall.point - outward * 0.05).with_y(surface.y + MAX_LEDGE_HEIGHT);
        let top = ground
            .cast_ray(&Ray::new(above, DVec3::NEG_Y), MAX_LEDGE_HEIGHT)
            .filter(|hit| hit.normal.y >= walkable)?
            .point;
        let along = DVec3::Y.cross(outward) * (Audit::CELL / 2.0);
        Some(Ledge { edge: [top - along, top + along], in_reach: top.y - surface.y <= reach })
    })
}

/// The current at the surface, and the streams every two metres below it.
fn arrows(water: &Water, surface: DVec3, sample: &Sample, tuning: &CharacterSettings) -> Vec<Arrow> {
    let column = water.column(horizontal(surface), Mode::StillWater);
    let stream = |step: usize| {
        let from = surface - DVec3::Y * (0.2 + 2.0 * step as f64);
        let sample = column.sample_without_depth(from.y);
        Arrow {
            from,
            drift: sample.stream_force / 1000.0 / (tuning.swim.friction * sample.friction).max(0.5),
            is_stream: true,
        }
    };
    let current = Arrow { from: surface + DVec3::Y * 0.1, drift: sample.flow, is_stream: false };
    let streams = (0..(sample.depth.min(30.0) / 2.0).ceil() as usize).map(stream);
    streams.chain([current]).filter(|arrow| arrow.drift.length() > 0.02).collect()
}
