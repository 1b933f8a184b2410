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

/// Writes the file as another program would, at a time that no clock can confuse with the last.
fn write_elsewhere(desk: &mut Desk, text: &str, hour: u64) {
    fs::write(&desk.path, text).unwrap();
    let file = fs::File::options().write(true).open(&desk.path).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(3600 * hour)).unwrap();
    desk.workspace.watch_file();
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
fn unsaved_work_is_asked_about_and_a_bad_file_changes_nothing() {
    let Desk { folder, path, mut workspace } = desk();
    set(&mut workspace, MAX_SPEED, 5.0);
    let broken = folder.path().join("broken.toml");
    fs::write(&broken, "format = 1\n[wrld]\n").unwrap();
    workspace.request(Intent::Open(broken));
    workspace.answer(Answer::No);
    workspace.settle();
    assert!(errors(&workspace).contains("broken.toml:2: wrld: no such property; did you mean `world`?"));
    assert_eq!(number(&workspace, MAX_SPEED), 5.0);

    workspace.request(Intent::Quit);
    workspace.answer(Answer::Cancel);
    assert!(!workspace.should_quit());
    workspace.request(Intent::Quit);
    workspace.answer(Answer::Yes);
    assert!(workspace.should_quit());
    assert_eq!(fs::read_to_string(path).unwrap(), format!("{SEA}\n[character.swim]\nmax_speed = 5\n"));
}

#[test]
fn a_panic_writes_the_autosave_and_the_next_start_offers_it_back() {
    for has_file in [true, false] {
        let Desk { folder, path, workspace } = desk();
        let mut workspace = if has_file { workspace } else { start(&folder) };
        workspace.preferences.save(workspace.home()).unwrap();
        set(&mut workspace, MAX_SPEED, 5.0);
        let crashed = workspace.scene().clone();
        assert!(std::thread::spawn(move || assert!(workspace.should_quit(), "a crash")).join().is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), SEA);

        let mut workspace = start(&folder);
        workspace.offer_recovery();
        workspace.answer(Answer::Yes);
        workspace.settle();
        assert_eq!(
            (workspace.scene(), workspace.is_modified(), workspace.path().is_some()),
            (&crashed, true, has_file)
        );
        assert!(workspace.save_as(&path));
        workspace.offer_recovery();
        assert!(workspace.question().is_none(), "saving removes the autosave");
    }
}

#[test]
fn a_file_edited_elsewhere_reloads_live_and_asks_if_there_are_changes_here() {
    let mut desk = desk();
    play(&mut desk.workspace, 1.0, forward());
    write_elsewhere(&mut desk, &format!("{SEA}swim.max_speed = 7\n"), 1);
    assert_eq!(
        (number(&desk.workspace, MAX_SPEED), desk.workspace.sim().tick(), desk.workspace.is_modified()),
        (7.0, 60, false)
    );

    write_elsewhere(&mut desk, &format!("{SEA}swim.max_speed = \n"), 2);
    assert!(errors(&desk.workspace).contains("sea.toml:8"));

    set(&mut desk.workspace, MAX_SPEED, 2.0);
    write_elsewhere(&mut desk, &format!("{SEA}swim.max_speed = 9\n"), 3);
    assert_eq!(number(&desk.workspace, MAX_SPEED), 2.0);
    desk.workspace.answer(Answer::Yes);
    assert_eq!(number(&desk.workspace, MAX_SPEED), 9.0);
    desk.workspace.undo();
    assert_eq!(number(&desk.workspace, MAX_SPEED), 2.0);
}

