//! Parses Godot's text format for scenes and resources (`.tscn` and `.tres`) into sections of statements, and prints it
//! back. What is not understood is kept as it was written.

use std::collections::HashMap;
use std::fmt;

use crate::import::without_byte_order_mark;

/// A heading in square brackets, and the properties and comments under it.
#[derive(Clone, Default)]
pub struct Section {
    pub heading: String,
    pub statements: Vec<String>,
}

impl Section {
    /// The first word of the heading, such as `node`.
    pub fn tag(&self) -> &str {
        self.heading.trim_start_matches('[').split([' ', ']']).next().unwrap_or_default()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let (_, rest) = self.heading.split_once(&format!(" {name}=\""))?;
        rest.split('"').next()
    }

    pub fn set_attribute(&mut self, name: &str, value: &str) {
        self.set_raw_attribute(name, Some(&format!("\"{value}\"")));
    }

    /// An attribute as it is written: a text in quotes, or a call such as `ExtResource("1")`.
    pub fn raw_attribute(&self, name: &str) -> Option<&str> {
        let (_, rest) = self.heading.split_once(&format!(" {name}="))?;
        let end = if let Some(text) = rest.strip_prefix('"') { 1 + text.find('"')? } else { rest.find(')')? };
        Some(&rest[..=end])
    }

    /// Sets an attribute, or removes it if `value` is `None`.
    pub fn set_raw_attribute(&mut self, name: &str, value: Option<&str>) {
        let new = value.map_or(String::new(), |value| format!(" {name}={value}"));
        self.heading = match self.raw_attribute(name) {
            Some(old) => self.heading.replacen(&format!(" {name}={old}"), &new, 1),
            None => format!("{}{new}]", self.heading.strip_suffix(']').unwrap_or(&self.heading)),
        };
    }

    /// The names, in quotes, of the properties that refer to other nodes.
    pub fn links(&self) -> impl Iterator<Item = &str> {
        let list = self.raw_attribute("node_paths").unwrap_or_default();
        list.split(['(', ',', ')']).map(str::trim).filter(|name| name.starts_with('"'))
    }

    /// The path from the root of the node that the property `key` links to.
    pub fn linked_path(&self, key: &str) -> Option<String> {
        let link = self.get(key)?.strip_prefix("NodePath(\"")?.strip_suffix("\")")?;
        let own = self.node_path()?;
        let mut parts = Vec::new();
        for part in own.split('/').chain(link.split('/')).filter(|part| *part != ".") {
            if part == ".." {
                parts.pop();
            } else {
                parts.push(part);
            }
        }
        Some(if parts.is_empty() { ".".to_owned() } else { parts.join("/") })
    }

    /// A node's path from the root. The root's is `.`, and so is that of a resource file's main section.
    pub fn node_path(&self) -> Option<String> {
        match (self.tag(), self.attribute("parent")) {
            ("node" | "resource", None) => Some(".".to_owned()),
            ("node", Some(".")) => self.attribute("name").map(str::to_owned),
            ("node", Some(parent)) => Some(format!("{parent}/{}", self.attribute("name")?)),
            _ => None,
        }
    }

    pub fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        self.statements.iter().filter_map(|statement| split_property(statement))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.properties().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// Sets a property, or removes it if `value` is `None`.
    pub fn set(&mut self, key: &str, value: Option<&str>) {
        let position = self.statements.iter().position(|it| split_property(it).is_some_and(|(name, _)| name == key));
        match (position, value) {
            (Some(position), Some(value)) => self.statements[position] = format!("{key} = {value}"),
            (None, Some(value)) => self.statements.push(format!("{key} = {value}")),
            (Some(position), None) => {
                self.statements.remove(position);
            }
            (None, None) => {}
        }
    }
}

fn is_comment(statement: &str) -> bool {
    statement.starts_with([';', '#'])
}

