//! `swimlab probe`: samples the water at each point on standard input.

use std::io::{self, BufRead, BufReader, BufWriter, Write};

use anyhow::{Context, Result};
use glam::DVec3;

use super::flags::one_of;
use super::json::write_json;
use super::load::SceneArguments;
use crate::import::without_byte_order_mark;
use crate::property::{Edit, Field, Rule, Value};
use crate::water::{Mode, Query};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// Set the water clock, in seconds
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = clock_time)]
    time: Option<f64>,
    /// How much of the waves to work out
    #[arg(long, value_name = "M", default_value = "default", ignore_case = true, value_parser = one_of::<Mode>(Mode::NAMES))]
    mode: Mode,
    /// Report no current
    #[arg(long)]
    ignore_flow: bool,
}

fn clock_time(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|time: &f64| time.is_finite()).ok_or("expected a number of seconds")
}

pub fn probe(arguments: &Arguments) -> Result<()> {
    let mut loaded = arguments.scene.load()?;
    if let Some(time) = arguments.time {
        loaded.scene.apply(&[Edit::set("world.water_time", time)]).context("--time")?;
    }
    let sim = loaded.start()?;
    let query = Query { mode: arguments.mode, ignore_flow: arguments.ignore_flow, ..Query::default() };
    let mut input = BufReader::new(io::stdin());
    let mut out = BufWriter::new(io::stdout().lock());
    let mut line = String::new();
    for number in 1.. {
        if input.buffer().is_empty() {
            // A program that waits for each answer before it asks again must get it.
            out.flush()?;
        }
        line.clear();
        if input.read_line(&mut line).context("cannot read standard input")? == 0 {
            break;
        }
        if let Some(point) = parse_point(&line).with_context(|| format!("line {number} of standard input"))? {
            write_json(&mut out, &sim.water().sample(point, query))?;
        }
    }
    Ok(out.flush()?)
}

/// Returns `None` for a blank line or a comment.
fn parse_point(line: &str) -> Result<Option<DVec3>> {
    let data = without_byte_order_mark(line).split('#').next().unwrap_or_default();
    let words = data.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let numbers: Vec<Value> = words.map(|word| word.parse().map_or_else(|_| word.into(), Value::Number)).collect();
    if numbers.is_empty() {
        return Ok(None);
    }
    DVec3::from_value(&Value::List(numbers), &Rule::ANY.unit("m")).map(Some).context("expected `x y z`")
}
