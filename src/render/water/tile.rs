//! The quadtree of square tiles that water is meshed in. Tiles are fixed in the world, so no
//! vertex slides as the eye moves.

use glam::{DVec2, I64Vec2, IVec2};

use crate::geometry::horizontal;
use crate::render::quality::Budget;
use crate::render::view::RenderView;
use crate::sorting::sort_by_number;

/// The side of the largest tile. Water is drawn at least this far in every direction.
const MAX_TILE_SIDE: i64 = 32_768;
const MIN_TILE_SIDE: i64 = 4;
const BORDERS: [I64Vec2; 4] = [I64Vec2::NEG_X, I64Vec2::X, I64Vec2::NEG_Y, I64Vec2::Y];

/// A square of the quadtree, in whole metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    corner: I64Vec2,
    side: i64,
}

impl Square {
    fn around(place: I64Vec2, side: i64) -> Self {
        Self { corner: place.div_euclid(I64Vec2::splat(side)) * side, side }
    }

    pub fn low(&self) -> DVec2 {
        self.corner.as_dvec2()
    }

    pub fn high(&self) -> DVec2 {
        self.low() + self.side()
    }

    pub fn side(&self) -> f64 {
        self.side as f64
    }

    /// Whether the square is near enough to be split in four. A `tile_reach` of at least 1 keeps neighbours within one
    /// level of each other.
    fn is_split(&self, view: &RenderView, budget: &Budget) -> bool {
        self.side > MIN_TILE_SIDE && view.lod_distance(self.low(), self.high()) < budget.tile_reach * self.side()
    }

    /// The cells along a side. Far tiles are seen edge on and need fewer, and low waves let that start sooner.
    fn cells(&self, budget: &Budget, swell_height: f64) -> i32 {
        let fine_side = budget.fine_tile_side * (3.0 * swell_height).clamp(1.0, 16.0);
        let halvings = [1.0, 8.0].iter().filter(|factor| self.side() > fine_side * **factor).count();
        (budget.tile_cells >> halvings) as i32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub square: Square,
    pub cells: i32,
    /// On each of the `BORDERS`, how many cells make one of the neighbour's.
    border_steps: [i32; 4],
}

impl Tile {
    /// The tiles around the eye, nearest first, leaving out whole squares that are not `wanted`.
    pub fn around(
        view: &RenderView,
        budget: &Budget,
        swell_height: f64,
        wanted: impl Fn(&Square) -> bool,
    ) -> Vec<Self> {
        let eye = horizontal(view.eye()).floor().as_i64vec2();
        let root =
            |index: i64| Square::around(eye + (I64Vec2::new(index % 3, index / 3) - 1) * MAX_TILE_SIDE, MAX_TILE_SIDE);
        let mut pending: Vec<Square> = (0..9).map(root).collect();
        let mut tiles = Vec::new();
        while let Some(square) = pending.pop() {
            if !wanted(&square) {
                continue;
            }
            if square.is_split(view, budget) {
                let side = square.side / 2;
                let quarters = [I64Vec2::ZERO, I64Vec2::X, I64Vec2::Y, I64Vec2::ONE];
                pending.extend(quarters.map(|at| Square { corner: square.corner + at * side, side }));
                continue;
            }
            let cells = square.cells(budget, swell_height);
            let border_steps = BORDERS.map(|border| {
                let parent = Square::around(square.corner + border * square.side, 2 * square.side);
                if parent.is_split(view, budget) { 1 } else { 2 * cells / parent.cells(budget, swell_height) }
            });
            tiles.push(Self { square, cells, border_steps });
        }
        let range = |tile: &Self| (tile.square.low().midpoint(tile.square.high())).distance(horizontal(view.eye()));
        sort_by_number(&mut tiles, range);
        tiles
    }

    /// The node that stands in for `node`: itself, unless a coarser neighbour has no vertex there.
    pub fn stitched(&self, node: IVec2) -> IVec2 {
        let [left, right, back, front] = self.border_steps;
        let step = |across: i32, first: i32, last: i32| match across {
            0 => first,
            _ if across == self.cells => last,
            _ => 1,
        };
        let steps = IVec2::new(step(node.y, back, front), step(node.x, left, right));
        node / steps * steps
    }

    /// The tile's nodes, row by row.
    pub fn nodes(&self) -> impl Iterator<Item = IVec2> + use<> {
        let side = self.cells + 1;
        (0..side * side).map(move |index| IVec2::new(index % side, index / side))
    }

    /// The position of `node`, relative to the tile's corner.
    pub fn offset_of(&self, node: IVec2) -> DVec2 {
        node.as_dvec2() * self.square.side() / f64::from(self.cells)
    }
}
