//! Several objects are copied, grouped, moved and dropped as one.

use crate::property::Change;
use glam::DQuat;

use super::jobs::mesh;
use super::*;
use crate::water::Span;

const YARD: &str = "format = 1
character.position = [0, 0, -9]
solids.floor = { position = [0, -0.5, 0], size = [60, 1, 60] }
solids.a = { position = [0, 5, 0], size = [2, 2, 2] }
solids.b = { position = [4, 8, 0], size = [2, 2, 4] }
";

fn id(path: &str) -> ObjectId {
    ObjectId::split(&path.into()).unwrap().0
}

fn ids<const N: usize>(paths: [&str; N]) -> [ObjectId; N] {
    paths.map(id)
}

fn selected(workspace: &Workspace) -> Vec<String> {
    workspace.selection().iter().map(|id| id.path().to_string()).collect()
}

#[track_caller]
fn assert_vector(workspace: &Workspace, path: &str, expected: [f64; 3]) {
    assert_eq!(workspace.scene().value(&path.into()), Ok(Value::numbers(expected)), "{path}");
}

fn copied(workspace: &mut Workspace, objects: impl IntoIterator<Item = ObjectId>) -> String {
    SceneFragment::of(workspace.document(), &objects.into_iter().collect()).into_text(workspace.document()).unwrap()
}

fn apply(workspace: &mut Workspace, motion: TransformChange) {
    let placement = Placement::of(workspace.scene(), workspace.sim(), workspace.selection().iter()).unwrap();
    assert!(workspace.now(EditRequest::Commit("".into(), placement.edits(motion))));
}

#[test]
fn duplicating_and_deleting_several_are_one_undo_step_each() {
    let Desk { mut workspace, .. } = desk_with(YARD);
    let start = workspace.scene().clone();
    workspace.arrange(ids(["solids.a", "solids.b"]), ArrangeRequest::Duplicate);
    assert_eq!(selected(&workspace), ["solids.a_2", "solids.b_2"]);
    assert_vector(&workspace, "solids.a_2.position", [6.0, 5.0, 0.0]);
    assert_vector(&workspace, "solids.b_2.position", [10.0, 8.0, 0.0]);
    workspace.arrange(ids(["solids.a", "solids.b_2", "camera"]), ArrangeRequest::Delete);
    assert_eq!((workspace.scene().solids.len(), selected(&workspace)), (3, vec!["camera".to_owned()]));
    workspace.now(EditRequest::Undo);
    assert_eq!(selected(&workspace), ["solids.a", "solids.b_2"]);
    workspace.now(EditRequest::Undo);
    assert_eq!(workspace.scene(), &start);
}

#[test]
fn deleting_several_takes_the_timeline_s_steps_on_each_along() {
    let timeline =
        "[[timeline]]\nat = 1\nset = { 'solids.a.label' = 'x', 'solids.b.label' = 'y', 'world.gravity' = 3 }";
    let Desk { mut workspace, .. } = desk_with(&format!("{YARD}{timeline}"));
    assert!(workspace.arrange(ids(["solids.a", "solids.b"]), ArrangeRequest::Delete));
    assert!(workspace.document().timeline_error().is_none());
    play(&mut workspace, 1.5, PlayerInput::default());
    assert_eq!(workspace.sim().scene().world.gravity, 3.0);
}

#[test]
fn a_group_follows_renaming_duplicating_and_deleting_and_is_saved() {
    let Desk { mut workspace, path, folder: _folder } = desk_with(YARD);
    let members = |workspace: &Workspace, name: &str| workspace.document().groups().members(name).to_vec();
    workspace.arrange(ids(["solids.a", "solids.b"]), ArrangeRequest::Group);
    workspace.now(ArrangeRequest::RenameGroup { old: "group".into(), new: "Gate house".into() });
    workspace.now(ArrangeRequest::Duplicate);
    assert_eq!(members(&workspace, "gate_house"), ids(["solids.a_2", "solids.b_2"]));
    workspace.now(BuildRequest::Rename(id("solids.a"), "v1.0".into()));
    workspace.arrange(ids(["solids.b"]), ArrangeRequest::Duplicate);
    assert_eq!(members(&workspace, "Gate house"), ids(["solids.'v1.0'", "solids.b", "solids.b_3"]));
    workspace.arrange(ids(["solids.a_2", "solids.b_2", "solids.b"]), ArrangeRequest::Delete);
    assert_eq!(workspace.scene().groups.len(), 1);

    let moment = path.with_file_name("moment.toml");
    assert!(workspace.now(FileRequest::SaveAs(path.clone())) && workspace.now(FileRequest::SaveMoment(moment.clone())));
    for file in [path, moment] {
        let saved = SceneFile::open(&file).unwrap().scene;
        assert_eq!(saved.groups.find("Gate house").unwrap().members, ["solids.\"v1.0\"", "solids.b_3"]);
    }
    workspace.arrange(members(&workspace, "Gate house"), ArrangeRequest::Ungroup);
    assert_eq!((workspace.scene().groups.len(), workspace.scene().solids.len()), (0, 3));
}