#[test]
fn a_blind_trial_counts_the_side_that_was_in_use() {
    let Desk { mut workspace, .. } = desk();
    let mut fast = Tuning::of(workspace.scene()).unwrap();
    fast.character.swim.max_speed = 6.0;
    workspace.set_other_side(fast);
    workspace.start_blind(1);
    let mut names = String::new();
    for _ in 0..12 {
        if number(&workspace, MAX_SPEED) != 6.0 {
            workspace.swap_sides();
        }
        names += workspace.side_name();
        workspace.vote();
    }
    assert_eq!(workspace.blind.as_ref().unwrap().votes, [0, 12]);
    assert!(names.contains('X') && names.contains('Y'), "{names}");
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
    workspace.drop_character(middle);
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
fn a_script_file_reloads_and_what_it_sets_stays_out_of_the_scene() {
    let Desk { folder, mut workspace, .. } = desk();
    let script = folder.path().join("rules.luau");
    fs::write(&script, "swimlab.set('character.swim.max_speed', 7)").unwrap();
    workspace.act("adding", vec![Edit::spawn("scripts.s", Value::table([("file", "rules.luau".into())]))]);
    let running_speed = |workspace: &mut Workspace| {
        workspace.watch_scripts();
        (0..2).for_each(|_| workspace.single_step());
        workspace.sim().scene().value(&MAX_SPEED.into()).unwrap()
    };
    assert_eq!(running_speed(&mut workspace), 7.0.into());

    fs::write(&script, "swimlab.set('character.swim.max_speed', 9)").unwrap();
    fs::File::options().write(true).open(&script).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(running_speed(&mut workspace), 9.0.into());
    assert_eq!((number(&workspace, MAX_SPEED), workspace.history_labels().0), (3.5, Some("adding")));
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

#[test]
fn a_scene_opens_without_its_missing_mesh_and_saving_keeps_the_reference() {
    let Desk { folder: _folder, path, mut workspace } = desk();
    let text = format!("{SEA}\n[solids.level]\nshape = 'mesh'\nfile = 'art/level.glb'\n");
    fs::write(&path, &text).unwrap();
    workspace.request(Intent::Open(path.clone()));
    workspace.settle();
    assert!(errors(&workspace).contains("sea.toml:11: solids.level.file: cannot load art/level.glb"));
    play(&mut workspace, 1.0, forward());
    assert!(speed(&workspace) == 3.5 && workspace.save_as(&path));
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_saved_preset_restores_the_whole_tuning_and_a_broken_one_is_named() {
    let Desk { folder: _folder, mut workspace, .. } = desk();
    set(&mut workspace, MAX_SPEED, 5.0);
    workspace.save_preset("mine", "").unwrap();
    let folder = Preset::folder(workspace.home());
    fs::write(folder.join("broken.toml"), "format = 1\ncharacter.swim.friction = -1").unwrap();
    set(&mut workspace, MAX_SPEED, 1.0);
    set(&mut workspace, "character.walk.max_speed", 1.0);

    let presets = Preset::all_in(&folder);
    assert!(presets[0].as_ref().unwrap_err().to_string().contains("broken.toml:2"));
    let changes = workspace.preview(&presets[1].as_ref().unwrap().edits).unwrap();
    let restored = |path: &str| (path.into(), 1.0.into(), 5.0.into());
    assert_eq!(changes, [restored(MAX_SPEED), restored("character.walk.max_speed")]);
}

const SCRIPTED: &str = "format = 1
character = {}

# By the dock
[props.crate] # pine
density = 0.6 # weighed

[solids]
# The wall
wall = { size = [9, 2, 1] }
step.size = [1, 1, 2]

# It waterlogs
[[timeline]]
at = 1 # soon
set = { \"props.crate.density\" = 2 } # sinks
";

fn desk_with(text: &str) -> Desk {
    let mut desk = desk();
    fs::write(&desk.path, text).unwrap();
    desk.workspace.request(Intent::Open(desk.path.clone()));
    desk.workspace.settle();
    desk
}

#[test]
fn renaming_keeps_comments_and_order_and_the_timeline_follows() {
    let Desk { folder: _folder, path, mut workspace } = desk_with(SCRIPTED);
    workspace.rename(&ObjectId::new(Collection::Props, "crate"), "box");
    workspace.rename(&ObjectId::new(Collection::Props, "box"), "chest");
    set(&mut workspace, "props.chest.density", 0.7);
    workspace.rename(&ObjectId::new(Collection::Solids, "wall"), "quay");
    workspace.rename(&ObjectId::new(Collection::Solids, "step"), "stair");
    workspace.undo();
    assert!(workspace.save_as(&path));
    let expected = SCRIPTED.replace("crate", "chest").replace("0.6", "0.7").replace("wall =", "quay =");
    assert_eq!((fs::read_to_string(&path).unwrap(), errors(&workspace)), (expected, String::new()));
}

#[test]
fn a_scene_whose_timeline_no_longer_fits_says_so_and_opens_again() {
    let Desk { folder, path, mut workspace } = desk_with(SCRIPTED);
    workspace.delete(&ObjectId::new(Collection::Props, "crate"));
    assert!(errors(&workspace).contains("timeline.0.set: props.crate") && workspace.save_as(&path));

    let mut next_day = start(&folder);
    next_day.request(Intent::Open(path.clone()));
    next_day.settle();
    assert!(next_day.scene() == workspace.scene() && errors(&next_day).contains("timeline.0.set"));
    next_day.remove_timeline();
    assert!(next_day.save_as(&path) && SceneFile::open(&path).unwrap().scene == *next_day.scene());
}

#[test]
fn the_files_that_a_timeline_brings_are_found_from_another_folder() {
    let spawn = "[[timeline]]\nspawn = { \"scripts.s\" = { file = \"rules.luau\" } }\n";
    let Desk { folder, mut workspace, .. } = desk_with(&format!("{SEA}{spawn}"));
    let path = folder.path().join("sent/sea.toml");
    fs::create_dir(path.parent().unwrap()).unwrap();
    assert!(workspace.save_as(&path));
    assert_eq!(fs::read_to_string(path).unwrap(), format!("{SEA}{}", spawn.replace("rules", "../rules")));
}

#[cfg(unix)]
#[test]
fn a_file_chosen_through_a_link_is_named_from_the_scene() {
    let Desk { folder, workspace, .. } = desk();
    let elsewhere = TempDir::new().unwrap();
    std::os::unix::fs::symlink(folder.path(), elsewhere.path().join("link")).unwrap();
    assert_eq!(workspace.sim().assets().name_for(&elsewhere.path().join("link/sea.toml")), "sea.toml");
}

#[test]
fn an_edit_is_refused_rather_than_lost_while_another_scene_opens() {
    let Desk { folder: _folder, mut workspace, .. } = desk();
    workspace.request(Intent::New);
    assert!(workspace.set(MAX_SPEED.into(), 5.0.into()).unwrap_err().message.contains("opening"));
    workspace.settle();
    set(&mut workspace, MAX_SPEED, 5.0);
}

#[test]
fn preferences_that_do_not_read_are_kept() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("home/preferences.json");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, "\u{feff}{ \"ghost_seconds\": 7 }\r\n").unwrap();
    assert_eq!(start(&folder).preferences.ghost_seconds, 7.0);
    fs::write(&path, "{ \"ghost_seconds\": 7, }").unwrap();
    assert!(errors(&start(&folder)).contains("trailing comma at line 1"));
    assert_eq!(fs::read(path.with_added_extension("broken")).unwrap(), fs::read(path).unwrap());
}
