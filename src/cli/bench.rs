//! `swimlab bench`: times a scene's ticks, and the water and the physics within them.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use super::flags::seconds;
use super::json::write_json;
use super::load::SceneArguments;
use crate::sim::TickStage;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// How long to simulate. At least one tick is timed
    #[arg(long, value_name = "S", value_parser = seconds, default_value_t = 5.0)]
    seconds: f64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The times are medians over the ticks.
#[derive(Serialize)]
struct Report {
    tick_ms: f64,
    water_ms: f64,
    physics_ms: f64,
    ticks: usize,
    props: usize,
    threads: usize,
}

pub fn bench(arguments: &Arguments) -> Result<()> {
    let mut sim = arguments.scene.load()?.start()?;
    let (mut ticks, mut water, mut physics) = (Vec::new(), Vec::new(), Vec::new());
    while ticks.is_empty() || !sim.has_lasted(arguments.seconds) {
        let start = Instant::now();
        let (mut lap, mut water_ms, mut physics_ms) = (start, 0.0, 0.0);
        sim.step_in_stages(|stage| {
            let spent = milliseconds_since(std::mem::replace(&mut lap, Instant::now()));
            match stage {
                TickStage::Water => water_ms += spent,
                TickStage::Physics => physics_ms += spent,
                TickStage::Other => {}
            }
        });
        sim.take_events();
        ticks.push(milliseconds_since(start));
        water.push(water_ms);
        physics.push(physics_ms);
    }
    let report = Report {
        ticks: ticks.len(),
        tick_ms: median(ticks),
        water_ms: median(water),
        physics_ms: median(physics),
        props: sim.world().props().count(),
        threads: rayon::current_num_threads(),
    };
    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(write_json(&mut out, &report)?);
    }
    let Report { tick_ms, water_ms, physics_ms, ticks, props, threads } = report;
    writeln!(out, "tick_ms     {tick_ms:9.4}\nwater_ms    {water_ms:9.4}\nphysics_ms  {physics_ms:9.4}")?;
    Ok(writeln!(out, "ticks       {ticks:9}\nprops       {props:9}\nthreads     {threads:9}")?)
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn median(mut values: Vec<f64>) -> f64 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}

/// Prints one row of the benchmark suite: its name, its value and its unit.
pub type PrintRow<'a> = &'a mut dyn FnMut(&str, f64, &str) -> std::io::Result<()>;
