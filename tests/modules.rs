//! The architecture: each module uses only those before it.

use std::path::{Path, PathBuf};

const ORDER: [&str; 15] = [
    "property",
    "geometry",
    "water",
    "buoyancy",
    "character",
    "scene",
    "script",
    "sim",
    "api",
    "lab",
    "workspace",
    "render",
    "ui",
    "app",
    "cli",
];
const WINDOW_CRATES: [&str; 4] = ["macroquad", "egui", "rfd", "gilrs"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn each_module_uses_only_those_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let rank = |module: &str| ORDER.iter().position(|name| *name == module);
    for file in sources(&root) {
        let module = file.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if matches!(module, "lib" | "main" | "seeded") {
            continue;
        }
        let own = rank(module).unwrap_or_else(|| panic!("{module} has no place in the order"));
        let text = std::fs::read_to_string(&file).unwrap();
        for used in
            text.split("crate::").skip(1).filter_map(|rest| rank(rest.split(|c: char| !c.is_alphanumeric()).next()?))
        {
            assert!(used <= own, "{} uses {}", file.display(), ORDER[used]);
        }
        let names_window = WINDOW_CRATES.iter().any(|name| text.contains(&format!("{name}::")));
        assert!(!names_window || Some(own) >= rank("render"), "{} must work without a window", file.display());
    }
}
