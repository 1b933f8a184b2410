//! `Entry`: the commands that a timeline or a trigger gives at one time, and how they are written in a file.

use glam::DVec3;

use crate::character::Button;
use crate::property::{Change, Diagnostic, Edit, Field, Path, Rule, Table, Value, table_entries, unknown_key};
use crate::scene::{Collection, Command, InputChange, Meter, ObjectId};

/// The keys that an entry may have besides those of the player's input.
const OTHER_KEYS: &[&str] = &[
    "at",
    "delete",
    "spawn",
    "set",
    "over",
    "rename",
    "respawn",
    "refill",
    "swimmer",
    "grab",
    "grab_to",
    "release",
    "push",
    "push_at",
    "scale_speed",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The entry takes effect in the first tick that starts at or after this many seconds.
    pub at: f64,
    pub commands: Vec<Command>,
    /// The position at which the entry is written, which messages and saving use.
    pub written_at: usize,
}

pub(super) fn read_entries(items: &[Value], rule: &Rule) -> Result<Vec<Entry>, Diagnostic> {
    rule.check_length(items.len(), "")?;
    let read = |(index, item)| read_entry(item, index).map_err(|diagnostic| diagnostic.within(index));
    items.iter().enumerate().map(read).collect()
}

/// A copy of the `entries` whose commands `keep` has changed or dropped, or `None` if it changes nothing.
pub(super) fn rewritten(entries: &[Entry], mut keep: impl FnMut(&mut Command) -> bool) -> Option<Vec<Entry>> {
    let mut rewritten = None;
    let mut commands = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        commands.clone_from(&entry.commands);
        commands.retain_mut(&mut keep);
        if commands != entry.commands {
            rewritten.get_or_insert_with(|| entries.to_vec())[index].commands.clone_from(&commands);
        }
    }
    rewritten
}

fn read<T: Field>(table: &Table, key: &str, rule: Rule) -> Result<Option<T>, Diagnostic> {
    table.get(key).map(|value| T::from_value(value, &rule).map_err(|diagnostic| diagnostic.within(key))).transpose()
}

impl InputChange {
    fn entries(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let axes = [("move", self.movement.to_value()), ("look", self.look.to_value()), ("roll", self.roll.to_value())];
        let buttons = self.changed_buttons().map(|(button, is_down)| (button.name(), is_down.into()));
        axes.into_iter().filter(|(_, value)| *value != Value::None).chain(buttons)
    }

    /// Validates input from a program against the same ranges as a file.
    pub fn checked(self) -> Result<Self, Diagnostic> {
        Self::read(&self.entries().map(|(key, value)| (key.to_owned(), value)).collect(), &[])
    }

    /// Reads the input keys of a timeline entry. Any other key must be one of `other_keys`.
    pub fn read(table: &Table, other_keys: &[&str]) -> Result<Self, Diagnostic> {
        let known = || ["move", "look", "roll"].iter().chain(Button::NAMES).chain(other_keys).copied();
        if let Some(key) = table.keys().find(|key| !known().any(|name| name == *key)) {
            return Err(unknown_key("key", key, known()));
        }
        let look: Option<glam::DVec2> = read(table, "look", Rule::ANY.unit("°"))?;
        if let Some(look) = look.filter(|look| look.y.abs() > 90.0) {
            return Err(Diagnostic::at("look", format!("the pitch must be from -90 to 90, not {}", look.y)));
        }
        let axis = Rule::ANY.range(-1.0, 1.0);
        let mut change =
            Self { movement: read(table, "move", axis)?, look, roll: read(table, "roll", axis)?, ..Self::default() };
        for &button in Button::ALL {
            change.buttons[button as usize] = read(table, button.name(), Rule::ANY)?;
        }
        Ok(change)
    }
}

fn read_entry(value: &Value, written_at: usize) -> Result<Entry, Diagnostic> {
    let table = table_entries(value)?;
    let input = InputChange::read(table, OTHER_KEYS)?;
    let at = read(table, "at", Rule::ANY.range(0.0, 1e9).unit("s"))?.unwrap_or(0.0);
    let table_under = |key: &str| {
        table.get(key).map(|value| table_entries(value).map_err(|diagnostic| diagnostic.within(key))).transpose()
    };

    let deleted: Vec<String> = read(table, "delete", Rule::ANY)?.unwrap_or_default();
    let mut edits: Vec<Edit> = deleted.iter().map(|path| Edit::delete(path.as_str())).collect();
    for (key, change) in [("spawn", Change::Spawn as fn(Value) -> Change), ("set", Change::Set)] {
        for (path, value) in table_under(key)?.into_iter().flatten() {
            for (path, value) in split_by_object(Path::parse(path), value) {
                edits.push(Edit { path, change: change(value.clone()) });
            }
        }
    }
    if edits.iter().any(|edit| edit.path.first().is_some_and(|key| key == "timeline")) {
        return Err(Diagnostic::at("set", "a timeline cannot edit itself"));
    }

    let mut commands = edit_commands(edits, read(table, "over", Rule::ANY.range(0.0, 1e6).unit("s"))?)?;
    for (path, name) in table_under("rename")?.into_iter().flatten() {
        for (path, name) in split_by_object(Path::parse(path), name) {
            commands.push(read_rename(&path, name).map_err(|diagnostic| diagnostic.within(&path).within("rename"))?);
        }
    }
    if read(table, "respawn", Rule::ANY)? == Some(true) {
        commands.push(Command::Respawn);
    }
    if let Some(meters) = read::<Vec<Meter>>(table, "refill", Rule::ANY)? {
        commands.push(Command::Refill(meters));
    }
    if let Some(swimmer) = read(table, "swimmer", Rule::ANY)? {
        commands.push(Command::Drive { swimmer, input });
    } else if input != InputChange::default() {
        commands.push(Command::Input(input));
    }
    if read(table, "release", Rule::ANY)? == Some(true) {
        commands.push(Command::Release);
    }
    match (read::<String>(table, "grab", Rule::ANY)?, read(table, "grab_to", Rule::ANY.unit("m"))?) {
        (Some(prop), Some(target)) => commands.push(Command::Grab { prop: prop.into(), target }),
        (None, None) => {}
        _ => return Err(Diagnostic::at("grab", "needs both `grab`, a prop's id, and `grab_to`, where to hold it")),
    }
    let point = read(table, "push_at", Rule::ANY.unit("m"))?;
    if point.is_some() && !table.contains_key("push") {
        return Err(Diagnostic::at("push_at", "needs a `push` in the same entry"));
    }
    for (object, impulse) in table_under("push")?.into_iter().flatten() {
        let impulse = DVec3::from_value(impulse, &Rule::ANY.unit("N s"))
            .map_err(|diagnostic| diagnostic.within(object).within("push"))?;
        commands.push(Command::Push { object: object.as_str().into(), impulse, point });
    }
    if let Some(factor) = read(table, "scale_speed", Rule::ANY.at_least(0.0))? {
        commands.push(Command::ScaleSpeed(factor));
    }
    Ok(Entry { at, commands, written_at })
}

