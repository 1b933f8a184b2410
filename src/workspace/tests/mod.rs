//! The workspace without a window: the fixture, and editing, playback and comparing.

mod arranging;
mod jobs;
mod on_disk;
mod playtest;

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use glam::{DVec2, DVec3};
use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::character::{Input, State};
use crate::exchange::playtest::{Report, result_files};
use crate::geometry::Ray;
use crate::property::{Edit, Value};
use crate::scene::{Collection, ObjectId, Preset, Tuning};
use crate::sim::{Moment, additions};
use crate::testing::seeded;
use crate::water::{BodyKind, Mode};

const SEA: &str = "format = 2\n# mine\n[water.sea]\nkind = 'ocean'\n\n[character]\nposition = [0, -20, 0]\n";
const MAX_SPEED: &str = "character.swim.max_speed";

struct Desk {
    folder: TempDir,
    path: PathBuf,
    workspace: Workspace,
}

impl Workspace {
    /// Carries out `request` at once, and returns whether it worked.
    fn now(&mut self, request: impl Into<Request>) -> bool {
        let receipt = self.ask(request);
        self.handle_requests();
        self.open.playback.finish_seek();
        while self.files.jobs.is_busy(Lane::SaveCopy) {
            self.advance(0.0, PlayerInput::default());
        }
        receipt.has_worked() == Some(true)
    }

    fn arrange(&mut self, objects: impl IntoIterator<Item = ObjectId>, request: ArrangeRequest) -> bool {
        self.now(Request::Select(SelectMode::Replace, objects.into_iter().collect())) && self.now(request)
    }

    /// Waits for what is loading.
    pub fn settle(&mut self) {
        loop {
            self.advance(0.0, PlayerInput::default());
            self.handle_requests();
            if !self.is_loading() && !self.playback().is_seeking() {
                return;
            }
            std::thread::yield_now();
        }
    }
}

fn start(folder: &TempDir) -> Workspace {
    Workspace::new(blank(), folder.path().join("home"))
}

fn desk() -> Desk {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("sea.toml");
    fs::write(&path, SEA).unwrap();
    let mut workspace = start(&folder);
    workspace.now(FileRequest::Leave(LeaveIntent::Open(path.clone())));
    workspace.settle();
    Desk { folder, path, workspace }
}

fn number(workspace: &Workspace, path: &str) -> f64 {
    workspace.scene().value(&path.into()).unwrap().as_number().unwrap()
}

fn set(workspace: &mut Workspace, path: &str, value: f64) {
    assert!(workspace.now(EditRequest::Set(path.into(), value.into())));
}

fn forward() -> PlayerInput {
    PlayerInput { held: Input { movement: DVec2::Y, ..Input::default() }, ..PlayerInput::default() }
}

fn play(workspace: &mut Workspace, seconds: f64, input: PlayerInput) {
    for _ in 0..(seconds * 60.0) as usize {
        workspace.advance(1.0 / 60.0 + 1e-12, input);
    }
}

fn speed(workspace: &Workspace) -> f64 {
    workspace.sim().world().character_state().unwrap().velocity.length()
}

fn errors(workspace: &Workspace) -> String {
    workspace
        .notices
        .shown()
        .filter(|notice| notice.severity == Severity::Error)
        .map(|notice| notice.text.clone())
        .collect()
}

#[test]
fn a_drag_is_felt_at_once_and_is_one_undo_step() {
    let Desk { mut workspace, .. } = desk();
    play(&mut workspace, 1.0, forward());
    for value in [4.0, 4.5, 5.0] {
        set(&mut workspace, MAX_SPEED, value);
    }
    workspace.now(Request::EndGesture);
    play(&mut workspace, 1.0, forward());
    assert!((speed(&workspace) - 5.0).abs() < 1e-9 && workspace.open.document.is_modified());
    workspace.now(EditRequest::Undo);
    assert_eq!((number(&workspace, MAX_SPEED), workspace.open.document.is_modified()), (3.5, false));
    assert_eq!(workspace.sim().tick(), 120, "tuning restarts nothing");
    workspace.now(EditRequest::Redo);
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
        for _ in 0..2 * rate {
            workspace.advance(1.0 / rate as f64 + 1e-12, forward());
        }
        workspace.sim().world().character_state().unwrap().position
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
    workspace.now(PlayRequest::Seek(1.0));
    set(&mut workspace, MAX_SPEED, 5.0);
    assert_eq!((workspace.run().log().last_tick(), workspace.sim().tick()), (180, 60));
    play(&mut workspace, 1.0, forward());
    assert_eq!(workspace.run().log().last_tick(), 120);
    assert!((speed(&workspace) - 5.0).abs() < 1e-9);
}

