//! What the Add menu places whole.

use crate::scene::Collection;

pub struct Addition {
    pub label: &'static str,
    pub collection: Collection,
    /// Its properties, around the point where it is put.
    pub(super) table: &'static str,
}

const fn addition(label: &'static str, collection: Collection, table: &'static str) -> Addition {
    Addition { label, collection, table }
}

impl Addition {
    pub const ALL: &[Self] = &[
        addition(
            "Ocean",
            Collection::Water,
            "{ kind = 'ocean', waves = [{ wavelength = 17, amplitude = 0.15 }, { wavelength = 7, amplitude = 0.05, direction = 40 }] }",
        ),
        addition("Fluid box", Collection::Volumes, "{ position = [0, 3, 0], width = 6, length = 6, depth = 3 }"),
        addition(
            "Fluid ball",
            Collection::Volumes,
            "{ shape = 'sphere', position = [0, 3, 0], depth = 2.5, place_from_center = true }",
        ),
        addition("Stream", Collection::Volumes, "{ width = 3, length = 10, depth = 3, stream_strength = 4000 }"),
        addition("Exclusion", Collection::Exclusions, "{ size = [4, 4, 4] }"),
        addition("Terrain", Collection::Terrain, "{ landform = 'island', low = -9, high = 9, roughness = 0.35 }"),
        addition("Box", Collection::Solids, "{ position = [0, 0.5, 0], size = [2, 1, 2] }"),
        addition("Ramp", Collection::Solids, "{ size = [4, 0.5, 12], rotation = [15, 0, 0] }"),
        addition("Sphere", Collection::Solids, "{ shape = 'sphere', position = [0, 1, 0], size = [2, 2, 2] }"),
        addition("Cylinder", Collection::Solids, "{ shape = 'cylinder', position = [0, 1.5, 0], size = [1, 3, 1] }"),
        addition("Capsule", Collection::Solids, "{ shape = 'capsule', position = [0, 1.5, 0], size = [1, 3, 1] }"),
        addition("Ladder", Collection::Ladders, "{ position = [0, 1, 0], size = [0.8, 4, 0.2] }"),
        addition("Crate", Collection::Props, "{ position = [0, 1, 0], size = [0.8, 0.8, 0.8], density = 0.4 }"),
        addition("Character", Collection::Character, "{}"),
        addition(
            "Script",
            Collection::Scripts,
            "{ source = \"-- Runs once a tick.\\nswimlab.plot('time', swimlab.time)\\n\" }",
        ),
    ];
}
