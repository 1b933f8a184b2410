//! The generator of the kernel's ports to C++, C# and GDScript.
//!
//! After a change to `src/kernel`, `SWIMLAB_UPDATE_PORTS=1 cargo test ports::` writes them again.

mod builtins;
mod model;
mod print;
mod read;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use read::source::Source;

/// The text of each file under `folder`, by its path from there.
fn files_under(folder: &Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        if path.is_dir() {
            files.extend(files_under(&path).into_iter().map(|(inner, text)| (format!("{name}/{inner}"), text)));
        } else {
            files.insert(name, fs::read_to_string(path).unwrap().replace("\r\n", "\n"));
        }
    }
    files
}

fn ports_of(function: &str) -> Result<BTreeMap<String, String>, String> {
    let text = format!("pub struct Fin {{ pub span: f64, pub tip: Option<f64> }}\n{function}");
    Ok(print::files(&read::kernel(&[Source { file: "fin.rs".to_owned(), text }])?))
}

#[test]
fn the_ports_are_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut sources = Vec::new();
    for (file, text) in files_under(&root.join("src/kernel")) {
        if !read::FILES_LEFT_OUT.contains(&file.as_str()) {
            sources.push(Source { file, text });
        }
    }
    let generated = print::files(&read::kernel(&sources).unwrap_or_else(|error| panic!("{error}")));
    if std::env::var_os("SWIMLAB_UPDATE_PORTS").is_some() {
        for folder in print::FOLDERS {
            fs::remove_dir_all(root.join(folder)).unwrap();
            fs::create_dir(root.join(folder)).unwrap();
        }
        for (path, text) in &generated {
            fs::write(root.join(path), text).unwrap();
        }
    }
    let mut stored = BTreeMap::new();
    for folder in print::FOLDERS {
        stored
            .extend(files_under(&root.join(folder)).into_iter().map(|(name, text)| (format!("{folder}/{name}"), text)));
    }
    let stale = generated.keys().chain(stored.keys()).find(|path| generated.get(*path) != stored.get(*path));
    assert_eq!(stale, None, "a port is out of date: run `SWIMLAB_UPDATE_PORTS=1 cargo test ports::`");
}

#[test]
fn a_function_keeps_its_names_its_comments_and_its_meaning() {
    let files = ports_of(
        "/// How far `fin` reaches.
        pub fn reach(fin: &Fin, is_bent: bool) -> f64 {
            // A bent fin is shorter.
            let share = if !(is_bent && fin.span > 1.0) { 1.0 } else { 0.5 };
            (fin.span - (fin.tip.unwrap_or(0.0) - 2.0)).max(0.0) * share
        }",
    )
    .unwrap();
    for (file, lines) in [
        (
            "export/kernel/kernel.h",
            [
                "static double reach(const Fin& fin, bool is_bent) {",
                "!(is_bent && fin.span > 1.0) ? 1.0 : 0.5;",
                "std::fmax(fin.span - ((fin.has_tip ? fin.tip : 0.0) - 2.0), 0.0) * share;",
            ],
        ),
        (
            "export/kernel/Kernel.cs",
            [
                "public static double Reach(Fin fin, bool isBent) {",
                "// A bent fin is shorter.",
                "Math.Max(fin.Span - ((fin.HasTip ? fin.Tip : 0.0) - 2.0), 0.0) * share;",
            ],
        ),
        (
            "godot/kernel/swim_fin.gd",
            [
                "## How far [code]fin[/code] reaches.",
                "1.0 if not (is_bent and fin.span > 1.0) else 0.5",
                "maxf(fin.span - ((fin.tip if fin.has_tip else 0.0) - 2.0), 0.0) * share",
            ],
        ),
    ] {
        let text = &files[&format!("assets/{file}")];
        assert!(lines.iter().all(|line| text.contains(line)), "{text}");
    }
}

#[test]
fn what_is_outside_the_subset_is_refused_by_file_and_line() {
    for (code, what) in [
        ("let twice = |x: f64| x * 2.0;", "a closure"),
        ("let sum = fins.iter().count();", "the method `iter`"),
        ("let (a, b) = (1.0, 2.0);", "a tuple"),
        ("let list = vec![1.0];", "this kind of expression"),
        ("while fin.span > 0.0 {}", "this kind of expression"),
        ("let tip = fin.tip;", "an `Option` as a value"),
        ("let fin = 1.0;", "a second `fin`"),
        ("let part = &mut fin.span;", "a reference to anything but a struct"),
    ] {
        let error = ports_of(&format!("pub fn f(fin: &mut Fin, fins: &[Fin]) {{\n{code}\n}}")).unwrap_err();
        assert!(error.starts_with(&format!("src/kernel/fin.rs:3: the ports cannot have {what}")), "{error}");
    }
}
