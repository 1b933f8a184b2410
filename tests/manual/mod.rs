//! The manual is true: its files and commands work as pasted, its advice changes the measures as it says, and its links
//! lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use heck::ToSnakeCase;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use serde_json::Value;

use crate::fixture::*;

#[cfg(target_os = "linux")]
mod commands;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Default)]
struct Page {
    path: PathBuf,
    text: String,
    /// The language and the text of each code block, in order. Inline code has the language `inline`.
    code: Vec<(String, String)>,
    /// The targets of the page's links and images.
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let mut page = Self { path: path.to_owned(), ..Self::default() };
        let mut language = String::new();
        // This is the text since the start of the last heading or code block.
        let mut words = String::new();
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&words)),
                Event::Start(Tag::CodeBlock(kind)) => {
                    let CodeBlockKind::Fenced(name) = kind else { panic!("{path:?} has code with no fence") };
                    assert!(!name.is_empty(), "{path:?} has code with no language, which no test would run");
                    language = name.to_string();
                    words.clear();
                }
                Event::End(TagEnd::CodeBlock) => page.code.push((language.clone(), words.clone())),
                Event::Text(piece) => words.push_str(&piece),
                Event::Code(code) => {
                    words.push_str(&code);
                    page.code.push(("inline".to_owned(), code.to_string()));
                }
                _ => {}
            }
        }
        page.text = text;
        page
    }

    fn named(name: &str) -> Self {
        Self::read(&Path::new(ROOT).join("docs").join(name))
    }

    fn blocks(&self, language: &str) -> Vec<&str> {
        self.code.iter().filter(|(found, _)| found == language).map(|(_, text)| text.as_str()).collect()
    }
}

/// The name by which a link refers to a heading.
fn anchor(heading: &str) -> String {
    let kept: String = heading.chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter)).collect();
    kept.to_lowercase().replace(' ', "-")
}

/// The README and every page in `docs`.
fn pages() -> Vec<Page> {
    let mut pages = vec![Page::read(&Path::new(ROOT).join("README.md"))];
    for entry in fs::read_dir(Path::new(ROOT).join("docs")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(Page::read(&path));
        }
    }
    pages
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut pages = pages();
    pages.push(Page::read(&Path::new(ROOT).join("CHANGELOG.md")));
    let mut broken = Vec::new();
    for page in &pages {
        for link in page.links.iter().filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            if !target.is_file() || !(heading.is_empty() || Page::read(&target).anchors.iter().any(|it| it == heading))
            {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
}

#[test]
fn the_contents_list_every_page_and_the_examples_page_every_example() {
    let contents = Page::named("README.md");
    for page in pages() {
        let name = page.path.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || contents.links.iter().any(|link| link == name), "the contents lack {name}");
    }
    let examples = Page::named("examples.md");
    for entry in fs::read_dir(Path::new(ROOT).join("assets/scenes")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(examples.blocks("inline").contains(&name), "examples.md lacks {name}");
    }
}

#[test]
fn every_toml_block_works_as_pasted() {
    let mut count = 0;
    for page in pages() {
        for block in page.blocks("toml") {
            let scene = Scene::from_text(block);
            let mut arguments = vec!["run", "scene.toml", "--seconds", "2"];
            if page.path.ends_with("presets.md") {
                arguments = vec!["run", "lagoon", "--seconds", "2", "--preset", "scene.toml"];
            }
            let done = scene.call_with_input(&arguments, "");
            assert_eq!((done.status, done.err.as_str()), (0, ""), "{:?}:\n{block}", page.path);
            let trace = Trace(done.json_lines());
            assert!(trace.events("script_error").is_empty() && trace.events("refused").is_empty(), "{block}");
            count += 1;
        }
    }
    assert!(count >= 10, "only {count} blocks were found");
}

/// The first scene on the page `name`, played for `seconds` with this timeline.
fn played(name: &str, timeline: &str, seconds: f64) -> Trace {
    Scene::from_text(Page::named(name).blocks("toml")[0].to_owned() + timeline).run(seconds)
}

#[test]
fn the_guides_scenes_do_what_their_pages_say() {
    near(played("surface.md", "", 5.0).end().position().y, FLOAT_LINE, 0.01);
    near(played("surface.md", &forward(), 4.0).end().position().y, 1.0, 0.01);

    let diver = played("states.md", &forward(), 5.0);
    assert_eq!((diver.end()["state"].as_str(), diver.end().number("immersion")), (Some("walk"), 1.0));

    between(played("volumes.md", "", 5.0).end().velocity().z, 1.0, 2.0);
    assert_eq!(played("rivers.md", "", 30.0).end()["water"], "main");

    let flooded = played("mechanics.md", &forward(), 12.0);
    assert_eq!(flooded.events("trigger")[0]["trigger"], "lever");
    between(flooded.end().position().z, 11.0, 30.0);
}

/// The default tuning and its measures, after these assignments.
fn tuning(assignments: &[String]) -> Value {
    let mut flags = Vec::new();
    for assignment in assignments {
        flags.extend(["--set", assignment]);
    }
    let done = Scene::from_text("format = 2\n[character]").call("export", &flags);
    assert_eq!(done.status, 0, "{}", done.err);
    serde_json::from_str(&done.out).unwrap()
}

/// Turns advice such as "Lower **Friction** to 1, and raise ..." into assignments, and checks each one's direction.
fn assignments(advice: &str, default: &Value) -> Vec<String> {
    let mut assignments = Vec::new();
    for change in advice.split(", and ") {
        let (verb, rest) = change.split_once(" **").unwrap();
        let (label, value) = rest.split_once("** to ").unwrap();
        let key = label.to_snake_case();
        if verb != "Set" {
            let is_higher = value.parse::<f64>().unwrap() > default["character"]["swim"].number(&key);
            assert_eq!(verb.to_lowercase(), if is_higher { "raise" } else { "lower" }, "{change}");
        }
        assignments.push(format!("character.swim.{key}={value}"));
    }
    assignments
}

#[test]
fn each_row_of_change_how_it_feels_moves_its_measures_as_it_says() {
    let page = Page::named("tuning.md");
    let (_, section) = page.text.split_once("## Change how it feels").unwrap();
    let table = section.lines().skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    let rows: Vec<&str> = table.skip(2).collect();
    assert!(!rows.is_empty());
    let default = tuning(&[]);
    for row in rows {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let changed = tuning(&assignments(cells[2], &default));
        for claim in cells[3].split(". ") {
            let (title, figures) = claim.split_once(" goes from ").or(claim.split_once(" stays at ")).unwrap();
            let before = format!("{:.2}", default["measures"].number(&title.to_snake_case()));
            let after = format!("{:.2}", changed["measures"].number(&title.to_snake_case()));
            let measured =
                if before == after { format!("stays at {after}") } else { format!("goes from {before} to {after}") };
            let (_, unit) = figures.rsplit_once(' ').unwrap();
            assert_eq!(claim, format!("{title} {measured} {unit}"), "{row}");
        }
    }
}
