//! One axis of a non-uniform grid, and the weights for bilinear interpolation on such a grid.

/// The coordinates of the grid lines, in increasing order. There are at least two.
#[derive(Clone)]
pub struct Axis(pub Vec<f64>);

impl Axis {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The distance from `line` to the next.
    pub fn gap(&self, line: usize) -> f64 {
        self.0[line + 1] - self.0[line]
    }

    /// The points halfway between the lines.
    pub fn middles(&self) -> Self {
        Self(self.0.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect())
    }

    /// The line before `at`, and the fraction of the way from it to the next. `at` is clamped to the axis.
    pub fn locate(&self, at: f64) -> (usize, f32) {
        let line = self.0.partition_point(|line| *line <= at).clamp(1, self.len() - 1) - 1;
        (line, ((at - self.0[line]) / self.gap(line)).clamp(0.0, 1.0) as f32)
    }
}

/// The four nodes around a place, in a grid that is stored row by row, and the weight of each.
pub fn bilinear_weights(
    (column, across): (usize, f32),
    (row, down): (usize, f32),
    columns: usize,
) -> [(usize, f32); 4] {
    let first = row * columns + column;
    [
        (first, (1.0 - across) * (1.0 - down)),
        (first + 1, across * (1.0 - down)),
        (first + columns, (1.0 - across) * down),
        (first + columns + 1, across * down),
    ]
}
