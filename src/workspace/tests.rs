mod on_disk;

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use glam::{DVec2, DVec3};
use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::character::{Input, State};
use crate::geometry::Ray;
use crate::property::{Edit, Value};
use crate::scene::{Preset, Tuning};
use crate::seeded::seeded;
use crate::water::{BodyKind, Mode};

const SEA: &str = "format = 1\n# mine\n[water.sea]\nkind = 'ocean'\n\n[character]\nposition = [0, -20, 0]\n";
const MAX_SPEED: &str = "character.swim.max_speed";

struct Desk {
    folder: TempDir,
    path: PathBuf,
    workspace: Workspace,
}

fn start(folder: &TempDir) -> Workspace {
    Workspace::new(files::blank(), folder.path().join("home"))
}

fn desk() -> Desk {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("sea.toml");
    fs::write(&path, SEA).unwrap();
    let mut workspace = start(&folder);
    workspace.request(Intent::Open(path.clone()));
    workspace.settle();
    Desk { folder, path, workspace }
}

fn number(workspace: &Workspace, path: &str) -> f64 {
    workspace.scene().value(&path.into()).unwrap().as_number().unwrap()
}

fn set(workspace: &mut Workspace, path: &str, value: f64) {
    workspace.set(path.into(), value.into()).unwrap();
}

fn forward() -> PlayerInput {
    PlayerInput { held: Input { movement: DVec2::Y, ..Input::default() }, ..PlayerInput::default() }
}

fn play(workspace: &mut Workspace, seconds: f64, input: PlayerInput) {
    (0..(seconds * 60.0) as usize).for_each(|_| workspace.advance(1.0 / 60.0 + 1e-12, input));
}

fn speed(workspace: &Workspace) -> f64 {
    workspace.sim().character_state().unwrap().velocity.length()
}

fn errors(workspace: &Workspace) -> String {
    workspace.notices.shown().filter(|notice| notice.tone == Tone::Error).map(|notice| notice.text.clone()).collect()
}

#[test]
fn a_drag_is_felt_at_once_and_is_one_undo_step() {
    let Desk { mut workspace, .. } = desk();
    play(&mut workspace, 1.0, forward());
    [4.0, 4.5, 5.0].into_iter().for_each(|value| set(&mut workspace, MAX_SPEED, value));
    workspace.end_gesture();
    play(&mut workspace, 1.0, forward());
    assert!((speed(&workspace) - 5.0).abs() < 1e-9 && workspace.is_modified());
    workspace.undo();
    assert_eq!((number(&workspace, MAX_SPEED), workspace.is_modified()), (3.5, false));
    assert_eq!(workspace.sim().tick(), 120, "tuning restarts nothing");
    workspace.redo();
    assert_eq!(number(&workspace, MAX_SPEED), 5.0);
}

#[test]
fn swim_depth_and_leave_depth_push_each_other() {
    let Desk { mut workspace, .. } = desk();
    let depths = |workspace: &Workspace| {
        ["swim", "leave"].map(|name| number(workspace, &format!("character.swim.{name}_depth")))
    };
    set(&mut workspace, "character.swim.swim_depth", 0.1);
    assert_eq!(depths(&workspace), [0.1, 0.09]);
    set(&mut workspace, "character.swim.leave_depth", 1.0);
    assert_eq!(depths(&workspace), [1.0, 0.99]);
}

#[test]
fn any_frame_rate_gives_the_same_swim_and_loses_no_tap() {
    let travel = |rate: usize| {
        let Desk { mut workspace, .. } = desk();
        (0..2 * rate).for_each(|_| workspace.advance(1.0 / rate as f64 + 1e-12, forward()));
        workspace.sim().character_state().unwrap().position
    };
    assert_eq!([travel(20), travel(144)], [travel(60); 2]);

    let Desk { mut workspace, .. } = desk();
    workspace.advance(0.001, PlayerInput { held: Input { jump: true, ..Input::default() }, ..PlayerInput::default() });
    workspace.advance(0.016, PlayerInput::default());
    assert!(workspace.sim().input().jump);
}

#[test]
fn tuning_while_rewound_keeps_the_recording_until_play_resumes() {
    let Desk { mut workspace, .. } = desk();
    play(&mut workspace, 3.0, forward());
    workspace.seek(1.0);
    set(&mut workspace, MAX_SPEED, 5.0);
    assert_eq!((workspace.run().log().last_tick(), workspace.sim().tick()), (180, 60));
    play(&mut workspace, 1.0, forward());
    assert_eq!(workspace.run().log().last_tick(), 120);
    assert!((speed(&workspace) - 5.0).abs() < 1e-9);
}

#[test]
fn a_blind_trial_counts_the_side_that_was_in_use() {
    let Desk { mut workspace, .. } = desk();
    let mut fast = Tuning::of(workspace.scene()).unwrap();
    fast.character.swim.max_speed = 6.0;
    fast.camera.view = crate::scene::View::FirstPerson;
    workspace.set_other_side(fast);
    let camera = workspace.camera().clone();
    workspace.start_blind(1);
    let mut names = String::new();
    for _ in 0..12 {
        if number(&workspace, MAX_SPEED) != 6.0 {
            workspace.swap_sides();
        }
        assert_eq!(workspace.camera(), &camera, "it would give the side away");
        names += workspace.side_name();
        workspace.vote();
    }
    assert_eq!(workspace.blind.as_ref().unwrap().votes, [0, 12]);
    assert!(names.contains('X') && names.contains('Y'), "{names}");
    workspace.end_blind();
    assert_eq!(workspace.lab.last_trial.as_deref().unwrap(), "A (default) won 0, and B won 12");
}

