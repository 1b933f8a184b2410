//! Runs one tick of gravity and buoyancy for a batch of floating props (`Floater`s), and returns each one's submersion
//! and its new velocity or force. Props in open water take a SIMD fast path, and the others take the general path here.

use glam::DMat3;

use super::fast_path::FastPath;
use super::floater::{Drive, Floater, NearbyWater, Outcome, Submersion};
use super::precision::double::forces::Immersion;
use super::{SpatialVector, Tick};
use crate::geometry::at_height;
use crate::water::{BatchAnswers, BatchQuery, Extent};

/// Scratch buffers that are reused for each batch of a tick. No outcome depends on which other props are in a batch.
#[derive(Default)]
pub struct Pass<'a> {
    fast_path: Option<Box<FastPath>>,
    water_answers: BatchAnswers<'a>,
    outcomes: Vec<Outcome<'a>>,
}

impl<'a> Pass<'a> {
    /// Steps up to [`LANES`](crate::water::LANES) props, and returns their outcomes in the same order.
    pub fn run(&mut self, query: &BatchQuery<'a>, tick: Tick, floaters: &[Floater<'_>]) -> &[Outcome<'a>] {
        self.resize_outcomes(floaters.len());
        let unhandled = self.fast_path.get_or_insert_default().run(query, tick, floaters, &mut self.outcomes);
        self.run_general_path(query, tick, floaters, &unhandled)
    }

    /// Steps any number of props by the general path alone, which is slower but keeps double precision.
    pub fn run_without_fast_path(
        &mut self,
        query: &BatchQuery<'a>,
        tick: Tick,
        floaters: &[Floater<'_>],
    ) -> &[Outcome<'a>] {
        self.resize_outcomes(floaters.len());
        self.run_general_path(query, tick, floaters, &Vec::from_iter(0..floaters.len()))
    }

    /// Makes room for `count` outcomes. The values are placeholders, which the fast or the general path overwrites.
    fn resize_outcomes(&mut self, count: usize) {
        let drive = Drive::Velocity(SpatialVector::default());
        self.outcomes.resize(count, Outcome { submersion: Submersion::default(), around: NearbyWater::None, drive });
    }

    /// Computes the outcomes of the floaters at `floater_indices` in double precision, and returns all outcomes.
    fn run_general_path(
        &mut self,
        query: &BatchQuery<'a>,
        tick: Tick,
        floaters: &[Floater<'_>],
        floater_indices: &[usize],
    ) -> &[Outcome<'a>] {
        let extents: Vec<Extent> = floater_indices.iter().map(|index| floaters[*index].extent(tick)).collect();
        query.answer(&extents, &mut self.water_answers);
        for (query_index, &index) in floater_indices.iter().enumerate() {
            let Floater { hull, pose, .. } = &floaters[index];
            let world_from_hull = DMat3::from_quat(pose.rotation);
            // The next tick's search through the waves starts from this tick's solution.
            let wave_guess = self.water_answers.wave_guess(query_index);
            self.outcomes[index] = if self.water_answers.crosses_water_edge(query_index) {
                // Only part of the prop may be over water, as at a pool's edge, so each convex piece is measured
                // separately.
                let mut layers = Vec::new();
                let immersion = Immersion::of_pieces(hull, &world_from_hull, |piece| {
                    let piece_extent = piece.extent(&extents[query_index], hull.centroid, &world_from_hull);
                    let support = |toward| piece.support(world_from_hull.transpose() * at_height(toward, 0.0));
                    let portions = query.water_under_piece(
                        &self.water_answers,
                        query_index,
                        &extents[query_index],
                        &piece_extent,
                        support,
                    );
                    layers.extend(portions.iter().map(|portion| portion.layer));
                    portions
                });
                floaters[index].outcome(immersion, &layers, wave_guess, tick)
            } else {
                let layers = self.water_answers.layers(query_index);
                floaters[index].outcome(Immersion::of(hull, &world_from_hull, layers), layers, wave_guess, tick)
            };
        }
        &self.outcomes
    }
}
