//! A request to import a model or an image into the scene: the file, and what it should become.

use std::path::PathBuf;

use glam::DVec3;

use crate::scene::Collection;

pub struct Import {
    pub path: PathBuf,
    pub role: ImportAs,
}

#[derive(Clone, Copy)]
pub enum ImportAs {
    /// A glTF or GLB file becomes a solid or a prop at this place.
    Mesh(Collection, DVec3),
    /// A skinned model becomes what the character is drawn as.
    Figure,
    /// A glTF or GLB file that has been dropped at this place. With no skin it is a solid.
    Undecided(DVec3),
    /// An image becomes the terrain's height map. Terrain is added if there is none.
    HeightMap,
}
