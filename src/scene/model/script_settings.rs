//! The scene's settings for a Luau script. They include the script's runtime state, so that a scene that is saved in
//! the middle of a run (a moment) goes on exactly.

use std::sync::Arc;

use glam::DVec2;

use crate::property::{Diagnostic, Field, Kind, Objects, Rule, Value, tunables};
use crate::scene::Timeline;

tunables! {
    pub struct ScriptSettings {
        /// When off, the script does not run.
        enabled: bool = true;
        /// The Luau code, which runs once a tick.
        source: String = String::new() => multiline().start();
        /// A file that holds the code instead, relative to the scene's file.
        file: String = String::new() => file(&["lua", "luau"]);
        /// Numbers that the script reads from `swimlab.parameters`. Each gets a slider, and is part of a tuning.
        parameters: Objects<Parameter> = Objects::default() => read_each_tick();
        /// What the script's `memory` table holds when it starts.
        memory: ScriptMemory = ScriptMemory::default() => memory();
        /// The rest of the script's state, which a saved moment needs to go on exactly.
        progress: ScriptProgress = ScriptProgress::default() => memory();
        /// The commands from the script's last tick, which take effect in the first tick of a saved moment.
        pending: Timeline = Timeline::default() => memory();
    }

    pub struct Parameter {
        /// The number that the script reads. Changing it does not restart the script.
        value: f64 = 0.0 => required();
        /// The lowest and the highest value, which are the ends of its slider.
        range: Option<DVec2> = None;
    }

    pub struct ScriptProgress {
        /// The script's position in its sequence of random numbers.
        random: i64 = 0 => range(0.0, 9e15);
        /// How strongly the script's underwater overlay tints the view.
        overlay: f64 = 0.0 => range(0.0, 1.0);
        /// How long the script has held the breath. If left out, the breath is not being held.
        breath_held: Option<f64> = None => at_least(0.0).unit("s");
        /// How long a full breath meter lasts.
        breath_capacity: f64 = 30.0 => at_least(0.001).unit("s");
    }
}

impl Parameter {
    /// The rule that the parameter's value must satisfy.
    pub fn rule(&self) -> Rule {
        self.range.map_or(Rule::ANY, |range| Rule::ANY.range(range.x, range.y)).required()
    }
}

/// A script's `memory`: a list, or a table in order of key. A number `n` that is a key of a table is spelt `[n]`.
#[derive(Clone, Debug)]
pub struct ScriptMemory(Arc<Value>);

impl ScriptMemory {
    pub fn new(mut value: Value) -> Self {
        // The order in which a script meets the keys must not depend on that of a file.
        sort_keys(&mut value);
        Self(Arc::new(value))
    }

    pub fn value(&self) -> &Value {
        &self.0
    }
}

fn sort_keys(value: &mut Value) {
    match value {
        Value::List(items) => {
            for item in items {
                sort_keys(item);
            }
        }
        Value::Table(table) => {
            table.sort_unstable_keys();
            for item in table.values_mut() {
                sort_keys(item);
            }
        }
        _ => {}
    }
}

impl Default for ScriptMemory {
    fn default() -> Self {
        Self::new(Value::List(Vec::new()))
    }
}

/// Comparing pointers first lets a memory that holds a NaN equal its own copies.
impl PartialEq for ScriptMemory {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Field for ScriptMemory {
    const KIND: Kind = Kind::Data;

    fn to_value(&self) -> Value {
        self.value().clone()
    }

    fn from_value(value: &Value, _: &Rule) -> Result<Self, Diagnostic> {
        match value {
            Value::List(_) | Value::Table(_) => Ok(Self::new(value.clone())),
            other => Err(Diagnostic::new(format!("must be a table, not {other}"))),
        }
    }
}
