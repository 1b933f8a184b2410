//! What the inspector offers for a property that refers to the rest of the scene: the names that it can have, and the
//! place of a path's next point.

use glam::DVec3;

use crate::property::{Field, Path, Rule};
use crate::scene::{Collection, ObjectId, Scene, TriggerSettings};
use crate::water::BodyKind;

/// The names that the property at `path` could have, if it names an object or a tuning. The empty one is none.
pub fn names_for(scene: &Scene, path: &Path) -> Option<Vec<String>> {
    let props = || scene.props.ids().map(ToString::to_string);
    let water = |kind: BodyKind, own: &str| {
        let others = scene.water.iter().filter(|(id, body)| body.kind == kind && ***id != *own);
        [String::new()].into_iter().chain(others.map(|(id, _)| id.to_string())).collect()
    };
    Some(match path.keys()[..] {
        ["water", own, "joins"] => water(BodyKind::River, own),
        ["volumes", _, "ocean"] => water(BodyKind::Ocean, ""),
        ["ropes", _, "prop"] => props().collect(),
        ["ropes", _, "anchor_prop"] => [String::new()].into_iter().chain(props()).collect(),
        ["swimmers", _, "tuning"] => scene.tuning_names().into_iter().map(str::to_owned).collect(),
        ["triggers", _, "object"] => {
            let can_move = |id: &ObjectId| {
                TriggerSettings::WATCHABLE.contains(&id.collection)
                    && (id.collection != Collection::Solids || scene.waypoints(id).is_some())
            };
            scene.objects().filter(can_move).map(|id| id.path().to_string()).collect()
        }
        _ => return None,
    })
}

/// Where a point goes that is added to the list at `path`, if that is a solid's or a swimmer's path.
pub fn next_waypoint(scene: &Scene, path: &Path) -> Option<DVec3> {
    let (id, _) = ObjectId::split(path)?;
    let (_, points) = scene.waypoints(&id)?;
    let start = DVec3::from_value(&scene.value(&id.path().join("position")).ok()?, &Rule::ANY).ok()?;
    Some(points.last().unwrap_or(&start) + DVec3::Z * 4.0)
}
