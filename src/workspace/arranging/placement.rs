//! For the level editor's gizmo: finds the poses and bounds of the selected objects, and works out the edits that move,
//! rotate or scale them about one pivot.

use glam::{DQuat, DVec2, DVec3};

use crate::geometry::{Aabb, Pose, at_height, box_bounds, degrees_from_rotation, heading_of, horizontal, pose_from};
use crate::property::{Edit, Field, Path, Rule, Value, rounded, rounded_vector};
use crate::scene::{Collection, ObjectId, Scene};
use crate::sim::{ObjectKind, Sim};
use crate::water::{BodyKind, BodySettings, RiverPoint, Volume};
use crate::workspace::pick;

/// Values are rounded to this many decimals, so that files read well.
const DECIMALS: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TransformChange {
    Move(DVec3),
    /// A rotation about the pivot, in the world's axes.
    Rotate(DQuat),
    /// A scale about the pivot, along the pivot's axes.
    Scale(DVec3),
}

impl TransformChange {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Move(_) => "moving",
            Self::Rotate(_) => "rotating",
            Self::Scale(_) => "scaling",
        }
    }
}

/// A snapshot of the poses and the bounds of some objects, from which a drag's edits are worked out.
#[derive(Clone)]
pub struct Placement {
    scene: Scene,
    objects: Vec<(ObjectId, Pose)>,
    /// For one object the pivot is its own pose. For several it is the middle of their base, with their rotation if
    /// they share one.
    pub pivot: Pose,
    pub bounds: Aabb,
    /// The size of the box around the objects, along the pivot's axes.
    pub size: DVec3,
}

fn vector_at(scene: &Scene, path: &Path) -> Option<DVec3> {
    DVec3::from_value(&scene.value(path).ok()?, &Rule::ANY).ok()
}

fn points_of(body: &BodySettings) -> Vec<DVec3> {
    match body.kind {
        BodyKind::River => body.points.iter().map(|point| point.position).collect(),
        _ => body.outline.iter().map(|point| at_height(*point, body.level)).collect(),
    }
}

pub(super) fn union(all: impl IntoIterator<Item = Aabb>) -> Option<Aabb> {
    all.into_iter().reduce(|a, b| Aabb::new(a.mins.min(b.mins), a.maxs.max(b.maxs)))
}

/// Where the scene starts the object. Water is at the middle of its surface, and a rope at its fixed anchor.
fn authored_pose(scene: &Scene, id: &ObjectId) -> Option<Pose> {
    if id.collection == Collection::Water {
        return authored_bounds(scene, id).map(|bounds| Pose::from_translation(bounds.center().with_y(bounds.maxs.y)));
    }
    if id.collection == Collection::Ropes {
        let fixed = scene.ropes.find(&id.name).filter(|rope| rope.anchor_prop.is_empty());
        return fixed.map(|rope| Pose::from_translation(rope.anchor));
    }
    let rotation = vector_at(scene, &id.path().join("rotation")).unwrap_or_default();
    Some(pose_from(vector_at(scene, &id.path().join("position"))?, rotation))
}

/// The bounds of an object as the scene describes it, with no simulation built. Water is only its surface, and a mesh
/// only its origin.
pub(super) fn authored_bounds(scene: &Scene, id: &ObjectId) -> Option<Aabb> {
    let half = match id.collection {
        Collection::Water => {
            return union(points_of(scene.water.find(&id.name)?).into_iter().map(|point| Aabb::new(point, point)));
        }
        Collection::Volumes => {
            return Some(Volume::new(id.name.clone(), scene.volumes.find(&id.name)?.clone()).bounds());
        }
        _ if is_mesh(scene, id) => DVec3::ZERO,
        Collection::Solids => scene.solids.find(&id.name).map(|solid| solid.shape.half_extents(solid.size))?,
        Collection::Props => scene.props.find(&id.name).map(|prop| prop.shape.half_extents(prop.size))?,
        _ => vector_at(scene, &id.path().join("size")).unwrap_or_default() / 2.0,
    };
    Some(box_bounds(&authored_pose(scene, id)?, half))
}

fn is_mesh(scene: &Scene, id: &ObjectId) -> bool {
    let has_shape = matches!(id.collection, Collection::Solids | Collection::Props);
    has_shape && scene.value(&id.path().join("shape")) == Ok("mesh".into())
}

