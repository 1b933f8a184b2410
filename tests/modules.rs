//! The architecture: each module uses only those before it, and no files use each other in a circle.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use syn::visit::{self, Visit};

const ORDER: [&str; 24] = [
    "clock",
    "sorting",
    "property",
    "kernel",
    "geometry",
    "water",
    "buoyancy",
    "character",
    "camera",
    "import",
    "scene",
    "script",
    "sim",
    "api",
    "lab",
    "exchange",
    "workspace",
    "render",
    "sound",
    "clip",
    "platform",
    "ui",
    "app",
    "cli",
];
const WINDOW_CRATES: [&str; 4] = ["macroquad", "egui", "rfd", "gilrs"];

type Name = Vec<String>;

/// Every path that a file names, from the crate's root, and what it imports under each name.
#[derive(Default)]
struct Source {
    module: Name,
    paths: Vec<Name>,
    imports: BTreeMap<String, Name>,
    children: Vec<String>,
    /// Those that it calls, outside its tests.
    methods: BTreeSet<String>,
}

impl Source {
    fn parse(module: Name, text: &str) -> Self {
        let file = syn::parse_file(text).unwrap();
        let name_of =
            |item: &syn::Item| if let syn::Item::Mod(child) = item { Some(child.ident.to_string()) } else { None };
        let mut source = Self { module, children: file.items.iter().filter_map(name_of).collect(), ..Self::default() };
        source.visit_file(&file);
        source
    }

    fn note(&mut self, written: Name) -> Name {
        let is_own = matches!(written[0].as_str(), "self" | "super") || self.children.contains(&written[0]);
        let mut path = if is_own { self.module.clone() } else { Name::new() };
        for part in written.into_iter().filter(|part| part != "self") {
            if part == "super" { drop(path.pop()) } else { path.push(part) }
        }
        self.paths.push(path.clone());
        path
    }

    fn note_tree(&mut self, start: &[String], tree: &syn::UseTree) {
        let with = |ident: &syn::Ident| [start, &[ident.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.note_tree(&with(&path.ident), &path.tree),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.note_tree(start, tree)),
            syn::UseTree::Glob(_) => drop(self.note(start.to_vec())),
            syn::UseTree::Name(syn::UseName { ident: name @ ident })
            | syn::UseTree::Rename(syn::UseRename { ident, rename: name, .. }) => {
                let path = self.note(with(ident));
                self.imports.insert(name.to_string(), path);
            }
        }
    }
}

impl Visit<'_> for Source {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.note_tree(&[], &item.tree);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.note(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        if !self.module.contains(&"tests".into()) {
            self.methods.insert(call.method.to_string());
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// A macro's arguments are not parsed, so the paths in them are found in their text.
    fn visit_macro(&mut self, call: &syn::Macro) {
        for rest in call.tokens.to_string().replace(" :: ", "::").split("crate::").skip(1) {
            let path = rest.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).next().unwrap();
            self.note(["crate"].into_iter().chain(path.split("::")).map(str::to_owned).collect());
        }
    }
}

fn read_sources(path: &Path, module: Name, sources: &mut BTreeMap<Name, Source>) {
    for path in path.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let module =
            if matches!(&*stem, "mod" | "lib") { module.clone() } else { [module.clone(), vec![stem]].concat() };
        if path.is_dir() {
            read_sources(&path, module, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(module.clone(), Source::parse(module, &std::fs::read_to_string(path).unwrap()));
        }
    }
}

/// The file that defines what `path` names, through any re-exports. `None` for another crate's.
fn defining_file(path: &[String], sources: &BTreeMap<Name, Source>) -> Option<Name> {
    let file = (1..=path.len()).rev().map(|length| &path[..length]).find(|start| sources.contains_key(*start))?;
    match path.get(file.len()).and_then(|name| sources[file].imports.get(name)) {
        Some(original) if original != path => defining_file(original, sources),
        _ => Some(file.to_vec()),
    }
}

