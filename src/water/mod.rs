//! All water, behind one registry: bodies, fluid volumes, exclusions, waves and their clock.

mod body;
mod carve;
mod clock;
mod column;
mod extent;
mod footprint;
mod lanes;
mod patches;
mod registry;
mod ripples;
mod river;
mod sample;
mod sea;
mod settings;
mod shore;
mod spectrum;
mod survey;
mod volume;
mod waves;

pub use body::{Body, Mouth};
pub use carve::{FREEBOARD, carve};
pub use clock::{CLOCK_PERIOD, Clock, TimeSource};
use column::Stack;
pub use column::{Column, Span};
pub use extent::{Extent, Guess, Layer, Level, Motion};
pub use footprint::{Footprint, Spot};
pub(crate) use lanes::lanes;
pub use lanes::{LANES, Lanes, at_least, at_most};
pub use registry::{Member, Registry, Water};
pub use ripples::{Feelings, Felt, Place, Probe, Probes};
pub use river::{Joints, River};
pub use sample::{Mode, Query, Sample, Source};
pub use settings::{
    BodyKind, BodySettings, ExclusionSettings, RiverPoint, SpectrumSettings, SplashSettings, StreamType,
    VolumeSettings, VolumeShape, WaveSettings,
};
pub use shore::SHORE_CELL;
pub use spectrum::Spectrum;
pub use survey::{OpenWater, Soundings, Survey};
pub use volume::{Exclusion, Volume};
pub use waves::{Wave, total_steepness};
