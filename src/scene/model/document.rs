//! The scene: plain data, changed only through checked edits.

use std::collections::BTreeSet;

use super::object::{Members, Names, collections};
use crate::buoyancy::PropSettings;
use crate::camera::CameraSettings;
use crate::character::CharacterSettings;
use crate::geometry::{GateSettings, LadderSettings, SolidSettings, TerrainSettings};
use crate::property::{Change, Edit, Field, Mistake, Objects, Path, Rule, Value, tunables};
use crate::scene::checks::validate;
use crate::scene::{
    ControlSettings, CourseProgress, FigureSettings, Group, ObjectId, Plan, ScriptSettings, SoundSettings, Timeline,
    Tuning, WorldSettings,
};
use crate::water::{BodySettings, ExclusionSettings, VolumeSettings};

tunables! {
    pub struct Scene {
        /// Shown in the window's title.
        name: String = String::new() => look();
        /// Anything worth remembering about the scene.
        notes: String = String::new() => multiline().look();
        /// The preset that the tuning started from, which the inspector compares it with. It sets no value.
        preset: String = String::new() => look();
        /// Gravity, the tick and the water clock.
        world: WorldSettings = WorldSettings::default();
        /// The player's camera.
        camera: CameraSettings = CameraSettings::default() => look();
        /// How the mouse and sticks respond.
        controls: ControlSettings = ControlSettings::default() => look();
        /// How the character is drawn. It does not affect a run.
        figure: FigureSettings = FigureSettings::default() => look();
        /// What is heard. It does not affect a run.
        sound: SoundSettings = SoundSettings::default() => look();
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
        /// The rings of a course, which are passed in order against a clock.
        gates: Objects<GateSettings> = Objects::default();
        /// Things that float, sink and can be pushed.
        props: Objects<PropSettings> = Objects::default();
        /// Luau code that runs once a tick.
        scripts: Objects<ScriptSettings> = Objects::default();
        /// Objects that the editor selects and moves as one. They do not affect a run.
        groups: Objects<Group> = Objects::default() => look();
        /// Tunings kept for comparison. They do not affect a run. The names `A` and `B` are for the side that is not in use.
        tunings: Objects<Tuning> = Objects::default() => look();
        /// What testers play, and are asked. It does not affect a run.
        playtest: Option<Plan> = None => look();
        /// How far through the gates a saved moment is.
        course: CourseProgress = CourseProgress::default() => memory();
        /// Scripted or recorded play.
        timeline: Timeline = Timeline::default() => most_items(1_000_000);
    }
}

// In the order in which the world is built.
collections! {
    World = "world" in world,
    Camera = "camera" in camera,
    Controls = "controls" in controls,
    Figure = "figure" in figure,
    Sound = "sound" in sound,
    Water = "water" in water,
    Volumes = "volumes" in volumes,
    Exclusions = "exclusions" in exclusions,
    Terrain = "terrain" in terrain,
    Solids = "solids" in solids,
    Ladders = "ladders" in ladders,
    Gates = "gates" in gates,
    Props = "props" in props,
    Character = "character" in character,
    Scripts = "scripts" in scripts,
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
            Value::None => match path.keys().as_slice() {
                ["character", "swim", "surface", key] => self.value(&Path::new(["character", "swim", key])),
                ["camera", "under_water", key] => self.value(&Path::new(["camera", key])),
                _ => Ok(self.implied(path).map_or(Value::None, Value::Number)),
            },
            value => Ok(value),
        }
    }

    fn implied(&self, path: &Path) -> Option<f64> {
        match path.keys().as_slice() {
            ["character", "facing"] => Some(self.character.as_ref()?.look.x),
            ["water", id, "priority"] => Some(self.water.find(id)?.priority()),
            ["water", id, "carve_level"] => Some(self.water.find(id)?.carve_level()),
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

    /// Applies all of `edits`, or none if one is refused.
    pub fn apply(&mut self, edits: &[Edit]) -> Result<(), Mistake> {
        *self = self.edited(edits)?;
        Ok(())
    }

    /// A copy with `edits` applied.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, Mistake> {
        let mut edited = self.clone();
        edited.apply_in_place(edits)?;
        Ok(edited)
    }

    /// As [`Self::apply`], but an error leaves the scene half changed. It copies nothing, so its
    /// cost does not grow with the scene.
    pub(in crate::scene) fn apply_in_place(&mut self, edits: &[Edit]) -> Result<(), Mistake> {
        let checks_all_references = edits.iter().any(|edit| validate::may_break_references(self, &edit.path));
        for edit in edits {
            // A run follows its scene object by object.
            if matches!(&*edit.path, [table] if Collection::named(table).is_some_and(Collection::holds_many)) {
                return Err(Mistake::holds_many().under(&edit.path));
            }
            self.edit(&edit.path, &edit.change, &Rule::ANY)?;
        }
        let touched: BTreeSet<ObjectId> =
            edits.iter().filter_map(|edit| Some(ObjectId::split(&edit.path)?.0)).collect();
        validate::objects(self, &touched)?;
        if checks_all_references {
            validate::references(self)?;
        } else {
            validate::references_from(self, touched.into_iter())?;
        }
        if edits.iter().any(|edit| matches!(edit.change, Change::Spawn(_))) {
            validate::within_object_limit(Collection::ALL.iter().map(|collection| self.count(*collection)).sum())?;
        }
        Ok(())
    }

    /// The edits that turn this scene into `new`.
    pub fn edits_to(&self, new: &Self) -> Vec<Edit> {
        let mut edits = Vec::new();
        self.diff(new, &Path::default(), &mut edits);
        edits
    }

    /// Each property that `edits` would change, with its value now and after.
    pub fn changes_from(&self, edits: &[Edit]) -> Result<Vec<(Path, Value, Value)>, Mistake> {
        let after = self.edited(edits)?;
        let change = |edit: Edit| Ok((edit.path.clone(), self.value(&edit.path)?, after.value(&edit.path)?));
        self.edits_to(&after).into_iter().map(change).collect()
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
        self.members(object.collection).has(&object.name)
    }

    /// The names in a collection. One that is an object itself has the empty name, if it is there.
    pub fn names(&self, collection: Collection) -> Names<'_> {
        self.members(collection).names()
    }
}
