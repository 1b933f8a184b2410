//! `Model`: an imported triangle mesh. It builds and caches the model's mesh collider and its convex decomposition.

use std::sync::{Mutex, OnceLock};

use super::SharedShape;
use super::convex::{ConvexPart, convex_parts};
use super::model_part::ModelPart;

#[derive(Debug)]
pub struct Model {
    pub parts: Vec<ModelPart>,
    pub warnings: Vec<String>,
    /// The last collider and its scale. Indexing a million triangles is too slow to repeat
    /// whenever the solid is moved.
    collider: Mutex<Option<(f64, SharedShape)>>,
    convex_parts: OnceLock<Vec<ConvexPart>>,
}

impl Model {
    pub fn new(parts: Vec<ModelPart>, warnings: Vec<String>) -> Self {
        Self { parts, warnings, collider: Mutex::default(), convex_parts: OnceLock::new() }
    }

    /// The convex decomposition. It is computed on first use, which takes a moment for a concave model.
    pub fn convex_parts(&self) -> &[ConvexPart] {
        self.convex_parts.get_or_init(|| convex_parts(&self.parts))
    }

    /// A triangle mesh collider for the whole model.
    pub fn collider(&self, scale: f64) -> SharedShape {
        let mut last = self.collider.lock().expect("building a collider does not panic");
        if let Some((built_at, shape)) = &*last
            && *built_at == scale
        {
            return shape.clone();
        }
        let mut vertices = Vec::new();
        let mut triangles = Vec::new();
        for part in &self.parts {
            let first = vertices.len() as u32;
            vertices.extend(part.positions.iter().map(|position| position.as_dvec3() * scale));
            triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
        }
        let shape = SharedShape::trimesh(vertices, triangles).expect("a model has triangles");
        last.insert((scale, shape)).1.clone()
    }
}
