//! The benchmark suite's rows for swimmers, triggers, moving solids and ropes.

use std::time::Instant;

use anyhow::Result;

use super::bench::{PrintRow, median};
use crate::scene::{Assets, SceneFile, Text};
use crate::sim::Sim;

const FEW: usize = 200;
const MANY: usize = 10 * FEW;
const SEA: &str = "format = 2
character.position = [-20, -4, 0]
solids.bed = { position = [0, -6.5, 0], size = [4000, 1, 4000] }
water.sea = { kind = 'ocean', shoaling = false, waves = [{ wavelength = 17, amplitude = 0.15 }, { wavelength = 7, amplitude = 0.05 }] }
";

/// The scene's text for the object of this index, whose place is at this X and Z.
type Maker = fn(usize, usize, usize) -> String;

const KINDS: [(&str, Maker); 4] = [
    ("swimmers", |index, x, z| {
        let path = format!("[[{x}, -4, {}], [{x}, -4, {z}]]", z + 12);
        format!("swimmers.s{index} = {{ position = [{x}, -4, {z}], behavior = 'path', loop = true, path = {path} }}\n")
    }),
    ("triggers", |index, x, z| {
        format!("triggers.t{index} = {{ position = [{x}, -4, {z}], enter = [{{ respawn = true }}] }}\n")
    }),
    ("moving solids", |index, x, z| {
        format!("solids.m{index} = {{ position = [{x}, -4, {z}], motion.path = [[{x}, 0, {z}]] }}\n")
    }),
    ("moored props", |index, x, z| {
        format!(
            "props.p{index}.position = [{x}, 0, {z}]\nropes.r{index} = {{ prop = 'p{index}', anchor = [{x}, -6, {z}] }}\n"
        )
    }),
];

/// Times a tick with many of each kind, and compares that with a tenth as many.
pub fn run(report: PrintRow<'_>) -> Result<()> {
    for (name, make) in KINDS {
        let many = tick_seconds(MANY, make)?;
        report(&format!("A tick with {MANY} {name}"), 1e3 * many, "ms")?;
        report(&format!("Those {name}, over {FEW}"), many / tick_seconds(FEW, make)?, "×")?;
    }
    Ok(())
}

fn tick_seconds(count: usize, make: Maker) -> Result<f64> {
    let objects: String = (0..count).map(|index| make(index, index % 50 * 20, index / 50 * 20)).collect();
    let scene = SceneFile::parse(Text::new("benchmark", &format!("{SEA}{objects}")))?.scene;
    let mut sim = Sim::new(scene, Assets::default());
    let mut ticks = Vec::new();
    while !sim.has_lasted(4.0) {
        let start = Instant::now();
        sim.step();
        ticks.push(start.elapsed().as_secs_f64());
    }
    Ok(median(ticks))
}
