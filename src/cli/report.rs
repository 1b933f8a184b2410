//! `swimlab report`: sums up playtesters' result files in words, as JSON or as an HTML page.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::json::write_json;
use super::load::SceneArguments;
use crate::exchange::playtest::{Map, Report, notices, page, result_files};
use crate::exchange::{OutputKind, check_output};
use crate::scene::write_atomically;
use crate::sim::Sim;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// The files that testers sent back, or folders of them
    #[arg(required = true, value_name = "RESULT")]
    results: Vec<PathBuf>,
    /// Print one JSON object instead of words
    #[arg(long)]
    json: bool,
    /// Write the whole report as one page
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
}

pub fn report(arguments: &Arguments) -> Result<()> {
    let loaded = arguments.scene.load()?;
    loaded.scene.plan().map_err(|diagnostic| loaded.file.text.error(diagnostic))?;
    let files =
        arguments.results.iter().flat_map(|path| if path.is_dir() { result_files(path) } else { vec![path.clone()] });
    let files: Vec<PathBuf> = files.collect();
    if let Some(path) = &arguments.out {
        check_output(path, OutputKind::Report, &[loaded.inputs(), files.clone()].concat())?;
    }
    let report = Report::read(&loaded.scene, &files, &|| false)?;
    for warning in &report.warnings {
        eprintln!("warning: {warning}");
    }
    ensure!(!report.testers.is_empty(), "there is no result to report on");
    if let Some(path) = &arguments.out {
        let sim = Sim::new(loaded.scene.clone(), loaded.file.assets());
        let maps = Map::all(&loaded.scene, &report, &sim.world().environment);
        write_atomically(path, page(&loaded.scene, &report, &maps).as_bytes())?;
    }

    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(write_json(&mut out, &report)?);
    }
    for notice in notices(&report) {
        writeln!(out, "{notice}\n")?;
    }
    writeln!(out, "{}\n", report.verdict())?;
    write_table(&mut out, &report.table())?;
    if report.differences.len() > 1 {
        writeln!(out)?;
        write_table(&mut out, &report.differences)?;
    }
    Ok(())
}

fn write_table(out: &mut impl Write, table: &[Vec<String>]) -> Result<()> {
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for row in table {
        let cells: Vec<String> =
            row.iter().enumerate().map(|(column, cell)| format!("{cell:<0$}", width(column))).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}