#[test]
fn a_blind_trial_counts_the_side_that_was_in_use() {
    let Desk { mut workspace, folder: _folder, .. } = desk();
    let mut fast = Tuning::of(workspace.scene()).unwrap();
    fast.character.swim.max_speed = 6.0;
    fast.camera.view = crate::camera::View::FirstPerson;
    fast.camera.follow_rate = 90.0;
    fast.camera.pitch_limits = DVec2::new(-10.0, 10.0);
    workspace.now(CompareRequest::SetOtherSide(fast.into()));
    let camera = workspace.scene().camera.clone();
    workspace.now(TrialRequest::Start(1));
    let mut names = String::new();
    for _ in 0..12 {
        for _ in 0..2 {
            assert!(!workspace.now(TrialRequest::Vote), "both have not been swum yet");
            workspace.now(CompareRequest::Swap);
            for _ in 0..5 {
                workspace.advance(0.1, forward());
            }
            assert!(!workspace.now(TrialRequest::Vote), "half a second is no swim");
            workspace.now(PlayRequest::Restart);
            for _ in 0..7 {
                workspace.advance(0.1, forward());
            }
        }
        if workspace.sim().scene().character.as_ref().unwrap().swim.max_speed != 6.0 {
            workspace.now(CompareRequest::Swap);
        }
        assert_eq!(workspace.sim().scene().camera, camera, "it would give the side away");
        names += workspace.visible().side_name;
        workspace.now(TrialRequest::Vote);
    }
    assert_eq!(workspace.open.comparison.trial.as_ref().unwrap().votes, [0, 12]);
    assert!(names.contains('X') && names.contains('Y'), "{names}");
    workspace.now(TrialRequest::End);
    assert_eq!(workspace.open.comparison.last_trial.as_deref().unwrap(), "A (default) won 0, and B won 12");

    let trial = workspace.home.join("trials").read_dir().unwrap().next().unwrap().unwrap().path();
    let saved =
        Report::read(&SceneFile::open(&trial.join("scene.toml")).unwrap().scene, &result_files(&trial), &|| false)
            .unwrap();
    assert_eq!((saved.favourite.as_deref(), saved.pairs[0].p), (Some("B"), 2.0 / 4096.0));
    let furthest = |name: &str| saved.rounds(name).next().unwrap().1.path.0.last().unwrap().position.z;
    assert!((furthest("B") / furthest("A") - 6.0 / 3.5).abs() < 0.05, "each side has its own path");
    workspace.settle();
    assert_eq!(workspace.open.review.prepared.as_ref().unwrap().report.testers.len(), 12);
}

#[test]
fn a_river_drawn_on_terrain_can_be_swum() {
    let mut workspace = start(&TempDir::new().unwrap());
    workspace.now(BuildRequest::Add(
        additions().find(|addition| addition.template.label == "Terrain").unwrap(),
        DVec3::ZERO,
    ));
    let ground =
        |x: f64, z: f64| pick::ground(workspace.sim(), &Ray::new(DVec3::new(x, 99.0, z), DVec3::NEG_Y)).unwrap().point;
    let points = vec![ground(80.0, 10.0), ground(28.0, 15.0), ground(5.0, 12.0)];
    workspace.now(BuildRequest::AddSketch(Sketch { kind: BodyKind::River, points }));
    assert_eq!(workspace.warnings().count(), 0);

    let course = &workspace.scene().water.find("river").unwrap().points;
    assert_eq!((course.len(), course[2].position.y), (4, 0.0), "it meets the sea's level at the shore");
    let middle = course[1].position;
    let sample = workspace.sim().water().sample(middle - DVec3::Y, Mode::StillWater);
    assert!((sample.depth - 3.0).abs() < 0.15 && sample.flow.x > 1.0, "{sample:?}");
    workspace.now(BuildRequest::DropCharacter { at: middle, moves_start: true });
    assert!(!workspace.sim().water().is_baked(), "an edit to the character does not wait for the river's flow");
    workspace.sim().water().bake();
    play(&mut workspace, 2.0, PlayerInput::default());
    assert_eq!(workspace.sim().world().character_state().unwrap().state, State::Swim);
}

