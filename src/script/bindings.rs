//! The Rust side of the Luau scripting API. Every function that a script calls arrives here by name, and either reads
//! the simulation or adds a command, a plot or a print to the script's `Output`.

use glam::DVec3;
use mlua::serde::SerializeOptions;
use mlua::{IntoLua, Lua, LuaSerdeExt, Value as LuaValue};
use serde::Serialize;

use super::budget::Budget;
use super::data::{Reader, resolve_empty_tables, to_lua};
use super::guard::check_settable;
use super::stack::running_line;
use super::{Output, ScriptCommand, World};
use crate::property::{Diagnostic, Edit, Field, Path, Rule, Table, Value, table_entries};
use crate::scene::{Command, InputChange, Scene, ScriptProgress};
use crate::water::{Mode, Query};

const MAX_PRINTS: usize = 200;
const MAX_PRINTED_BYTES: usize = 64 << 10;
const MAX_PLOTS: usize = 32;
const MAX_METERS: usize = 8;
const MAX_NAME_BYTES: usize = 1000;
/// What a call costs in steps, roughly in proportion to its time.
const CALL_STEPS: i64 = 5;
const QUERY_STEPS: i64 = 100;
const EDIT_STEPS: i64 = 1000;
/// The position in the random sequence wraps around here, so that a saved file holds it exactly.
const RANDOM_PERIOD: i64 = 1 << 52;

pub(super) enum Failure {
    /// The script's own mistake, which it may catch.
    Refused(Diagnostic),
    Lua(mlua::Error),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic)
    }
}

impl From<mlua::Error> for Failure {
    fn from(error: mlua::Error) -> Self {
        Self::Lua(error)
    }
}

/// Serves one script's calls during one tick, and collects its output.
pub(super) struct Bindings<'a, W> {
    id: &'a str,
    world: &'a W,
    budget: &'a Budget,
    /// The scene with this tick's edits, against which the next is checked.
    draft: Option<Scene>,
    printed_bytes: usize,
    pub output: Output,
}

fn argument<T: Field>(name: &str, value: &LuaValue, rule: Rule) -> Result<T, Diagnostic> {
    let value = Reader::default().read(value).and_then(|value| match value {
        Value::Text(text) if text.len() > MAX_NAME_BYTES => Err(Diagnostic::new("is longer than 1,000 bytes")),
        value => T::from_value(&value, &rule),
    });
    value.map_err(|diagnostic| diagnostic.within(name))
}

fn vector(parts: [&LuaValue; 3], unit: &'static str) -> Result<DVec3, Diagnostic> {
    let part = |index: usize| argument(["x", "y", "z"][index], parts[index], Rule::ANY.unit(unit));
    Ok(DVec3::new(part(0)?, part(1)?, part(2)?))
}

/// Converts a value to Lua with the fields that the trace prints, and `nil` for null.
fn serialize_to_lua(lua: &Lua, value: &impl Serialize) -> Result<LuaValue, Failure> {
    let options = SerializeOptions::new().serialize_none_to_null(false).set_array_metatable(false);
    Ok(lua.to_value_with(value, options)?)
}

/// Replaces the entry of that name, or adds one. `None` if the list is full.
fn upsert(list: &mut Vec<(String, f64)>, entry: (String, f64), capacity: usize) -> Option<()> {
    match list.iter().position(|(name, _)| *name == entry.0) {
        Some(index) => list[index] = entry,
        None if list.len() < capacity => list.push(entry),
        None => return None,
    }
    Some(())
}

fn hash_pair(a: u64, b: u64) -> u64 {
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(a).u64(..) ^ b).u64(..)
}

impl<'a, W: World> Bindings<'a, W> {
    pub fn new(id: &'a str, world: &'a W, progress: &ScriptProgress, budget: &'a Budget) -> Self {
        let mut progress = progress.clone();
        if let Some(held) = &mut progress.breath_held {
            let (_, _, dt) = world.clock();
            *held = (*held + dt).min(Rule::ANY.max);
        }
        let output = Output { progress, ..Output::default() };
        Self { id, world, budget, draft: None, printed_bytes: 0, output }
    }

