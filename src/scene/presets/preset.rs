//! `Preset`: a set of character and camera settings in a file of its own, built in or saved by the user, that can be
//! applied to any scene. Its TOML has the same tables as a scene's.

use std::path::{Path as FilePath, PathBuf};

use anyhow::{Result, anyhow};
use include_dir::{Dir, include_dir};

use super::tuning::{append_leaf_edits, applicable_edits, can_apply, is_tuning, tuning_edits};
use crate::character::CharacterSettings;
use crate::character::is_move_table;
use crate::import::without_byte_order_mark;
use crate::property::{Diagnostic, Edit, Field, Path, Rule, Value, unknown_key};
use crate::scene::toml::value::to_toml;
use crate::scene::{BuiltInModel, FORMAT, FileKind, Scene, Text, user_folder, write_atomically};

static PRESETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/presets");

/// This preset is one rule that adds to any swim. The inspector has a switch for it.
pub const DEEP_WATER_RULE: &str = "deep_water_only";

/// A preset sets the values that it lists, and leaves the rest of a scene alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub name: String,
    /// A description of the feel that the preset aims for.
    pub notes: String,
    /// The file that the preset was read from, unless it is built in.
    pub file: Option<PathBuf>,
    pub(super) edits: Vec<Edit>,
}

/// The default of each property that a preset with `whole = true` resets: the swim, its moves, its plane and the camera. States'
/// priorities and buoyancy belong to the level, so they stay. The collider is reset with `swim_height`, since together
/// they decide where the swimmer fits.
fn swim_defaults() -> impl Iterator<Item = Edit> {
    let is_reset = |edit: &Edit| match edit.path.keys().as_slice() {
        ["character", "swim", key, ..] => !matches!(*key, "buoyancy" | "priority" | "enabled"),
        ["character", key, ..] => is_move_table(key) || *key == "plane",
        ["camera", ..] => true,
        _ => false,
    };
    tuning_edits(&Scene { character: Some(CharacterSettings::default()), ..Scene::default() })
        .into_iter()
        .filter(is_reset)
}

fn is_model(edit: &Edit) -> bool {
    edit.path.keys() == ["figure", "model"]
}

/// Whether the scene's built-in model came with its preset, and so goes with it. One that the designer chose stays.
fn has_model_of_its_preset(scene: &Scene) -> bool {
    scene.figure.model != BuiltInModel::Human
        && Preset::find(&scene.preset).is_ok_and(|preset| preset.edits.iter().any(is_model))
}

impl Preset {
    /// Reads a preset's TOML, or an export's JSON.
    pub fn parse(name: &str, text: &Text) -> Result<Self> {
        if without_byte_order_mark(&text.content).trim_start().starts_with('{') {
            return Self::import(name, text);
        }
        let mut root = text.root(FileKind::Preset)?;
        let whole = if let Value::Table(root) = &mut root { root.shift_remove("whole") } else { None };
        let whole = Option::<bool>::from_value(&whole.unwrap_or_default(), &Rule::ANY)
            .map_err(|diagnostic| text.error(diagnostic.within("whole")))?;
        let checked = Scene::checked(&root).map_err(|diagnostic| text.error(diagnostic))?;
        let mut edits = Vec::new();
        append_leaf_edits(Path::default(), &root, &mut edits);
        edits.retain(|edit| !matches!(edit.path.keys().as_slice(), ["name" | "notes"]));
        if let Some(edit) = edits.iter().find(|edit| !is_tuning(&edit.path) && !is_model(edit)) {
            return Err(text.error(Diagnostic::at(
                edit.path.clone(),
                "a preset holds only the tuning of the character, camera and controls, `figure.model`, and the values of scripts' parameters",
            )));
        }
        if whole == Some(true) {
            let unlisted: Vec<Edit> =
                swim_defaults().filter(|reset| edits.iter().all(|edit| edit.path != reset.path)).collect();
            edits.extend(unlisted);
        }
        Ok(Self { name: name.to_owned(), notes: checked.notes, file: None, edits })
    }

    pub fn edits_for(&self, scene: &Scene) -> Vec<Edit> {
        applicable_edits(&self.edits, scene)
    }

