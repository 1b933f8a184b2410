//! Reading, refusing and saving scenes, and the commands' own behaviour.

use std::io::Read;
use std::process::Stdio;

use crate::fixture::*;
use crate::scene;

fn text() -> String {
    format!(
        "format = 1\n{POOL}[props.p]\nposition = [4, 1, 0]\n{}[character.swim]\nmax_speed = 2.1\n{}",
        character(-5.0),
        forward()
    )
}

/// The text of `scene` once it is saved with these `--set`s.
fn saved(scene: &Scene, edits: &[(&str, &str)]) -> String {
    let mut edited = swimlab::Scene::open(&scene.path).unwrap();
    edits.iter().for_each(|(path, value)| edited.set(path, value).unwrap());
    edited.save(&scene.path).unwrap();
    scene.read("scene.toml")
}

#[test]
fn files_as_people_save_them_give_the_same_run() {
    let clean = Scene::from_text(text()).run(0.5);
    for variant in [
        text().replace('\n', "\r\n"),
        format!("\u{feff}{}", text()),
        text().replace("'custom'", "\"Custom\""),
        text().replace("60", "60.0"),
        format!("# Głębia 泳池\n\n{}", text().trim_end().replace('\n', " \t\n\n")),
    ] {
        let scene = Scene::from_text(&variant);
        assert_eq!(scene.run(0.5), clean, "{variant}");
        scene.run_with(0.0, &["--save", "Mój basen 泳池.toml"]);
        assert_eq!(scene.call_with_input(&["check", "Mój basen 泳池.toml"], "").status, 0);
    }
}

#[test]
fn a_mistake_gets_its_file_line_path_and_what_is_allowed() {
    Scene::from_text(text().replace("max_speed", "max_sped"))
        .assert_refused(&["scene.toml:12: character.swim.max_sped", "`max_speed`"]);
    for value in ["-1", "nan", "inf", "'fast'", "[1, 2]", "true"] {
        Scene::from_text(text().replace("2.1", value))
            .assert_refused(&["scene.toml:12: character.swim.max_speed", "from 0 to"]);
    }
    Scene::from_text(text().replace("2.1", "2,1")).assert_refused(&["scene.toml:12", "max_speed = 2,1"]);
    scene!("name =\u{a0}'pool'").assert_refused(&["scene.toml:2", "name =<U+00A0>'pool'"]);
    scene!("[water.w]\nlevel = 1").assert_refused(&[":2: water.w.kind", "ocean, lake, custom, river"]);
    scene!(sea("\n{ wavelength = 9, amplitude = 1 },\n{ amplitude = 1 }"))
        .assert_refused(&[":7: water.w.waves.1.wavelength"]);
    scene!("character.swim.swim_depth = 0.4").assert_refused(&["leave_depth", "swim_depth"]);
    scene!("[character]", at(9.0, ""), at(1.0, "set = { 'character.swim.frction' = 1 }"))
        .assert_refused(&[":9: timeline.1.set", "`friction`"]);
    scene!(at(0.0, "jmp = true")).assert_refused(&["timeline.0.jmp", "`jump`"]);
}

#[test]
fn set_overrides_the_file_and_is_checked_like_it() {
    let scene = Scene::from_text(text());
    near(scene.run_with(3.0, &["--set", "character.swim.max_speed=1.5"]).end().speed(), 1.5, 1e-9);
    let both = [
        "--set",
        "character.swim.swim_depth=0.3",
        "--set",
        "character.swim.leave_depth = 0.2",
        "--set",
        "character.swim.steering=Level",
    ];
    assert_eq!(scene.call("check", &both).status, 0);
    scene
        .call("check", &["--set", "character.swim.swim_depth=60"])
        .assert_failed(&["character.swim.swim_depth", "from 0.1 to 1"]);
    scene.call("check", &["--set", "props.q.density=1"]).assert_failed(&["props.q", "`p`"]);
    assert_eq!(scene.call("check", &["--set", "fast"]).status, 2);
    assert_eq!(scene.call("run", &["--seconds", "nan"]).status, 2);
}

#[test]
fn other_files_are_refused_plainly() {
    Scene::from_text("format = 999\nholograms = true").assert_refused(&["newer swimlab"]);
    Scene::from_text("[package]").assert_refused(&["format = 2"]);
    Scene::from_text(b"\x89PNG\r\n\x1a\n\x00\xff\xfe").assert_refused(&["scene.toml", "UTF-8"]);
    scene!().call_with_input(&["check", "absent.toml"], "").assert_failed(&["absent.toml"]);
}