    /// Runs the API function `name` with up to five arguments, and returns its result.
    pub fn call(&mut self, lua: &Lua, name: &str, arguments: [&LuaValue; 5]) -> Result<LuaValue, Failure> {
        self.budget.charge(CALL_STEPS);
        let world = self.world;
        let [a, b, c, d, _] = arguments;
        if let Some(value) = world.sensed().and_then(|sensed| sensed.call(name)) {
            return Ok(value.into_lua(lua)?);
        }
        match name {
            "character" => {
                // The character's table is small and built once a tick, and without a limit mlua need not guard each
                // allocation.
                let limit = lua.set_memory_limit(0)?;
                let character = serialize_to_lua(lua, &world.traced_character());
                lua.set_memory_limit(limit)?;
                character
            }
            "events" => serialize_to_lua(lua, &world.traced_events()),
            "input" => serialize_to_lua(lua, world.input()),
            "player_input" => serialize_to_lua(lua, &world.player_input()),
            "swimmer" => {
                self.budget.charge(QUERY_STEPS);
                serialize_to_lua(lua, &world.traced_swimmer(&argument::<String>("id", a, Rule::ANY)?))
            }
            "parameters" => {
                let parameters =
                    world.scene().scripts.find(self.id).into_iter().flat_map(|script| script.parameters.iter());
                Ok(LuaValue::Table(lua.create_table_from(parameters.map(|(name, it)| (&**name, it.value)))?))
            }
            "water_time" => Ok(LuaValue::Number(world.water().time)),
            "random" => Ok(LuaValue::Number(self.random())),
            "prop" => {
                self.budget.charge(QUERY_STEPS);
                serialize_to_lua(lua, &world.traced_prop(&argument::<String>("id", a, Rule::ANY)?))
            }
            "sample" | "sample_without_flow" => {
                self.budget.charge(QUERY_STEPS);
                let mode: Option<Mode> = argument("mode", d, Rule::ANY)?;
                let query = Query { ignore_flow: name != "sample", ..mode.unwrap_or_default().into() };
                serialize_to_lua(lua, &world.water().sample(vector([a, b, c], "m")?, query))
            }
            "get" => {
                self.budget.charge(QUERY_STEPS);
                let path = Path::parse(&argument::<String>("path", a, Rule::ANY)?);
                Ok(to_lua(lua, &world.scene().value(&path)?)?)
            }
            _ => Ok(self.call_for_effect(lua, name, arguments).map(|()| LuaValue::Nil)?),
        }
    }

    /// Runs one of the API's functions that return nothing.
    fn call_for_effect(&mut self, lua: &Lua, name: &str, [a, b, c, d, e]: [&LuaValue; 5]) -> Result<(), Diagnostic> {
        let progress = &mut self.output.progress;
        let any_number = Rule::ANY.range(f64::NEG_INFINITY, f64::INFINITY);
        match name {
            "print" => self.print(a),
            "randomseed" => {
                let seed: f64 = argument("seed", a, any_number)?;
                progress.random = (hash_pair(seed.to_bits(), 0) % RANDOM_PERIOD as u64) as i64;
            }
            "UpdateUnderwaterOverlay" => {
                progress.overlay = argument::<Option<f64>>("amount", a, any_number)?.unwrap_or(1.0).clamp(0.0, 1.0);
            }
            "HideUnderwaterOverlay" => progress.overlay = 0.0,
            "StartHoldingBreath" => {
                let seconds: Option<f64> = argument("seconds", a, Rule::ANY.at_least(0.001).unit("s"))?;
                progress.breath_capacity = seconds.unwrap_or(progress.breath_capacity);
                progress.breath_held.get_or_insert(0.0);
            }
            "StopHoldingBreath" => progress.breath_held = None,
            "plot" => {
                let point = (argument("name", a, Rule::ANY)?, argument("value", b, Rule::ANY.range(-1e15, 1e15))?);
                upsert(&mut self.output.plots, point, MAX_PLOTS)
                    .ok_or_else(|| Diagnostic::new(format!("a script can plot at most {MAX_PLOTS} curves")))?;
            }
            "meter" => {
                let meter =
                    (argument("name", a, Rule::ANY)?, argument::<f64>("fraction", b, any_number)?.clamp(0.0, 1.0));
                upsert(&mut self.output.meters, meter, MAX_METERS)
                    .ok_or_else(|| Diagnostic::new(format!("a script can show at most {MAX_METERS} meters")))?;
            }
            "set" => self.set(lua, Path::parse(&argument::<String>("path", a, Rule::ANY)?), b)?,
            "set_water_time" => self.set(lua, "world.water_time".into(), a)?,
            "scale_speed" => {
                self.push_command(lua, Command::ScaleSpeed(argument("factor", a, Rule::ANY.at_least(0.0))?))
            }
            "push" => {
                let object: String = argument("id", a, Rule::ANY)?;
                if object != "character" {
                    self.world.scene().prop_exists(&object)?;
                }
                let impulse = vector([b, c, d], "N s")?;
                let point = argument("point", e, Rule::ANY.unit("m"))?;
                self.push_command(lua, Command::Push { object: object.into(), impulse, point });
            }
            "drive" => match self.read(a)? {
                Value::List(keys) if keys.is_empty() => {}
                keys => self.drive(lua, table_entries(&keys)?)?,
            },
            _ => unreachable!("the prelude calls only these"),
        }
        Ok(())
    }