#[test]
fn several_turn_and_scale_about_the_middle_of_their_base() {
    let pool = "water.pool = { kind = 'custom', level = 6, depth = 1, outline = [[2, 0], [4, 0], [4, 1]] }";
    let Desk { mut workspace, .. } = desk_with(&format!("{YARD}{pool}"));
    workspace.now(Request::Select(SelectMode::Replace, ids(["solids.a", "solids.b", "water.pool"]).into()));
    // The pivot is at (2, 4, 0), and a quarter turn takes +X to -Z.
    apply(&mut workspace, TransformChange::Rotate(DQuat::from_rotation_y(90_f64.to_radians())));
    assert_vector(&workspace, "solids.a.position", [2.0, 5.0, 2.0]);
    assert_vector(&workspace, "solids.b.rotation", [0.0, 90.0, 0.0]);
    assert_eq!(
        workspace.scene().water.find("pool").unwrap().outline,
        [[2.0, 0.0], [2.0, -2.0], [3.0, -2.0]].map(DVec2::from)
    );
    apply(&mut workspace, TransformChange::Scale(DVec3::new(3.0, 2.0, 1.0)));
    assert_vector(&workspace, "solids.b.position", [2.0, 12.0, -2.0]);
    assert_vector(&workspace, "solids.b.size", [2.0, 4.0, 12.0]);
    assert_eq!(number(&workspace, "water.pool.level"), 8.0);
}

#[test]
fn what_is_pasted_in_another_scene_finds_its_file_and_its_water() {
    let marked =
        "volumes.marker.ocean = 'deep'\nwater.deep.kind = 'ocean'\ngates.last.order = 9\ngates.first.order = 4";
    let Desk { mut workspace, folder, .. } = desk_with(&format!("{YARD}{marked}"));
    workspace.now(mesh(&folder, "art/rock.gltf"));
    workspace.settle();
    let text =
        copied(&mut workspace, ids(["solids.rock", "volumes.marker", "water.deep", "gates.last", "gates.first"]));

    let elsewhere = folder.path().join("levels/other.toml");
    fs::create_dir(elsewhere.parent().unwrap()).unwrap();
    fs::write(&elsewhere, "format = 1\nwater.deep = { kind = 'lake', outline = [[0, 0], [9, 0], [0, 9]] }").unwrap();
    let mut other = start(&folder);
    other.now(FileRequest::Leave(LeaveIntent::Open(elsewhere)));
    other.settle();
    assert!(other.now(ArrangeRequest::Paste { text: text.clone(), at: None }), "{}", errors(&other));
    assert_eq!(other.scene().solids.find("rock").unwrap().file, "../art/rock.gltf");
    assert_eq!(other.scene().volumes.find("marker").unwrap().ocean, "deep_2");
    assert_eq!([number(&other, "gates.first.order"), number(&other, "gates.last.order")], [1.0, 2.0]);
    assert_eq!(other.warnings().filter(|warning| warning.path.name() == "file").count(), 0);

    assert!(other.now(ArrangeRequest::Paste { text, at: None }));
    assert_eq!((other.scene().water.len(), other.scene().solids.len()), (2, 2), "the second ocean is left out");
}

#[test]
fn a_paste_stands_where_it_is_put_and_other_text_is_refused() {
    let Desk { mut workspace, .. } = desk_with(YARD);
    let text = copied(&mut workspace, ids(["solids.a", "solids.b"]));
    workspace.now(ArrangeRequest::Paste { text, at: Some(DVec3::new(20.0, 0.0, 10.0)) });
    assert_vector(&workspace, "solids.a_2.position", [18.0, 1.0, 10.0]);
    assert!(workspace.now(ArrangeRequest::Paste { text: "[ladders.up]\nsize = [1, 4, 1]".into(), at: None }));
    let before = workspace.scene().clone();
    for (text, cause) in [
        ("", "holds no objects"),
        ("Dear Sam,", "holds no objects"),
        ("solids.c.sise = 2", "did you mean `size`"),
        ("water.w.kind = 'lake'", "at least 3 points"),
        ("format = 3", "newer swimlab"),
    ] {
        assert!(!workspace.now(ArrangeRequest::Paste { text: text.into(), at: None }));
        assert!(errors(&workspace).contains(cause) && *workspace.scene() == before, "{}", errors(&workspace));
    }
}