    /// The edits that give `scene` the preset's values, and record that the tuning started from it.
    pub fn edits_to_start_from(&self, scene: &Scene) -> Vec<Edit> {
        let mut edits = self.edits_for(scene);
        edits.retain(|edit| !is_model(edit));
        edits.extend(Self::model_edit(Some(self), scene));
        edits.push(Edit::set("preset", self.name.as_str()));
        edits
    }

    /// The edit that changes the built-in model as `scene` goes from its preset to `next`, if either has a model.
    pub fn model_edit(next: Option<&Self>, scene: &Scene) -> Option<Edit> {
        let own = next.and_then(|preset| preset.edits.iter().find(|edit| is_model(edit)));
        let human = || has_model_of_its_preset(scene).then(|| Edit::set("figure.model", BuiltInModel::Human.name()));
        own.cloned().or_else(human)
    }

    /// A warning that names the preset's script parameters that `scene` lacks.
    pub fn warning_for(&self, scene: &Scene) -> Option<String> {
        let missing: Vec<String> =
            self.edits.iter().filter(|edit| !can_apply(edit, scene)).map(|edit| edit.path.to_string()).collect();
        (!missing.is_empty()).then(|| format!("the scene has no {}, so that is not set", missing.join(" or ")))
    }

    pub fn open(path: &FilePath) -> Result<Self> {
        let preset = Self::parse(&path.file_stem().unwrap_or_default().to_string_lossy(), &Text::read(path)?)?;
        Ok(Self { file: Some(path.to_owned()), ..preset })
    }

    pub fn built_in() -> Vec<Self> {
        let parse = |file: &include_dir::File<'_>| {
            let name = file.path().file_stem()?.to_str()?;
            Some(Self::parse(name, &Text::new(name, file.contents_utf8()?)).expect("the built-in presets are valid"))
        };
        PRESETS.files().filter_map(parse).collect()
    }

    /// The built-in presets that lists offer: those that are a whole swim.
    pub fn offered() -> Vec<Self> {
        Self::built_in().into_iter().filter(|preset| preset.name != DEEP_WATER_RULE).collect()
    }

    /// The folder of the user's presets, within their `home` for swimlab.
    pub fn folder(home: &FilePath) -> PathBuf {
        home.join("presets")
    }

    /// Each file in `folder`, by name. A broken one is an error that names it.
    pub fn all_in(folder: &FilePath) -> Vec<Result<Self>> {
        let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<PathBuf> = files
            .filter(|path| path.extension().is_some_and(|extension| extension == "toml" || extension == "json"))
            .collect();
        paths.sort();
        paths.iter().map(|path| Self::open(path)).collect()
    }

    /// Finds a built-in preset, one of the user's, or the file at the path `name`.
    pub fn find(name: &str) -> Result<Self> {
        let built_in = Self::built_in();
        if let Some(preset) = built_in.iter().find(|preset| preset.name.eq_ignore_ascii_case(name)) {
            return Ok(preset.clone());
        }
        let saved = |extension: &str| Self::folder(&user_folder()).join(format!("{name}.{extension}"));
        if let Some(path) = [saved("toml"), saved("json"), name.into()].iter().find(|path| path.is_file()) {
            return Self::open(path);
        }
        let names: Vec<&str> = built_in.iter().map(|preset| preset.name.as_str()).collect();
        Err(anyhow!(
            "{} The built-in ones are {}",
            unknown_key("preset", name, names.iter().copied()),
            names.join(", ")
        ))
    }

    /// Writes the whole tuning of `scene`, defaults too, so that applying it later restores all of it.
    pub fn save(scene: &Scene, notes: &str, path: &FilePath) -> Result<()> {
        let mut document = toml_edit::DocumentMut::new();
        document["format"] = toml_edit::value(i64::from(FORMAT));
        document["notes"] = toml_edit::value(notes);
        document["whole"] = toml_edit::value(true);
        for edit in tuning_edits(scene) {
            let Some(value) = to_toml(&scene.value_at(&edit.path)?) else { continue };
            let (key, tables) = edit.path.split_last().expect("an edit has a path");
            let table =
                tables.iter().fold(document.as_item_mut(), |item, name| item[name].or_insert(toml_edit::table()));
            table[key] = toml_edit::value(value);
        }
        if scene.figure.model != BuiltInModel::Human {
            document["figure"].or_insert(toml_edit::table())["model"] = toml_edit::value(scene.figure.model.name());
        }
        write_atomically(path, document.to_string().as_bytes())
    }
}
