//! `Span`: an interval of heights, such as the part of a vertical line that is under water.

/// Spans that are closer together than this count as touching.
const TOUCHING: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub bottom: f64,
    pub top: f64,
}

impl Span {
    pub fn contains(&self, y: f64) -> bool {
        self.bottom <= y && y <= self.top
    }

    pub fn length(&self) -> f64 {
        self.top - self.bottom
    }

    pub fn cut_to(&self, limits: Self) -> Self {
        Self { bottom: self.bottom.max(limits.bottom), top: self.top.min(limits.top) }
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.bottom <= other.top + TOUCHING && other.bottom <= self.top + TOUCHING
    }
}
