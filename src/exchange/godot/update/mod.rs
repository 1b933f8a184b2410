//! Writes exported files into a Godot project without losing the user's edits to them. It keeps a record of the last
//! export, to tell those edits from swimlab's own text.

mod compare;
mod merge;
mod sections;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::compare::Comparison;
use self::merge::merge;
use self::sections::Sections;
use super::addon;
use super::paths::ADDON_FOLDER;
use crate::scene::{keep_copy, make_folder, write_atomically};

/// Godot does not look into a folder whose name starts with a dot.
const RECORD: &str = "swimlab/.last_export";
const CHECKSUMS: &str = "checksums.json";
/// Obsolete scripts that a project may hold from an add-on that kept no record of what it wrote.
const UNRECORDED_OLD_SCRIPTS: [&str; 11] = [
    "swim_constants.gd",
    "swim_math.gd",
    "character/swim_float_line.gd",
    "character/swim_swimming.gd",
    "character/swim_turning.gd",
    "moves/swim_breath.gd",
    "moves/swim_dash.gd",
    "moves/swim_leap.gd",
    "moves/swim_mantle.gd",
    "moves/swim_stamina.gd",
    "water/swim_swell.gd",
];
const MAX_NAMED: usize = 8;

pub struct Update {
    folder: PathBuf,
    /// Warnings about the user's edits that the export met.
    pub warnings: Vec<String>,
}

/// What to do with an edited file that cannot be merged.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    /// The file is kept, and the user is told of the newer version, which the rest of the export may need.
    Swimlab,
    /// The file is kept without a warning, since Godot rewrites it as a matter of course.
    Godot,
    /// The file is replaced and a copy is kept, since the level would be wrong with the old one.
    Baked,
}

/// An exported file that is replaced whole, and never merged.
pub struct PlainFile {
    /// The file's path in the project.
    pub name: String,
    pub bytes: Vec<u8>,
    pub owner: Owner,
}

impl PlainFile {
    pub fn text(name: &str, text: String, owner: Owner) -> Self {
        Self { name: name.to_owned(), bytes: text.into_bytes(), owner }
    }
}

impl Update {
    pub fn of(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), warnings: Vec::new() }
    }

    /// Writes each of the `files`, unless the user has edited it.
    pub fn write_plain_files(&mut self, files: &[PlainFile]) -> Result<()> {
        let record = format!("{RECORD}/{CHECKSUMS}");
        // A damaged record counts as none. No edit is lost then either.
        let mut checksums: BTreeMap<String, u32> =
            self.read(&record)?.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        let mut obsolete: Vec<String> =
            UNRECORDED_OLD_SCRIPTS.iter().map(|name| format!("{}/{name}", ADDON_FOLDER)).collect();
        obsolete.extend(checksums.keys().filter(|name| addon::is_script_path(name)).cloned());
        obsolete.retain(|name| files.iter().all(|file| file.name != *name));
        for name in obsolete {
            self.remove_obsolete_script(&name, checksums.remove(&name))?;
        }
        for PlainFile { name, bytes, owner } in files {
            let checksum = if *owner == Owner::Baked { checksum_of_values } else { checksum };
            let new = checksum(bytes);
            let old = checksums.insert(name.clone(), new);
            match self.read_bytes(name)?.map(|theirs| checksum(&theirs)) {
                Some(theirs) if theirs == new => {}
                None => self.write(name, bytes)?,
                Some(theirs) if Some(theirs) == old => self.write(name, bytes)?,
                Some(_) if *owner == Owner::Godot || old == Some(new) => {}
                Some(_) if *owner == Owner::Baked || old.is_none() => self.replace_and_keep_copy(name, bytes)?,
                Some(_) => {
                    self.write(&format!("{name}.new"), bytes)?;
                    self.warnings
                        .push(format!("{name} has edits, so it is kept. swimlab's newer version is {name}.new"));
                }
            }
        }
        self.write(&record, serde_json::to_string_pretty(&checksums)?)
    }

    /// Brings what has changed since the last export into the scene `name`, and keeps the user's edits to it.
    pub fn write_scene(&mut self, name: &str, text: &str) -> Result<()> {
        match (self.read(name)?, self.read(&record_of(name))?) {
            (Some(_), Some(old)) if old == text => return Ok(()),
            (Some(theirs), Some(old)) if theirs != old && Sections::parse(&theirs).node(".").is_some() => {
                let [old, new, theirs] = [&old, text, &theirs].map(Sections::parse);
                let merged = merge(&old, &new, &theirs);
                if !merged.conflicts.is_empty() {
                    self.write(&format!("{name}.new"), text)?;
                    self.warnings.push(format!(
                        "both you and swimlab changed {} in {name}. Yours is kept, and swimlab's version is {name}.new",
                        list_names(&merged.conflicts)
                    ));
                }
                if !merged.broken_links.is_empty() {
                    self.warnings.push(format!(
                        "in {name}, set {} again: the node that it links to has been renamed, moved or deleted",
                        list_names(&merged.broken_links)
                    ));
                }
                self.write(name, &merged.text)?;
            }
            _ => return self.write_resource(name, text),
        }
        self.write(&record_of(name), text)
    }

    /// Replaces the scene or resource `name`, but for its uids. If it has been edited, a copy is kept.
    pub fn write_resource(&mut self, name: &str, text: &str) -> Result<()> {
        if let Some(theirs) = self.read(name)? {
            let theirs = Sections::parse(&theirs);
            let new = Sections::parse(text);
            let old = self.read(&record_of(name))?.map(|old| Sections::parse(&old));
            let is_edited = !old.iter().chain([&new]).any(|written| is_unedited(&theirs, written));
            let new = with_uids_of(&theirs, new).to_string();
            if is_edited {
                self.replace_and_keep_copy(name, &new)?;
            } else {
                self.write(name, &new)?;
            }
        } else {
            self.write(name, text)?;
        }
        self.write(&record_of(name), text)
    }

    /// Removes a script that the add-on no longer has, since its class would clash with a new one.
    fn remove_obsolete_script(&mut self, name: &str, written: Option<u32>) -> Result<()> {
        let Some(theirs) = self.read_bytes(name)? else { return Ok(()) };
        let path = self.folder.join(name);
        if Some(checksum(&theirs)) != written {
            let copy = keep_copy(&path)?;
            self.warnings
                .push(format!("{name} is no longer used. It may have had edits, so it is kept as {}", copy.display()));
        }
        std::fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
    }

    fn replace_and_keep_copy(&mut self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let copy = keep_copy(&self.folder.join(name))?;
        self.warnings.push(format!("{name} is replaced. It may have had edits, so it is kept as {}", copy.display()));
        self.write(name, content)
    }

    /// The file's text, or `None` if there is no such file. Line endings are normalised, since git may change them.
    fn read(&self, name: &str) -> Result<Option<String>> {
        Ok(self.read_bytes(name)?.map(|bytes| String::from_utf8_lossy(&bytes).replace("\r\n", "\n")))
    }

    fn read_bytes(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.folder.join(name);
        if !path.exists() {
            return Ok(None);
        }
        std::fs::read(&path).map(Some).with_context(|| format!("cannot read {}", path.display()))
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.folder.join(name);
        if let Some(parent) = path.parent() {
            make_folder(parent)?;
        }
        write_atomically(&path, content.as_ref())
    }
}

