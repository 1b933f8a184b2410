//! Builds the edits that move a scene's object by an offset. Most objects have a `position`, but a river is moved by
//! its points, other water by its level and outline, and a rope by its anchor. A path moves with its object.

use glam::{DVec2, DVec3};

use super::command::Command;
use crate::geometry::{at_height, horizontal};
use crate::property::{Change, Diagnostic, Edit, Field, Path, Rule, rounded_vector};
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
            let position = position.map(|position| Edit::set(path.join("position"), moved(position)));
            return position.into_iter().chain(self.waypoint_edit(object, moved)).collect();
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

    /// The points that a solid or a swimmer visits, with the path of their list.
    pub fn waypoints(&self, object: &ObjectId) -> Option<(Path, &[DVec3])> {
        let name = &object.name;
        match object.collection {
            Collection::Solids => {
                Some((object.path().join("motion").join("path"), &self.solids.find(name)?.motion.as_ref()?.path))
            }
            Collection::Swimmers => Some((object.path().join("path"), &self.swimmers.find(name)?.path)),
            _ => None,
        }
    }

    /// The edit that takes along the object's other points in the world: its path, or a rope's fixed anchor.
    pub fn waypoint_edit(&self, object: &ObjectId, moved: impl Fn(DVec3) -> DVec3) -> Option<Edit> {
        if object.collection == Collection::Ropes {
            let rope = self.ropes.find(&object.name).filter(|rope| rope.anchor_prop.is_empty())?;
            return Some(Edit::set(object.path().join("anchor"), moved(rope.anchor)));
        }
        let (path, points) = self.waypoints(object).filter(|(_, points)| !points.is_empty())?;
        Some(Edit::set(path, points.iter().copied().map(moved).collect::<Vec<_>>().to_value()))
    }

    /// The edits that take along the positions that steps send a solid to, such as an open door's, if it `is_moved`.
    pub fn step_target_edits(&self, is_moved: impl Fn(&ObjectId) -> bool, moved: impl Fn(DVec3) -> DVec3) -> Vec<Edit> {
        self.step_edits(|command| {
            let (Command::Edit(edits) | Command::Ease { edits, .. }) = command else { return true };
            for edit in edits {
                if let Some((id, [key])) = ObjectId::split(&edit.path)
                    && id.collection == Collection::Solids
                    && key == "position"
                    && is_moved(&id)
                    && let Change::Set(value) = &edit.change
                    && let Ok(target) = DVec3::from_value(value, &Rule::ANY)
                {
                    *edit = Edit::set(edit.path.clone(), moved(target));
                }
            }
            true
        })
    }

    /// A copy of the scene with every object moved by `offset`.
    pub fn translated(&self, offset: DVec3) -> Result<Self, Diagnostic> {
        let edits: Vec<Edit> = self.objects().flat_map(|object| self.move_edits(&object, offset)).collect();
        self.edited(&edits)
    }
}