fn can_rotate(id: &ObjectId) -> bool {
    id.collection.object_kind().property("rotation").is_some()
}

/// Where the object is now. A prop or the character may have moved from where the scene starts it.
fn current_pose(scene: &Scene, sim: &Sim, id: &ObjectId) -> Option<Pose> {
    let moving = match id.collection {
        Collection::Props => sim.world().prop(id.name.clone()).map(|prop| prop.motion.pose),
        Collection::Character => sim.world().player().map(|player| Pose::from_translation(player.character.position)),
        _ => None,
    };
    moving.or_else(|| authored_pose(scene, id))
}

impl Placement {
    /// Returns `None` if none of the objects has a place in the world.
    pub fn of<'a>(scene: &Scene, sim: &Sim, objects: impl IntoIterator<Item = &'a ObjectId>) -> Option<Self> {
        let objects: Vec<(ObjectId, Pose)> =
            objects.into_iter().filter_map(|id| Some((id.clone(), current_pose(scene, sim, id)?))).collect();
        let bounds = union(
            objects.iter().filter_map(|(id, _)| pick::bounds_of(sim, id).or_else(|| authored_bounds(scene, id))),
        )?;
        let first = objects[0].1;
        let are_aligned = objects.iter().all(|(_, pose)| pose.rotation.abs_diff_eq(first.rotation, 1e-4));
        let pivot = match objects.len() {
            1 => first,
            _ => Pose::from_parts(
                bounds.center().with_y(bounds.mins.y),
                if are_aligned { first.rotation } else { DQuat::IDENTITY },
            ),
        };
        let along_pivot = |(id, _): &(ObjectId, Pose)| {
            let (pose, shape) = (ObjectKind::of(id.collection).shape)(sim.world(), id)?;
            Some(shape.compute_aabb(&(pivot.inverse() * pose)))
        };
        let size = union(objects.iter().filter_map(along_pivot)).unwrap_or(bounds).extents();
        Some(Self { scene: scene.clone(), objects, pivot, bounds, size })
    }

    /// Whether this is a single object that cannot be rotated or scaled: water, the terrain or the character.
    pub fn only_moves(&self) -> bool {
        matches!(self.objects.as_slice(), [(id, _)] if !can_rotate(id))
    }

    /// Whether all are fixed boxes that lie along the world's axes, so that their bounds stretch exactly as they do.
    pub fn are_axis_aligned_boxes(&self) -> bool {
        self.objects.iter().all(|(id, pose)| {
            let is_box = self.scene.value(&id.path().join("shape")).ok().is_none_or(|shape| shape == "box".into());
            let is_aligned = DVec3::AXES.iter().all(|axis| (pose.rotation * *axis).abs().max_element() > 1.0 - 1e-9);
            can_rotate(id) && id.collection != Collection::Props && is_box && is_aligned
        })
    }

    /// The edits that stretch the objects until the side of their bounds that faces `direction`, an axis, is `reach`
    /// metres from the origin along it. The opposite side stays where it is.
    pub fn edits_to_put_side(&self, direction: DVec3, reach: f64) -> Vec<Edit> {
        const MIN_THICKNESS: f64 = 0.05;
        let length = self.bounds.extents().dot(direction.abs());
        let fixed = self.bounds.center() - direction * length / 2.0;
        let stretch = (reach - fixed.dot(direction)).max(MIN_THICKNESS) / length;
        let anchored = Self { pivot: Pose::from_translation(fixed), ..self.clone() };
        anchored.edits(TransformChange::Scale(DVec3::ONE + direction.abs() * (stretch - 1.0)))
    }

    pub fn edits(&self, change: TransformChange) -> Vec<Edit> {
        let edits = self.objects.iter().flat_map(|(id, pose)| match (self.scene.water.find(&id.name), change) {
            (_, TransformChange::Move(offset)) if id.collection == Collection::Water => {
                self.scene.move_edits(id, rounded_vector(offset, DECIMALS))
            }
            (Some(body), _) if id.collection == Collection::Water => self.water_edits(id, body, pose, change),
            _ => self.object_edits(id, pose, change),
        });
        let mut edits: Vec<Edit> = edits.collect();
        if !self.is_resized_alone(change) {
            let is_moved = |id: &ObjectId| self.objects.iter().any(|(moved, _)| moved == id);
            edits.extend(
                self.scene.step_target_edits(is_moved, |it| rounded_vector(self.transformed(it, change), DECIMALS)),
            );
        }
        edits
    }

    /// An object that is resized by itself keeps its path, and the positions that steps send it to.
    fn is_resized_alone(&self, change: TransformChange) -> bool {
        matches!(change, TransformChange::Scale(_)) && self.objects.len() == 1
    }

    fn transformed(&self, point: DVec3, change: TransformChange) -> DVec3 {
        match change {
            TransformChange::Move(offset) => point + offset,
            TransformChange::Rotate(turn) => self.pivot.translation + turn * (point - self.pivot.translation),
            TransformChange::Scale(scale) => self.pivot * (self.pivot.inverse_transform_point(point) * scale),
        }
    }

    fn object_edits(&self, id: &ObjectId, pose: &Pose, change: TransformChange) -> Vec<Edit> {
        let moved = |point: DVec3| rounded_vector(self.transformed(point, change), DECIMALS);
        let waypoints = if self.is_resized_alone(change) { None } else { self.scene.waypoint_edit(id, moved) };
        if id.collection == Collection::Ropes {
            return Vec::from_iter(waypoints);
        }
        let mut changes = vec![("position", Value::from(moved(pose.translation)))];
        if matches!(id.collection, Collection::Props | Collection::Character) {
            changes.push(("velocity", DVec3::ZERO.into()));
        }
        let rotation = match change {
            TransformChange::Rotate(turn) if can_rotate(id) => Some(turn * pose.rotation),
            // A prop keeps the rotation that it has floated to.
            _ if id.collection == Collection::Props => Some(pose.rotation),
            _ => None,
        };
        if let Some(rotation) = rotation {
            changes.push(("rotation", rounded_vector(degrees_from_rotation(rotation), DECIMALS).into()));
        }
        if let TransformChange::Scale(scale) = change {
            // Nothing can be sheared, so each of its own axes is stretched as much as that direction is.
            let stretch = |axis: DVec3| (self.pivot.rotation.inverse() * pose.rotation * axis * scale).length();
            changes.extend(self.resized(id, DVec3::from(DVec3::AXES.map(stretch))));
        }
        changes.into_iter().map(|(key, value)| Edit::set(id.path().join(key), value)).chain(waypoints).collect()
    }

    /// The property that holds the object's size, and its value after scaling.
    fn resized(&self, id: &ObjectId, scale: DVec3) -> Option<(&'static str, Value)> {
        if is_mesh(&self.scene, id) {
            // A mesh has one scale for all axes, so it takes the one that changes most.
            let (max, min) = (scale.max_element(), scale.min_element());
            let furthest = if max - 1.0 > 1.0 - min { max } else { min };
            let old = self.scene.value(&id.path().join("scale")).ok()?.as_number()?;
            return Some(("scale", rounded(old * furthest, 5).max(0.0001).into()));
        }
        let key = if id.collection == Collection::Volumes { "scale" } else { "size" };
        let old = vector_at(&self.scene, &id.path().join(key))?;
        Some((key, rounded_vector(old * scale, DECIMALS).max(DVec3::splat(0.01)).into()))
    }

    /// Water stays level, so a rotation changes only its heading.
    fn water_edits(&self, id: &ObjectId, body: &BodySettings, pose: &Pose, change: TransformChange) -> Vec<Edit> {
        let middle = self.transformed(pose.translation, change);
        let transformed = |point: DVec3| match change {
            TransformChange::Rotate(turn) => {
                let heading = heading_of(horizontal(turn * DVec3::Z + DVec3::Y.cross(turn * DVec3::NEG_X)));
                middle + DQuat::from_rotation_y(heading.to_radians()) * (point - pose.translation)
            }
            _ => self.transformed(point, change),
        };
        let points = points_of(body).into_iter().map(|point| rounded_vector(transformed(point), DECIMALS));
        if body.kind == BodyKind::River {
            let course = points.zip(&body.points).map(|(position, old)| RiverPoint { position, ..old.clone() });
            return vec![Edit::set(id.path().join("points"), course.collect::<Vec<_>>().to_brief_value())];
        }
        vec![
            Edit::set(id.path().join("level"), rounded(middle.y, DECIMALS)),
            Edit::set(id.path().join("outline"), points.map(horizontal).collect::<Vec<DVec2>>().to_value()),
        ]
    }
}
