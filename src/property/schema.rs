//! The metadata of a tunable setting (a property): its name, its `Kind` of value, and its `Rule`. The methods of
//! `Rule`, such as `range` and `unit`, are the words that follow `=>` in a `tunables!` declaration.

use heck::ToTitleCase;
use thousands::Separable;

use super::{Diagnostic, Stale, Value};

/// Coordinates stay within 1,000 km of the origin.
pub const WORLD_LIMIT: f64 = 1e6;

#[derive(Clone, Copy, Debug)]
pub struct Property {
    /// The property's key in files and paths.
    pub name: &'static str,
    /// The name of the Rust field that holds it.
    pub field: &'static str,
    /// The declaration's doc comment, which starts each of its lines with a space.
    pub doc: &'static str,
    pub kind: Kind,
    pub default: fn() -> Value,
    pub rule: Rule,
}

impl Property {
    pub const fn declared(
        field: &'static str,
        doc: &'static str,
        kind: Kind,
        default: fn() -> Value,
        rule: Rule,
    ) -> Self {
        let name = if rule.key.is_empty() { field } else { rule.key };
        let kind = if let Some(names) = rule.among { Kind::Choice(names) } else { kind };
        Self { name, field, doc, kind, default, rule }
    }

    /// Calls `act` with the part of `path` that lies below this property, and puts the property's key on any error.
    pub fn descend<T>(
        &self,
        path: &[String],
        act: impl FnOnce(&[String]) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if self.rule.is_flat { act(path) } else { act(&path[1..]).map_err(|diagnostic| diagnostic.within(self.name)) }
    }

