//! Exporting into a project that has been exported before, and edited since.

use super::*;
use crate::export::HOSTILE;
use crate::gltf_fixture;

#[test]
fn exporting_again_replaces_only_what_the_export_wrote() {
    let scene = scene!(HOSTILE, POOL, character(0.0));
    exported(&scene, &EXPORT);
    assert_eq!(scene.read("game/project.godot").lines().filter(|line| line.starts_with('#')).count(), 0);
    let own = ["game/project.godot", "game/addons/swimlab/mine.gd", "game/level.tscn"];
    own.iter().for_each(|name| drop(scene.beside(name, "mine")));
    exported(&scene, &[&EXPORT[..], &["--set", "character.swim.friction=0.125"]].concat());
    assert_eq!(own.map(|name| scene.read(name)), ["mine"; 3]);
    assert!(scene.read("game/swimlab/tuning.tres").contains("\nfriction = 0.125\n"));
}

const YARD: &str = "[solids]
wall = { position = [0, 0, 9], size = [4, 2, 1] }
post = { position = [5, 0, 0], rotation = [0, 30, 0] }
step = { position = [-5, 0, 0] }
";

/// Returns the warnings.
fn export_with(scene: &Scene, sets: &[&str]) -> String {
    let flags: Vec<&str> = sets.iter().flat_map(|set| ["--set", set]).chain(EXPORT).collect();
    let done = scene.call("export", &flags);
    assert_eq!(done.status, 0, "{}", done.err);
    done.err
}

fn edit(scene: &Scene, name: &str, change: impl FnOnce(String) -> String) {
    scene.beside(name, change(scene.read(name)));
}

#[test]
fn exporting_again_merges_the_level_with_what_was_edited_in_it() {
    const MAIN: &str = "game/swimlab/main.tscn";
    const LAMP: &str = "[node name=\"Lamp\" type=\"Label3D\" parent=\"Solids/step\"]\n; mine\ntext = \"a\n\n[b]\"\n";
    let scene = scene!(POOL, character(0.0), YARD);
    export_with(&scene, &[]);
    edit(&scene, MAIN, |text| {
        let text = text.replacen("format=3]", "format=3 uid=\"uid://bmine\"]", 1).replace("level = 0.0", "level = 7.0");
        (text.replace("visibility = ", "visible = false\nvisibility = ") + LAMP).replace('\n', "\r\n")
    });
    let sets = ["solids.wall.size=[6, 2, 1]", "solids.post.enabled=false", "water.w.density=1.25"];
    assert_eq!(export_with(&scene, &sets), "");
    let merged = scene.read(MAIN);
    for kept in ["uid=\"uid://bmine\"", "level = 7.0", "visible = false", LAMP, "density = 1.25"] {
        assert!(merged.contains(kept), "{kept}");
    }
    let count = |text: &str| merged.matches(text).count();
    assert_eq!([count("Vector3(6.0, 2.0, 1.0)"), count("Vector3(4.0, 2.0, 1.0)"), count("post")], [3, 0, 0]);

    let warnings = export_with(&scene, &["water.w.level=1", "solids.step.enabled=false"]);
    assert!(warnings.contains("changed Solids/step, Water/w:level in swimlab/main.tscn"), "{warnings}");
    assert!(["level = 7.0", LAMP, "name=\"post\""].iter().all(|kept| scene.read(MAIN).contains(kept)));
    assert!(scene.read("game/swimlab/main.tscn.new").contains("level = 1.0"));
}

#[test]
fn exporting_again_loses_no_edit_to_the_add_on_or_the_tuning() {
    const SCRIPT: &str = "game/addons/swimlab/swim_input.gd";
    const TUNING: &str = "game/swimlab/tuning.tres";
    const CHECKSUMS: &str = "game/swimlab/.last_export/checksums.json";
    let scene = scene!(POOL, character(0.0));
    export_with(&scene, &[]);
    let original = scene.read(SCRIPT);
    scene.beside(SCRIPT, "# mine");
    edit(&scene, TUNING, |text| text.replacen("format=3]", "format=3 uid=\"uid://bmine\"]", 1));
    assert_eq!(export_with(&scene, &["world.tick_rate=90"]), "");
    assert!(scene.read("game/project.godot").contains("per_second=90") && scene.read(SCRIPT) == "# mine");

    edit(&scene, TUNING, |text| text.replace("max_speed = 3.5", "max_speed = 9"));
    assert!(export_with(&scene, &[]).contains("tuning.tres.replaced-1"));
    assert!(scene.read(&format!("{TUNING}.replaced-1")).contains("max_speed = 9"));
    assert!(["max_speed = 3.5", "uid://bmine"].iter().all(|text| scene.read(TUNING).contains(text)));

    // As if another version of swimlab had written the script.
    let written_as = |text: &str| format!("{{\"addons/swimlab/swim_input.gd\": {}}}", crc32fast::hash(text.as_bytes()));
    scene.beside(CHECKSUMS, written_as("# old"));
    assert!(export_with(&scene, &[]).contains("swim_input.gd.new"));
    assert_eq!([scene.read(SCRIPT), scene.read(&format!("{SCRIPT}.new"))], ["# mine", &original]);
    scene.beside(CHECKSUMS, written_as("# mine"));
    assert_eq!([export_with(&scene, &[]), scene.read(SCRIPT)], ["", &original]);

    std::fs::remove_dir_all(scene.folder.path().join("game/swimlab/.last_export")).unwrap();
    scene.beside(SCRIPT, "# mine");
    export_with(&scene, &[]);
    assert_eq!([scene.read(SCRIPT), scene.read(&format!("{SCRIPT}.replaced-1"))], [&original, "# mine"]);
}

