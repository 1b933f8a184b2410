//! Builds the map of water depths and land that the surf, which is how waves behave near a shore, is baked from. Its
//! grid is fine only where the depth changes.

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use crate::geometry::{Aabb, Ground, Ray, at_height, horizontal};
use crate::sorting::sort_by_number;
use crate::water::fields::axis::Axis;
use crate::water::fields::site::Site;

/// A floor that lies deeper than this, in metres, affects no wave.
pub const DEEP: f64 = 100.0;
/// Land is mapped up to this height, for swash and tides.
const MAX_LAND_HEIGHT: f64 = 3.0;
/// Shallower water stops a wave.
const MIN_DEPTH: f32 = 0.05;
const MAX_LINES: usize = 448;
/// A gap between lines is halved while it is wider than this and the floor changes across it.
const MIN_SPLIT_GAP: f64 = 1.5;
const MAX_CHANGE: f32 = 0.04;
/// This many of the largest solids get grid lines of their own, so that they cannot lie unseen between two.
const MAX_LANDMARKS: usize = 32;

/// The area of water that a depth map covers.
#[derive(Clone, PartialEq)]
pub struct WaterArea {
    pub site: Site,
    pub level: f64,
    pub low: DVec2,
    pub high: DVec2,
}

pub struct DepthMap {
    /// The grid lines along X and Z.
    pub axes: [Axis; 2],
    /// The depth at each node, row by row. It is negative on land.
    pub depths: Vec<f32>,
    /// How many nodes inland each node lies. It is 0 in water that waves can cross.
    pub inland: Vec<u16>,
    /// The nodes of the land, from the shore inward.
    pub land: Vec<u32>,
}

impl DepthMap {
    pub fn of(area: &WaterArea) -> Self {
        let mut axes = [0, 1].map(|axis| initial_grid_lines(area, axis));
        let depths = loop {
            let depths = sample_depths(area, &axes);
            let finer = [0, 1].map(|axis| refined(&axes, axis, &depths));
            if finer.iter().zip(&axes).all(|(new, old)| new.len() == old.len()) {
                break depths;
            }
            axes = finer;
        };
        let mut depth_map = Self { axes, depths, inland: Vec::new(), land: Vec::new() };
        depth_map.find_land(&area.site.solids_alone(), area.level);
        depth_map.deepen_cliffs();
        depth_map
    }

    pub fn is_wet(&self, node: usize) -> bool {
        self.inland[node] == 0
    }

    /// The node's line on each axis.
    pub fn lines_of(&self, node: usize) -> [usize; 2] {
        [node % self.axes[0].len(), node / self.axes[0].len()]
    }

    pub fn place(&self, node: usize) -> DVec2 {
        let [column, row] = self.lines_of(node);
        DVec2::new(self.axes[0].0[column], self.axes[1].0[row])
    }

    /// The nodes before and after `node` along `axis`, and the distance to each.
    pub fn neighbours_along(&self, node: usize, axis: usize) -> [Option<(usize, f64)>; 2] {
        let line = self.lines_of(node)[axis];
        let lines = &self.axes[axis];
        let stride = if axis == 0 { 1 } else { self.axes[0].len() };
        [
            (line > 0).then(|| (node - stride, lines.gap(line - 1))),
            (line + 1 < lines.len()).then(|| (node + stride, lines.gap(line))),
        ]
    }

    /// The node and the eight around it.
    pub fn neighbourhood(&self, node: usize) -> impl Iterator<Item = usize> + use<> {
        let [column, row] = self.lines_of(node);
        let [columns, rows] = self.axes.each_ref().map(Axis::len);
        let near = |line: usize, count: usize| line.saturating_sub(1)..(line + 2).min(count);
        near(row, rows).flat_map(move |row| near(column, columns).map(move |column| row * columns + column))
    }

    /// Fills in `inland` and `land`, by a breadth-first search from the water.
    fn find_land(&mut self, solids: &Ground, level: f64) {
        // A wall that is thinner than a gap turns the node before it into land.
        let meets_wall = |node: usize| {
            let from = at_height(self.place(node), level - f64::from(MIN_DEPTH));
            [DVec3::X, DVec3::Z].into_iter().enumerate().any(|(axis, way)| {
                let next = self.neighbours_along(node, axis)[1].filter(|(next, _)| self.depths[*next] >= MIN_DEPTH);
                next.is_some_and(|(_, gap)| solids.cast_ray(&Ray::new(from, way), gap).is_some())
            })
        };
        let inland = |node: usize| if self.depths[node] < MIN_DEPTH || meets_wall(node) { u16::MAX } else { 0 };
        self.inland = (0..self.depths.len()).into_par_iter().map(inland).collect();

        let mut reached: Vec<u32> = (0..self.depths.len() as u32).filter(|node| self.is_wet(*node as usize)).collect();
        let wet = reached.len();
        let mut done = 0;
        while let Some(&node) = reached.get(done) {
            for next in self.neighbourhood(node as usize) {
                if self.inland[next] == u16::MAX {
                    self.inland[next] = self.inland[node as usize] + 1;
                    reached.push(next as u32);
                }
            }
            done += 1;
        }
        self.land = reached.split_off(wet);
    }

