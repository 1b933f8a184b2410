//! A scene with the text that it came from, which gives messages their lines and saves their comments.

use std::path::{Path as FilePath, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use toml_edit::{Document, DocumentMut, Item};

use super::toml_value::from_table;
use super::{Assets, Scene, patch, read_text, write_atomically};
use crate::property::{Edit, Mistake, Value};

/// The version of the file format that this build writes.
pub const FORMAT: u32 = 1;

/// TOML text, and the name that messages call it by.
#[derive(Clone, Debug)]
pub struct Text {
    pub name: String,
    pub content: Arc<str>,
}

impl Text {
    pub fn new(name: impl ToString, content: &str) -> Self {
        Self { name: name.to_string(), content: content.into() }
    }

    pub fn read(path: &FilePath) -> Result<Self> {
        Ok(Self::new(path.display(), &read_text(path)?))
    }

    /// The root table, once its `format` is checked and taken out.
    pub fn root(&self) -> Result<Value> {
        let document = Document::parse(&*self.content).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = self.line_at(offset);
            let quoted = self.content.lines().nth(line - 1).unwrap_or_default().trim().chars().take(100);
            // A no-break space or a curly quote looks right until it is spelt out.
            let spell = |c: char| {
                if c.is_ascii_graphic() || c.is_alphanumeric() || " \t".contains(c) {
                    c.to_string()
                } else {
                    format!("<U+{:04X}>", u32::from(c))
                }
            };
            let quoted: String = quoted.map(spell).collect();
            anyhow!("{}:{line}: this is not valid TOML: {}\n    {quoted}", self.name, error.message().trim())
        })?;
        let Value::Table(mut root) = from_table(document.as_table()) else { unreachable!("a document is a table") };
        let problem = match root.shift_remove("format") {
            Some(Value::Number(format)) if format == f64::from(FORMAT) => return Ok(Value::Table(root)),
            Some(Value::Number(format)) if format > f64::from(FORMAT) && format.fract() == 0.0 => {
                format!("this file is format {format}, so it needs a newer swimlab; this one reads format {FORMAT}")
            }
            Some(other) => format!("must be {FORMAT}, not {other}"),
            None => format!("is missing; a swimlab file starts with `format = {FORMAT}`"),
        };
        Err(self.error(Mistake::at("format", problem)))
    }

    pub fn error(&self, mistake: Mistake) -> anyhow::Error {
        anyhow!(self.locate(&[mistake]).remove(0))
    }

    /// Each mistake as `file:line: path: message`. The line is the nearest that the path reaches.
    pub fn locate(&self, mistakes: &[Mistake]) -> Vec<String> {
        let document = (!mistakes.is_empty()).then(|| Document::parse(&*self.content).ok()).flatten();
        let line_ends: Vec<usize> = self.content.match_indices('\n').map(|(offset, _)| offset).collect();
        let describe = |mistake: &Mistake| match document
            .as_ref()
            .and_then(|document| offset_of(document.as_item(), &mistake.path))
        {
            Some(offset) => format!("{}:{}: {mistake}", self.name, line_ends.partition_point(|end| *end < offset) + 1),
            None => format!("{}: {mistake}", self.name),
        };
        mistakes.iter().map(describe).collect()
    }

    fn line_at(&self, offset: usize) -> usize {
        self.content.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
    }
}

fn offset_of(parent: &Item, path: &[String]) -> Option<usize> {
    let (key, rest) = path.split_first()?;
    let (item, span) = match parent.as_table_like() {
        Some(table) => {
            let (key, item) = table.get_key_value(key)?;
            (item, key.span())
        }
        None => {
            let item = parent.get(key.parse::<usize>().ok()?)?;
            (item, item.span())
        }
    };
    offset_of(item, rest).or(span.map(|span| span.start))
}

#[derive(Clone, Debug)]
pub struct SceneFile {
    /// `None` for a built-in scene, or one that was never saved.
    pub path: Option<PathBuf>,
    pub text: Text,
    /// What the text holds.
    pub scene: Scene,
}

impl SceneFile {
    pub fn parse(text: Text) -> Result<Self> {
        let scene = Scene::checked(&text.root()?).map_err(|mistake| text.error(mistake))?;
        Ok(Self { path: None, text, scene })
    }

    pub fn open(path: &FilePath) -> Result<Self> {
        Ok(Self { path: Some(std::path::absolute(path)?), ..Self::parse(Text::read(path)?)? })
    }

    /// The folder that the scene's paths are relative to.
    pub fn folder(&self) -> PathBuf {
        folder_of(self.path.as_deref().unwrap_or(FilePath::new("unsaved")))
    }

    pub fn assets(&self) -> Assets {
        Assets::new(self.folder())
    }

    /// This file's text, changed to hold `scene`.
    pub fn holding(&self, scene: &Scene) -> Self {
        let mut document: DocumentMut = self.text.content.parse().expect("the text was parsed before");
        patch::patch(&mut document, &self.scene, scene);
        // toml_edit writes line feeds and no byte-order mark, which would make every line differ.
        let mut content = document.to_string();
        if self.text.content.contains("\r\n") {
            content = content.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        if self.text.content.starts_with('\u{feff}') {
            content.insert(0, '\u{feff}');
        }
        Self { path: self.path.clone(), text: Text::new(&self.text.name, &content), scene: scene.clone() }
    }

    /// Saves `scene`, whose paths are relative to this file, at `path`, and returns what is there now.
    pub fn save(&self, scene: &Scene, path: &FilePath) -> Result<Self> {
        let mut saved = self.holding(&scene.relocated(&self.folder(), &folder_of(path)));
        write_atomically(path, saved.text.content.as_bytes())?;
        saved.text.name = path.display().to_string();
        saved.path = Some(std::path::absolute(path)?);
        Ok(saved)
    }
}

fn folder_of(file: &FilePath) -> PathBuf {
    let folder = std::path::absolute(file).ok().and_then(|file| Some(file.parent()?.to_owned())).unwrap_or_default();
    folder.canonicalize().unwrap_or(folder)
}

impl Scene {
    /// The scene with its relative paths changed to name the same files from another folder.
    pub fn relocated(&self, from: &FilePath, to: &FilePath) -> Self {
        let mut moved = self.clone();
        if from != to {
            let assets = Assets::new(from.to_owned());
            let target = Assets::new(to.to_owned());
            let relative = self.files().into_iter().filter(|(_, file)| FilePath::new(file).is_relative());
            let edits: Vec<Edit> = relative
                .map(|(path, file)| Edit::set(path, target.name_for(&assets.resolve(&file)).as_str()))
                .collect();
            moved.apply(&edits).expect("one file name is as valid as another");
        }
        moved
    }
}
