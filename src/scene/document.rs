//! The scene: plain data, changed only through checked edits.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    CameraSettings, Collection, ControlSettings, ObjectId, ScriptSettings, Timeline, Tuning, WorldSettings, validate,
};
use crate::buoyancy::PropSettings;
use crate::character::CharacterSettings;
use crate::geometry::{LadderSettings, SolidSettings, TerrainSettings};
use crate::property::{Change, Edit, Field, Mistake, Objects, Path, Rule, Value, tunables};
use crate::water::{BodySettings, ExclusionSettings, VolumeSettings};

tunables! {
    pub struct Scene {
        /// Shown in the window's title.
        name: String = String::new();
        /// Anything worth remembering about the scene.
        notes: String = String::new() => multiline();
        /// Gravity, the tick and the water clock.
        world: WorldSettings = WorldSettings::default();
        /// The player's camera.
        camera: CameraSettings = CameraSettings::default();
        /// How the mouse and sticks respond.
        controls: ControlSettings = ControlSettings::default();
        /// The playable character. A scene may have none.
        character: Option<CharacterSettings> = None;
        /// The land.
        terrain: Option<TerrainSettings> = None;
        /// Oceans, lakes, rivers and pools.
        water: Objects<BodySettings> = Objects::default();
        /// Boxes and spheres of fluid, which can hang in the air and carry streams.
        volumes: Objects<VolumeSettings> = Objects::default();
        /// Boxes in which bodies of water are dry, such as a cabin.
        exclusions: Objects<ExclusionSettings> = Objects::default();
        /// Fixed geometry.
        solids: Objects<SolidSettings> = Objects::default();
        /// Boxes in which the character can climb.
        ladders: Objects<LadderSettings> = Objects::default();
        /// Things that float, sink and can be pushed.
        props: Objects<PropSettings> = Objects::default();
        /// Luau code that runs once a tick.
        scripts: Objects<ScriptSettings> = Objects::default();
        /// Tunings kept for comparison. They do not affect a run.
        tunings: Objects<Tuning> = Objects::default();
        /// Scripted or recorded play.
        timeline: Timeline = Timeline::default();
    }
}

impl Scene {
    /// Builds a scene from a file's root table, checking all but whether its timeline fits it.
    pub fn checked(root: &Value) -> Result<Self, Mistake> {
        let scene = Self::from_value(root, &Rule::ANY)?;
        validate::objects(&scene, &scene.objects().collect())?;
        validate::references(&scene)?;
        Ok(scene)
    }

    /// The value at `path`. For a property that is left out, the value that then holds.
    pub fn value(&self, path: &Path) -> Result<Value, Mistake> {
        match self.value_at(path)? {
            Value::None => Ok(self.implied(path).map_or(Value::None, Value::Number)),
            value => Ok(value),
        }
    }

    fn implied(&self, path: &Path) -> Option<f64> {
        match path.keys().as_slice() {
            ["character", "facing"] => Some(self.character.as_ref()?.look.x),
            ["water", id, "priority"] => Some(self.water.find(id)?.priority()),
            ["water", id, "depth"] => Some(self.water.find(id)?.depth()),
            ["water", id, "points", index, key] => {
                let river = self.water.find(id)?;
                let channel = river.channel(river.points.get(index.parse::<usize>().ok()?)?);
                ["width", "depth", "speed"].iter().position(|name| name == key).map(|which| channel[which])
            }
            ["props", id, "parts", _, "density"] => Some(self.props.find(id)?.density),
            _ => None,
        }
    }

    /// Applies all of `edits`, or none if one is refused, and returns the objects that they touch.
    pub fn apply(&mut self, edits: &[Edit]) -> Result<BTreeSet<ObjectId>, Mistake> {
        let mut edited = self.clone();
        let touched = edited.apply_in_place(edits)?;
        *self = edited;
        Ok(touched)
    }

    /// A copy with `edits` applied.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, Mistake> {
        let mut edited = self.clone();
        edited.apply_in_place(edits)?;
        Ok(edited)
    }

    /// As [`Self::apply`], but an error leaves the scene half changed. It copies nothing, so its
    /// cost does not grow with the scene.
    pub(super) fn apply_in_place(&mut self, edits: &[Edit]) -> Result<BTreeSet<ObjectId>, Mistake> {
        for edit in edits {
            self.edit(&edit.path, &edit.change, &Rule::ANY)?;
        }
        let touched = edits.iter().filter_map(|edit| Some(ObjectId::split(&edit.path)?.0)).collect();
        validate::objects(self, &touched)?;
        if edits.iter().any(|edit| validate::bears_on_references(&edit.path)) {
            validate::references(self)?;
        }
        if edits.iter().any(|edit| matches!(edit.change, Change::Spawn(_))) {
            validate::within_object_limit(Collection::ALL.iter().map(|collection| self.count(*collection)).sum())?;
        }
        Ok(touched)
    }

    /// The edits that turn this scene into `new`.
    pub fn edits_to(&self, new: &Self) -> Vec<Edit> {
        let mut edits = Vec::new();
        self.diff(new, &Path::default(), &mut edits);
        edits
    }

    /// The names in a collection. One that is an object itself has the empty name, if it is there.
    pub fn names(&self, collection: Collection) -> Box<dyn ExactSizeIterator<Item = Arc<str>> + '_> {
        let only = |present: bool| Box::new(present.then(|| Arc::from("")).into_iter());
        match collection {
            Collection::World | Collection::Camera | Collection::Controls => only(true),
            Collection::Character => only(self.character.is_some()),
            Collection::Terrain => only(self.terrain.is_some()),
            Collection::Water => Box::new(self.water.ids().cloned()),
            Collection::Volumes => Box::new(self.volumes.ids().cloned()),
            Collection::Exclusions => Box::new(self.exclusions.ids().cloned()),
            Collection::Solids => Box::new(self.solids.ids().cloned()),
            Collection::Ladders => Box::new(self.ladders.ids().cloned()),
            Collection::Props => Box::new(self.props.ids().cloned()),
            Collection::Scripts => Box::new(self.scripts.ids().cloned()),
        }
    }

    /// The number of named objects in a collection.
    fn count(&self, collection: Collection) -> usize {
        if collection.holds_many() { self.names(collection).len() } else { 0 }
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        Collection::ALL
            .iter()
            .flat_map(|&collection| self.names(collection).map(move |name| ObjectId::new(collection, name)))
    }

    pub fn contains(&self, object: &ObjectId) -> bool {
        let path = object.path();
        match object.collection {
            Collection::World | Collection::Camera | Collection::Controls => true,
            _ => self.value_at(&path.join("enabled")).is_ok(),
        }
    }
}
