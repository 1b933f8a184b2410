//! A three-way merge of a Godot scene file (`.tscn`), for exporting again. What has changed between swimlab's last
//! export (`old`) and this one (`new`) goes into the file as the user has edited it (`theirs`).

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;

use super::compare::{Comparison, external_path};
use super::sections::{Piece, Section, Sections, pieces};

pub struct Merged {
    pub text: String,
    /// The nodes and properties that both sides have changed. They stay as the user has them.
    pub conflicts: Vec<String>,
    /// The properties by which swimlab's nodes link to a node that the user has renamed, moved or deleted.
    pub broken_links: Vec<String>,
}

/// `old` and `new` are what swimlab wrote last time and would write now.
pub fn merge(old: &Sections, new: &Sections, theirs: &Sections) -> Merged {
    let externals = theirs.with_tag("ext_resource").cloned().collect();
    let embedded = theirs.with_tag("sub_resource").cloned().collect();
    let mut merge = Merge { old, new, theirs, externals, embedded, last_id: 0, conflicts: Vec::new() };
    let mut nodes = merge.kept_nodes();
    merge.add_nodes(&mut nodes);
    let broken_links = broken_links(&nodes, new);

    let mut all: Vec<Section> = theirs.all.iter().take_while(|it| !is_content(it)).cloned().collect();
    let rest: Vec<Section> = theirs.all[all.len()..].iter().filter(|it| !is_content(it)).cloned().collect();
    let embedded = resources_in_use(merge.embedded, &nodes);
    // A file that nothing uses any more may be gone, and Godot would then refuse the scene.
    let used: HashSet<&str> = embedded.iter().chain(&nodes).chain(&rest).flat_map(external_ids).collect();
    all.extend(merge.externals.into_iter().filter(|it| it.attribute("id").is_none_or(|id| used.contains(id))));
    all.extend(embedded);
    all.extend(nodes);
    all.extend(rest);
    Merged { text: Sections::of(all).to_string(), conflicts: merge.conflicts, broken_links }
}

fn broken_links(nodes: &[Section], new: &Sections) -> Vec<String> {
    let paths: HashSet<String> = nodes.iter().filter_map(Section::node_path).collect();
    let mut broken = Vec::new();
    for node in nodes {
        for key in node.links().map(|quoted| quoted.trim_matches('"')) {
            if node.linked_path(key).is_some_and(|target| new.node(&target).is_some() && !paths.contains(&target)) {
                broken.push(format!("{}:{key}", node.node_path().unwrap_or_default()));
            }
        }
    }
    broken
}

fn external_ids(section: &Section) -> impl Iterator<Item = &str> {
    section.statements.iter().chain([&section.heading]).flat_map(|text| pieces(text)).filter_map(|piece| match piece {
        Piece::External(id) => Some(id),
        _ => None,
    })
}

fn is_content(section: &Section) -> bool {
    matches!(section.tag(), "ext_resource" | "sub_resource" | "node")
}

/// The `embedded` resources that the `nodes` refer to, directly or not. A resource refers only to those before it.
fn resources_in_use(embedded: Vec<Section>, nodes: &[Section]) -> Vec<Section> {
    fn mark_used(section: &Section, used: &mut HashSet<String>) {
        for piece in section.properties().flat_map(|(_, value)| pieces(value)) {
            if let Piece::Embedded(id) = piece {
                used.insert(id.to_owned());
            }
        }
    }
    let mut used = HashSet::new();
    for node in nodes {
        mark_used(node, &mut used);
    }
    let mut kept = Vec::new();
    for resource in embedded.into_iter().rev() {
        if resource.attribute("id").is_none_or(|id| used.contains(id)) {
            mark_used(&resource, &mut used);
            kept.push(resource);
        }
    }
    kept.reverse();
    kept
}

/// `value` with each resource spelt out in place of its id, which changes from one export to the next.
fn expand(file: &Sections, value: &str) -> String {
    let mut text = String::new();
    for piece in pieces(value) {
        match piece {
            Piece::Text(piece) => text += piece,
            Piece::External(id) => text += external_path(file, id).unwrap_or_default(),
            Piece::Embedded(id) => text.extend(file.find("sub_resource", id).map(|it| expand_section(file, it))),
        }
    }
    text
}

