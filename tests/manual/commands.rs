//! Pastes the manual's commands into a shell. Only Linux can run a command with its display taken away.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use super::{Page, ROOT, pages};
use crate::fixture::*;
use crate::scene;

/// The exit status of `timeout` when the command was still running.
const STILL_RUNNING: i32 = 124;
const PROGRAMS: [&str; 6] = ["swimlab ", "cargo ", "rustup ", "godot ", ".ci/", "benches/"];

/// The page's commands in order: each line of a shell block, and any inline code that starts a known program.
fn commands(page: &Page) -> Vec<String> {
    let mut commands = Vec::new();
    for (language, text) in &page.code {
        if language == "sh" {
            commands.extend(text.replace("\\\n", " ").lines().map(str::to_owned));
        } else if language == "inline" && PROGRAMS.iter().any(|name| unwrapped(text).starts_with(name)) {
            commands.push(text.clone());
        }
    }
    commands
}

/// The command without its comment, and without what only prepares for it: variables, a pipe or a virtual display.
fn unwrapped(command: &str) -> &str {
    let mut rest = command.split(" #").next().unwrap().trim();
    if let Some((_, piped)) = rest.split_once(" | ") {
        rest = piped;
    }
    if let Some((_, after_options)) = rest.strip_prefix("xvfb-run -s \"").and_then(|it| it.split_once("\" ")) {
        rest = after_options;
    }
    while let Some((first, others)) = rest.split_once(' ')
        && first.contains('=')
    {
        rest = others;
    }
    rest
}

/// Whether a swimlab command only shows a form, because it has a placeholder such as `SCENE`, or names no scene.
fn is_synopsis(words: &[&str], subcommands: &[String]) -> bool {
    let has_placeholder = words.iter().any(|word| word.starts_with('[') || ["SCENE", "PACK", "SHELL"].contains(word));
    let is_subcommand = subcommands.iter().any(|name| name == words[1]);
    has_placeholder || (is_subcommand && words.get(2).is_none_or(|word| word.starts_with('-')))
}

/// Whether a swimlab command opens a window that stays until the user closes it.
fn is_interactive(words: &[&str], subcommands: &[String]) -> bool {
    words[1] == "playtest" || !(words[1].starts_with('-') || subcommands.iter().any(|name| name == words[1]))
}

/// An empty folder but for the files that the manual expects its reader to have.
struct Folder {
    home: Scene,
    subcommands: Vec<String>,
}

impl Folder {
    fn new() -> Self {
        let home = scene!(POOL, character(-5.0), forward());
        let mut csv = "time,x,y,z,move_forward,heading\n".to_owned();
        for line in home.run(2.0).0 {
            let at = line["character"].position() * 100.0;
            writeln!(csv, "{},{},{},{},1,90", line.number("time"), at.x, at.z, at.y).unwrap();
        }
        home.beside("swim.csv", csv);
        fs::create_dir(home.folder.path().join("results")).unwrap();
        home.beside("results/T1.json", Page::named("playtest-files.md").blocks("json")[0]);
        // A site only copies its player, so any file can stand in for one.
        home.beside("player.wasm", "");

        let help = home.call_with_input(&["--help"], "").out;
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let subcommands = listed.map(|line| line.split_whitespace().next().unwrap().to_owned()).collect();
        Self { home, subcommands }
    }

    fn shell(&self, line: &str) -> Command {
        let programs = Path::new(env!("CARGO_BIN_EXE_swimlab")).parent().unwrap();
        let folder = self.home.folder.path();
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(folder);
        shell.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
        shell.env("SWIMLAB_HOME", folder).env("SWIMLAB_WEB_PLAYER", folder.join("player.wasm"));
        shell
    }