#[test]
fn a_drop_keeps_a_stack_and_a_group_and_lifts_what_is_sunk() {
    let more = "solids.top = { position = [0, 20, 0] }
        solids.sunk = { position = [-9, 0, 0], size = [2, 2, 2] }
        solids.wall = { position = [-7.5, 0.5, 0] }
        solids.tilted = { position = [9, 9, 9], rotation = [0, 0, 45] }
        solids.post = { position = [-20.3, 1, 0.3], size = [0.1, 2, 0.1] }
        solids.lid = { position = [-20, 9, 0], size = [8, 1, 8] }
        groups.pair.members = ['solids.a', 'solids.b']";
    let Desk { mut workspace, .. } = desk_with(&format!("{YARD}{more}"));
    let dropped = ids(["solids.a", "solids.b", "solids.top", "solids.sunk", "solids.tilted", "solids.lid"]);
    assert!(workspace.arrange(dropped.clone(), ArrangeRequest::Drop(DropTarget::Floor)));
    let heights = dropped.map(|id| workspace.scene().solids.find(&id.name).unwrap().position.y);
    assert_eq!(heights, [1.0, 4.0, 2.5, 1.0, 0.707, 2.5]);
    assert!(!workspace.arrange(ids(["solids.floor"]), ArrangeRequest::Drop(DropTarget::Floor)));
    assert!(!workspace.now(ArrangeRequest::Drop(DropTarget::Water)) && errors(&workspace).contains("no water"));
}

#[test]
fn a_drop_finds_the_terrain_from_under_it_and_the_water_line_in_three_ways() {
    let scene =
        "format = 1\nterrain = { low = 1, high = 1, resolution = 9 }\nwater.sea = { kind = 'ocean', level = 10 }
        solids.a = { position = [0, -30, 0], size = [2, 4, 2] }";
    let Desk { mut workspace, .. } = desk_with(scene);
    for (onto, height) in
        [(DropTarget::Floor, 3.0), (DropTarget::Water, 12.0), (DropTarget::Water, 10.0), (DropTarget::Water, 8.0)]
    {
        workspace.arrange(ids(["solids.a"]), ArrangeRequest::Drop(onto));
        assert_vector(&workspace, "solids.a.position", [0.0, height, 0.0]);
    }
}

#[test]
fn the_character_walks_up_stairs_and_a_ramp() {
    for (piece, end) in [(Piece::Stairs { height: 2.0 }, 2.0), (Piece::Ramp { height: 2.0 }, 3.0)] {
        let landing = format!("solids.landing = {{ position = [-10, 1, {}], size = [3, 2, 40] }}", end + 20.0);
        let Desk { mut workspace, .. } = desk_with(&format!("{}{landing}", YARD.replace("[0, 0, -9]", "[-10, 0, -6]")));
        workspace.now(ArrangeRequest::AddPiece(piece, DVec3::X * -10.0));
        play(&mut workspace, 4.0, forward());
        let feet = workspace.sim().world().character_state().unwrap().position;
        assert!((feet.y - 2.0).abs() < 0.03 && feet.z > end, "{piece:?}: {feet}");
    }
}

#[test]
fn a_cave_lies_on_the_bed_and_has_air_under_its_roof() {
    let folder = TempDir::new().unwrap();
    let mut workspace = start(&folder);
    workspace.now(ArrangeRequest::AddPiece(Piece::Cave, DVec3::Z * 20.0));
    assert_eq!(workspace.selection().group(workspace.document().groups()).map(AsRef::as_ref), Some("cave"));
    // The bed of a new scene is at -9.
    let spans =
        workspace.sim().water().column(DVec2::Y * 20.0, Mode::StillWater).wet_spans(Span { bottom: -9.0, top: 9.0 });
    assert_eq!((spans[0].top, spans[1].bottom, spans[1].top), (-5.5, -3.75, 0.0));

    let warns = |workspace: &Workspace| workspace.notices().shown().any(|notice| notice.text.contains("5.5 m deep"));
    assert!(!warns(&workspace));
    // Its roof is 3.5 m down, which is too shallow for another.
    workspace.now(ArrangeRequest::AddPiece(Piece::Cave, DVec3::Z * 20.0));
    assert!(warns(&workspace));
}

const PUZZLE: &str = "props.boat.position = [0, 1, 9]
ropes.line = { prop = 'boat', anchor = [3, 0, 9] }
solids.door = { position = [9, 1, 0], motion.path = [[9, 4, 0]] }
tunings.slow.character.swim.max_speed = 1
swimmers.eel = { tuning = 'slow', touch = [{ push = { boat = [0, 9, 0] } }] }
triggers.plate = { object = 'props.boat', enter = [{ set = { 'solids.door.motion.speed' = 2, 'triggers.plate.once' = true }, over = 1 }] }
";

fn text_at(workspace: &Workspace, path: &str) -> String {
    serde_json::to_string(&workspace.scene().value(&path.into()).unwrap()).unwrap()
}

