//! Writes a playtest as a static web site in a zip file: the page, the web player and the pack.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::scene::{PACK_BESIDE_PROGRAM, Scene, SceneFile, pack_bytes, write_atomically};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/web/site");

/// The player's name in a site, and beside the program in a release.
const PLAYER: &str = "swimlab.wasm";
/// A browser holds the whole pack in memory, twice. `main.js` has the same limit.
const MAX_PACK_BYTES: usize = 256 << 20;

/// The web player: the one that `SWIMLAB_WEB_PLAYER` names, or else one beside this program or in its build folder.
fn find_player() -> Result<PathBuf> {
    if let Some(named) = std::env::var_os("SWIMLAB_WEB_PLAYER") {
        return Ok(named.into());
    }
    let program = std::env::current_exe()?;
    let built = program.ancestors().nth(2).map(|target| target.join("wasm32-unknown-unknown/web").join(PLAYER));
    let in_mac_app = program.with_file_name("../Resources").join(PLAYER);
    [program.with_file_name(PLAYER), in_mac_app].into_iter().chain(built).find(|path| path.is_file()).context(
        "the web player is not built. In swimlab's folder, run `rustup target add wasm32-unknown-unknown` once, and then `cargo web`",
    )
}

/// Refuses a scene that a browser could not play as the desktop does.
fn check_playable(scene: &Scene) -> Result<()> {
    if let Some((id, _)) = scene.scripts.iter().find(|(_, script)| script.enabled) {
        bail!("scripts cannot run in a browser, and the scene has scripts.{id}. Disable it, or send a pack instead");
    }
    Ok(())
}

/// The name and the contents of each of the site's files. The pack is first, and tells a site from any other zip.
pub fn site_files(file: &SceneFile, scene: &Scene) -> Result<Vec<(String, Vec<u8>)>> {
    check_playable(scene)?;
    let player = find_player()?;
    let player = std::fs::read(&player).with_context(|| format!("cannot read the web player {}", player.display()))?;
    let pack = pack_bytes(file, scene)?;
    ensure!(pack.len() <= MAX_PACK_BYTES, "its pack is {} MiB, and a site holds at most 256", pack.len() >> 20);

    let page = PAGE.files().map(|file| (file.path().display().to_string(), file.contents().to_vec()));
    Ok([(PACK_BESIDE_PROGRAM.to_owned(), pack), (PLAYER.to_owned(), player)].into_iter().chain(page).collect())
}

pub fn write_site(file: &SceneFile, scene: &Scene, path: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in site_files(file, scene)? {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    write_atomically(path, zip.finish()?.get_ref())
}