/// Where the text that was last exported as `name` is kept.
fn record_of(name: &str) -> String {
    format!("{RECORD}/{}.txt", name.rsplit('/').next().unwrap_or(name))
}

/// A text's checksum ignores its line endings.
fn checksum(bytes: &[u8]) -> u32 {
    match std::str::from_utf8(bytes) {
        Ok(text) => crc32fast::hash(text.replace("\r\n", "\n").as_bytes()),
        Err(_) => crc32fast::hash(bytes),
    }
}

/// Godot gives a resource new headings and line breaks whenever it saves it.
fn checksum_of_values(bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for line in String::from_utf8_lossy(bytes).lines().filter(|line| !line.starts_with('[')) {
        for word in line.split(' ') {
            hasher.update(word.as_bytes());
        }
    }
    hasher.finalize()
}

fn list_names(names: &[String]) -> String {
    let more = names.len().saturating_sub(MAX_NAMED);
    let listed = names[..names.len() - more].join(", ");
    if more == 0 { listed } else { format!("{listed} and {more} more") }
}

fn is_unedited(theirs: &Sections, written: &Sections) -> bool {
    let comparison = Comparison { theirs, written };
    theirs.all.iter().all(|section| match section.tag() {
        "gd_scene" | "gd_resource" | "ext_resource" => section.statements.is_empty(),
        // Embedded resources are compared where they are referred to.
        "sub_resource" => true,
        _ => {
            let node = section.node_path().and_then(|path| written.node(&path));
            node.is_some_and(|node| comparison.is_same_section(section, node))
        }
    })
}

/// Copies the uids of `theirs` into `new`, since other files and the project's settings refer to a file by its uid.
fn with_uids_of(theirs: &Sections, mut new: Sections) -> Sections {
    for section in new.all.iter_mut().filter(|it| matches!(it.tag(), "gd_scene" | "gd_resource" | "ext_resource")) {
        let same =
            theirs.all.iter().find(|it| it.tag() == section.tag() && it.attribute("path") == section.attribute("path"));
        if let Some(uid) = same.and_then(|same| same.attribute("uid")) {
            section.set_attribute("uid", uid);
        }
    }
    new
}
