//! Runs one tick of gravity and buoyancy for a batch of props, by the fast path where it can.

use glam::DMat3;

use super::fast_path::FastPath;
use super::floater::{Around, Drive, Floater, Outcome, Submersion};
use super::precision::double::forces::Immersion;
use super::{SpatialVector, Tick};
use crate::geometry::at_height;
use crate::water::{BatchAnswers, BatchQuery, Extent};

/// Scratch buffers that are reused for each batch of a tick. No outcome depends on which other props are in a batch.
#[derive(Default)]
pub struct Pass<'a> {
    open: Option<Box<FastPath>>,
    batch: BatchAnswers<'a>,
    outcomes: Vec<Outcome<'a>>,
}

impl<'a> Pass<'a> {
    /// Takes up to [`LANES`](crate::water::LANES) props. Those that float calmly in open water go through SIMD lanes.
    pub fn run(&mut self, query: &BatchQuery<'a>, tick: Tick, floaters: &[Floater<'_>]) -> &[Outcome<'a>] {
        self.resize_outcomes(floaters.len());
        let rest = self.open.get_or_insert_default().run(query, tick, floaters, &mut self.outcomes);
        self.run_general(query, tick, floaters, &rest)
    }

    /// Runs any number of props in plain double precision, without the fast path.
    pub fn run_exactly(&mut self, query: &BatchQuery<'a>, tick: Tick, floaters: &[Floater<'_>]) -> &[Outcome<'a>] {
        self.resize_outcomes(floaters.len());
        self.run_general(query, tick, floaters, &Vec::from_iter(0..floaters.len()))
    }

    fn resize_outcomes(&mut self, count: usize) {
        let drive = Drive::Velocity(SpatialVector::default());
        self.outcomes.resize(count, Outcome { submersion: Submersion::default(), around: Around::Nothing, drive });
    }

    fn run_general(
        &mut self,
        query: &BatchQuery<'a>,
        tick: Tick,
        floaters: &[Floater<'_>],
        which: &[usize],
    ) -> &[Outcome<'a>] {
        let extents: Vec<Extent> = which.iter().map(|index| floaters[*index].extent(tick)).collect();
        query.answer(&extents, &mut self.batch);
        for (nth, &index) in which.iter().enumerate() {
            let Floater { hull, pose, .. } = &floaters[index];
            let world_from_hull = DMat3::from_quat(pose.rotation);
            let guess = self.batch.guess(nth);
            self.outcomes[index] = if self.batch.is_divided(nth) {
                let mut layers = Vec::new();
                let wet = Immersion::of_pieces(hull, &world_from_hull, |piece| {
                    let part = piece.extent(&extents[nth], hull.centroid, &world_from_hull);
                    let support = |toward| piece.support(world_from_hull.transpose() * at_height(toward, 0.0));
                    let portions = query.portions_under_part(&self.batch, nth, &extents[nth], &part, support);
                    layers.extend(portions.iter().map(|portion| portion.layer));
                    portions
                });
                floaters[index].outcome(wet, &layers, guess, tick)
            } else {
                let layers = self.batch.layers(nth);
                floaters[index].outcome(Immersion::of(hull, &world_from_hull, layers), layers, guess, tick)
            };
        }
        &self.outcomes
    }
}