    /// Checks that the subcommand exists, and has each of the options.
    fn check_synopsis(&self, words: &[&str]) {
        let asked = if words[1].starts_with('[') { vec!["--help"] } else { vec!["help", words[1]] };
        let help = self.home.call_with_input(&asked, "");
        assert_eq!(help.status, 0, "{words:?}");
        for word in words {
            let option = word.trim_matches(['[', ']']);
            assert!(!option.starts_with("--") || help.out.contains(&format!("{option} ")), "{words:?}: {option}");
        }
    }

    /// Runs a swimlab command with no display. One that needs a display must get as far as asking for it.
    fn run_without_display(&self, command: &str) {
        let output = self.shell(command).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        let complaints = String::from_utf8_lossy(&output.stderr);
        let needs_display = complaints.contains("there is no display");
        assert!(output.status.success() || needs_display, "{command}\n{complaints}");
        assert!(!complaints.contains("warning:"), "{command}\n{complaints}");
    }
}

#[track_caller]
fn assert_status(output: &Output, expected: i32, command: &str) {
    assert_eq!(output.status.code(), Some(expected), "{command}\n{}", String::from_utf8_lossy(&output.stderr));
}

/// Has cargo parse a command's arguments. Running it would build the project again, inside its own tests.
fn check_cargo(words: &[&str]) {
    let own_arguments = words[1..].iter().take_while(|word| **word != "--");
    let output = Command::new(env!("CARGO")).args(own_arguments).arg("--help").current_dir(ROOT).output().unwrap();
    assert_status(&output, 0, &words.join(" "));
}

#[test]
fn every_command_works_as_pasted() {
    let cargo_config = fs::read_to_string(Path::new(ROOT).join(".cargo/config.toml")).unwrap();
    let ci = fs::read_to_string(Path::new(ROOT).join(".ci/run")).unwrap();
    for page in pages() {
        let folder = Folder::new();
        for command in commands(&page) {
            let words: Vec<&str> = unwrapped(&command).split_whitespace().collect();
            match words[..] {
                ["swimlab", ..] if is_synopsis(&words, &folder.subcommands) => folder.check_synopsis(&words),
                ["swimlab", ..] => folder.run_without_display(&command),
                // These two may not be installed, and CI runs them itself.
                ["cargo", tool @ ("fmt" | "clippy"), ..] => {
                    assert!(ci.contains(&format!("cargo {tool} ")), "{command}")
                }
                ["cargo", ..] => check_cargo(&words),
                // This one downloads, so only its target is checked.
                ["rustup", "target", "add", target] => assert!(cargo_config.contains(target), "{command}"),
                // The next test runs Godot.
                ["godot", ..] => {}
                _ => assert!(Path::new(ROOT).join(words[0]).exists(), "{:?}: {command}", page.path),
            }
        }
    }
}

#[test]
#[ignore = "needs a display, ffmpeg and Godot"]
fn every_command_that_needs_a_window_or_godot_works_as_pasted() {
    for page in pages() {
        let folder = Folder::new();
        for command in commands(&page) {
            let words: Vec<&str> = unwrapped(&command).split_whitespace().collect();
            if let Some(arguments) = command.strip_prefix("godot ") {
                // A game that is not printing a trace would never end by itself.
                let options = if arguments.contains("--trace") { "" } else { "--headless --quit-after 30" };
                let mut shell = folder.shell(&format!("timeout 120 \"$GODOT\" {options} {arguments}"));
                let output = shell.env("HOME", folder.home.folder.path()).output().unwrap();
                assert_status(&output, 0, &command);
                assert!(!String::from_utf8_lossy(&output.stderr).contains("ERROR"), "{command}: {output:?}");
            } else if words[0] != "swimlab" || is_synopsis(&words, &folder.subcommands) {
                continue;
            } else if is_interactive(&words, &folder.subcommands) {
                let output = folder.shell(&format!("timeout 5 {command}")).output().unwrap();
                assert_status(&output, STILL_RUNNING, &command);
            } else {
                assert_status(&folder.shell(&command).output().unwrap(), 0, &command);
            }
        }
    }
}
