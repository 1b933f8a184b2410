//! The `Field` trait, which every type that a scene property can have implements: it converts to and from the dynamic
//! `Value`, validates, and applies edits. This file also implements it for numbers, text, vectors and `Option`.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Change, Diagnostic, Edit, Kind, Path, Property, Rule, Table, Value, unknown_key};

pub trait Field: Clone + PartialEq {
    const KIND: Kind;

    fn to_value(&self) -> Value;

    /// Checks `value` against `rule` and builds the field from it.
    fn from_value(value: &Value, rule: &Rule) -> Result<Self, Diagnostic>;

    /// The value at `path` below this field. An empty path gives the whole field.
    fn value_at(&self, path: &[String]) -> Result<Value, Diagnostic> {
        match path.first() {
            None => Ok(self.to_value()),
            Some(key) => Err(has_no_parts(key)),
        }
    }

    /// Applies `change` at `path` below this field. After an error the field may be half changed.
    fn edit(&mut self, path: &[String], change: &Change, rule: &Rule) -> Result<(), Diagnostic> {
        match path.first() {
            None => self.assign(change, rule),
            Some(key) => Err(has_no_parts(key)),
        }
    }

    /// Replaces the whole field with the value in `change`.
    fn assign(&mut self, change: &Change, rule: &Rule) -> Result<(), Diagnostic> {
        match change {
            Change::Set(value) | Change::Spawn(value) => *self = Self::from_value(value, rule)?,
            Change::Delete => return Err(Diagnostic::new("cannot be deleted, only set")),
        }
        Ok(())
    }

    /// Appends the edits that turn this field, which lies at `path`, into `new`.
    fn diff(&self, new: &Self, path: &Path, edits: &mut Vec<Edit>) {
        if self != new {
            edits.push(Edit::set(path.clone(), new.to_brief_value()));
        }
    }

    /// The value as a person would write it, without the entries that repeat a default.
    fn to_brief_value(&self) -> Value {
        Self::KIND.without_defaults(self.to_value())
    }
}

fn has_no_parts(key: &str) -> Diagnostic {
    Diagnostic::new(format!("is a single value, so it has no `{key}`"))
}

pub fn table_entries(value: &Value) -> Result<&Table, Diagnostic> {
    match value {
        Value::Table(table) => Ok(table),
        other => Err(Diagnostic::new(format!("must be a table, not {other}"))),
    }
}

/// Refuses a `table` that leaves out a property that has no default.
pub fn check_required(table: &Table, properties: &[Property]) -> Result<(), Diagnostic> {
    let is_missing = |p: &&Property| p.rule.required && !table.contains_key(p.name);
    let Some(missing) = properties.iter().find(is_missing) else {
        return Ok(());
    };
    let wanted = match missing.kind {
        Kind::Choice(names) => format!("one of {}", names.join(", ")),
        _ => missing.help().to_owned(),
    };
    Err(Diagnostic::new(format!("is missing and has no default: {wanted}")).within(missing.name))
}

fn matches_choice(name: &str, text: &str) -> bool {
    american_spelling(name).into_iter().chain([name]).any(|spelling| spelling.eq_ignore_ascii_case(text))
}

/// The American spelling of a choice's `name`, if it differs.
pub fn american_spelling(name: &str) -> Option<&'static str> {
    match name {
        "metres" => Some("meters"),
        "centimetres" => Some("centimeters"),
        _ => None,
    }
}

/// The index of the name that `value` spells, in any letter case.
pub fn choose(value: &Value, names: &[&str]) -> Result<usize, Diagnostic> {
    value
        .as_text()
        .and_then(|text| names.iter().position(|name| matches_choice(name, text.trim())))
        .ok_or_else(|| Diagnostic::new(format!("must be one of {}, not {value}", names.join(", "))))
}

impl Field for bool {
    const KIND: Kind = Kind::Switch;

    fn to_value(&self) -> Value {
        Value::Bool(*self)
    }

    fn from_value(value: &Value, _: &Rule) -> Result<Self, Diagnostic> {
        match value {
            Value::Bool(on) => Ok(*on),
            other => Err(Diagnostic::new(format!("must be true or false, not {other}"))),
        }
    }
}

impl Field for f64 {
    const KIND: Kind = Kind::Number;

    fn to_value(&self) -> Value {
        Value::Number(*self)
    }

    fn from_value(value: &Value, rule: &Rule) -> Result<Self, Diagnostic> {
        rule.number(value)
    }
}

impl Field for i64 {
    const KIND: Kind = Kind::Integer;

    fn to_value(&self) -> Value {
        Value::Number(*self as f64)
    }

    fn from_value(value: &Value, rule: &Rule) -> Result<Self, Diagnostic> {
        match rule.number(value) {
            Ok(number) if number.fract() == 0.0 => Ok(number as Self),
            _ => Err(Diagnostic::new(format!("must be a whole number {}, not {value}", rule.allowed()))),
        }
    }
}

