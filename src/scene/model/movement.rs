//! Builds the edits that move a scene's object by an offset. Most objects have a `position`, but a river is moved by
//! its points, and other water by its level and outline.

use glam::{DVec2, DVec3};

use crate::geometry::{at_height, horizontal};
use crate::property::{Diagnostic, Edit, Field, Rule, rounded_vector};
use crate::scene::{Collection, ObjectId, Scene};
use crate::water::{BodyKind, RiverPoint};

impl Scene {
    /// The edits that move one object by `offset`.
    pub fn move_edits(&self, object: &ObjectId, offset: DVec3) -> Vec<Edit> {
        let path = object.path();
        // Rounding keeps 0.1 + 0.2 from reaching the file as 0.30000000000000004.
        let moved = |point: DVec3| rounded_vector(point + offset, 9);
        let body = if object.collection == Collection::Water { self.water.find(&object.name) } else { None };
        let Some(body) = body else {
            let position =
                self.value_at(&path.join("position")).and_then(|value| DVec3::from_value(&value, &Rule::ANY));
            return position.map(|position| Edit::set(path.join("position"), moved(position))).into_iter().collect();
        };
        if body.kind == BodyKind::River {
            let point = |point: &RiverPoint| RiverPoint { position: moved(point.position), ..point.clone() };
            return vec![Edit::set(
                path.join("points"),
                body.points.iter().map(point).collect::<Vec<_>>().to_brief_value(),
            )];
        }
        let outline: Vec<DVec2> = body.outline.iter().map(|point| horizontal(moved(at_height(*point, 0.0)))).collect();
        vec![
            Edit::set(path.join("level"), moved(DVec3::Y * body.level).y),
            Edit::set(path.join("outline"), outline.to_value()),
        ]
    }

    /// A copy of the scene with every object moved by `offset`.
    pub fn translated(&self, offset: DVec3) -> Result<Self, Diagnostic> {
        let edits: Vec<Edit> = self.objects().flat_map(|object| self.move_edits(&object, offset)).collect();
        self.edited(&edits)
    }
}
