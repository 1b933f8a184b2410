//! Runs one tick of a user's script in a sandboxed Luau virtual machine, within limits on steps and memory. Each thread
//! keeps one machine. Here, a run is one tick of one script.
//!
//! Its libraries are frozen, each run has fresh globals, and garbage is collected only between
//! runs, so no run can tell what the machine did before.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, LuaString, StdLib, Table, Value as LuaValue, VmState};

use super::bindings::{Bindings, Failure};
use super::budget::Budget;
use super::data::{Reader, to_lua};
use super::error::split_position;
use super::helix::{self, Functions};
use super::stack::running_line;
use super::{Output, Program, ScriptError, World, portable_math};
use crate::property::Diagnostic;
use crate::scene::{ScriptMemory, ScriptProgress};

const MAX_BYTES: usize = 64 << 20;
/// The memory limit on a machine that is reused, whose count of bytes depends a little on its past. A run that needs
/// more is repeated on a new machine, where the count is exact.
const SHARED_BYTES: usize = MAX_BYTES / 4;
/// Garbage is collected once this much has built up.
const GARBAGE_BYTES: usize = 1 << 20;
const MAX_MESSAGE_CHARS: usize = 2000;
/// A call that is refused may have read a large table first, and `pcall` lets a script try again.
const REFUSAL_STEPS: i64 = 2000;

thread_local! {
    static MACHINE: RefCell<Machine> = RefCell::new(Machine::new());
}

/// Runs one tick of the script `id`. After an error, only the output's prints count.
pub fn run(
    id: &str,
    program: &Arc<Program>,
    (memory, progress): (&ScriptMemory, &ScriptProgress),
    world: &impl World,
) -> (Output, Option<ScriptError>) {
    let attempt = |machine: &mut Machine, max_bytes| machine.run(id, program, (memory, progress), world, max_bytes);
    let (output, abort) = match MACHINE.with_borrow_mut(|machine| attempt(machine, SHARED_BYTES)) {
        (_, Some(Abort { is_out_of_memory: true, .. })) => attempt(&mut Machine::new(), MAX_BYTES),
        outcome => outcome,
    };
    (output, abort.map(|abort| abort.error))
}

struct Abort {
    error: ScriptError,
    is_out_of_memory: bool,
}

impl Abort {
    fn out_of_memory(line: Option<usize>) -> Self {
        let message = "it took more memory than the limit of 64 MiB a tick".to_owned();
        Self { error: ScriptError { line, message }, is_out_of_memory: true }
    }

    fn at(line: Option<usize>, message: &str) -> Self {
        let message = message.chars().take(MAX_MESSAGE_CHARS).collect();
        Self { error: ScriptError { line, message }, is_out_of_memory: false }
    }
}

/// What the machine's callbacks share with a run.
#[derive(Default)]
struct RunMonitor {
    budget: Budget,
    abort: Cell<Option<Abort>>,
}

struct Machine {
    /// Gives a run its globals.
    make_globals: Function,
    xpcall: Function,
    error_handler: Function,
    /// The loaded programs by their address, which the weak reference keeps from being used again.
    loaded: HashMap<*const Program, (Weak<Program>, Function)>,
    monitor: Rc<RunMonitor>,
    bytes_in_use: usize,
    lua: Lua,
}

fn abort_for_error(error: &LuaValue, line: Option<usize>, monitor: &RunMonitor) -> Abort {
    if let Some(overrun) = monitor.budget.overrun() {
        return Abort::at(line, overrun);
    }
    match error {
        // Rust raises an error of its own only when Lua has no room for its answer.
        LuaValue::Error(_) => Abort::out_of_memory(line),
        LuaValue::String(text) => match text.to_string_lossy().as_str() {
            "not enough memory" | "error in error handling" => Abort::out_of_memory(line),
            text => match split_position(text, "script") {
                Some((line, message)) => Abort::at(Some(line), message),
                None => Abort::at(line, split_position(text, "prelude").map_or(text, |(_, message)| message)),
            },
        },
        LuaValue::Integer(number) => Abort::at(line, &number.to_string()),
        LuaValue::Number(number) => Abort::at(line, &number.to_string()),
        other => Abort::at(line, &format!("it raised a {} as an error", other.type_name())),
    }
}

/// The function that runs `meter.luau` on the libraries that it is given.
fn meter_installer(lua: &Lua, monitor: &Rc<RunMonitor>, pow: Function) -> mlua::Result<Function> {
    let with_budget = |act: fn(&Budget, i64)| {
        let monitor = monitor.clone();
        lua.create_function(move |_, steps: f64| {
            act(&monitor.budget, steps as i64);
            Ok(())
        })
    };
    let hooks = (with_budget(Budget::charge)?, with_budget(Budget::raise_step_cost)?, pow);
    let globals = lua.create_table()?;
    for name in ["rawget", "rawlen", "select", "type"] {
        globals.set(name, lua.globals().get::<Function>(name)?)?;
    }
    // This lets Luau run those inline.
    globals.set_safeenv(true);
    let meter = lua.load(include_str!("meter.luau")).set_name("=prelude").set_environment(globals).into_function()?;
    lua.create_function(move |_, libraries: Table| meter.call::<Table>((libraries, &hooks.0, &hooks.1, &hooks.2)))
}

impl Machine {
    fn new() -> Self {
        Self::build().expect("the prelude is valid")
    }