    /// Gives input to the character, or to the swimmer that the `keys` name.
    fn drive(&mut self, lua: &Lua, keys: &Table) -> Result<(), Diagnostic> {
        let input = InputChange::read(keys, &["swimmer"])?;
        let mut command = Command::Input(input);
        if let Some(swimmer) = keys.get("swimmer") {
            let swimmer = Field::from_value(swimmer, &Rule::ANY).map_err(|diagnostic| diagnostic.within("swimmer"))?;
            command = Command::Drive { swimmer, input };
        }
        command.subject().map_or(Ok(()), |swimmer| self.world.scene().exists(&swimmer))?;
        self.push_command(lua, command);
        Ok(())
    }

    fn read(&self, value: &LuaValue) -> Result<Value, Diagnostic> {
        let mut reader = Reader::default();
        let value = reader.read(value);
        self.budget.charge(EDIT_STEPS + CALL_STEPS * reader.values as i64);
        value
    }

    fn push_command(&mut self, lua: &Lua, command: Command) {
        self.budget.charge(QUERY_STEPS);
        self.output.orders.push(ScriptCommand { command, line: running_line(lua) });
    }

    fn set(&mut self, lua: &Lua, path: Path, value: &LuaValue) -> Result<(), Diagnostic> {
        let mut value = self.read(value).map_err(|diagnostic| diagnostic.under(&path))?;
        if let Some((kind, _)) = Scene::KIND.descend(&path) {
            resolve_empty_tables(&mut value, kind);
        }
        check_settable(&path, &value)?;
        let edit = Edit::set(path, value);
        self.draft.get_or_insert_with(|| self.world.scene().clone()).apply(std::slice::from_ref(&edit))?;
        // Consecutive edits join one command, so that the world is rebuilt once for all of them.
        match self.output.orders.last_mut() {
            Some(ScriptCommand { command: Command::Edit(edits), .. }) => edits.push(edit),
            _ => self.push_command(lua, Command::Edit(vec![edit])),
        }
        Ok(())
    }

    fn print(&mut self, text: &LuaValue) {
        let prints = &mut self.output.prints;
        if self.printed_bytes > MAX_PRINTED_BYTES {
            return;
        }
        let Some(text) = text.as_string() else { return };
        let text = text.as_bytes();
        let room = if prints.len() < MAX_PRINTS { MAX_PRINTED_BYTES - self.printed_bytes } else { 0 };
        if room > 0 {
            prints.push(String::from_utf8_lossy(&text[..text.len().min(room)]).into_owned());
        }
        self.printed_bytes += text.len();
        if room == 0 || text.len() > room {
            prints.push("(the rest of this tick's output is dropped: the limit is 200 lines or 64 KiB)".to_owned());
            self.printed_bytes = usize::MAX;
        }
    }

    /// The next random number, from 0 up to 1. Each script has a sequence of its own, so adding one leaves the others' alone.
    fn random(&mut self) -> f64 {
        let sequence = self.id.bytes().map(u64::from).fold(self.world.scene().world.seed as u64, hash_pair);
        let place = &mut self.output.progress.random;
        *place = (*place + 1) % RANDOM_PERIOD;
        fastrand::Rng::with_seed(hash_pair(sequence, *place as u64)).f64()
    }
}