#[test]
fn exporting_again_removes_the_scripts_that_the_add_on_no_longer_has() {
    const OLD: [&str; 2] = ["game/addons/swimlab/swim_math.gd", "game/addons/swimlab/swim_old.gd"];
    let scene = scene!(POOL, character(0.0));
    export_with(&scene, &[]);
    for name in OLD {
        scene.beside(name, "class_name SwimMath");
    }
    let record = format!("{{\"addons/swimlab/swim_old.gd\": {},", crc32fast::hash(b"class_name SwimMath"));
    edit(&scene, "game/swimlab/.last_export/checksums.json", |text| text.replacen('{', &record, 1));
    assert_eq!(export_with(&scene, &[]).lines().count(), 1);
    assert_eq!(OLD.map(|name| scene.folder.path().join(name).exists()), [false; 2]);
    assert_eq!(scene.read(&format!("{}.replaced-1", OLD[0])), "class_name SwimMath");
}

#[test]
#[ignore = "needs Godot"]
fn a_project_that_godot_has_saved_takes_the_next_export_and_starts_by_its_uid() {
    const EDIT: &str = r#"extends SceneTree
func _initialize() -> void:
	var level: Node = load("res://swimlab/main.tscn").instantiate()
	var lamp := OmniLight3D.new()
	lamp.name = "Lamp"
	level.add_child(lamp)
	lamp.owner = level
	level.get_node("Solids/wall/Mesh").mesh.material.render_priority = 25
	var packed := PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(packed, "res://swimlab/main.tscn")
	ResourceSaver.save(load("res://swimlab/tuning.tres"))
	level.free()
	quit()
"#;
    const UID: &str = "uid://b1x7k2m3n4p5q";
    let water = sea("{ wavelength = 14, amplitude = 0.1 }");
    let play = at(0.0, "move = [0, 1]; look = [0, 0]; sprint = true");
    let scene = scene!(water, character(-6.0), YARD, "[terrain]\nposition = [500, 0, 0]\nresolution = 32", play);
    let command = || {
        let mut command = Command::new(std::env::var("GODOT").expect("GODOT names Godot 4's program"));
        command.args(["--headless", "--path", "game", "--fixed-fps", "60"]);
        command.current_dir(scene.folder.path()).env("HOME", scene.folder.path());
        command
    };
    export_with(&scene, &[]);
    succeed(command().arg("--script").arg(scene.beside("edit.gd", EDIT)));
    edit(&scene, "game/swimlab/main.tscn", |text| text.replacen(']', &format!(" uid=\"{UID}\"]"), 1));
    edit(&scene, "game/project.godot", |text| text.replace("res://swimlab/main.tscn", UID));
    succeed(command().arg("--import"));

    let sets = [
        "character.position=[1, -7, 0]",
        "character.swim.max_speed=2",
        "solids.wall.size=[6, 2, 1]",
        "solids.post.enabled=false",
        "water.w.waves.0.amplitude=0.2",
        "terrain.position=[600, 0, 0]",
        "terrain.seed=5",
        "timeline=[{ move = [1, 0] }]",
    ];
    let warnings = export_with(&scene, &sets);
    assert_eq!(warnings, "");
    let merged = scene.read("game/swimlab/main.tscn");
    assert!(["Lamp", "render_priority = 25", UID].iter().all(|kept| merged.contains(kept)) && !merged.contains("post"));
    let flags: Vec<&str> = sets.iter().flat_map(|set| ["--set", set]).collect();
    let theirs = ticks(&mut command(), 2.0, &[]);
    near(theirs.last().unwrap().position(), scene.run_with(2.0, &flags).end().position(), 0.01);
}

