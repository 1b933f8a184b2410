//! The constants that the Rust code shares with the shaders, and the `#define` lines that pass them on.

use super::Quality;
use super::camera::NEAR;
use super::view::sun;
use crate::water::SURF_CONSTANTS;

/// Past this many in a body and those that it blends into, the lowest waves are not drawn.
pub const MAX_WAVES: usize = 256;
/// More waves than this go in a texture, which is slower to read. Each takes five of a vertex shader's uniform
/// components, of which OpenGL 3.3 promises only 1,024.
pub const MAX_UNIFORM_WAVES: usize = 128;
/// The nearest this many exclusions (boxes of air) are cut out of the water.
pub const MAX_EXCLUSIONS: usize = 16;
/// A fluid volume hides the faces that it shares with at most this many others.
pub const MAX_NEIGHBORS: usize = 6;

/// The lines that start every shader.
pub fn definitions(quality: Quality) -> String {
    let budget = quality.budget();
    let sun = sun();
    let constants = [
        ("TIER", (quality as usize).to_string()),
        ("NEAR", NEAR.to_string()),
        ("SUN", format!("vec3({}, {}, {})", sun.x, sun.y, sun.z)),
        ("RIPPLE_SIDE", format!("{}.0", budget.ripple_side)),
        ("FFT_SIDE", budget.fft_side.to_string()),
        ("TILE_CELLS", format!("{}.0", budget.tile_cells)),
        ("SHADED_WAVES", budget.shaded_waves.to_string()),
        ("MAX_UNIFORM_WAVES", MAX_UNIFORM_WAVES.to_string()),
        ("MAX_EXCLUSIONS", MAX_EXCLUSIONS.to_string()),
        ("MAX_NEIGHBORS", MAX_NEIGHBORS.to_string()),
    ];
    let driver = if super::driver_name().contains("llvmpipe") { "#define LLVMPIPE\n" } else { "" };
    let surf = SURF_CONSTANTS.map(|(name, value)| (name, format!("{value:?}")));
    constants.into_iter().chain(surf).map(|(name, value)| format!("#define {name} {value}\n")).collect::<String>()
        + driver
}

/// A flag for [`Programs::bind`](super::gl::Programs::bind), which skips an empty one.
pub fn flag(name: &'static str, on: bool) -> &'static str {
    if on { name } else { "" }
}