/// Under a cap on memory where the shell can set one.
#[cfg(target_os = "linux")]
#[test]
fn each_limit_is_refused_by_name() {
    let list = |item: &str, count: usize| vec![item; count].join(",");
    let objects: String = (0..=100_000).map(|n| format!("[solids.s{n}]\n")).collect();
    let numbered = |line: &str| (0..1_000_000).map(|n| line.replace('#', &n.to_string()) + "\n").collect::<String>();
    for (scene, words) in [
        (scene!("#".repeat(64 << 20)), "64 MiB"),
        (scene!(objects), "100,000"),
        (scene!(sea(&list("{ wavelength = 9, amplitude = 0 }", 65))), "water.w.waves: has 65 items; the limit is 64"),
        (
            scene!(format!("water.w = {{ kind = 'lake', outline = [{}] }}", list("[0, 0]", 10_001))),
            "the limit is 10,000",
        ),
        (scene!("props.p.position = [1000001, 0, 0]"), "1,000 km"),
        // Parsing any of these would pass the cap.
        (scene!(numbered("[props.p#]")), "scene.toml:100002: the scene has more objects than the limit of 100,000"),
        (scene!("[props]", numbered("'p#'.size = [1, 1, 1]")), "scene.toml:100003: the scene has more objects"),
        (scene!(sea(&list("{ wavelength = 9, amplitude = 0 }", 1_000_000))), "water.w.waves: has 1,000 or more items"),
        (scene!(format!("timeline = [{}]", list("{at=1}", 3_000_000))), "timeline: has 1,001,000 or more items"),
        (scene!("[scripts.s]", format!("memory.list = [{}]", list("{}", 3_000_000))), "more tables than the limit"),
        (scene!("[scripts.s.memory]", numbered("a#.b.c = 1")), "more tables than the limit"),
        (scene!("[scripts.s]", format!("memory.list = [{}]", list("[]", 9_000_000))), "more values than the limit"),
        (scene!("[water.w]", numbered("[[water.w.points]]\nwidth = #")), "water.w.points: has 11,000 or more items"),
        (
            scene!(at(0.0, &format!("set = {{ 'water.w.outline' = [{}] }}", list("[0, 0]", 3_000_000)))),
            "water.w.outline: has 11,000 or more items; the limit is 10,000",
        ),
    ] {
        let capped = format!("ulimit -v 1000000; exec '{}' check scene.toml", env!("CARGO_BIN_EXE_swimlab"));
        let done =
            std::process::Command::new("sh").args(["-c", &capped]).current_dir(scene.folder.path()).output().unwrap();
        let message = String::from_utf8_lossy(&done.stderr);
        assert!(done.status.code() == Some(1) && message.contains(words), "{message}");
    }
}

#[test]
fn a_scene_right_at_the_limits_opens() {
    let turn = |n: usize| (n as f64 * std::f64::consts::TAU / 10_000.0).sin_cos();
    let outline: String = (0..10_000).map(turn).map(|(x, z)| format!("[{}, {}],", 900.0 * x, 900.0 * z)).collect();
    let ladders: String = (2..100_000).map(|n| format!("l{n}.size = [1, 1, 1]\n'l{n}'.enabled = true\n")).collect();
    let memory = format!("[scripts.s]\nmemory.waves = [{}]", "0,".repeat(2000));
    let scene = scene!(format!("water.w = {{ kind = 'custom', outline = [{outline}] }}"), memory, "[ladders]", ladders);
    swimlab::Scene::open(&scene.path).unwrap().set("ladders.l2.enabled", "false").unwrap();
}

#[test]
fn a_program_cannot_edit_a_scene_into_one_that_would_not_open() {
    let scene = scene!("[character]", at(1.0, "set = { 'character.swim.swim_depth' = 0.5 }"));
    let refusal = swimlab::Scene::open(&scene.path).unwrap().set("character.swim.leave_depth", "0.55").unwrap_err();
    assert!(refusal.to_string().contains("timeline.0.set"), "{refusal}");
}

#[test]
fn a_scene_that_would_be_too_large_to_open_is_not_saved() {
    let scene = scene!("#".repeat((64 << 20) - 20));
    let mut edited = swimlab::Scene::open(&scene.path).unwrap();
    edited.set("name", "Just too long a name").unwrap();
    assert!(edited.save(&scene.path).unwrap_err().to_string().contains("64 MiB"));
    assert!(scene.read("scene.toml").ends_with("#\n"));
}

