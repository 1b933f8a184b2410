//! No output replaces one of its inputs, or a file of another kind.

use std::fs;

use crate::fixture::*;
use crate::scene;

const PLAN: &str = "[tunings]\na = {}\nb = {}\n[playtest]\ntunings = ['a', 'b']";
const RESULT: &str = r#"{"format": 1, "tester": "T", "ranking": ["a", "b"]}"#;

#[track_caller]
fn assert_kept(scene: &Scene, file: &str, command: &str, cause: &str) {
    let path = scene.folder.path().join(file);
    let before = fs::read(&path).unwrap();
    scene.call_with_input(&command.split(' ').collect::<Vec<_>>(), "").assert_failed(&[cause]);
    assert_eq!(fs::read(path).unwrap(), before, "{command}");
}

#[track_caller]
fn succeed(scene: &Scene, command: &str) {
    let done = scene.call_with_input(&command.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(done.status, 0, "{command}: {}", done.err);
}

#[test]
fn no_spelling_of_an_input_is_written_over() {
    let scene = scene!(POOL, character(0.0));
    fs::create_dir(scene.folder.path().join("sub")).unwrap();
    fs::hard_link(&scene.path, scene.folder.path().join("hard.toml")).unwrap();
    for name in ["scene.toml", "./sub/../scene.toml", "hard.toml"] {
        assert_kept(&scene, "scene.toml", &format!("run scene.toml --seconds 0 --save {name}"), "replace the input");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&scene.path, scene.folder.path().join("soft.toml")).unwrap();
        assert_kept(&scene, "scene.toml", "run scene.toml --seconds 0 --save soft.toml", "replace the input");
    }
    succeed(&scene, "export scene.toml --out t.json");
    assert_kept(&scene, "t.json", "export scene.toml --preset t.json --out t.json", "replace the input");
    succeed(&scene, "pack scene.toml --out a.swimlab");
    assert_kept(&scene, "a.swimlab", "pack a.swimlab --out a.swimlab", "replace the input");
}

