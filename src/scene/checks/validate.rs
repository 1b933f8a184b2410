//! Validates the rules of a scene that span more than one property or object, such as that an outline does not cross
//! itself, or that the river which another joins exists.

use std::collections::BTreeSet;

use glam::DVec2;

use crate::buoyancy::PropSettings;
use crate::character::CharacterSettings;
use crate::geometry::{Shape, first_crossing, horizontal};
use crate::property::{Diagnostic, Path, Value, unknown_key};
use crate::scene::model::swimmer::MAX_SWIMMERS;
use crate::scene::{Collection, ObjectId, RopeSettings, Scene, ScriptSettings, TriggerSettings};
use crate::water::{BodyKind, BodySettings};

const MAX_OBJECTS: usize = 100_000;

pub fn check_object_limit(count: usize) -> Result<(), Diagnostic> {
    if count > MAX_OBJECTS {
        return Err(Diagnostic::new("the scene has more objects than the limit of 100,000"));
    }
    Ok(())
}

/// Checks each of the `touched` objects on its own.
pub fn check_objects(scene: &Scene, touched: &BTreeSet<ObjectId>) -> Result<(), Diagnostic> {
    for id in touched {
        check_object(scene, id).map_err(|diagnostic| diagnostic.under(&id.path()))?;
    }
    Ok(())
}

/// Whether an edit of `path` in `scene` could break other objects' references to the one that it edits. Adding an
/// object cannot, so a timeline that spawns many does not check them all each time.
pub fn may_break_references(scene: &Scene, path: &Path) -> bool {
    match path.keys().as_slice() {
        [] | ["playtest", ..] | ["tunings", _] => true,
        ["water", id] | ["water", id, "kind"] => scene.water.find(id).is_some(),
        _ => false,
    }
}

fn check_object(scene: &Scene, id: &ObjectId) -> Result<(), Diagnostic> {
    let name = &*id.name;
    if id.collection.holds_many() && name.is_empty() {
        return Err(Diagnostic::new("an object needs a name"));
    }
    match id.collection {
        Collection::Character => scene.character.as_ref().map_or(Ok(()), check_character),
        Collection::Camera if scene.camera.pitch_limits.x > scene.camera.pitch_limits.y => {
            let limits = Value::from(scene.camera.pitch_limits);
            Err(Diagnostic::at("pitch_limits", format!("the lowest pitch must come first, not {limits}")))
        }
        Collection::Water => scene.water.find(name).map_or(Ok(()), |settings| check_body(settings)),
        Collection::Solids => scene.solids.find(name).map_or(Ok(()), |solid| check_mesh_file(solid.shape, &solid.file)),
        Collection::Props => scene.props.find(name).map_or(Ok(()), |settings| check_prop(settings)),
        Collection::Ropes => scene.ropes.find(name).map_or(Ok(()), |rope| check_rope(rope)),
        Collection::Swimmers if scene.swimmers.len() > MAX_SWIMMERS => {
            Err(Diagnostic::new("the scene has more swimmers than the limit of 2,000"))
        }
        Collection::Triggers => scene.triggers.find(name).map_or(Ok(()), |trigger| check_trigger(trigger)),
        Collection::Scripts => scene.scripts.find(name).map_or(Ok(()), |settings| check_script(settings)),
        _ => Ok(()),
    }
}

fn check_prop(settings: &PropSettings) -> Result<(), Diagnostic> {
    for (index, part) in settings.parts.iter().enumerate() {
        if part.hollow && part.shape != Shape::Box {
            let path = Path::new(["parts", &index.to_string(), "shape"]);
            return Err(Diagnostic::at(path, "must be box, since the part is hollow"));
        }
    }
    if !settings.parts.is_empty() && settings.parts.iter().all(|part| part.hollow) {
        return Err(Diagnostic::at(
            "parts",
            "all of them are hollow; add a solid part, such as a floor, to give it mass",
        ));
    }
    check_mesh_file(settings.shape, &settings.file)
}

fn check_rope(rope: &RopeSettings) -> Result<(), Diagnostic> {
    if !rope.prop.is_empty() && rope.prop == rope.anchor_prop {
        return Err(Diagnostic::at("anchor_prop", "a rope cannot tie a prop to itself"));
    }
    Ok(())
}

fn check_trigger(trigger: &TriggerSettings) -> Result<(), Diagnostic> {
    if !trigger.object.is_empty() && trigger.watched().is_none() {
        let object = Value::from(trigger.object.as_str());
        let message =
            format!("must be \"character\" or a path such as \"props.crate\" or \"swimmers.shark\", not {object}");
        return Err(Diagnostic::at("object", message));
    }
    Ok(())
}

fn check_script(settings: &ScriptSettings) -> Result<(), Diagnostic> {
    if !settings.source.is_empty() && !settings.file.is_empty() {
        return Err(Diagnostic::at("file", "a script has either `source` or `file`, not both"));
    }
    for (name, parameter) in settings.parameters.iter() {
        let checked = match parameter.range {
            Some(range) if range.x > range.y => {
                Err(Diagnostic::at("range", format!("the lowest value must come first, not {}", Value::from(range))))
            }
            _ => parameter
                .rule()
                .number(&parameter.value.into())
                .map(drop)
                .map_err(|diagnostic| diagnostic.within("value")),
        };
        checked.map_err(|diagnostic| diagnostic.within(name).within("parameters"))?;
    }
    Ok(())
}

fn check_mesh_file(shape: Shape, file: &str) -> Result<(), Diagnostic> {
    if shape == Shape::Mesh && file.is_empty() {
        return Err(Diagnostic::at("file", "a mesh needs a glTF or GLB file"));
    }
    Ok(())
}

