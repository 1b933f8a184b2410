//! A bot plays at random in random levels. Every tick is held to the rules in `traps`, `motion` and `view`.

mod judge;
mod level;
mod mesh;
mod motion;
mod played;
mod traps;
mod tuning;
mod view;

use std::path::Path;
use std::time::{Duration, Instant};

use include_dir::{Dir, include_dir};
use rayon::prelude::*;

use self::judge::{Fault, judge};
use self::level::Level;
use super::parse;
use crate::scene::Assets;
use crate::sim::Sim;

/// The scenes in which the bot has found a fault.
static FOUND: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tests/found_by_bot");

fn play(text: &str, folder: &Path) -> Option<Fault> {
    let scene = parse(text).unwrap_or_else(|error| panic!("{error}\n{text}")).scene;
    judge(Sim::new(scene, Assets::new(folder.to_owned())))
}

/// Takes out all that the fault does not need.
fn shrink(mut level: Level, mut fault: Fault, folder: &Path) -> (Level, Fault) {
    level.end_after(fault.time);
    for index in (0..level.objects.len()).rev() {
        let mut smaller = level.clone();
        smaller.objects.remove(index);
        if let Some(same) = play(&smaller.text(), folder).filter(|found| found.rule == fault.rule) {
            (level, fault) = (smaller, same);
        }
    }
    level.end_after(fault.time);
    (level, fault)
}

/// Plays 48 levels, or new ones for `SWIMLAB_BOT_MINUTES` from the seed `SWIMLAB_BOT_SEED`.
#[test]
fn the_bot_finds_nothing_in_random_levels() {
    let number = |name: &str| std::env::var(name).map_or(0, |text| text.parse().unwrap());
    let (first, deadline) = (number("SWIMLAB_BOT_SEED"), Duration::from_secs(60 * number("SWIMLAB_BOT_MINUTES")));
    let (folder, start) = (tempfile::tempdir().unwrap(), Instant::now());
    mesh::write_all(folder.path());
    let try_seed = |seed: u64| {
        let level = Level::random(seed);
        let fault = play(&level.text(), folder.path())?;
        let (level, fault) = shrink(level, fault, folder.path());
        let path = folder.path().join(format!("{seed}.toml"));
        std::fs::write(&path, level.text()).unwrap();
        let report = format!("{}: {fault}", path.display());
        println!("{report}");
        Some(report)
    };
    let (mut faults, mut next) = (Vec::new(), first);
    while next == first || (faults.len() < 10 && start.elapsed() < deadline) {
        faults.par_extend((next..next + 48).into_par_iter().filter_map(try_seed));
        next += 48;
    }
    println!("{} levels of {} s, from seed {first}", next - first, level::SECONDS);
    if !faults.is_empty() {
        _ = folder.keep();
        panic!("{}", faults.join("\n"));
    }
}

#[test]
fn what_the_bot_has_found_stays_mended() {
    let folder = tempfile::tempdir().unwrap();
    mesh::write_all(folder.path());
    let fault = |file: &include_dir::File<'_>| {
        play(file.contents_utf8().unwrap(), folder.path()).map(|fault| format!("{}: {fault}", file.path().display()))
    };
    assert_eq!(FOUND.files().filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_bot_finds_nothing_in_the_harbour() {
    let harbour = crate::scene::example("harbour").unwrap();
    for seed in 0..8 {
        let mut scene = harbour.scene.clone();
        scene.timeline = parse(&Level::random(seed).text()).unwrap().scene.timeline;
        if let Some(fault) = judge(Sim::new(scene, Assets::default())) {
            panic!("seed {seed}: {fault}");
        }
    }
}
