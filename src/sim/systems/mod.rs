//! The simulation's ECS systems: free functions of the components and resources that they use. `sim/tick.rs` calls them
//! in order.

mod behavior;
mod camera;
mod catching;
mod character;
mod coasting;
mod contacts;
mod course;
mod crowd;
mod floating;
mod flooding;
mod free_spot;
mod heaps;
mod holding;
mod loads;
mod moving_solids;
mod parking;
mod piles;
mod placed_props;
mod respawn;
mod rigging;
mod ropes;
mod scenery;
mod scripts;
mod snag;
mod splashes;
mod squeezing;
mod sweeps;
mod touching;
mod triggers;
mod water_clock;

pub use behavior::steer_swimmers;
pub use camera::{limit_views, move_cameras, swing_views};
pub use catching::stop_ground_tunnelling;
pub use character::{disturb_characters, move_characters, prepare_characters, reset_speed_scales};
pub use coasting::coast_props;
pub use contacts::solve_contacts;
pub use course::pass_gates;
pub use floating::float_props;
pub use flooding::{carry_air, flood_hulls};
pub use heaps::spread_heaps;
pub use holding::hold_props;
pub use loads::sum_loads;
pub use moving_solids::{
    hold_solids_at_characters, hold_solids_at_props, move_solids, note_tweens, push_props_from_growing_solids,
};
pub use parking::park_lost_props;
pub use piles::spread_piles;
pub use placed_props::measure_placed_props;
pub use respawn::{Respawning, respawn, respawn_lost_characters};
pub use ropes::{pull_ropes, take_up_stretch};
pub use scenery::Scenery;
pub use scripts::{run_scripts, take_orders};
pub use splashes::{WaterNearby, detect_splashes};
pub use squeezing::{add_stand_ins, push_props_out_of_characters, remove_stand_ins};
pub use sweeps::sweep_props;
pub use touching::detect_touches;
pub use triggers::fire_triggers;
pub use water_clock::read_water_clock;
