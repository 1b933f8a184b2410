//! Writes a pack: one zip file with a scene and every file that it needs, to send to playtesters. It can also write a
//! folder that holds the pack and a copy of this program.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::pack::{MAX_BYTES, MAX_FILES, SCENE_NAME, join_inside};
use super::storage::{TEMPORARY_PREFIX, copy_atomically};
use crate::import::files_of_gltf;
use crate::scene::{PACK_BESIDE_PROGRAM, Scene, SceneFile, is_same_file, make_folder, write_atomically};

/// The files to copy, by the names of their copies.
type Sources = BTreeMap<String, PathBuf>;

/// Packs `scene`, whose paths are relative to `file`, with every file that it refers to.
pub fn write_pack(file: &SceneFile, scene: &Scene, path: &Path) -> Result<()> {
    write_atomically(path, &pack_bytes(file, scene)?)
}

/// The contents of the file that [`write_pack`] writes.
pub fn pack_bytes(file: &SceneFile, scene: &Scene) -> Result<Vec<u8>> {
    let assets = file.assets();
    let mut sources = Sources::new();
    let mut renamed = BTreeMap::new();
    for (number, name) in scene.file_names().into_iter().enumerate() {
        let source = assets.resolve(&name);
        let file_name = source.file_name().unwrap_or_default().to_string_lossy().replace(':', "_");
        let (packed, files) = files_to_copy(&source, &Path::new("files").join(number.to_string()), &file_name)
            .with_context(|| format!("cannot pack {name}"))?;
        sources.extend(files);
        renamed.insert(name, packed);
    }
    let mut scene = scene.clone();
    scene.rename_files(&mut |name| renamed.get(name).cloned());
    let text = file.patched_to(&scene).text.content;
    let bytes: u64 = sources.values().map(|source| source.metadata().map_or(0, |it| it.len())).sum();
    ensure!(
        sources.len() < MAX_FILES && bytes + text.len() as u64 <= MAX_BYTES,
        "a pack holds at most 1 GiB and 10,000 files"
    );

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(SCENE_NAME, SimpleFileOptions::default())?;
    zip.write_all(text.as_bytes())?;
    for (name, source) in sources {
        zip.start_file(name, SimpleFileOptions::default())?;
        File::open(&source)
            .and_then(|mut file| io::copy(&mut file, &mut zip))
            .with_context(|| format!("cannot pack {}", source.display()))?;
    }
    Ok(zip.finish()?.into_inner())
}

/// What a copy of `source` in the folder `target`, under this `name`, takes. Returns the copy's path, and every file. The
/// files that a glTF file refers to keep their places around it, so that it need not be rewritten.
pub fn files_to_copy(source: &Path, target: &Path, name: &str) -> Result<(String, Sources)> {
    ensure!(source.is_file(), "there is no such file");
    let folder = source.parent().context("it has no folder")?;
    let referenced_files = files_of_gltf(source).unwrap_or_default();
    // The file goes as many folders deep as its references climb with `..`.
    let levels_up = referenced_files.iter().map(|other| other.matches("..").count()).max().unwrap_or(0);
    let copy_folder = target.join("_/".repeat(levels_up));
    let with_slashes = |path: PathBuf| path.to_string_lossy().replace('\\', "/");
    let mut sources = Sources::new();
    for other in referenced_files {
        let copy = join_inside(&copy_folder, &other)
            .with_context(|| format!("it refers to {other}; export it with relative paths, or as GLB"))?;
        // An image that is not drawn may well be missing.
        let path = folder.join(other);
        if path.is_file() {
            sources.insert(with_slashes(copy), path);
        }
    }
    let copy = with_slashes(copy_folder.join(name));
    sources.insert(copy.clone(), source.to_owned());
    Ok((copy, sources))
}

/// The folder to hand to a playtester. It lies beside the pack, has the pack's name, and holds the pack and this
/// program.
pub struct ProgramFolder {
    folder: PathBuf,
    pack: PathBuf,
    program: PathBuf,
    program_copy: PathBuf,
}

impl ProgramFolder {
    /// Refuses a folder that holds anything but an earlier playtest, or whose files are among the `inputs`.
    pub fn check(pack: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let folder = pack.with_extension("");
        let program = std::env::current_exe()?;
        let program_copy = folder.join(program.file_name().context("this program has no name")?);
        let pack_copy = folder.join(PACK_BESIDE_PROGRAM);
        ensure!(!is_same_file(&program_copy, &program), "{} is this program's own folder", folder.display());
        if let Some(input) = inputs.iter().find(|it| is_same_file(it, &pack_copy) || is_same_file(it, &program_copy)) {
            bail!(
                "writing {} would replace the input {}. Give the pack another name",
                folder.display(),
                input.display()
            );
        }
        let is_empty = folder.read_dir().is_ok_and(|entries| {
            entries.flatten().all(|entry| entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX))
        });
        ensure!(
            !folder.exists() || is_empty || pack_copy.is_file(),
            "{} exists, and is not a playtest's folder. Give the pack another name",
            folder.display()
        );
        Ok(Self { folder, pack: pack.to_owned(), program, program_copy })
    }

    /// Fills the folder, once the pack is written, and returns it.
    pub fn write(self) -> Result<PathBuf> {
        make_folder(&self.folder)?;
        // The pack goes first, because it marks the folder as a playtest's if the program then does not fit.
        copy_atomically(&self.pack, &self.folder.join(PACK_BESIDE_PROGRAM))?;
        copy_atomically(&self.program, &self.program_copy)?;
        Ok(self.folder)
    }
}