fn expand_section(file: &Sections, section: &Section) -> String {
    let statements: Vec<String> = section.statements.iter().map(|statement| expand(file, statement)).collect();
    let kind = section.raw_attribute("type").or_else(|| section.raw_attribute("instance")).unwrap_or_default();
    format!("{}{{{}}}", expand(file, kind), statements.join("\n"))
}

/// The resource that `value` refers to, if it is nothing but that reference.
fn only_resource<'a>(file: &'a Sections, value: Option<&str>) -> Option<&'a Section> {
    match pieces(value?)[..] {
        [Piece::Text(""), Piece::Embedded(id), Piece::Text("")] => file.find("sub_resource", id),
        _ => None,
    }
}

struct Merge<'a> {
    old: &'a Sections,
    new: &'a Sections,
    theirs: &'a Sections,
    externals: Vec<Section>,
    embedded: Vec<Section>,
    last_id: usize,
    conflicts: Vec<String>,
}

impl Merge<'_> {
    /// The user's nodes with swimlab's changes, less those that it has removed.
    fn kept_nodes(&mut self) -> Vec<Section> {
        let with_old = Comparison { theirs: self.theirs, written: self.old };
        let connections = self.theirs.with_tag("connection");
        let mut needed: BTreeSet<&str> =
            connections.flat_map(|it| [it.attribute("from"), it.attribute("to")]).flatten().collect();
        let mut nodes = Vec::new();
        // Children come first, so that one that stays keeps its parent.
        for node in self.theirs.all.iter().rev().filter(|section| section.tag() == "node") {
            let path = node.node_path().unwrap_or_default();
            match (self.old.node(&path), self.new.node(&path)) {
                (Some(old), None) if with_old.is_same_section(node, old) && !needed.contains(&*path) => continue,
                (Some(_), None) => {
                    self.conflicts.push(path);
                    nodes.push(node.clone());
                }
                (Some(old), Some(new)) => {
                    let mut merged = self.merge_section(old, new, node, &path);
                    self.merge_heading(old, new, &mut merged, &path);
                    nodes.push(merged);
                }
                (None, Some(new)) => {
                    if !(Comparison { written: self.new, ..with_old }).is_same_section(node, new) {
                        self.conflicts.push(path);
                    }
                    nodes.push(node.clone());
                }
                (None, None) => nodes.push(node.clone()),
            }
            needed.extend(node.attribute("parent"));
        }
        nodes.reverse();
        self.conflicts.reverse();
        nodes
    }

    /// Adds the nodes that are new in swimlab. One that the user has deleted, renamed or moved is not brought back.
    fn add_nodes(&mut self, nodes: &mut Vec<Section>) {
        let mut paths: HashSet<String> = nodes.iter().filter_map(Section::node_path).collect();
        for node in self.new.with_tag("node") {
            let path = node.node_path().unwrap_or_default();
            if paths.contains(&path) {
                continue;
            }
            if let Some(old) = self.old.node(&path) {
                if expand_section(self.old, old) != expand_section(self.new, node) {
                    self.conflicts.push(path);
                }
            } else if node.attribute("parent").is_some_and(|parent| paths.contains(parent)) {
                nodes.push(self.import_section(node));
                paths.insert(path);
            } else {
                self.conflicts.push(path);
            }
        }
    }

    /// Gives the user's node the type, the instance and the links that swimlab's has now, unless they have changed those.
    fn merge_heading(&mut self, old: &Section, new: &Section, theirs: &mut Section, path: &str) {
        for key in ["type", "instance"] {
            let spelt_out = |file: &Sections, node: &Section| node.raw_attribute(key).map(|value| expand(file, value));
            let before = spelt_out(self.old, old);
            if before == spelt_out(self.new, new) {
                continue;
            }
            if before == spelt_out(self.theirs, theirs) {
                let value = new.raw_attribute(key).map(|value| self.import_value(value));
                theirs.set_raw_attribute(key, value.as_deref());
            } else {
                self.conflicts.push(path.to_owned());
            }
        }
        let links: IndexSet<String> = theirs.links().chain(new.links()).map(str::to_owned).collect();
        if links.len() > theirs.links().count() {
            let list: Vec<String> = links.into_iter().collect();
            theirs.set_raw_attribute("node_paths", Some(&format!("PackedStringArray({})", list.join(", "))));
        }
    }

    fn merge_section(&mut self, old: &Section, new: &Section, theirs: &Section, path: &str) -> Section {
        let mut merged = theirs.clone();
        let keys: IndexSet<&str> = new.properties().chain(old.properties()).map(|(key, _)| key).collect();
        for key in keys {
            let [old, new, theirs] = [old, new, theirs].map(|section| section.get(key));
            if old.map(|it| expand(self.old, it)) == new.map(|it| expand(self.new, it)) {
                continue;
            }
            let is_unchanged_from = |written: &Sections, value: Option<&str>| {
                let comparison = Comparison { theirs: self.theirs, written };
                theirs.is_none_or(|theirs| value.is_some_and(|value| comparison.is_same_value(theirs, value)))
            };
            let resources =
                [(self.old, old), (self.new, new), (self.theirs, theirs)].map(|(file, it)| only_resource(file, it));
            if is_unchanged_from(self.old, old) {
                merged.set(key, new.map(|value| self.import_value(value)).as_deref());
            } else if let [Some(old), Some(new), Some(theirs)] = resources
                && [old, new].iter().all(|it| it.attribute("type") == theirs.attribute("type"))
            {
                // The result is a copy, since a node that the user has duplicated shares the original.
                let resource = self.merge_section(old, new, theirs, &format!("{path}:{key}"));
                merged.set(key, Some(&self.add_embedded(resource)));
            } else if !is_unchanged_from(self.new, new) {
                self.conflicts.push(format!("{path}:{key}"));
            }
        }
        merged
    }

    /// A section of the new export, with the resources that it refers to brought along.
    fn import_section(&mut self, section: &Section) -> Section {
        let statements = section.statements.iter().map(|statement| self.import_value(statement)).collect();
        Section { heading: self.import_value(&section.heading), statements }
    }

    fn import_value(&mut self, value: &str) -> String {
        let mut text = String::new();
        for piece in pieces(value) {
            match piece {
                Piece::Text(piece) => text += piece,
                Piece::External(id) => {
                    let external = self.new.find("ext_resource", id).expect("an export holds what it refers to");
                    text += &self.add_external(external);
                }
                Piece::Embedded(id) => {
                    let resource = self.new.find("sub_resource", id).expect("an export holds what it refers to");
                    let resource = self.import_section(resource);
                    text += &self.add_embedded(resource);
                }
            }
        }
        text
    }

    /// Returns the reference to `external`, which is added unless the file has it already.
    fn add_external(&mut self, external: &Section) -> String {
        let known = self.externals.iter().find(|known| known.attribute("path") == external.attribute("path"));
        if let Some(id) = known.and_then(|known| known.attribute("id")) {
            return format!("ExtResource(\"{id}\")");
        }
        let id = self.free_id();
        let mut external = external.clone();
        external.set_attribute("id", &id);
        self.externals.push(external);
        format!("ExtResource(\"{id}\")")
    }

    /// Adds `resource`, and returns the reference to it.
    fn add_embedded(&mut self, mut resource: Section) -> String {
        let id = self.free_id();
        resource.set_attribute("id", &id);
        self.embedded.push(resource);
        format!("SubResource(\"{id}\")")
    }

    fn free_id(&mut self) -> String {
        loop {
            self.last_id += 1;
            let id = format!("swimlab_{}", self.last_id);
            if ["ext_resource", "sub_resource"].iter().all(|tag| self.theirs.find(tag, &id).is_none()) {
                return id;
            }
        }
    }
}
