//! The waves' surface over a place, which takes undoing their sideways motion.

use glam::DVec2;

use super::displacement::Displacement;
use super::swell_search::SwellSearch;
use super::wave::Wave;

/// This ends a search that makes no progress, as at the cusp of a very steep crest.
pub const MAX_STEPS: i64 = 40;

/// The waves' surface over one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swell {
    /// Where the water that is here now lies at rest.
    pub rest: DVec2,
    pub height: f64,
    /// The height's gradient along X and Z.
    pub slope: DVec2,
}

/// The waves' surface over `place`.
pub fn swell_at(waves: &[Wave], place: DVec2, time: f64) -> Swell {
    let mut search = SwellSearch::begin(place);
    for _ in 0..MAX_STEPS {
        search.take(&Displacement::at(waves, search.next_rest(), time));
        if search.is_done() {
            break;
        }
    }
    Swell { rest: search.best_rest, height: search.height, slope: search.slope }
}