#[test]
fn every_thins_the_trace_and_loses_no_event() {
    let scene = Scene::from_text(text());
    let ticks = |trace: &Trace| trace.0.iter().map(|line| line["tick"].as_u64().unwrap()).collect::<Vec<_>>();
    let (full, thin) = (scene.run(2.0), scene.run_with(2.0, &["--every", "50"]));
    assert_eq!(ticks(&thin), [0, 50, 100, 120]);
    assert_eq!((full.events("splash").len(), thin.events("splash")), (1, full.events("splash")));
    assert_eq!(ticks(&scene.run_with(2.004, &["--every", "0"])), [120]);
}

#[test]
fn runs_repeat_whatever_the_order_and_threads() {
    let props: Vec<String> = (0..24)
        .map(|n| format!("props.p{n} = {{ position = [{}, {}, 0.{n}], rotation = [{n}, 0, 9] }}", n % 4, 1 + n / 4 * 2))
        .collect();
    let entries = [at(0.5, "move = [0, 1]"), at(1.0, "jump = true")];
    let waves = sea("{ wavelength = 9, amplitude = 0.3 }");
    let forward = scene!(props.join("\n"), waves, character(-2.0), entries[0], entries[1]);
    let backward =
        scene!(props.into_iter().rev().collect::<Vec<_>>().join("\n"), entries[1], character(-2.0), waves, entries[0]);
    let trace = forward.run_with(3.0, &["--threads", "1"]);
    assert!(forward.run_with(3.0, &["--threads", "2"]) == trace && backward.run(3.0) == trace);
}

#[test]
fn a_saved_moment_goes_on_as_it_would_have() {
    let edit = at(1.0, "set = { 'character.swim.sink_speed' = 0.3 }");
    // At 1.5 s it is on the rise of a water jump, still deep enough to swim.
    let jump = at(1.5 - 2.0 * DT, "jump = true");
    let scene = scene!(
        POOL,
        "waves = [{ wavelength = 12, amplitude = 0.2, phase = 90 }]",
        "[props.p]\nposition = [5, 0, 0]",
        character(FLOAT_LINE),
        "swim.tread_water = true",
        edit,
        jump,
        at(1.5 - DT, "jump = false")
    );
    scene.run_with(1.5, &["--save", "moment.toml"]);
    let (whole, rest) = (scene.run(4.0), Scene::from_text(scene.read("moment.toml")).run(2.5));
    near(rest.last().number("water_time"), 4.0, 1e-9);
    near(rest.end().position(), whole.end().position(), 1e-9);
    near(rest.last()["props"]["p"].position(), whole.last()["props"]["p"].position(), 0.01);
    assert!(whole.events("water_jump").len() == 1 && !scene.read("moment.toml").contains("timeline"));
}

#[test]
fn saving_changes_only_what_changed() {
    let original = "# Mine\nformat = 2\n\n[water.sea] # open\nkind = \"Ocean\"\nwaves = [\n  # swell\n  { wavelength = 20.0, amplitude = 0.5 },\n  { wavelength = 5, amplitude = 0.1 }, # chop\n]\n\n[character.swim]\n# felt right on Tuesday\nmax_speed   = 2.10 # was 3\n\n[props.'old crate']\ncolor = \"#ff8800\"\n";
    let scene = Scene::from_text(original);
    assert_eq!(saved(&scene, &[]), original);
    let edits = [
        ("character.swim.max_speed", "3.5"),
        ("character.swim.sink_speed", "0.1"),
        ("water.sea.waves.1.amplitude", "0.2"),
    ];
    assert_eq!(
        saved(&scene, &edits),
        original
            .replace("2.10 # was 3\n", "3.5 # was 3\nsink_speed = 0.1\n")
            .replace("amplitude = 0.1", "amplitude = 0.2")
    );
}