    pub fn help(&self) -> &'static str {
        self.doc.trim()
    }

    /// The name as the interface shows it: `swim_depth` is "Swim Depth".
    pub fn label(&self) -> String {
        self.name.to_title_case()
    }

    /// Whether the sibling that the property `needs` is off or 0 in its `table`, or the one that overrides it is on.
    pub fn is_dormant_in(&self, table: &Value) -> bool {
        let switch = self.rule.needs.and_then(|key| table.entry(key));
        let overriding = self.rule.overridden_by.and_then(|key| table.entry(key)?.as_number());
        matches!(switch, Some(Value::Bool(false) | Value::Number(0.0))) || overriding.is_some_and(|it| it > 0.0)
    }

    /// Whether the property has any effect, given the other values of its `table`.
    pub fn applies_in(&self, table: &Value) -> bool {
        self.rule.when.is_none_or(|(key, choices)| {
            table.entry(key).and_then(Value::as_text).is_some_and(|text| choices.contains(&text))
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Switch,
    Number,
    Integer,
    Vector,
    Color,
    Choice(&'static [&'static str]),
    Text,
    List(&'static Kind),
    Optional(&'static Kind),
    Table(&'static [Property]),
    /// Tables under names of the user's choosing.
    Objects(&'static Kind),
    /// Data with a layout of its own, which no widget edits.
    Data,
}

impl Kind {
    /// The kind of the value that an optional property holds when it is there.
    pub fn present(self) -> Self {
        match self {
            Self::Optional(inner) => *inner,
            kind => kind,
        }
    }

    pub fn properties(self) -> &'static [Property] {
        match self.present() {
            Self::Table(properties) => properties,
            _ => &[],
        }
    }

    pub fn property(self, name: &str) -> Option<&'static Property> {
        self.properties().iter().find(|property| property.name == name)
    }

    /// The kind at `path` below this one, and the last declaration passed on the way there.
    pub fn descend(self, path: &[String]) -> Option<(Self, &'static Property)> {
        let mut kind = self;
        let mut declared = None;
        for key in path {
            kind = match kind.present() {
                Self::List(item) | Self::Objects(item) => *item,
                Self::Vector => Self::Number,
                table => declared.insert(table.property(key)?).kind,
            };
        }
        Some((kind, declared?))
    }

    /// Whether the property at `path` below this one is the path of a file.
    pub fn names_file(self, path: &[String]) -> bool {
        self.descend(path).is_some_and(|(_, property)| matches!(property.rule.role, Role::File(_)))
    }

    /// `value` without the entries that only repeat a default.
    pub fn without_defaults(self, value: Value) -> Value {
        match (self.present(), value) {
            (Self::Table(_), Value::Table(table)) => Value::table(table.into_iter().filter_map(|(key, value)| {
                let property = self.property(&key)?;
                let needed = property.rule.required || value != (property.default)();
                needed.then(|| (key, property.kind.without_defaults(value)))
            })),
            (Self::List(item), Value::List(items)) => {
                Value::List(items.into_iter().map(|value| item.without_defaults(value)).collect())
            }
            (_, value) => value,
        }
    }
}

/// How the interface treats a property, where its kind does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// The property is in a collapsed section below the main properties.
    Advanced,
    /// The property is runtime state. Only Save Moment, which saves a run in progress as a scene, writes it.
    Memory,
    /// The property is the path of a file with one of these extensions, relative to the scene's file.
    File(&'static [&'static str]),
    Multiline,
}

/// The limits and options of one property. A declaration starts from [`Rule::ANY`] and chains the methods.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub unit: &'static str,
    pub min: f64,
    pub max: f64,
    /// The useful part of the range. Values outside it can still be typed.
    pub slider: Option<(f64, f64)>,
    pub required: bool,
    pub max_items: usize,
    /// The property allows only these of its type's choices.
    pub among: Option<&'static [&'static str]>,
    /// The property only applies while the named sibling has one of these choices.
    pub when: Option<(&'static str, &'static [&'static str])>,
    /// The property does nothing while the named sibling is off, or 0.
    pub needs: Option<&'static str>,
    /// The property does nothing while the named sibling is above 0.
    pub overridden_by: Option<&'static str>,
    /// The property is off at 0, and its switch turns it on with this value.
    pub on_value: Option<f64>,
    pub role: Role,
    /// The title of the inspector section that an advanced property is in.
    pub section: Option<&'static str>,
    /// What a change invalidates. With `None`, the property inherits this from its table, or else invalidates
    /// everything.
    pub invalidates: Option<Stale>,
    /// Setting the property counts as a change even if the value is the same, because it teleports, restarts or
    /// reloads.
    pub acts_when_set: bool,
    /// The property's key in files and paths, if that is not its field's name.
    pub key: &'static str,
    /// The property is a table whose entries count as those of the table that it is in.
    pub is_flat: bool,
}

impl Rule {
    pub const ANY: Self = Self {
        unit: "",
        min: -WORLD_LIMIT,
        max: WORLD_LIMIT,
        slider: None,
        required: false,
        max_items: usize::MAX,
        among: None,
        when: None,
        needs: None,
        overridden_by: None,
        on_value: None,
        role: Role::Plain,
        section: None,
        invalidates: None,
        acts_when_set: false,
        key: "",
        is_flat: false,
    };

    /// Gives the property another key in files and paths than its field's name.
    pub const fn key(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    /// Lists a nested table's properties as its parent's own.
    pub const fn flatten(self) -> Self {
        Self { is_flat: true, ..self }
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// The allowed range, which is also the slider's unless [`Self::slider`] follows.
    pub const fn range(self, min: f64, max: f64) -> Self {
        Self { min, max, slider: Some((min, max)), ..self }
    }

    pub const fn at_least(self, min: f64) -> Self {
        Self { min, ..self }
    }

    pub const fn slider(self, low: f64, high: f64) -> Self {
        Self { slider: Some((low, high)), ..self }
    }

    /// Allows zero or more, with a slider that ends at `high`.
    pub const fn positive(self, high: f64) -> Self {
        self.at_least(0.0).slider(0.0, high)
    }

    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub const fn max_items(self, max_items: usize) -> Self {
        Self { max_items, ..self }
    }

    /// Allows only these of the choices that the property's type has.
    pub const fn among(self, names: &'static [&'static str]) -> Self {
        Self { among: Some(names), ..self }
    }

    /// Declares that the property applies only while its sibling `key` is one of the `choices`.
    pub const fn when(self, key: &'static str, choices: &'static [&'static str]) -> Self {
        Self { when: Some((key, choices)), ..self }
    }

    /// Puts the property in the inspector's collapsed section.
    pub const fn advanced(self) -> Self {
        Self { role: Role::Advanced, ..self }
    }

    /// Puts the property in a collapsed section of the inspector with this title.
    pub const fn under(self, section: &'static str) -> Self {
        Self { section: Some(section), ..self.advanced() }
    }

    /// Declares that the property does nothing while its sibling `key` is off, or 0.
    pub const fn needs(self, key: &'static str) -> Self {
        Self { needs: Some(key), ..self }
    }

    /// Declares that the property does nothing while its sibling `key` is above 0.
    pub const fn overridden_by(self, key: &'static str) -> Self {
        Self { overridden_by: Some(key), ..self }
    }

    /// Declares that 0 turns the property off. The inspector gives it a switch, which turns it on with `value`.
    pub const fn switches_on_to(self, value: f64) -> Self {
        Self { on_value: Some(value), ..self }
    }

    /// Declares that the property is saved runtime state, and not a setting for people to edit.
    pub const fn memory(self) -> Self {
        Self { role: Role::Memory, ..self }
    }

    /// Declares that the property names a file. Setting it loads the file again.
    pub const fn file(self, extensions: &'static [&'static str]) -> Self {
        Self { role: Role::File(extensions), acts_when_set: true, ..self }
    }

    pub const fn multiline(self) -> Self {
        Self { role: Role::Multiline, ..self }
    }

    /// Declares what a change to the property must rebuild.
    pub const fn invalidates(self, stale: Stale) -> Self {
        Self { invalidates: Some(stale), ..self }
    }

    /// Declares that the property is cosmetic, as a colour is. A change affects how things look, never the simulation,
    /// so it rebuilds nothing.
    pub const fn look(self) -> Self {
        self.invalidates(Stale::empty())
    }

    /// Declares that nothing is built from the property, so a change rebuilds nothing.
    pub const fn read_each_tick(self) -> Self {
        self.invalidates(Stale::RULES)
    }

    /// Declares that the property is an initial value, such as a prop's position or velocity, which the simulation then
    /// moves on from. Setting it during a run resets that state to it at once, even if the value is the same.
    pub const fn start(self) -> Self {
        Self { acts_when_set: true, ..self.read_each_tick() }
    }

    /// The allowed range in words: "from 0.1 to 1".
    pub fn allowed(&self) -> String {
        let range = format!("from {} to {} {}", self.min, self.max, self.unit);
        let is_coordinate = self.unit == "m" && self.min == -WORLD_LIMIT;
        let limit = if is_coordinate { " (within 1,000 km)" } else { "" };
        format!("{}{limit}", range.trim_end())
    }

    /// Refuses a list of `count` items if that is too many. `qualifier` follows the count in the message.
    pub fn check_length(&self, count: usize, qualifier: &str) -> Result<(), Diagnostic> {
        if count > self.max_items {
            let [count, limit] = [count, self.max_items].map(|number| number.separate_with_commas());
            return Err(Diagnostic::new(format!("has {count} {qualifier}items; the limit is {limit}")));
        }
        Ok(())
    }

    /// The number in `value`, or an error if it is not a number in the allowed range.
    pub fn number(&self, value: &Value) -> Result<f64, Diagnostic> {
        value
            .as_number()
            .filter(|number| (self.min..=self.max).contains(number))
            .ok_or_else(|| Diagnostic::new(format!("must be a number {}, not {value}", self.allowed())))
    }
}
