//! Guards against overwriting the wrong file. Before a command writes an output, this checks that the path is not one
//! of its inputs, and that any file there is an earlier output of the same kind.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::signature::{is_signed_media, is_signed_scene, sign_scene};
use super::{ExportFormat, code};
use crate::import::without_byte_order_mark;
use crate::scene::{FileKind, Preset, Text, is_same_file, keep_copy, read_text, write_atomically};

/// Most kinds of file can be recognised from this many of their first bytes.
const HEAD_BYTES: u64 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    Scene,
    Preset,
    Tuning(ExportFormat),
    Trace,
    Report,
    Pack,
    Site,
    Picture,
    Clip,
    Sound,
}

/// Refuses a `path` that names one of the `inputs`, or that holds anything but an earlier output of this `kind`.
pub fn check_output(path: &Path, kind: OutputKind, inputs: &[PathBuf]) -> Result<()> {
    let refusal = |cause: &str| format!("cannot save {} (nothing was changed): {cause}", path.display());
    if let Some(input) = inputs.iter().find(|input| is_same_file(input, path)) {
        bail!(refusal(&format!("it would replace the input {}. Choose another name", input.display())));
    }
    // Whatever is not a plain file is refused by the write itself.
    if !path.is_file() {
        return Ok(());
    }
    let mut head = Vec::new();
    File::open(path)
        .and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head))
        .with_context(|| refusal("the file that is there cannot be read"))?;
    if !head.is_empty() && !kind.matches(path, &head) {
        bail!(refusal(&format!("the file that is there is not {}. Choose another name, or delete it", kind.name())));
    }
    Ok(())
}

/// Writes the `text` of a moment, which is a run in progress saved as a scene. Any file at `path` but an untouched
/// earlier moment may be someone's work, so this keeps a copy of it, and returns the copy's path.
pub fn write_moment(path: &Path, text: &str) -> Result<Option<PathBuf>> {
    let may_be_users_work = path.is_file() && !read_text(path).is_ok_and(|old| old.is_empty() || is_signed_scene(&old));
    let copy = if may_be_users_work { Some(keep_copy(path)?) } else { None };
    let written = write_atomically(path, sign_scene(text).as_bytes());
    if let (Err(_), Some(copy)) = (&written, &copy) {
        // The old file is still whole, and the write's error matters more than this one.
        let _ = fs::remove_file(copy);
    }
    written.map(|()| copy)
}

impl OutputKind {
    fn name(self) -> &'static str {
        match self {
            Self::Scene => "a scene",
            Self::Preset => "a preset that swimlab saved",
            Self::Tuning(ExportFormat::Json) => "an exported tuning",
            Self::Tuning(ExportFormat::Cpp) => "C++ that swimlab exported",
            Self::Tuning(ExportFormat::CSharp) => "C# that swimlab exported",
            Self::Trace => "an exported trace",
            Self::Report => "a playtest's report",
            Self::Pack => "a pack",
            Self::Site => "a playtest's site",
            Self::Picture => "a shot as swimlab wrote it",
            Self::Clip => "a clip as swimlab wrote it",
            Self::Sound => "a WAV file",
        }
    }

    /// Whether the file at `path`, which starts with `head`, is of this kind.
    fn matches(self, path: &Path, head: &[u8]) -> bool {
        let has_at = |offset: usize, bytes: &[u8]| head.get(offset..).is_some_and(|rest| rest.starts_with(bytes));
        let is_signed = || fs::read(path).is_ok_and(is_signed_media);
        let head_text = String::from_utf8_lossy(head);
        let head_text = without_byte_order_mark(&head_text);
        match self {
            Self::Scene => Text::read(path).is_ok_and(|text| is_scene(&text)),
            Self::Preset => Text::read(path)
                .and_then(|text| text.root(FileKind::Preset))
                .is_ok_and(|it| it.entry("whole").is_some()),
            Self::Tuning(ExportFormat::Json) => read_text(path).is_ok_and(|text| is_json_tuning(&text)),
            Self::Tuning(format) => {
                let is_cpp = read_text(path).is_ok_and(|text| text.lines().any(|line| line.starts_with("#include")));
                head_text.starts_with(code::TITLE) && is_cpp == (format == ExportFormat::Cpp)
            }
            Self::Trace => head_text.starts_with("tick,time,water_time,"),
            Self::Report => head_text.starts_with("<!doctype html>") && head_text.contains("<title>Playtest"),
            Self::Pack => has_at(0, b"PK\x03\x04") && has_at(30, b"scene.toml"),
            Self::Site => has_at(0, b"PK\x03\x04") && has_at(30, b"playtest.swimlab"),
            Self::Picture => (has_at(0, b"\x89PNG") || has_at(0, b"\xff\xd8\xff")) && is_signed(),
            Self::Clip => (has_at(0, b"GIF8") || has_at(4, b"ftyp") || has_at(0, b"\x1a\x45\xdf\xa3")) && is_signed(),
            Self::Sound => has_at(0, b"RIFF") && has_at(8, b"WAVE"),
        }
    }
}

/// A preset that was written by hand is a valid scene too, but one that holds nothing except a character's tuning.
fn is_scene(text: &Text) -> bool {
    let Ok(root) = text.root(FileKind::Scene) else { return false };
    let is_preset = root.entry("character").is_some() && Preset::parse("", text).is_ok();
    root.entry("whole").is_none() && !is_preset
}

fn is_json_tuning(text: &str) -> bool {
    let root: serde_json::Value = serde_json::from_str(without_byte_order_mark(text)).unwrap_or_default();
    ["format", "units", "character"].iter().all(|key| root.get(key).is_some())
}
