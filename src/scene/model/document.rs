//! `Scene`: the whole document that the user edits and saves, as plain data: the level, the character and their
//! settings. This file also looks up its values by path, and lists its objects.

use glam::DVec3;

use super::members::{Members, Names};
use crate::buoyancy::PropSettings;
use crate::camera::CameraSettings;
use crate::character::CharacterSettings;
use crate::geometry::{GateSettings, LadderSettings, SolidSettings, TerrainSettings, pose_from};
use crate::property::{Diagnostic, Edit, Field, Kind, Objects, Path, Value, tunables};
use crate::scene::{
    Collection, ControlSettings, CourseProgress, FigureSettings, Group, ObjectId, Plan, RopeSettings, ScriptSettings,
    SoundSettings, Steps, SwimmerSettings, Timeline, TriggerSettings, Tuning, WorldSettings,
};
use crate::water::{BodySettings, ExclusionSettings, VolumeSettings};

tunables! {
    pub struct Scene {
        /// The scene's name, which is shown in the window's title.
        name: String = String::new() => look();
        /// A description of the scene, or any other notes.
        notes: String = String::new() => multiline().look();
        /// The name of the preset that the tuning started from. The inspector highlights the values that differ from
        /// it. This key does not apply the preset.
        preset: String = String::new() => look();
        /// Gravity, the tick rate, and the clock that drives the waves.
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
        /// The terrain, which is generated or read from a height map.
        terrain: Option<TerrainSettings> = None;
        /// Oceans, lakes, rivers and pools.
        water: Objects<BodySettings> = Objects::default();
        /// Boxes and spheres of fluid, which can hang in the air and carry streams.
        volumes: Objects<VolumeSettings> = Objects::default();
        /// Air pockets: boxes inside which oceans, lakes, pools and rivers have no water, such as a cave or a cabin.
        exclusions: Objects<ExclusionSettings> = Objects::default();
        /// The level's geometry, which is fixed unless it has a `motion`.
        solids: Objects<SolidSettings> = Objects::default();
        /// Boxes in which the character can climb.
        ladders: Objects<LadderSettings> = Objects::default();
        /// The rings of a timed course. The player swims through them in order.
        gates: Objects<GateSettings> = Objects::default();
        /// Things that float, sink and can be pushed.
        props: Objects<PropSettings> = Objects::default();
        /// Ropes that moor props.
        ropes: Objects<RopeSettings> = Objects::default();
        /// Other swimmers, which follow a path, chase the character or flee from it.
        swimmers: Objects<SwimmerSettings> = Objects::default();
        /// Places that run steps when something enters or leaves them.
        triggers: Objects<TriggerSettings> = Objects::default();
        /// Luau code that runs once a tick.
        scripts: Objects<ScriptSettings> = Objects::default();
        /// Objects that the editor selects and moves as one. They do not affect a run.
        groups: Objects<Group> = Objects::default() => look();
        /// Stored copies of the character's and the camera's settings, for comparison and for other swimmers. An A/B
        /// comparison keeps the side that is not in use under the name `A` or `B`.
        tunings: Objects<Tuning> = Objects::default() => look();
        /// The plan of a playtest: which tunings testers play, and what they are asked. It does not affect a run.
        playtest: Option<Plan> = None => look();
        /// The progress through the gates when a moment was saved.
        course: CourseProgress = CourseProgress::default() => memory();
        /// The steps that were waiting or under way when a moment was saved.
        pending: Steps = Steps::default() => memory().max_items(50_000);
        /// The scene's timeline: a list of timed inputs and edits that play when a run starts.
        timeline: Timeline = Timeline::default() => max_items(1_000_000);
    }
}

impl Scene {
    /// The value at `path`. For an optional property that is left out, this is the value that applies instead.
    pub fn value(&self, path: &Path) -> Result<Value, Diagnostic> {
        match self.value_at(path)? {
            Value::None => match path.keys().as_slice() {
                ["character", "swim", "surface", key] => self.value(&Path::new(["character", "swim", key])),
                ["camera", "under_water", key] => self.value(&Path::new(["camera", key])),
                _ => Ok(self.implied_number(path).map_or(Value::None, Value::Number)),
            },
            value => Ok(value),
        }
    }

