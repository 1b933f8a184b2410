//! What happens in a tick: free functions of the components and resources that they use. `tick.rs` lists them.

mod camera;
mod catching;
mod character;
mod coasting;
mod contacts;
mod course;
mod floating;
mod flooding;
mod holding;
mod loads;
mod parking;
mod rescue;
mod scenery;
mod scripts;
mod splashes;
mod squeezing;
mod water_clock;

pub use camera::{limit_view, move_camera, swing_view};
pub use catching::catch_cylinders;
pub use character::{CharacterTick, disturb_character, move_character, reconsider_character};
pub use coasting::coast_props;
pub use contacts::solve_contacts;
pub use course::{pass_gates, respawn};
pub use floating::float_props;
pub use flooding::{carry_air, flood_hulls};
pub use holding::hold_props;
pub use loads::sum_loads;
pub use parking::park_lost_props;
pub use rescue::{is_character_lost, rescue_character};
pub use scenery::Scenery;
pub use scripts::{run_scripts, take_orders};
pub use splashes::{WaterNearby, detect_splashes};
pub use squeezing::{add_stand_in, remove_stand_in, stop_props};
pub use water_clock::read_water_clock;