#[test]
fn a_solid_that_starts_to_move_or_becomes_a_model_changes_its_node_in_an_edited_level() {
    const MAIN: &str = "game/swimlab/main.tscn";
    let scene = scene!(POOL, character(0.0), YARD);
    scene.beside("bed.glb", gltf_fixture::glb(&gltf_fixture::document()));
    export_with(&scene, &[]);
    edit(&scene, MAIN, |text| text + "[node name=\"Mine\" type=\"Node\" parent=\"Solids/wall\"]\n");
    let sets =
        ["solids.wall.motion={ speed = 3 }", "solids.post={ shape = 'mesh', file = 'bed.glb' }", "figure.model=fish"];
    assert_eq!(export_with(&scene, &sets), "");
    let merged = scene.read(MAIN);
    let wall = r#"name="wall" type="AnimatableBody3D" parent="Solids" node_paths=PackedStringArray("path")"#;
    for kept in [wall, "Mine", "models/bed/bed.glb", "fish.tscn"] {
        assert!(merged.contains(kept), "{kept}");
    }
    assert!(!merged.contains("human.tscn"));

    assert_eq!(export_with(&scene, &[]), "");
    assert!(!scene.read(MAIN).contains("bed.glb") && scene.read(MAIN).contains(r#"name="wall" type="StaticBody3D""#));
}

#[test]
fn a_model_that_is_missing_or_broken_is_named_and_the_project_stays_whole() {
    let model = gltf_fixture::glb(&gltf_fixture::document());
    let later = "[solids.later]\nshape = 'mesh'\nfile = 'bed.glb'\nenabled = false\n".to_owned()
        + &at(1.0, "set = { 'solids.later.enabled' = true }");
    for user in [
        "[figure]\nfile = 'bed.glb'",
        "[props.p]\nshape = 'mesh'\nfile = 'bed.glb'",
        "[swimmers.s]\nfigure.file = 'bed.glb'",
        &later,
    ] {
        let scene = scene!(POOL, character(0.0), user);
        let file = scene.beside("bed.glb", &model);
        export_with(&scene, &[]);
        let project = || ["game/swimlab/main.tscn", "game/swimlab/tuning.tres"].map(|name| scene.read(name));
        let before = project();
        let flags = [&EXPORT[..], &["--set", "character.swim.friction=1", "--set", "water.w.level=2"]].concat();
        scene.beside("bed.glb", &model[..40]);
        scene.call("export", &flags).assert_failed(&["bed.glb"]);
        std::fs::remove_file(file).unwrap();
        scene.call("export", &flags).assert_failed(&["bed.glb"]);
        assert_eq!(project(), before);
        assert_eq!(std::fs::read(scene.folder.path().join("game/swimlab/models/bed/bed.glb")).unwrap(), model);
    }
}

#[test]
fn baked_ground_is_replaced_and_a_copy_is_kept_only_if_its_values_were_edited() {
    const GROUND: &str = "game/swimlab/baked/terrain.tres";
    let scene = scene!("[terrain]\nresolution = 8", character(9.0));
    export_with(&scene, &[]);
    edit(&scene, GROUND, |text| text.replacen("format=3]", "format=4 uid=\"uid://bmine\"]", 1));
    assert_eq!(export_with(&scene, &["terrain.seed=1"]), "");
    let sculpted = scene.read(GROUND).replacen("PackedFloat32Array(", "PackedFloat32Array(7", 1);
    scene.beside(GROUND, &sculpted);
    assert!(export_with(&scene, &["terrain.seed=2"]).contains("terrain.tres.replaced-1"));
    assert_eq!(scene.read(&format!("{GROUND}.replaced-1")), sculpted);
}

#[test]
fn edits_stay_on_their_step_when_another_is_put_before_it_and_a_dead_link_is_named() {
    const MAIN: &str = "game/swimlab/main.tscn";
    let refill = at(2.0, "refill = ['breath']");
    let scene = scene!(POOL, character(0.0), YARD, refill);
    export_with(&scene, &[]);
    edit(&scene, MAIN, |text| {
        text.replace("delay = 2.0", "delay = 5.0").replace("\"wall\"", "\"Dam\"").replace("Solids/wall", "Solids/Dam")
    });
    let lift = at(1.0, "set = { 'solids.wall.size' = [4, 3, 1] }");
    std::fs::write(&scene.path, ["format = 2", POOL, &character(0.0), YARD, &lift, &refill].join("\n")).unwrap();
    let warnings = export_with(&scene, &[]);
    assert!(warnings.contains("set Timeline/StepWallShapeSize:target, "), "{warnings}");
    let text = scene.read(MAIN);
    let refill = text.split("[node ").find(|node| node.starts_with("name=\"StepSwimmerRefill\"")).unwrap();
    assert!(refill.contains("delay = 5.0"), "{refill}");
}