#[test]
fn renaming_and_deleting_keep_references_whole() {
    let Desk { mut workspace, .. } = desk();
    workspace.now(EditRequest::Commit(
        "".into(),
        vec![Edit::spawn("volumes.marker", Value::table([("ocean", "sea".into())]))],
    ));
    workspace.now(BuildRequest::Rename(ObjectId::new(Collection::Water, "sea"), "Bałtyk 2.0".into()));
    assert_eq!(workspace.scene().volumes.find("marker").unwrap().ocean, "Bałtyk 2.0");
    workspace.arrange([ObjectId::new(Collection::Water, "Bałtyk 2.0")], ArrangeRequest::Delete);
    assert_eq!((workspace.scene().water.len(), errors(&workspace).as_str()), (0, ""));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_edits_save_whole_and_undo_to_the_start(steps in prop::collection::vec((0..9_usize, any::<prop::sample::Index>(), -9.0..9.0_f64), 1..25)) {
        let Desk { path, mut workspace, folder: _folder } = desk();
        let start = workspace.scene().clone();
        for (kind, index, amount) in steps {
            let object = index.get(&workspace.scene().objects().collect::<Vec<_>>()).clone();
            match kind {
                0 | 1 => workspace.now(BuildRequest::Add(*index.get(&additions().collect::<Vec<_>>()), DVec3::splat(amount))),
                2 => workspace.arrange(workspace.open.document.groups().group_or_self(&object).to_vec(), ArrangeRequest::Duplicate),
                3 => workspace.arrange([object], ArrangeRequest::Delete),
                4 if object.collection.holds_many() => workspace.now(BuildRequest::Rename(object, format!("{amount}"))),
                5 => workspace.now(CompareRequest::Swap),
                6 => workspace.now(ArrangeRequest::AddPiece(Piece::Tunnel, DVec3::splat(amount))),
                7 => workspace.arrange(workspace.scene().objects().filter(|id| *id >= object).collect::<Vec<_>>(), ArrangeRequest::Group),
                _ => workspace.now(EditRequest::Commit("".into(), workspace.scene().move_edits(&object, DVec3::splat(amount)))),
 };
            play(&mut workspace, 0.05, forward());
            prop_assert!(workspace.now(FileRequest::SaveAs(path.clone())));
            prop_assert_eq!(&SceneFile::open(&path).unwrap().scene, workspace.scene());
        }
        while workspace.open.document.history_labels().0.is_some() {
            workspace.now(EditRequest::Undo);
        }
        prop_assert_eq!(workspace.scene(), &start);
        prop_assert_eq!(workspace.sim().scene(), &start);
        prop_assert!(workspace.now(FileRequest::SaveAs(path.clone())));
        prop_assert_eq!(fs::read_to_string(&path).unwrap(), SEA);
    }
}

#[test]
fn a_run_with_a_script_rewinds_to_the_same_bits() {
    let Desk { folder: _folder, mut workspace, .. } = desk();
    let source = "memory.n = (memory.n or 0) + math.random() swimlab.push('character', memory.n % 7, 0, 0)";
    workspace.now(EditRequest::Edit(vec![Edit::spawn("scripts.s", Value::table([("source", source.into())]))]));
    let play = |workspace: &mut Workspace, ticks: usize| {
        for _ in 0..ticks {
            assert!(workspace.now(PlayRequest::Step));
        }
        Moment::of(workspace.sim()).scene
    };
    let first = play(&mut workspace, 300);
    workspace.now(PlayRequest::Seek(2.5));
    assert_ne!(Moment::of(workspace.sim()).scene, first);
    assert_eq!(play(&mut workspace, 150), first);
}

fn desk_with(text: &str) -> Desk {
    let mut desk = desk();
    fs::write(&desk.path, text).unwrap();
    desk.workspace.now(FileRequest::Leave(LeaveIntent::Open(desk.path.clone())));
    desk.workspace.settle();
    desk
}

#[test]
fn dropping_the_character_in_play_lasts_until_a_restart() {
    let Desk { mut workspace, .. } = desk();
    let x = |workspace: &Workspace| workspace.sim().world().character_state().unwrap().position.x;
    workspace.now(BuildRequest::DropCharacter { at: DVec3::X * 30.0, moves_start: false });
    workspace.now(PlayRequest::Respawn);
    assert_eq!((x(&workspace), workspace.open.document.is_modified()), (30.0, false));
    workspace.now(PlayRequest::Restart);
    assert_eq!(x(&workspace), 0.0);
}

#[test]
fn a_recording_can_be_skipped_ahead_in_up_to_its_end() {
    let Desk { folder: _folder, mut workspace, .. } =
        desk_with(&format!("{SEA}[[timeline]]\nmove = [0, 1]\n[[timeline]]\nat = 9"));
    for (wanted, tick) in [(5.0, 300), (2.0, 120), (7.0, 420), (99.0, 541)] {
        workspace.now(PlayRequest::Seek(wanted));
        for _ in 0..600 {
            workspace.advance(0.1, PlayerInput::default());
        }
        assert!(workspace.sim().tick() == tick && (speed(&workspace) - 3.5).abs() < 1e-9, "{}", workspace.sim().tick());
    }
}