    fn implied_number(&self, path: &Path) -> Option<f64> {
        match path.keys().as_slice() {
            ["character", "facing"] => Some(self.character.as_ref()?.look.x),
            ["water", id, "priority"] => Some(self.water.find(id)?.priority()),
            ["water", id, "carve_level"] => Some(self.water.find(id)?.carve_level()),
            ["water", id, "depth"] => Some(self.water.find(id)?.depth()),
            ["water", id, "points", index, "carve_level"] => {
                Some(self.water.find(id)?.points.get(index.parse::<usize>().ok()?)?.carve_level())
            }
            ["water", id, "points", index, key] => {
                let river = self.water.find(id)?;
                let channel = river.channel(river.points.get(index.parse::<usize>().ok()?)?);
                ["width", "depth", "speed"].iter().position(|name| name == key).map(|which| channel[which])
            }
            ["ropes", id, "length"] => self.rope_ends(self.ropes.find(id)?).map(|[from, to]| from.distance(to)),
            ["props", id, "parts", _, "density"] => Some(self.props.find(id)?.density),
            _ => None,
        }
    }

    /// Where the scene starts a rope's two ends: on its prop, and at its anchor.
    pub fn rope_ends(&self, rope: &RopeSettings) -> Option<[DVec3; 2]> {
        let pose = |id: &str| self.props.find(id).map(|prop| pose_from(prop.position, prop.rotation));
        Some([pose(&rope.prop)? * rope.attach, pose(&rope.anchor_prop).unwrap_or_default() * rope.anchor])
    }

    /// The edits that turn this scene into `new`.
    pub fn edits_to(&self, new: &Self) -> Vec<Edit> {
        let mut edits = Vec::new();
        self.diff(new, &Path::default(), &mut edits);
        edits
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        Collection::ALL
            .iter()
            .flat_map(|&collection| self.names(collection).map(move |name| ObjectId::new(collection, name)))
    }

    pub fn contains(&self, object: &ObjectId) -> bool {
        self.members(object.collection).has(&object.name)
    }

    /// The names of a collection's objects. A table that is one object itself, such as `camera`, has the empty name.
    pub fn names(&self, collection: Collection) -> Names<'_> {
        self.members(collection).names()
    }

    fn members(&self, collection: Collection) -> &dyn Members {
        match collection {
            Collection::World => &self.world,
            Collection::Camera => &self.camera,
            Collection::Controls => &self.controls,
            Collection::Figure => &self.figure,
            Collection::Sound => &self.sound,
            Collection::Water => &self.water,
            Collection::Volumes => &self.volumes,
            Collection::Exclusions => &self.exclusions,
            Collection::Terrain => &self.terrain,
            Collection::Solids => &self.solids,
            Collection::Ladders => &self.ladders,
            Collection::Gates => &self.gates,
            Collection::Props => &self.props,
            Collection::Ropes => &self.ropes,
            Collection::Character => &self.character,
            Collection::Swimmers => &self.swimmers,
            Collection::Triggers => &self.triggers,
            Collection::Scripts => &self.scripts,
        }
    }
}

impl Collection {
    fn kind(self) -> Kind {
        Scene::KIND.property(self.name()).expect("a collection is a field of the scene").kind
    }

    /// Whether a scene can do without the collection.
    pub fn is_optional(self) -> bool {
        matches!(self.kind(), Kind::Objects(_) | Kind::Optional(_))
    }

    /// The declarations of one of the collection's objects.
    pub fn object_kind(self) -> Kind {
        match self.kind() {
            Kind::Objects(object) => *object,
            only => only.present(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Collection, Kind};

    #[test]
    fn a_collection_holds_many_if_its_field_is_declared_so() {
        for collection in Collection::ALL {
            assert_eq!(collection.holds_many(), matches!(collection.kind(), Kind::Objects(_)), "{collection:?}");
        }
    }
}
