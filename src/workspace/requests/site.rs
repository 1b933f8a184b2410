//! Handles the requests to write a playtest as a web site, and to show it in the designer's browser.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::playtest::scene_to_pack;
use crate::exchange::playtest::site::{site_files, write_site};
use crate::exchange::{OutputKind, check_output};
use crate::sim::Sim;
use crate::workspace::files::FileJobResult;
use crate::workspace::jobs::{Jobs, Lane};
use crate::workspace::{Document, Notices};

pub fn write(
    path: PathBuf,
    document: &Document,
    sim: &Sim,
    inputs: &[PathBuf],
    exports: &mut Jobs<FileJobResult>,
    notices: &mut Notices,
) -> Result<()> {
    let scene = scene_to_pack(document, sim)?;
    check_output(&path, OutputKind::Site, inputs)?;
    let file = document.source();
    notices.say("Packing");
    exports.start(Lane::Export, move || {
        let next = "Upload it to itch.io as an HTML game, or unzip it on any web host.";
        FileJobResult::Exported(write_site(&file, &scene, &path).map(|()| format!("Wrote {}\n{next}", path.display())))
    });
    Ok(())
}

pub fn preview(document: &Document, sim: &Sim, exports: &mut Jobs<FileJobResult>, notices: &mut Notices) -> Result<()> {
    let scene = scene_to_pack(document, sim)?;
    let file = document.source();
    notices.say("Packing");
    exports.start(Lane::Export, move || FileJobResult::Exported(site_files(&file, &scene).and_then(open_in_browser)));
    Ok(())
}

#[cfg(not(target_arch = "wasm32"))]
fn open_in_browser(files: Vec<(String, Vec<u8>)>) -> Result<String> {
    let address = crate::exchange::playtest::preview::serve(files)?;
    webbrowser::open(&address).with_context(|| format!("cannot start a browser. Open {address} in one yourself"))?;
    Ok(format!("The site is at {address}, on this computer only, until swimlab closes"))
}

#[cfg(target_arch = "wasm32")]
fn open_in_browser(_: Vec<(String, Vec<u8>)>) -> Result<String> {
    None.context("a page cannot serve a site")
}
