//! Gates, packs and reports, from the command line.

use std::io::Write;

use serde_json::{Value, json};

use crate::fixture::*;
use crate::scene;

const PLAN: &str = "[tunings]\na = {}\nb = {}\nc = {}\n[playtest]\ntunings = ['a', 'b', 'c']\nquestions = ['fun']";

fn swimmer() -> String {
    format!("{POOL}{}swim = {{ max_speed = 4, acceleration = 400, sink_speed = 0 }}\n", character(-10.0))
}

fn gate(name: &str, order: i32, z: f64) -> String {
    format!("[gates.{name}]\norder = {order}\nposition = [0, -9, {z}]\nsize = [3, 3, 0.002]")
}

fn events(scene: &Scene, seconds: &str) -> Vec<Value> {
    let lines = scene.call("run", &["--seconds", seconds]).out;
    let lines = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines
        .flat_map(|line| line["events"].as_array().cloned().unwrap_or_default())
        .filter(|it| it["kind"] == "gate" || it["kind"] == "finish")
        .collect()
}

#[test]
fn thin_gates_count_only_in_order_and_are_timed_between_ticks() {
    let scene = scene!(swimmer(), gate("first", 1, 2.0), gate("second", 2, 7.03), gate("behind", 3, 4.0), forward());
    let events = events(&scene, "4");
    assert_eq!(events.iter().map(|it| it["gate"].as_str().unwrap()).collect::<Vec<_>>(), ["first", "second"]);
    assert!((events[1]["split"].as_f64().unwrap() - 5.03 / 4.0).abs() < 1e-6);
}

#[test]
fn a_respawn_goes_to_the_last_gate_while_the_clock_runs() {
    let scene = scene!(swimmer(), gate("a", 1, 2.0), gate("b", 2, 10.0), forward(), at(1.5, "respawn = true"));
    let time = events(&scene, "5").last().unwrap()["time"].as_f64().unwrap();
    assert!((time - (1.0 + 8.0 / 4.0)).abs() < 0.04, "{time}");
}

#[test]
fn a_pack_holds_files_from_anywhere_and_runs_the_same_without_them() {
    let elsewhere = scene!();
    let script = elsewhere.beside("push.lua", "swimlab.drive({ move = { 0, 1 } })");
    let scene = scene!(swimmer(), format!("[scripts.push]\nfile = {script:?}"));
    let before = scene.call("run", &["--seconds", "1"]).out;
    assert_eq!(scene.call("pack", &["--out", "sent.swimlab"]).status, 0);
    drop(elsewhere);
    assert_eq!(scene.call_with_input(&["run", "sent.swimlab", "--seconds", "1"], "").out, before);
}

#[test]
fn a_pack_that_reaches_outside_itself_is_refused() {
    let scene = scene!();
    let secret = scene.beside("secret.lua", "print('secret')");
    for (name, text, cause) in [
        ("../escaped.txt", "format = 1".to_owned(), "would lie outside"),
        ("other.txt", format!("format = 1\nscripts.s.file = {secret:?}"), "reads only its own files"),
        ("other.txt", "format = 1\nscripts.s.file = '../secret.lua'".to_owned(), "reads only its own files"),
    ] {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for name in ["scene.toml", name] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        scene.beside("bad.swimlab", zip.finish().unwrap().into_inner());
        let done = scene.call_with_input(&["run", "bad.swimlab", "--seconds", "1"], "");
        assert!(done.status == 1 && done.err.contains(cause), "{}", done.err);
    }
}

