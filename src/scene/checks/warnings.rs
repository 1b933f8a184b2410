//! Warnings about scenes that are valid, but probably not what was meant.

use super::character_warnings;
use crate::geometry::{Shape, first_crossing, horizontal};
use crate::property::{Diagnostic, Field, Path, Value};
use crate::scene::{Behavior, Scene};
use crate::water::{BodyKind, BodySettings, Joints, RiverPoint, Wave, joints_of_rivers, total_steepness};

impl Scene {
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings: Vec<Diagnostic> =
            self.character.iter().flat_map(character_warnings::of).map(|warning| warning.within("character")).collect();
        let joints = joints_of_rivers(&self.water);
        for (id, settings) in self.water.iter().filter(|(_, settings)| settings.enabled) {
            warnings.extend(
                self.body_warnings(id, settings, joints.get(id))
                    .into_iter()
                    .map(|warning| warning.within(id).within("water")),
            );
        }
        for (id, marker) in self.volumes.iter() {
            if self.water.find(&marker.ocean).is_some_and(|ocean| !ocean.marked_only) {
                let message = format!("water.{} is not `marked_only`, so this marker does nothing", marker.ocean);
                warnings.push(Diagnostic::at(Path::new(["volumes", id, "ocean"]), message));
            }
        }
        for (id, _) in self.triggers.iter().filter(|(_, trigger)| trigger.object.is_empty()) {
            warnings
                .push(Diagnostic::at(Path::new(["triggers", id, "object"]), "it waits for nothing, so it never fires"));
        }
        for (id, swimmer) in self.swimmers.iter() {
            if swimmer.behavior == Behavior::Idle && !swimmer.path.is_empty() {
                let message = "it is `idle`, so it does not follow its path";
                warnings.push(Diagnostic::at(Path::new(["swimmers", id, "behavior"]), message));
            }
        }
        if self.props.find("character").is_some() {
            warnings.push(Diagnostic::at("props.character", "in events and pushes this name means the character"));
        }
        let solids = self.solids.iter().map(|(id, solid)| ("solids", id, solid.shape, &solid.file));
        let props = self.props.iter().map(|(id, prop)| ("props", id, prop.shape, &prop.file));
        for (table, id, shape, file) in solids.chain(props) {
            if shape != Shape::Mesh && !file.is_empty() {
                warnings
                    .push(Diagnostic::at(Path::new([table, id, "file"]), "has no effect unless `shape` is \"mesh\""));
            }
        }
        warnings
    }

    fn body_warnings(&self, id: &str, settings: &BodySettings, joints: Option<&Joints>) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        let waves: Vec<Wave> = settings.waves.iter().map(|wave| Wave::new(wave, self.world.gravity)).collect();
        let steepness = total_steepness(&waves);
        if steepness > 1.0 {
            let message =
                format!("their total steepness is {steepness:.2}; past 1 the surface would fold, so it is scaled down");
            warnings.push(Diagnostic::at("waves", message));
        }
        let rises = |pair: &[RiverPoint]| pair[1].position.y > pair[0].position.y;
        let joint_rises = || {
            let last = settings.points.len().checked_sub(2)?;
            (joints?.outlet.end()?.point.position.y > settings.points[last].position.y).then_some(last)
        };
        if settings.kind == BodyKind::River
            && let Some(index) = settings.points.windows(2).position(rises).or_else(joint_rises)
        {
            warnings.push(Diagnostic::new("the river runs uphill to this point").within(index + 1).within("points"));
        }
        if settings.kind == BodyKind::River {
            let course: Vec<_> = settings.points.iter().map(|point| horizontal(point.position)).collect();
            if let Some((_, index)) = first_crossing(&course, false) {
                let message = "after this point the river crosses itself, where only one reach has water; split it into two joined rivers";
                warnings.push(Diagnostic::new(message).within(index).within("points"));
            }
        }
        if self.volumes.find(id).is_some() {
            warnings.push(Diagnostic::new("a volume has the same name, so samples and events cannot tell them apart"));
        }
        if settings.corners().len() < settings.outline.len() {
            warnings.push(Diagnostic::at(
                "outline",
                "its last point repeats its first and is ignored; outlines close by themselves",
            ));
        }
        if settings.marked_only && !self.volumes.iter().any(|(_, volume)| volume.enabled && volume.ocean == id) {
            warnings
                .push(Diagnostic::at("marked_only", "no volume names this ocean, so it is drawn but is water nowhere"));
        }
        if settings.carve && self.terrain.is_none() {
            warnings.push(Diagnostic::at("carve", "the scene has no terrain to carve"));
        }
        let kind = Value::table([("kind", settings.kind.to_value())]);
        for property in BodySettings::KIND.properties().iter().filter(|property| !property.applies_in(&kind)) {
            // A switch that is off is not expected to do anything, so it gets no warning.
            let is_set = |value: Value| value != (property.default)() && value != Value::Bool(false);
            if settings.value_at(&[property.name.to_owned()]).is_ok_and(is_set) {
                warnings.push(Diagnostic::at(
                    property.name,
                    format!("has no effect when `kind` is \"{}\"", settings.kind.name()),
                ));
            }
        }
        warnings
    }
}
