//! The rules that also run in users' engines: the swim, its moves, the camera and the waves.
//!
//! The C++, C# and GDScript ports are generated from these files, so they keep to a subset of Rust that reads the
//! same in all four. `docs/architecture.md` lists it, and `tests/ports` refuses anything else by file and line.

pub mod body;
pub mod body_axis;
pub mod camera;
pub mod controls;
pub mod ground_memory;
pub mod host;
pub mod input;
pub mod math;
pub mod memory;
pub mod moves;
pub mod phases;
pub mod placement;
pub mod plane;
pub mod posture;
pub mod respawn_point;
pub mod sensor;
pub mod settings;
pub mod shake_damper;
pub mod swim;
pub mod tick;
#[allow(dead_code, reason = "swimlab sums the waves in SIMD lanes, and only the ports sum them one by one")]
pub mod waves;
pub mod wriggle;