#[test]
fn users_text_stays_text() {
    let notes = "''' \"\"\" \\ \n[props.injected]\n\u{7}";
    let scene = scene!();
    let text = saved(&scene, &[("notes", &serde_json::to_string(notes).unwrap())]);
    assert_eq!(text.parse::<toml_edit::DocumentMut>().unwrap()["notes"].as_str(), Some(notes));
    assert_eq!(scene.run(0.0).last()["props"], serde_json::json!({}));
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_leaves_the_old_file_whole_and_says_so() {
    let scene = Scene::from_text(text() + &"# padding\n".repeat(2000));
    let before = scene.read("scene.toml");
    let old = scene.beside("old.toml", &before);
    let save = ["--seconds", "1", "--every", "0", "--save", "old.toml"];
    // A limit on file size stands in for a full disk. Without the trap, it kills the save half-way.
    for (trap, status) in [("trap '' XFSZ;", Some(1)), ("", None)] {
        let limited = format!(
            "{trap} ulimit -c 0; ulimit -f 8; exec '{}' run scene.toml {}",
            env!("CARGO_BIN_EXE_swimlab"),
            save.join(" ")
        );
        let done =
            std::process::Command::new("sh").args(["-c", &limited]).current_dir(scene.folder.path()).output().unwrap();
        assert_eq!((done.status.code(), &scene.read("old.toml")), (status, &before));
        assert_eq!(String::from_utf8_lossy(&done.stderr).contains("cannot save old.toml"), status.is_some());
    }
    scene
        .call("run", &["--seconds", "0", "--save", "absent/scene.toml"])
        .assert_failed(&["cannot save absent/scene.toml"]);
    std::fs::set_permissions(old, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    scene.call("run", &save).assert_failed(&["read-only"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scene = Scene::from_text(text());
    let mut child = scene
        .program()
        .args(["run", "scene.toml", "--seconds", "9999999"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
}

#[test]
fn probe_reads_points_as_people_type_them() {
    let probe = |input: &str| scene!(POOL).call_with_input(&["probe", "scene.toml"], input);
    assert_eq!(
        probe("\u{feff}1, -2,\t3e0\r\n\r\n# dry\r\n+900 0 0").json_lines(),
        probe("1 -2 3\n900 0 0\n").json_lines()
    );
    probe("0 0 0\n1 nan 3\n").assert_failed(&["line 2"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_points_to_run() {
    for display in ["", ":9876"] {
        let done = scene!().program().env("DISPLAY", display).output().unwrap();
        let message = String::from_utf8_lossy(&done.stderr);
        assert!(
            done.status.code() == Some(1) && message.contains("swimlab run") && !message.contains("panic"),
            "{message}"
        );
    }
}

#[test]
fn comments_stay_with_their_items_and_line_endings_stay_too() {
    let original = "\u{feff}format = 2\n[water.w]\nkind = 'custom'\noutline = [\n  [0, 0], # SW\n  [9, 0], # SE\n  # far\n  [9, 9], # NE\n  [0, 9] # NW\n]\nflow = [\n  0, # x\n  0, # z\n]\n".replace('\n', "\r\n");
    let edited = |path: &str, value: &str| saved(&Scene::from_text(&original), &[(path, value)]);
    assert_eq!(edited("water.w.flow", "[0, 2]"), original.replace("0, # z", "2, # z"));
    let closed = original.replace("] # NW", "], # NW");
    assert_eq!(
        edited("water.w.outline", "[[0, 0], [9, 0], [0, 9]]"),
        closed.replace("  # far\r\n  [9, 9], # NE\r\n", "")
    );
    assert_eq!(edited("water.w.outline", "[[9, 0], [9, 9], [0, 9]]"), closed.replace("  [0, 0], # SW\r\n", ""));
    assert_eq!(
        edited("water.w.outline", "[[0, 0], [9, 0], [9, 9], [0, 9], [-1, 5]]"),
        closed.replace("NW\r\n", "NW\r\n  [-1, 5],\r\n")
    );

    let scene = scene!("[scripts.s]\nsource = 'memory.n += 1'\n[scripts.s.memory]\n# At the start\nn = 4 # ticks");
    scene.run_with(0.1, &["--save", "moment.toml"]);
    assert!(scene.read("moment.toml").contains("# At the start\nn = 10 # ticks"));
}

#[test]
fn a_saved_moment_remembers_that_jump_is_held_and_warns_that_it_lets_go() {
    let scene = scene!(POOL, character(-3.0), at(0.0, "jump = true"));
    assert!(scene.call("run", &["--seconds", "2", "--save", "moment.toml"]).err.contains("the input that was held"));
    assert!(
        Scene::from_text(scene.read("moment.toml") + &at(0.0, "jump = true")).run(1.0).events("water_jump").is_empty()
    );
}

#[test]
fn what_a_timeline_brings_is_checked_too() {
    let scene = scene!(at(0.1, "spawn = { 'props.m' = { shape = 'mesh', file = 'nope.glb' } }"));
    scene.assert_refused(&["timeline.0", "nope.glb"]);
    assert!(scene.run(0.2).events("refused")[0]["text"].to_string().contains("nope.glb"));
    let scene = scene!("[character]", at(1.0, "set = { 'character.swim.swim_depth' = 0.5 }"));
    scene.call("check", &["--set", "character.swim.leave_depth=0.55"]).assert_failed(&["timeline.0", "leave_depth"]);
}

#[test]
fn names_that_clash_are_warned() {
    scene!(POOL, "[volumes.w]").assert_warned("same name");
    scene!("[props.character]").assert_warned("props.character");
}