#[test]
fn a_report_leaves_out_bad_results_and_keeps_what_testers_typed_as_text() {
    let scene = scene!(swimmer(), PLAN);
    for tester in 0..10 {
        let ranking = if tester < 5 { ["a", "b", "c"] } else { ["a", "c", "b"] };
        let round = json!({"tuning": "a", "finished": tester > 0, "time": 10 + tester, "ratings": {"fun": 1 + tester % 2}, "comment": "<b>&"});
        let result =
            json!({"format": 1, "bot": true, "tester": format!("Bot {tester}"), "ranking": ranking, "rounds": [round]});
        scene.beside(&format!("{tester}.json"), format!("\u{feff}{result:#}"));
    }
    scene.beside("copy.json", scene.read("3.json"));
    scene.beside("cut.json", &scene.read("3.json")[..40]);
    scene.beside("other.json", r#"{"format": 1, "tester": "x", "rounds": [{"tuning": "d"}]}"#);
    let done = scene.call("report", &[".", "--json", "--out", "page.html"]);
    assert!(
        ["copy.json is left out", "cut.json is left out", "other.json is left out"]
            .iter()
            .all(|it| done.err.contains(it)),
        "{}",
        done.err
    );
    let report: Value = serde_json::from_str(&done.out).unwrap();
    assert_eq!((&report["testers"], &report["favourite"]), (&json!(10), &json!("a")));
    let figures = json!({"first_places": 10, "mean_rank": 1.0, "rounds": 10, "finished": 9, "median_time": 15.0, "ratings": {"fun": 1.5}});
    assert_eq!((&report["tunings"]["a"], &report["pairs"][0]["p_adjusted"]), (&figures, &json!(3.0 * 2.0 / 1024.0)));
    let page = scene.read("page.html");
    assert!(page.contains("&lt;b&gt;&amp;") && !page.contains("<b>") && page.contains("made by a bot"));

    // Seven of seven is the fewest for which three times 2 / 2^n is under 0.05.
    assert!(scene.call("report", &["0.json", "1.json", "5.json"]).out.contains("about 4 more"));
}

#[test]
fn a_result_that_was_typed_counts_like_a_clean_one() {
    let scene = scene!(swimmer(), gate("a", 1, 2.0), PLAN);
    let report = |result: Value| {
        scene.beside("result.json", result.to_string());
        scene.call("report", &["result.json", "--json"])
    };
    let of = |round: Value| json!({"format": 1, "tester": 7, "rounds": [round]});
    let clean = report(of(json!({"tuning": "a", "finished": true, "time": 9, "ratings": {"fun": 4}})));
    let typed = report(of(json!({"tuning": "a", "time": 9, "ratings": {"Fun ": 4, "pace": null, "grip": 2}})));
    assert_eq!((typed.json_lines(), typed.err.lines().count()), (clean.json_lines(), 1));
    assert!(typed.err.contains("does not ask \"grip\""), "{}", typed.err);
    assert_eq!(report(json!({"format": 1, "tester": "T", "ranking": ["c", "a", "b"]})).json_lines()[0]["testers"], 1);

    let elsewhere = report(json!({"format": 1, "tester": "T", "course": "0", "rounds": [{"tuning": "a", "time": 9}]}));
    assert!(
        elsewhere.err.contains("other gates") && elsewhere.json_lines()[0]["tunings"]["a"]["median_time"].is_null()
    );
    report(json!({"format": 1, "tester": "T", "rounds": vec![json!({"tuning": "a"}); 4]}))
        .assert_failed(&["at most 3"]);
}

#[test]
fn a_tie_says_how_few_more_could_settle_it() {
    let scene = scene!(swimmer(), PLAN.replace(", 'c'", ""));
    for (name, ranking) in [("1.json", ["a", "b"]), ("2.json", ["b", "a"])] {
        scene.beside(name, json!({"format": 1, "tester": name, "ranking": ranking}).to_string());
    }
    // Eight to one is the first whose chance, 20 in 512, is under 0.05.
    assert!(scene.call("report", &["."]).out.contains("7 more would settle it"));
}

#[test]
fn letter_case_does_not_matter_in_a_result_and_an_unknown_key_is_named() {
    let scene = scene!(swimmer(), PLAN);
    let report = |result: &str| {
        scene.beside("result.json", result);
        scene.call("report", &["result.json", "--json"])
    };
    let clean = r#"{"format": 1, "tester": "t", "ranking": ["c", "a", "b"],
        "rounds": [{"tuning": "a", "time": 9, "ending": "finish", "ratings": {"fun": 4}}]}"#;
    let shouted = report(&clean.to_uppercase());
    assert_eq!((shouted.json_lines(), &*shouted.err), (report(clean).json_lines(), ""));
    assert_eq!(shouted.json_lines()[0]["tunings"]["a"]["median_time"], 9.0);

    let misspelt = report(&clean.replace("ratings", "ratnigs").replace("ranking", "rankings"));
    for warning in ["round 1: \"ratnigs\" is left out: no such key; did you mean `ratings`?", "did you mean `ranking`?"]
    {
        assert!(misspelt.status == 0 && misspelt.err.contains(warning), "{}", misspelt.err);
    }
    report(&clean.replace("9,", "9, \"Time\": 8,")).assert_failed(&["round 1: it has \"time\" twice"]);
    report(&clean.replace("9,", "\"9 s\",")).assert_failed(&["round 1: \"time\": invalid type"]);
}