    /// Gives a cliff's nodes the depth at its foot, so that waves do not dwindle to nothing in the last gap before it.
    fn deepen_cliffs(&mut self) {
        for node in self.land.iter().map(|node| *node as usize).take_while(|node| self.inland[*node] == 1) {
            let is_far_below = |next: &usize| {
                f64::from(self.depths[*next] - self.depths[node]) > self.place(*next).distance(self.place(node))
            };
            let below = self.neighbourhood(node).filter(|next| self.inland[*next] == 0).filter(is_far_below);
            self.depths[node] = below.map(|next| self.depths[next]).fold(self.depths[node], f32::max);
        }
    }
}

/// The coarse grid lines that refinement starts from.
fn initial_grid_lines(WaterArea { site, low, high, .. }: &WaterArea, axis: usize) -> Axis {
    let low = low[axis];
    let high = high[axis];
    let mut landmarks: Vec<Aabb> = site.solid_bounds().collect();
    let breadth = |bounds: &Aabb| horizontal(bounds.extents()).length();
    sort_by_number(&mut landmarks, |it| -breadth(it));
    landmarks.truncate(MAX_LANDMARKS);
    let terrain = site.ground.terrain().map(|terrain| (terrain.corner(), terrain.corner() + terrain.settings.size));
    let spans = landmarks.iter().map(|bounds| (horizontal(bounds.mins), horizontal(bounds.maxs), 2));
    let spans =
        spans.chain(terrain.map(|(from, to)| (from, to, 32))).map(|(from, to, gaps)| (from[axis], to[axis], gaps));

    let evenly = |(from, to, gaps): (f64, f64, u32)| {
        (0..=gaps).map(move |line| from + (to - from) * f64::from(line) / f64::from(gaps))
    };
    let min_gap = (MIN_SPLIT_GAP / 2.0).min((high - low) / 4.0);
    let mut lines: Vec<f64> = spans.chain([(low, high, 32)]).flat_map(evenly).collect();
    lines.retain(|line| (low..high - min_gap).contains(line));
    lines.sort_by(f64::total_cmp);
    lines.dedup_by(|next, kept| *next - *kept < min_gap);
    lines.push(high);
    Axis(lines)
}

fn sample_depths(WaterArea { site, level, .. }: &WaterArea, [xs, zs]: &[Axis; 2]) -> Vec<f32> {
    let depth = |node: usize| {
        let surface = DVec3::new(xs.0[node % xs.len()], *level, zs.0[node / xs.len()]);
        let floor = site.ground.floor_below(surface, level - DEEP);
        let is_land = floor == *level || site.ground.is_under_mesh(surface);
        (level - if is_land { site.ground.floor_below(surface + DVec3::Y * MAX_LAND_HEIGHT, *level) } else { floor })
            as f32
    };
    (0..xs.len() * zs.len()).into_par_iter().map(depth).collect()
}

/// Halves the gaps across which the floor changes most, and those much wider than their neighbours.
fn refined(axes: &[Axis; 2], axis: usize, depths: &[f32]) -> Axis {
    let lines = &axes[axis];
    let columns = axes[0].len();
    // The same step in depth matters less the deeper it lies.
    let relative_depth = |node: usize| (depths[node].max(0.0) + 0.5) / (depths[node].max(0.0) + 20.0);
    let change = |line: usize| {
        let across = |other: usize| {
            let (node, stride) =
                if axis == 0 { (other * columns + line, 1) } else { (line * columns + other, columns) };
            let a = relative_depth(node);
            let b = relative_depth(node + stride);
            (a - b).abs() / a.max(b)
        };
        (0..axes[1 - axis].len()).map(across).fold(0.0, f32::max)
    };
    let gaps = lines.len() - 1;
    let is_wider_than_neighbours = |line: usize| {
        lines.gap(line) > 2.5 * lines.gap(line.saturating_sub(1)).min(lines.gap((line + 1).min(gaps - 1)))
    };
    let mut halved: Vec<(usize, f32)> = (0..gaps)
        .filter(|line| lines.gap(*line) > MIN_SPLIT_GAP)
        .map(|line| (line, change(line)))
        .filter(|(line, change)| *change > MAX_CHANGE || is_wider_than_neighbours(*line))
        .collect();
    let need = |(line, change): &(usize, f32)| lines.gap(*line) * f64::from(change.max(MAX_CHANGE));
    sort_by_number(&mut halved, |it| -need(it));
    // About half of the room is kept for later rounds, which find where the shore really lies.
    halved.truncate(MAX_LINES.saturating_sub(lines.len()).checked_sub(16).map_or(0, |room| room / 2 + 16));
    let mut finer = lines.0.clone();
    finer.extend(halved.iter().map(|(line, _)| lines.0[*line].midpoint(lines.0[line + 1])));
    finer.sort_by(f64::total_cmp);
    Axis(finer)
}