/// For each file, the others that it uses.
fn uses(sources: &BTreeMap<Name, Source>) -> BTreeMap<&Name, BTreeSet<Name>> {
    let used = |source: &Source| {
        source
            .paths
            .iter()
            .filter_map(|path| defining_file(path, sources))
            .filter(|file| *file != source.module)
            .collect()
    };
    sources.iter().map(|(file, source)| (file, used(source))).collect()
}

fn sources() -> BTreeMap<Name, Source> {
    let mut sources = BTreeMap::new();
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), vec!["crate".to_owned()], &mut sources);
    sources
}

#[test]
fn each_module_uses_only_those_before_it() {
    let sources = sources();
    let rank = |file: &Name| {
        let module = file.get(1).filter(|module| !matches!(module.as_str(), "main" | "testing"))?;
        Some(
            ORDER
                .iter()
                .position(|name| name == module)
                .unwrap_or_else(|| panic!("{module} has no place in the order")),
        )
    };
    for (file, used) in uses(&sources).into_iter().filter(|(file, _)| rank(file).is_some()) {
        used.iter().for_each(|used| assert!(rank(used) <= rank(file), "{file:?} uses {used:?}"));
        let names_window =
            sources[file].paths.iter().any(|path| WINDOW_CRATES.iter().any(|name| path[0].starts_with(name)));
        assert!(
            !names_window || rank(file) >= ORDER.iter().position(|name| *name == "render"),
            "{file:?} must work without a window"
        );
    }
}

/// The shortest way from `start` back to itself, if there is one.
fn circle_through<'a>(start: &'a Name, uses: &'a BTreeMap<&Name, BTreeSet<Name>>) -> Option<Vec<&'a Name>> {
    let mut seen = BTreeSet::new();
    let mut ways = VecDeque::from([vec![start]]);
    while let Some(way) = ways.pop_front() {
        for next in &uses[way[way.len() - 1]] {
            if next == start {
                return Some(way);
            }
            if seen.insert(next) {
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let sources = sources();
    let uses = uses(&sources);
    let mut circles = BTreeSet::new();
    for file in sources.keys() {
        if let Some(mut circle) = circle_through(file, &uses) {
            let first = (0..circle.len()).min_by_key(|&index| circle[index]).unwrap();
            circle.rotate_left(first);
            circles.insert(circle.iter().map(|file| file[1..].join("/")).collect::<Vec<_>>().join(" > "));
        }
    }
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn grouped_and_relative_imports_are_seen() {
    let text = "use crate::{lab::Run, ui::{self, Output as Shown}};\nfn f() { super::super::cli::main(); g!(crate::app::run) }";
    let source = Source::parse(["crate", "water", "body"].map(String::from).to_vec(), text);
    let paths: Vec<String> = source.paths.iter().map(|path| path.join("::")).collect();
    assert_eq!(paths, ["crate::lab::Run", "crate::ui", "crate::ui::Output", "crate::cli::main", "crate::app::run"]);
}

#[test]
fn what_a_tick_computes_uses_no_function_that_differs_between_systems() {
    const OF_THE_SYSTEM: &str = "sin cos tan sin_cos asin acos atan atan2 sinh cosh tanh exp exp2 exp_m1 ln ln_1p log2 \
        log10 powf cbrt hypot";
    let last = ORDER.iter().position(|name| *name == "lab").unwrap();
    for (file, source) in sources() {
        if file.get(1).is_some_and(|module| ORDER[..=last].contains(&module.as_str()))
            && !file.contains(&"tests".into())
        {
            let used: Vec<&str> = OF_THE_SYSTEM.split(' ').filter(|name| source.methods.contains(*name)).collect();
            assert!(used.is_empty(), "{file:?} must take {used:?} from libm");
            let hides_one = |path: &Vec<String>| path.ends_with(&["with_inertia_matrix".to_owned()]);
            assert!(!source.paths.iter().any(hides_one), "{file:?} must use geometry::mass_properties");
        }
    }
}