impl Field for String {
    const KIND: Kind = Kind::Text;

    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }

    fn from_value(value: &Value, _: &Rule) -> Result<Self, Diagnostic> {
        let text = value.as_text().ok_or_else(|| Diagnostic::new(format!("must be text in quotes, not {value}")))?;
        // A multi-line string must not depend on the line endings of its file.
        Ok(text.replace("\r\n", "\n"))
    }
}

impl Field for Arc<str> {
    const KIND: Kind = Kind::Text;

    fn to_value(&self) -> Value {
        Value::from(&**self)
    }

    fn from_value(value: &Value, rule: &Rule) -> Result<Self, Diagnostic> {
        String::from_value(value, rule).map(Self::from)
    }
}

fn number_array<const N: usize>(value: &Value, rule: &Rule) -> Result<[f64; N], Diagnostic> {
    let refuse = || Diagnostic::new(format!("must be a list of {N} numbers, each {}, not {value}", rule.allowed()));
    let Value::List(items) = value else {
        return Err(refuse());
    };
    let numbers: Result<Vec<f64>, Diagnostic> = items.iter().map(|item| rule.number(item)).collect();
    numbers.ok().and_then(|numbers| numbers.try_into().ok()).ok_or_else(refuse)
}

macro_rules! vector_field {
    ($type:ty) => {
        impl Field for $type {
            const KIND: Kind = Kind::Vector;

            fn to_value(&self) -> Value {
                Value::from(*self)
            }

            fn from_value(value: &Value, rule: &Rule) -> Result<Self, Diagnostic> {
                number_array(value, rule).map(Self::from_array)
            }
        }
    };
}

vector_field!(DVec2);
vector_field!(DVec3);

/// Euler angles in degrees, applied about the world's Z first, then its X, then its Y.
pub type Rotation = DVec3;

/// An sRGB colour, with each channel from 0 to 1. A file may also spell it `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [f64; 3]);

impl Field for Color {
    const KIND: Kind = Kind::Color;

    fn to_value(&self) -> Value {
        Value::numbers(self.0)
    }

    fn from_value(value: &Value, _: &Rule) -> Result<Self, Diagnostic> {
        let hex = value.as_text().and_then(|text| text.strip_prefix('#')).filter(|hex| hex.len() == 6);
        if let Some(packed) = hex.and_then(|hex| u32::from_str_radix(hex, 16).ok()) {
            return Ok(Self([16, 8, 0].map(|shift| f64::from((packed >> shift) & 0xff) / 255.0)));
        }
        number_array(value, &Rule::ANY.range(0.0, 1.0)).map(Self).map_err(|_| {
            Diagnostic::new(format!("must be [red, green, blue], each from 0 to 1, or \"#rrggbb\", not {value}"))
        })
    }
}

impl<T: Field> Field for Option<T> {
    const KIND: Kind = Kind::Optional(&T::KIND);

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::to_value)
    }

    fn from_value(value: &Value, rule: &Rule) -> Result<Self, Diagnostic> {
        match value {
            Value::None => Ok(None),
            value => T::from_value(value, rule).map(Some),
        }
    }

    fn value_at(&self, path: &[String]) -> Result<Value, Diagnostic> {
        match self {
            Some(inner) => inner.value_at(path),
            None if path.is_empty() => Ok(Value::None),
            None => Err(Diagnostic::new("the scene has none")),
        }
    }

    fn edit(&mut self, path: &[String], change: &Change, rule: &Rule) -> Result<(), Diagnostic> {
        match (self.as_mut(), path, change) {
            (_, [], Change::Delete | Change::Set(Value::None)) => *self = None,
            (Some(inner), _, _) => inner.edit(path, change, rule)?,
            (None, [], _) => self.assign(change, rule)?,
            // Setting a required key, such as a spectrum's wind, creates the optional table.
            (None, [key], Change::Set(value)) if T::KIND.property(key).is_some_and(|p| p.rule.required) => {
                *self = Self::from_value(&Value::table([(key, value.clone())]), rule)?;
            }
            (None, [key, ..], _) if T::KIND.property(key).is_none() => {
                return Err(unknown_key("property", key, T::KIND.properties().iter().map(|p| p.name)));
            }
            (None, ..) => return Err(Diagnostic::new("the scene has none")),
        }
        Ok(())
    }

    fn diff(&self, new: &Self, path: &Path, edits: &mut Vec<Edit>) {
        match (self, new) {
            (Some(old), Some(new)) => old.diff(new, path, edits),
            (None, Some(new)) => edits.push(Edit::spawn(path.clone(), new.to_brief_value())),
            (Some(_), None) => edits.push(Edit::delete(path.clone())),
            (None, None) => {}
        }
    }
}