    fn build() -> mlua::Result<Self> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::BIT | StdLib::VECTOR;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        lua.gc_stop();
        let names = |functions: Functions| functions.iter().map(|(name, _)| *name).collect::<Vec<_>>();
        let monitor = Rc::new(RunMonitor::default());
        let portable_math = portable_math::functions(&lua)?;
        let install_meter = meter_installer(&lua, &monitor, portable_math.get("pow")?)?;
        let prelude = lua.load(include_str!("prelude.luau")).set_name("=prelude");
        let make_globals = prelude.call((
            names(helix::MOVEMENT),
            names(helix::RECEIVER),
            portable_math,
            super::vectors::define_vectors(&lua)?,
            install_meter,
        ))?;

        let counter = monitor.clone();
        lua.set_interrupt(move |_| {
            counter.budget.step();
            counter.budget.overrun().map_or(Ok(VmState::Continue), |overrun| Err(mlua::Error::runtime(overrun)))
        });
        let error_monitor = monitor.clone();
        let error_handler = lua.create_function(move |lua, error: LuaValue| {
            error_monitor.abort.set(Some(abort_for_error(&error, running_line(lua), &error_monitor)));
            Ok(())
        })?;
        let xpcall = lua.globals().get("xpcall")?;
        Ok(Self {
            make_globals,
            xpcall,
            error_handler,
            loaded: HashMap::new(),
            monitor,
            bytes_in_use: lua.used_memory(),
            lua,
        })
    }

    fn run(
        &mut self,
        id: &str,
        program: &Arc<Program>,
        (memory, progress): (&ScriptMemory, &ScriptProgress),
        world: &impl World,
        max_bytes: usize,
    ) -> (Output, Option<Abort>) {
        let monitor = self.monitor.clone();
        monitor.budget.reset();
        let mut host = Bindings::new(id, world, progress, &monitor.budget);
        let ran = self.load(program).and_then(|body| self.call(&body, &mut host, memory, world, max_bytes));
        self.lua.set_memory_limit(0).expect("the machine owns its memory");

        let mut output = host.output;
        let abort = match (monitor.abort.take(), ran) {
            (Some(abort), _) => Some(abort),
            (None, Ok(Some(memory))) => match read_memory(&memory) {
                Ok(memory) => {
                    output.memory = memory;
                    None
                }
                Err(diagnostic) => Some(Abort::at(None, &diagnostic.to_string())),
            },
            // Memory ran out before the error's line could be recorded.
            (None, _) => Some(Abort::out_of_memory(None)),
        };
        self.collect_garbage();
        (output, abort)
    }

    fn load(&mut self, program: &Arc<Program>) -> mlua::Result<Function> {
        if let Some((_, body)) = self.loaded.get(&Arc::as_ptr(program)) {
            return Ok(body.clone());
        }
        let body = self.lua.load(&program.bytecode).set_name("=script").set_mode(ChunkMode::Binary).into_function()?;
        self.loaded.insert(Arc::as_ptr(program), (Arc::downgrade(program), body.clone()));
        Ok(body)
    }

    /// The script's `memory` after its body has run, or `None` if that raised an error.
    fn call<W: World>(
        &self,
        body: &Function,
        host: &mut Bindings<'_, W>,
        memory: &ScriptMemory,
        world: &W,
        max_bytes: usize,
    ) -> mlua::Result<Option<LuaValue>> {
        let lua = &self.lua;
        lua.scope(|scope| {
            let host = scope.create_function_mut(
                |lua, (name, a, b, c, d, e): (LuaString, LuaValue, LuaValue, LuaValue, LuaValue, LuaValue)| match host
                    .call(lua, &name.to_str()?, [&a, &b, &c, &d, &e])
                {
                    Ok(value) => Ok((value, None)),
                    Err(Failure::Refused(diagnostic)) => {
                        self.monitor.budget.charge(REFUSAL_STEPS);
                        Ok((LuaValue::Nil, Some(diagnostic.to_string())))
                    }
                    Err(Failure::Lua(error)) => Err(error),
                },
            )?;
            let (tick, time, dt) = world.clock();
            let has_sensor = world.sensed().map(|sensed| sensed.settings.sensor.enabled);
            let globals: Table =
                self.make_globals.call((host, to_lua(lua, memory.value())?, tick as f64, time, dt, has_sensor))?;
            body.set_environment(globals.clone())?;
            lua.set_memory_limit(lua.used_memory() + max_bytes)?;
            let finished = self.xpcall.call::<bool>((body, &self.error_handler));
            lua.set_memory_limit(0)?;
            if finished? { globals.raw_get("memory").map(Some) } else { Ok(None) }
        })
    }

    fn collect_garbage(&mut self) {
        if self.lua.used_memory() > self.bytes_in_use + GARBAGE_BYTES {
            self.loaded.retain(|_, (program, _)| program.strong_count() > 0);
            for (_, body) in self.loaded.values() {
                // The function's old globals would otherwise keep alive all that its last run made.
                body.set_environment(self.lua.globals()).expect("the stack has room");
            }
            self.lua.gc_collect().expect("no script has a finalizer");
            self.lua.gc_stop();
            self.bytes_in_use = self.lua.used_memory();
        }
    }
}

fn read_memory(memory: &LuaValue) -> Result<ScriptMemory, Diagnostic> {
    match memory {
        LuaValue::Nil => Ok(ScriptMemory::default()),
        LuaValue::Table(_) => Reader::default().read(memory).map(ScriptMemory::new),
        other => Err(Diagnostic::new(format!("must be a table, not a {}", other.type_name()))),
    }
    .map_err(|diagnostic| diagnostic.within("memory"))
}