/// The commands for an entry's `edits`. Those that set a value take the seconds that the entry is `over`.
fn edit_commands(edits: Vec<Edit>, over: Option<f64>) -> Result<Vec<Command>, Diagnostic> {
    let is_set = |edit: &Edit| matches!(edit.change, Change::Set(_));
    if over.is_some() && !edits.iter().any(is_set) {
        return Err(Diagnostic::at("over", "needs a `set` in the same entry"));
    }
    let seconds = over.unwrap_or(0.0);
    let (eased, at_once): (Vec<Edit>, Vec<Edit>) = edits.into_iter().partition(|edit| seconds > 0.0 && is_set(edit));
    let mut commands = Vec::new();
    if !at_once.is_empty() {
        commands.push(Command::Edit(at_once));
    }
    if !eased.is_empty() {
        commands.push(Command::Ease { edits: eased, seconds });
    }
    Ok(commands)
}

fn read_rename(path: &Path, name: &Value) -> Result<Command, Diagnostic> {
    match ObjectId::split(path) {
        Some((object, [])) if object.collection.holds_many() => {
            Ok(Command::Rename { object, name: String::from_value(name, &Rule::ANY)?.into() })
        }
        _ => Err(Diagnostic::new("must be the path of a named object, such as props.crate")),
    }
}

/// Splits what an unquoted path such as `props.crate.density = 1` gives, a table of objects, into
/// one change for each object.
fn split_by_object(path: Path, value: &Value) -> Vec<(Path, &Value)> {
    match (&*path, value) {
        ([table], Value::Table(objects)) if Collection::named(table).is_some_and(Collection::holds_many) => {
            objects.iter().map(|(id, object)| (path.join(id), object)).collect()
        }
        _ => vec![(path, value)],
    }
}

pub(super) fn write_entry(entry: &Entry) -> Value {
    let mut keys: Vec<(&str, Value)> = vec![("at", entry.at.into())];
    let mut renames = Vec::new();
    let mut pushes = Vec::new();
    for command in &entry.commands {
        match command {
            Command::Input(input) => keys.extend(input.entries()),
            Command::Drive { swimmer, input } => {
                keys.push(("swimmer", Value::from(&**swimmer)));
                keys.extend(input.entries());
            }
            Command::Edit(edits) => keys.extend(write_edits(edits)),
            Command::Ease { edits, seconds } => {
                keys.extend(write_edits(edits));
                keys.push(("over", (*seconds).into()));
            }
            Command::Refill(meters) => keys.push(("refill", meters.to_value())),
            Command::Rename { object, name } => renames.push((object.path().to_string(), Value::from(&**name))),
            Command::Respawn => keys.push(("respawn", true.into())),
            Command::Grab { prop, target } => {
                keys.extend([("grab", Value::from(&**prop)), ("grab_to", (*target).into())])
            }
            Command::Release => keys.push(("release", true.into())),
            Command::Push { object, impulse, point } => {
                pushes.push((&**object, Value::from(*impulse)));
                keys.extend(point.map(|point| ("push_at", point.into())));
            }
            Command::ScaleSpeed(factor) => keys.push(("scale_speed", (*factor).into())),
        }
    }
    if !renames.is_empty() {
        keys.push(("rename", Value::table(renames)));
    }
    if !pushes.is_empty() {
        keys.push(("push", Value::table(pushes)));
    }
    Value::table(keys)
}

fn write_edits(edits: &[Edit]) -> Vec<(&'static str, Value)> {
    let mut deleted = Vec::new();
    let mut spawned = Vec::new();
    let mut set = Vec::new();
    for edit in edits {
        let path = edit.path.to_string();
        match &edit.change {
            Change::Delete | Change::Set(Value::None) => deleted.push(Value::Text(path)),
            Change::Spawn(value) => spawned.push((path, value.clone())),
            Change::Set(value) => set.push((path, value.clone())),
        }
    }
    let mut keys = Vec::new();
    if !deleted.is_empty() {
        keys.push(("delete", Value::List(deleted)));
    }
    for (key, entries) in [("spawn", spawned), ("set", set)] {
        if !entries.is_empty() {
            keys.push((key, Value::table(entries)));
        }
    }
    keys
}