#[test]
fn a_river_drawn_on_terrain_can_be_swum() {
    let mut workspace = start(&TempDir::new().unwrap());
    workspace.add(Addition::ALL.iter().find(|addition| addition.label == "Terrain").unwrap(), DVec3::ZERO);
    let ground = |x: f64, z: f64| workspace.pick_ground(&Ray::new(DVec3::new(x, 99.0, z), DVec3::NEG_Y)).unwrap().point;
    let points = vec![ground(80.0, 10.0), ground(28.0, 15.0), ground(5.0, 12.0)];
    workspace.add_sketch(&Sketch { kind: BodyKind::River, points });
    assert_eq!(workspace.warnings().count(), 0);

    let course = &workspace.scene().water.find("river").unwrap().points;
    assert_eq!((course.len(), course[2].position.y), (4, 0.0), "it meets the sea's level at the shore");
    let middle = course[1].position;
    let sample = workspace.sim().water().sample(middle - DVec3::Y, Mode::StillWater);
    assert!((sample.depth - 3.0).abs() < 0.15 && sample.flow.x > 1.0, "{sample:?}");
    workspace.drop_character(middle, true);
    play(&mut workspace, 2.0, PlayerInput::default());
    assert_eq!(workspace.sim().character_state().unwrap().state, State::Swim);
}

#[test]
fn renaming_and_deleting_keep_references_whole() {
    let Desk { mut workspace, .. } = desk();
    workspace.act("", vec![Edit::spawn("volumes.marker", Value::table([("ocean", "sea".into())]))]);
    workspace.rename(&ObjectId::new(Collection::Water, "sea"), "Bałtyk 2.0");
    assert_eq!(workspace.scene().volumes.find("marker").unwrap().ocean, "Bałtyk 2.0");
    workspace.delete(&ObjectId::new(Collection::Water, "Bałtyk 2.0"));
    assert_eq!((workspace.scene().water.len(), errors(&workspace).as_str()), (0, ""));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_edits_save_whole_and_undo_to_the_start(steps in prop::collection::vec((0..7_usize, any::<prop::sample::Index>(), -9.0..9.0_f64), 1..25)) {
        let Desk { path, mut workspace, folder: _folder } = desk();
        let start = workspace.scene().clone();
        for (kind, index, amount) in steps {
            let object = index.get(&workspace.scene().objects().collect::<Vec<_>>()).clone();
            match kind {
                0 | 1 => workspace.add(index.get(Addition::ALL), DVec3::splat(amount)),
                2 => workspace.duplicate(&object),
                3 => workspace.delete(&object),
                4 if object.collection.holds_many() => workspace.rename(&object, &format!("{amount}")),
                5 => workspace.swap_sides(),
                _ => drop(workspace.act("", workspace.scene().move_edits(&object, DVec3::splat(amount)))),
            }
            play(&mut workspace, 0.05, forward());
            prop_assert!(workspace.save_as(&path));
            prop_assert_eq!(&SceneFile::open(&path).unwrap().scene, workspace.scene());
        }
        while workspace.history_labels().0.is_some() {
            workspace.undo();
        }
        prop_assert_eq!(workspace.scene(), &start);
        prop_assert_eq!(workspace.sim().scene(), &start);
    }
}

#[test]
fn a_run_with_a_script_rewinds_to_the_same_bits() {
    let Desk { folder: _folder, mut workspace, .. } = desk();
    let source = "memory.n = (memory.n or 0) + math.random() swimlab.push('character', memory.n % 7, 0, 0)";
    workspace.edit(vec![Edit::spawn("scripts.s", Value::table([("source", source.into())]))]);
    let play = |workspace: &mut Workspace, ticks: usize| {
        (0..ticks).for_each(|_| workspace.single_step());
        workspace.sim().moment()
    };
    let first = play(&mut workspace, 300);
    workspace.seek(2.5);
    assert_ne!(workspace.sim().moment(), first);
    assert_eq!(play(&mut workspace, 150), first);
}

fn desk_with(text: &str) -> Desk {
    let mut desk = desk();
    fs::write(&desk.path, text).unwrap();
    desk.workspace.request(Intent::Open(desk.path.clone()));
    desk.workspace.settle();
    desk
}

#[test]
fn dropping_the_character_in_play_lasts_until_a_restart() {
    let Desk { mut workspace, .. } = desk();
    let x = |workspace: &Workspace| workspace.sim().character_state().unwrap().position.x;
    workspace.drop_character(DVec3::X * 30.0, false);
    workspace.respawn();
    assert_eq!((x(&workspace), workspace.is_modified()), (30.0, false));
    workspace.restart();
    assert_eq!(x(&workspace), 0.0);
}

#[test]
fn a_recording_can_be_skipped_ahead_in_up_to_its_end() {
    let Desk { folder: _folder, mut workspace, .. } =
        desk_with(&format!("{SEA}[[timeline]]\nmove = [0, 1]\n[[timeline]]\nat = 9"));
    for (wanted, tick) in [(5.0, 300), (2.0, 120), (7.0, 420), (99.0, 541)] {
        workspace.seek(wanted);
        (0..600).for_each(|_| workspace.advance(0.1, PlayerInput::default()));
        assert!(workspace.sim().tick() == tick && (speed(&workspace) - 3.5).abs() < 1e-9, "{}", workspace.sim().tick());
    }
}
