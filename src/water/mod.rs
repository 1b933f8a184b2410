//! The water simulation and its queries: bodies (oceans, lakes and rivers), fluid volumes (boxes and spheres),
//! exclusions (dry zones), waves, and the clock that drives them.

mod batch;
mod body;
mod boundaries;
mod carve;
mod clock;
mod column;
mod extent;
mod fields;
mod footprint;
mod lanes;
mod patches;
mod registry;
mod river;
mod sample;
mod settings;
mod shoreline;
mod span;
mod still_water;
mod volume;
mod waves;

pub use crate::kernel::waves::wave::CLOCK_PERIOD;
pub use batch::{BatchAnswers, BatchQuery, OpenWater};
pub use body::{Mouth, WaterBody};
pub use carve::{Carving, FREEBOARD};
pub use clock::{Clock, TimeSource};
pub use extent::{Extent, Layer, SurfacePlane, WaterMotion};
pub use fields::{BakeCaches, Current, Depths, Fields, MAX_SHOALED_WAVES, SHORE_CELL, SURF_CONSTANTS, Surf, SurfPoint};
pub use footprint::Footprint;
pub(crate) use lanes::lanes;
pub use lanes::{LANES, Lanes, at_least, at_most};
pub use patches::Portion;
pub use registry::{Member, Registry, Water};
pub use river::{Fall, Joints, River, Section, joints_of_rivers};
pub use sample::{Mode, Query, Sample, Source};
pub use settings::{
    BodyKind, BodySettings, ExclusionSettings, FadingWaves, RiverPoint, SpectrumSettings, SplashSettings, StreamType,
    VolumeSettings, VolumeShape, WaveSettings,
};
pub use shoreline::shore_at;
pub use span::Span;
pub use still_water::StillWater;
pub use volume::{Exclusion, Volume};
pub use waves::footprint::WaveGuess;
pub use waves::{MeanWave, MeanWaveLanes, Place, Probe, ProbeLanes, Sea, Spectrum, Wave, total_steepness};