#[test]
fn ropes_triggers_and_steps_follow_a_rename_and_go_with_a_deletion() {
    let Desk { mut workspace, .. } = desk_with(&format!("{YARD}{PUZZLE}"));
    let start = workspace.scene().clone();
    for (path, name) in [("props.boat", "ship"), ("solids.door", "gate"), ("triggers.plate", "pad")] {
        assert!(workspace.now(BuildRequest::Rename(id(path), name.into())), "{}", errors(&workspace));
    }
    assert_eq!(text_at(&workspace, "ropes.line.prop"), r#""ship""#);
    assert_eq!(text_at(&workspace, "triggers.pad.object"), r#""props.ship""#);
    assert_eq!(
        text_at(&workspace, "triggers.pad.enter"),
        r#"[{"set":{"solids.gate.motion.speed":2.0,"triggers.pad.once":true},"over":1.0}]"#
    );
    assert_eq!(workspace.scene().check_timeline(), Ok(()));
    assert_eq!(workspace.sim().scene().triggers, workspace.scene().triggers);

    workspace.arrange(ids(["props.ship", "solids.gate"]), ArrangeRequest::Delete);
    assert_eq!((workspace.scene().ropes.len(), workspace.sim().world().ropes().count()), (0, 0));
    assert_eq!(text_at(&workspace, "swimmers.eel.touch"), "[]");
    assert_eq!(text_at(&workspace, "triggers.pad.enter"), r#"[{"set":{"triggers.pad.once":true},"over":1.0}]"#);
    assert_eq!(workspace.scene().check_timeline(), Ok(()));
    for _ in 0..4 {
        workspace.now(EditRequest::Undo);
    }
    assert_eq!((workspace.scene(), workspace.sim().world().ropes().count()), (&start, 1));
}

#[test]
fn a_pasted_puzzle_acts_on_its_own_copies_and_brings_its_paths_and_tunings() {
    let Desk { mut workspace, .. } = desk_with(&format!("{YARD}{PUZZLE}"));
    let all = ids(["props.boat", "ropes.line", "solids.door", "swimmers.eel", "triggers.plate"]);
    workspace.arrange(all.clone(), ArrangeRequest::Duplicate);
    let shift = workspace.scene().props.find("boat_2").unwrap().position.x;
    assert_vector(&workspace, "ropes.line_2.anchor", [3.0 + shift, 0.0, 9.0]);
    assert_vector(&workspace, "solids.door_2.motion.path.0", [9.0 + shift, 4.0, 0.0]);
    assert_eq!(text_at(&workspace, "ropes.line_2.prop"), r#""boat_2""#);
    assert_eq!(text_at(&workspace, "triggers.plate_2.object"), r#""props.boat_2""#);
    assert!(text_at(&workspace, "triggers.plate_2.enter").contains("solids.door_2.motion.speed"));

    let text = copied(&mut workspace, ids(["swimmers.eel", "ropes.line"]));
    let Desk { workspace: mut other, .. } = desk_with(YARD);
    assert!(other.now(ArrangeRequest::Paste { text, at: None }), "{}", errors(&other));
    assert_eq!((number(&other, "tunings.slow.character.swim.max_speed"), other.scene().ropes.len()), (1.0, 0));
}

#[test]
fn the_place_that_a_step_sends_a_door_to_goes_with_the_door() {
    let puzzle = "[solids.door]\nposition = [9, 1, 0]\n[triggers.plate]\nenter = [{ set = { 'solids.door.position' = [9, 4, 0] }, over = 2 }]\n";
    let Desk { mut workspace, .. } = desk_with(&format!("{YARD}{puzzle}"));
    let target = |workspace: &Workspace, trigger: &str| {
        let steps = &workspace.scene().triggers.find(trigger).unwrap().enter;
        steps.entries()[0].commands[0].edits()[0].change.clone()
    };
    workspace.arrange(ids(["solids.door", "triggers.plate"]), ArrangeRequest::Duplicate);
    let copy = workspace.scene().solids.find("door_2").unwrap().position;
    assert_eq!(target(&workspace, "plate_2"), Change::Set((copy + DVec3::Y * 3.0).into()));

    let door = Placement::of(workspace.scene(), workspace.sim(), &[ObjectId::new(Collection::Solids, "door")]).unwrap();
    assert!(workspace.now(EditRequest::Commit(String::new(), door.edits(TransformChange::Move(DVec3::Z)))));
    assert_eq!(target(&workspace, "plate"), Change::Set(DVec3::new(9.0, 4.0, 1.0).into()));
    assert_eq!(target(&workspace, "plate_2"), Change::Set((copy + DVec3::Y * 3.0).into()));

    // A paste that would leave the world is refused.
    let text = copied(&mut workspace, ids(["solids.door", "triggers.plate"]));
    assert!(!workspace.now(ArrangeRequest::Paste { text, at: Some(DVec3::splat(1e9)) }));
}