#[test]
fn what_a_scene_refers_to_is_an_input() {
    let scene = scene!("terrain.file = 'land.png'\nsolids.s = { shape = 'mesh', file = 'level.gltf' }");
    scene.beside("level.gltf", r#"{"asset": {"version": "2.0"}, "images": [{"uri": "wall%20paint.png"}]}"#);
    for name in ["land.png", "wall paint.png"] {
        image::RgbImage::new(4, 4).save(scene.folder.path().join(name)).unwrap();
        scene.call("shot", &["--out", name]).assert_failed(&["replace the input"]);
    }
    assert_kept(&scene, "land.png", "shot scene.toml --set terrain.file='' --out land.png", "replace the input");
}

#[test]
fn an_output_replaces_only_its_own_kind() {
    let scene = scene!(POOL, character(0.0), PLAN);
    scene.beside("result.json", RESULT);
    let rows: String =
        (0..=40).map(|row| format!("{},0,0,{},1\n", f64::from(row) / 4.0, f64::from(row) / 2.0)).collect();
    scene.beside("swim.csv", format!("time,x,y,z,move_forward\n{rows}"));
    let commands = [
        "run scene.toml --seconds 0 --save",
        "fit scene.toml --trace swim.csv --vary character.swim.max_speed --out",
        "export scene.toml --out",
        "export scene.toml --format cpp --out",
        "export scene.toml --format csharp --out",
        "report scene.toml result.json --out",
    ];
    for (index, own) in commands.iter().enumerate() {
        let file = format!("output{index}");
        scene.beside(&file, "");
        succeed(&scene, &format!("{own} {file}"));
        succeed(&scene, &format!("{own} {file}"));
        for other in commands.iter().filter(|other| *other != own) {
            assert_kept(&scene, &file, &format!("{other} {file}"), "the file that is there is not");
        }
    }
    for command in ["pack scene.toml --out a.swimlab", "record scene.toml --seconds 0.1 --out a.wav"] {
        succeed(&scene, command);
        succeed(&scene, command);
        let file = command.rsplit(' ').next().unwrap();
        scene.beside(file, "notes");
        assert_kept(&scene, file, command, "the file that is there is not");
    }
    scene.beside("other.json", RESULT);
    assert_kept(&scene, "other.json", "report scene.toml --out other.json result.json", "not a playtest's report");
    assert_kept(&scene, "other.json", "export scene.toml --out other.json", "not an exported tuning");
    scene.beside("typed.toml", "format = 1\ncharacter.swim.friction = 1");
    assert_kept(&scene, "typed.toml", "run scene.toml --seconds 0 --save typed.toml", "not a scene");
    image::GrayImage::new(4, 4).save(scene.folder.path().join("grey.png")).unwrap();
    assert_kept(&scene, "grey.png", "shot scene.toml --out grey.png", "not a shot");
}

#[test]
fn a_picture_that_swimlab_did_not_write_is_kept() {
    let scene = scene!(POOL);
    for name in ["heights.png", "photo.jpg"] {
        image::RgbImage::new(4, 4).save(scene.folder.path().join(name)).unwrap();
        assert_kept(&scene, name, &format!("shot scene.toml --out {name}"), "not a shot");
    }
    for (name, start) in [("a.gif", &b"GIF89a"[..]), ("a.mp4", b"\0\0\0\x18ftypisom"), ("a.webm", b"\x1a\x45\xdf\xa3")]
    {
        scene.beside(name, [start, &[0; 100]].concat());
        assert_kept(&scene, name, &format!("record scene.toml --seconds 0.1 --out {name}"), "not a clip");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_shot_or_a_clip_replaces_an_earlier_one() {
    let scene = scene!(POOL);
    for command in
        ["shot scene.toml --out a.png", "shot scene.toml --out a.jpg", "record scene.toml --seconds 0.1 --out a.gif"]
    {
        let path = scene.folder.path().join(command.rsplit(' ').next().unwrap());
        succeed(&scene, &format!("{command} --size 64x64"));
        let first = fs::read(&path).unwrap();
        succeed(&scene, &format!("{command} --size 96x64"));
        assert_ne!(fs::read(&path).unwrap(), first);
    }
}

#[test]
fn a_moment_keeps_a_copy_of_any_scene_but_an_untouched_moment() {
    let scene = scene!(POOL, character(0.0));
    let save = || scene.call("run", &["--seconds", "0.1", "--save", "other.toml"]).err;
    let level = "format = 1\nprops.crate.density = 0.3\n";
    scene.beside("other.toml", level);
    assert!(save().contains("kept as other.toml.replaced-1"));
    assert_eq!(scene.read("other.toml.replaced-1"), level);

    assert_eq!(save(), "");
    assert!(!scene.folder.path().join("other.toml.replaced-2").exists());

    let edited = scene.read("other.toml").replace("[character]", "# Start here.\n[character]");
    scene.beside("other.toml", &edited);
    assert!(save().contains("kept as other.toml.replaced-2"));
    assert_eq!(scene.read("other.toml.replaced-2"), edited);
}

#[test]
fn the_program_goes_only_into_a_playtest_s_folder() {
    let scene = scene!(character(0.0), PLAN);
    fs::create_dir(scene.folder.path().join("art")).unwrap();
    scene.beside("art/notes.txt", "mine");
    assert_kept(&scene, "art/notes.txt", "pack scene.toml --out art.swimlab --with-program", "not a playtest's folder");
    assert_eq!(scene.folder.path().join("art").read_dir().unwrap().count(), 1);
    assert!(!scene.folder.path().join("art.swimlab").exists());

    succeed(&scene, "pack scene.toml --out sent.swimlab --with-program");
    scene.beside("sent/result.json", RESULT);
    succeed(&scene, "pack scene.toml --out sent.swimlab --with-program");
    assert_eq!(scene.read("sent/result.json"), RESULT);
    let again = "pack sent/playtest.swimlab --out sent.swimlab --with-program";
    assert_kept(&scene, "sent/playtest.swimlab", again, "replace the input");
}

#[cfg(unix)]
#[test]
fn a_copy_of_the_program_that_fails_leaves_the_old_one_working() {
    let scene = scene!(character(0.0), PLAN);
    succeed(&scene, "pack scene.toml --out sent.swimlab --with-program");
    // A limit on file size stands in for a full disk.
    let program = env!("CARGO_BIN_EXE_swimlab");
    let script = format!(
        "(trap '' XFSZ; ulimit -f 64; '{program}' pack scene.toml --out sent.swimlab --with-program) || sent/swimlab --version"
    );
    let done =
        std::process::Command::new("sh").args(["-c", &script]).current_dir(scene.folder.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&done.stderr).contains("cannot save sent/swimlab"));
    assert_eq!(String::from_utf8_lossy(&done.stdout).trim(), concat!("swimlab ", env!("CARGO_PKG_VERSION")));
}