#[test]
fn a_pin_never_takes_or_loses_the_place_of_a_side() {
    let Desk { mut workspace, .. } = desk_with(&format!("{SEA}[tunings.A]\n[tunings.B]\ncharacter.swim.max_speed = 8"));
    let speeds = |workspace: &Workspace| {
        let kept = workspace.scene().tunings.iter();
        kept.map(|(name, tuning)| format!("{name} {}", tuning.character.swim.max_speed)).collect::<Vec<_>>()
    };
    set(&mut workspace, MAX_SPEED, 5.0);
    workspace.now(CompareRequest::Swap);
    assert_eq!((speeds(&workspace), number(&workspace, MAX_SPEED)), (vec!["B 5".into(), "B_2 8".into()], 3.5));
    workspace.now(CompareRequest::Pin("A".into(), Tuning::of(workspace.scene()).unwrap().into()));
    assert_eq!((speeds(&workspace)[0].as_str(), TuningSide::in_use(workspace.scene())), ("A_2 3.5", TuningSide::A));
}

#[test]
fn a_prop_that_is_renamed_goes_on_with_its_timeline_and_rewinds() {
    let timeline = "[props.crate]\n[[timeline]]\nat = 1\npush.crate = [900, 0, 0]\nset.props.crate.density = 0.7";
    let end = |name: &str| {
        let Desk { mut workspace, .. } = desk_with(&format!("{SEA}{timeline}"));
        play(&mut workspace, 0.5, PlayerInput::default());
        workspace.now(BuildRequest::Rename(ObjectId::new(Collection::Props, "crate"), name.into()));
        workspace.now(PlayRequest::Step);
        workspace.now(PlayRequest::Seek(0.2));
        for _ in 0..120 {
            assert!(workspace.now(PlayRequest::Step));
        }
        play(&mut workspace, 0.1, PlayerInput::default());
        assert_eq!(errors(&workspace), "");
        workspace.sim().world().prop(name).unwrap().state()
    };
    assert!(end("chest") == end("crate") && end("chest").position.x > 0.1);
}

#[test]
fn an_edit_that_clashes_with_the_overlay_drops_only_that_object_s_share_and_says_so() {
    let timeline = "[[timeline]]\nset = { 'character.swim.swim_depth' = 0.5, 'water.sea.level' = 2 }";
    let Desk { folder: _folder, mut workspace, .. } = desk_with(&format!("{SEA}{timeline}"));
    play(&mut workspace, 0.1, PlayerInput::default());
    set(&mut workspace, "character.swim.leave_depth", 0.55);
    play(&mut workspace, 0.1, PlayerInput::default());
    let running = ["character.swim.leave_depth", "character.swim.swim_depth", "water.sea.level"]
        .map(|path| workspace.sim().scene().value(&path.into()).unwrap().as_number().unwrap());
    assert_eq!(running, [0.55, 0.6, 2.0]);
    assert!(errors(&workspace).contains("the run has dropped character.swim.swim_depth"));
}

#[test]
fn moving_the_start_by_hand_moves_the_respawn_point_even_after_a_teleport() {
    let steps =
        "[[timeline]]\nat = 0.05\nset = { 'character.position' = [20, -3, 0] }\n[[timeline]]\nat = 0.2\nrespawn = true";
    let Desk { folder: _folder, mut workspace, .. } = desk_with(&format!("{SEA}{steps}"));
    let respawn_point = |workspace: &Workspace| workspace.sim().scene().character.as_ref().unwrap().respawn_point();
    let start = respawn_point(&workspace).position;
    play(&mut workspace, 0.1, PlayerInput::default());
    set(&mut workspace, "character.facing", 90.0);
    assert_eq!((respawn_point(&workspace).position, respawn_point(&workspace).facing), (start, Some(90.0)));
    play(&mut workspace, 0.15, PlayerInput::default());
    assert!((workspace.sim().world().player().unwrap().character.position.x - start.x).abs() < 1e-6);
}

#[test]
fn what_is_asked_during_a_seek_acts_at_the_time_that_was_sought() {
    let Desk { folder, mut workspace, .. } = desk();
    let held = Input { movement: glam::DVec2::Y, ..Input::default() };
    for _ in 0..600 {
        workspace.advance(1.0 / 60.0, PlayerInput { held, ..PlayerInput::default() });
    }
    workspace.now(PlayRequest::Seek(8.0));
    let at_eight = workspace.sim().world().character_state().unwrap().position;
    workspace.now(PlayRequest::Seek(9.0));

    // A seek begins only in the next frame, so these find it under way.
    let moment = folder.path().join("moment.toml");
    workspace.send(PlayRequest::Seek(8.0));
    workspace.now(FileRequest::SaveMoment(moment.clone()));
    assert_eq!(SceneFile::open(&moment).unwrap().scene.character.unwrap().position, at_eight);
    workspace.send(PlayRequest::Retry);
    workspace.send(PlayRequest::Retry);
    workspace.now(PlayRequest::Pause(true));
    assert!(workspace.playback().paused && !workspace.run().is_rewound());
    assert!((workspace.sim().time() - 2.0).abs() < 0.05, "{}", workspace.sim().time());
}