fn check_character(settings: &CharacterSettings) -> Result<(), Diagnostic> {
    let swim = settings.swim.swim_depth;
    let leave = settings.swim.leave_depth;
    if leave >= swim {
        return Err(Diagnostic::at(
            "swim.leave_depth",
            format!("must be less than character.swim.swim_depth, but {leave} is not less than {swim}"),
        ));
    }
    Ok(())
}

fn check_body(settings: &BodySettings) -> Result<(), Diagnostic> {
    if settings.kind == BodyKind::River {
        let course: Vec<DVec2> = settings.points.iter().map(|point| horizontal(point.position)).collect();
        return check_distinct_points(&course, 2, "a river").map_err(|diagnostic| diagnostic.within("points"));
    }
    if settings.is_unbounded() {
        return Ok(());
    }
    check_outline(settings.corners()).map_err(|diagnostic| diagnostic.within("outline"))
}

fn check_distinct_points(points: &[DVec2], min_count: usize, what: &str) -> Result<(), Diagnostic> {
    if points.len() < min_count {
        return Err(Diagnostic::new(format!("{what} needs at least {min_count} points, not {}", points.len())));
    }
    match points.windows(2).position(|pair| pair[0].distance(pair[1]) < 1e-6) {
        Some(index) => {
            Err(Diagnostic::new(format!("repeats the x and z of the point before it, {}", Value::from(points[index])))
                .within(index + 1))
        }
        None => Ok(()),
    }
}

fn check_outline(corners: &[DVec2]) -> Result<(), Diagnostic> {
    check_distinct_points(corners, 3, "an outline")?;
    check_distinct_points(&[corners[0], corners[corners.len() - 1]], 2, "")
        .map_err(|_| Diagnostic::new("its last point repeats its first"))?;
    if let Some((first, second)) = first_crossing(corners, true) {
        let a = Value::from(corners[first]);
        let b = Value::from(corners[second]);
        return Err(Diagnostic::new(format!("crosses itself: the edge from {a} meets the edge from {b}")));
    }
    let along = (corners[1] - corners[0]).normalize();
    if corners.iter().all(|corner| along.perp_dot(*corner - corners[0]).abs() < 1e-9) {
        return Err(Diagnostic::new("encloses nothing: its points lie on one line"));
    }
    Ok(())
}

/// Checks every reference from one object to another.
pub fn check_references(scene: &Scene) -> Result<(), Diagnostic> {
    if let Some(plan) = &scene.playtest {
        plan.check(&scene.tunings).map_err(|diagnostic| diagnostic.within("playtest"))?;
    }
    for collection in [Collection::Water, Collection::Volumes, Collection::Ropes, Collection::Swimmers] {
        check_references_from(scene, scene.names(collection).map(|name| ObjectId::new(collection, name)))?;
    }
    Ok(())
}

/// Checks the references from these `objects` to others.
pub fn check_references_from(scene: &Scene, objects: impl Iterator<Item = ObjectId>) -> Result<(), Diagnostic> {
    let expect = |kind: BodyKind, name: &str, at: [&str; 3]| {
        if scene.water.find(name).is_some_and(|body| body.kind == kind) {
            return Ok(());
        }
        let of_kind = scene.water.iter().filter(|(id, body)| body.kind == kind && ***id != *at[1]);
        let problem = unknown_key(&format!("{} as \"{name}\"", kind.name()), name, of_kind.map(|(id, _)| &**id));
        Err(Diagnostic::at(Path::new(at), problem.message))
    };
    for ObjectId { collection, name } in objects {
        if collection == Collection::Water
            && let Some(body) = scene.water.find(&name)
        {
            if body.enabled && body.is_unbounded() {
                check_one_unbounded_ocean(scene)?;
            }
            match body.downstream() {
                Some(next) if *next == *name => {
                    return Err(Diagnostic::at(Path::new(["water", &name, "joins"]), "a river cannot join itself"));
                }
                Some(next) => expect(BodyKind::River, next, ["water", &name, "joins"])?,
                None => {}
            }
        }
        if collection == Collection::Volumes
            && let Some(marker) = scene.volumes.find(&name).filter(|volume| volume.is_marker())
        {
            expect(BodyKind::Ocean, &marker.ocean, ["volumes", &name, "ocean"])?;
        }
        let at = |key: &str| ObjectId::new(collection, name.clone()).path().join(key);
        if collection == Collection::Ropes
            && let Some(rope) = scene.ropes.find(&name)
        {
            scene.prop_exists(&rope.prop).map_err(|unknown| Diagnostic::at(at("prop"), unknown.message))?;
            if !rope.anchor_prop.is_empty() {
                scene
                    .prop_exists(&rope.anchor_prop)
                    .map_err(|unknown| Diagnostic::at(at("anchor_prop"), unknown.message))?;
            }
        }
        if collection == Collection::Swimmers
            && let Some(swimmer) = scene.swimmers.find(&name)
        {
            scene.named_tuning(&swimmer.tuning).map_err(|unknown| Diagnostic::at(at("tuning"), unknown.message))?;
        }
    }
    Ok(())
}

fn check_one_unbounded_ocean(scene: &Scene) -> Result<(), Diagnostic> {
    let mut unbounded = scene.water.iter().filter(|(_, body)| body.enabled && body.is_unbounded());
    let (Some((first, _)), Some((second, _))) = (unbounded.next(), unbounded.next()) else { return Ok(()) };
    let message =
        format!("only one ocean can be everywhere, and water.{first} already is; give one of them an outline");
    Err(Diagnostic::at(Path::new(["water", second]), message))
}