#[test]
fn a_large_tie_says_how_few_more_could_settle_it() {
    let scene = scene!(swimmer(), PLAN.replace(", 'c'", ""));
    for tester in 0..1000 {
        let ranking = if tester < 500 { ["a", "b"] } else { ["b", "a"] };
        scene.beside(&format!("{tester}.json"), json!({"format": 1, "tester": tester, "ranking": ranking}).to_string());
    }
    // The first n for which (n - 1) / sqrt(1000 + n) passes 1.96.
    assert!(scene.call("report", &["."]).out.contains(" 65 more would settle it"));
}

#[test]
fn a_report_says_how_tunings_differ_and_whose_frame_rate_was_too_low() {
    let plan = "[tunings]\na = { character.swim.max_speed = 1 }\nb = { character.swim.max_speed = 2 }\n[playtest]\ntunings = ['a', 'b']";
    let scene = scene!(swimmer(), plan);
    for (tester, rate) in [("Slow", 12), ("Fast", 60)] {
        let result = json!({"format": 2, "tester": tester, "rounds": [{"tuning": "a", "frame_rate": rate}]});
        scene.beside(&format!("{tester}.json"), result.to_string());
    }
    let words = scene.call("report", &["."]).out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("about the swim: Slow had 12."), "{words}");
    assert!(words.contains("top speed 1.00 m/s 2.00 m/s") && words.contains("character.swim.max_speed 1"), "{words}");
    assert!(!words.contains("character.swim.friction"), "{words}");
}

#[test]
fn a_path_under_a_ring_is_marked_as_a_miss_and_a_jump_back_as_a_return() {
    let scene = scene!(swimmer(), gate("a", 1, 2.0), gate("b", 2, 10.0), PLAN);
    let marks = |feet: &[[f64; 2]]| {
        let point = |(index, [y, z]): (usize, &[f64; 2])| json!({"time": 0.1 * index as f64, "position": [0, y, z], "facing": 0, "immersion": 1, "state": "swim"});
        let path: Vec<Value> = feet.iter().enumerate().map(point).collect();
        let round = json!({"tuning": "a", "started": 0.05, "splits": [0], "path": path});
        scene.beside("result.json", json!({"format": 2, "tester": "T", "rounds": [round]}).to_string());
        assert_eq!(scene.call("report", &["result.json", "--out", "page.html"]).err, "");
        let page = scene.read("page.html");
        assert!(page.contains("From the side, 13 m along the course"), "{page:.3000}");
        ["#ff69c8", "#149646"].map(|color| page.matches(&format!("fill='{color}'")).count())
    };
    let under: Vec<[f64; 2]> = (1..12).map(|z| [-9.9 - 0.3 * f64::from(z - 1), f64::from(z) + 0.3]).collect();
    // Each mark is on both maps.
    assert_eq!(marks(&under[..8]), [0, 0]);
    assert_eq!(marks(&under), [2, 0]);
    assert_eq!(marks(&[&under[..], &[[-9.9, -30.0]]].concat()), [2, 2]);
}

#[test]
fn a_site_is_refused_with_a_script_or_over_another_zip() {
    let scene = scene!(swimmer(), PLAN, "[scripts.tide]\nsource = 'local x = 1'");
    scene.call("pack", &["--web", "--out", "site.zip"]).assert_failed(&["scripts.tide"]);
    scene.beside("photos.zip", "PK\u{3}\u{4} my photos");
    scene.call("pack", &["--web", "--out", "photos.zip"]).assert_failed(&["not a playtest's site"]);
}