fn split_property(statement: &str) -> Option<(&str, &str)> {
    let (key, value) = statement.split_once('=')?;
    (!is_comment(statement)).then(|| (key.trim(), value.trim()))
}

/// A parsed scene or resource file.
#[derive(Clone)]
pub struct Sections {
    pub all: Vec<Section>,
    /// Where each section is in `all`, by its tag and its id or node path.
    index: HashMap<(String, String), usize>,
}

impl Sections {
    pub fn parse(text: &str) -> Self {
        let mut all: Vec<Section> = Vec::new();
        for statement in statements(without_byte_order_mark(text)) {
            if statement.starts_with('[') {
                all.push(Section { heading: statement, statements: Vec::new() });
            } else if let Some(section) = all.last_mut() {
                section.statements.push(statement);
            } else {
                all.push(Section { heading: String::new(), statements: vec![statement] });
            }
        }
        Self::of(all)
    }

    pub fn of(all: Vec<Section>) -> Self {
        let mut index = HashMap::new();
        for (position, section) in all.iter().enumerate() {
            if let Some(path) = section.node_path() {
                index.insert(("node".to_owned(), path), position);
            } else if let Some(id) = section.attribute("id") {
                index.insert((section.tag().to_owned(), id.to_owned()), position);
            }
        }
        Self { all, index }
    }

    pub fn find(&self, tag: &str, id: &str) -> Option<&Section> {
        self.index.get(&(tag.to_owned(), id.to_owned())).map(|position| &self.all[*position])
    }

    pub fn node(&self, path: &str) -> Option<&Section> {
        self.find("node", path)
    }

    pub fn with_tag(&self, tag: &'static str) -> impl Iterator<Item = &Section> {
        self.all.iter().filter(move |section| section.tag() == tag)
    }
}

impl fmt::Display for Sections {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut last_tag = None;
        for section in &self.all {
            // Godot lists the external resources without blank lines between them.
            if last_tag.is_some_and(|last| last != "ext_resource" || section.tag() != last) {
                writeln!(out)?;
            }
            for line in [&section.heading].into_iter().chain(&section.statements).filter(|line| !line.is_empty()) {
                writeln!(out, "{line}")?;
            }
            last_tag = Some(section.tag());
        }
        Ok(())
    }
}

/// The lines of `text`, with those joined that a string or a pair of brackets runs across.
fn statements(text: &str) -> Vec<String> {
    let mut statements: Vec<String> = Vec::new();
    let mut depth = 0_usize;
    let mut in_string = false;
    for line in text.lines() {
        match statements.last_mut() {
            Some(open) if in_string || depth > 0 => {
                open.push('\n');
                open.push_str(line);
            }
            _ if line.trim().is_empty() => continue,
            _ if is_comment(line.trim_start()) => {
                statements.push(line.trim().to_owned());
                continue;
            }
            _ => statements.push(line.trim_start().to_owned()),
        }
        let mut bytes = line.bytes();
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => in_string = !in_string,
                b'\\' if in_string => {
                    bytes.next();
                }
                _ if in_string => {}
                b';' => break,
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
    }
    statements
}

/// A piece of a property's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// The id in `ExtResource("id")`.
    External(&'a str),
    /// The id in `SubResource("id")`.
    Embedded(&'a str),
}

/// Splits `value` at its references to resources.
pub fn pieces(value: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut rest = value;
    while let Some((before, after)) = rest.split_once("Resource(\"")
        && let Some((id, after)) = after.split_once("\")")
    {
        if let Some(text) = before.strip_suffix("Ext") {
            pieces.extend([Piece::Text(text), Piece::External(id)]);
        } else if let Some(text) = before.strip_suffix("Sub") {
            pieces.extend([Piece::Text(text), Piece::Embedded(id)]);
        } else {
            pieces.push(Piece::Text(&rest[..rest.len() - after.len()]));
        }
        rest = after;
    }
    pieces.push(Piece::Text(rest));
    pieces
}
