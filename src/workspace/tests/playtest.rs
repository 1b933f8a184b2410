//! A tester's run, and reviewing and racing its rounds.

use std::path::Path;

use super::*;
use crate::exchange::playtest::{Ending, Results};
use crate::scene::{example, write_pack};

/// Two tunings that swim 10 m between two gates in a straight line, at 2 and at 4 m/s.
const COURSE: &str = "
[gates]
a = { position = [0, -19, 5], size = [30, 30, 0.5] }
b = { position = [0, -19, 15], size = [30, 30, 0.5] }
[tunings]
slow = { ghost = false, character.swim = { max_speed = 2, sink_speed = 0, acceleration = 100 } }
fast = { ghost = false, character.swim = { max_speed = 4, sink_speed = 0, acceleration = 100 } }
[playtest]
tunings = ['slow', 'fast']
questions = ['fun']
time_limit = 12
";

fn course(folder: &TempDir) -> PathBuf {
    let path = folder.path().join("course.toml");
    fs::write(&path, format!("{SEA}{COURSE}")).unwrap();
    path
}

fn sit(path: &Path, tester: Option<u32>) -> PlaytestRun {
    let file = SceneFile::open(path).unwrap();
    PlaytestRun::open(&file, file.scene.clone(), &path.with_file_name("home"), tester).unwrap()
}

fn play_round(playtest_run: &mut PlaytestRun, input: PlayerInput) {
    playtest_run.play();
    while playtest_run.stage() == PlaytestStage::Playing {
        playtest_run.advance(0.05, input);
    }
}

fn saved(playtest_run: &PlaytestRun) -> PathBuf {
    playtest_run.saved().unwrap().as_ref().unwrap().clone()
}

fn open(folder: &TempDir, path: PathBuf) -> Workspace {
    let mut workspace = start(folder);
    workspace.now(FileRequest::Leave(LeaveIntent::Open(path)));
    workspace.settle();
    workspace
}

fn run_for(workspace: &mut Workspace, seconds: u32, input: PlayerInput) {
    for _ in 0..seconds * 60 {
        workspace.advance(1.0 / 60.0, input);
    }
}

fn feet(workspace: &Workspace) -> DVec3 {
    workspace.sim().world().character_state().unwrap().position
}

#[test]
fn a_sitting_that_is_broken_off_at_every_step_loses_nothing() {
    let folder = TempDir::new().unwrap();
    let (file, pack) = (SceneFile::open(&course(&folder)).unwrap(), folder.path().join("test.swimlab"));
    write_pack(&file, &file.scene, &pack).unwrap();
    let resumed = |stage: PlaytestStage| {
        let mut playtest_run = sit(&pack, None);
        playtest_run.begin("");
        assert_eq!((playtest_run.stage(), &*playtest_run.results().tester), (stage, "Åsa"));
        playtest_run
    };
    sit(&pack, Some(101)).begin(" Åsa ");
    let mut playtest_run = resumed(PlaytestStage::Briefing);
    assert_eq!((playtest_run.number(), playtest_run.is_resumed()), (101, true));
    play_round(&mut playtest_run, forward());
    resumed(PlaytestStage::Questions).answer(&[5], "Quick");
    play_round(&mut resumed(PlaytestStage::Briefing), PlayerInput::default());
    resumed(PlaytestStage::Questions).answer(&[2], "");
    let mut playtest_run = resumed(PlaytestStage::Ranking);
    playtest_run.brief(1);
    play_round(&mut playtest_run, forward());
    let mut playtest_run = resumed(PlaytestStage::Ranking);
    playtest_run.rank(&[1, 0]);

    assert_eq!(result_files(folder.path()), [saved(&playtest_run)]);
    let results = Results::read(&saved(&playtest_run)).unwrap();
    let rounds: Vec<_> = results
        .rounds
        .iter()
        .map(|it| (&*it.tuning, it.ending.unwrap(), it.time.map(|time| (time * 100.0).round()), it.again))
        .collect();
    assert_eq!(
        rounds,
        [
            ("fast", Ending::Finish, Some(250.0), false),
            ("slow", Ending::TimeLimit, None, false),
            ("slow", Ending::Finish, Some(500.0), true)
        ]
    );
    assert_eq!(results.rounds[1].path.0.last().unwrap().time, 12.0);
    assert_eq!(
        (results.ranking.unwrap(), results.rounds[0].comment.as_deref()),
        (vec!["slow".to_owned(), "fast".to_owned()], Some("Quick"))
    );
    let next = sit(&pack, None);
    assert_eq!((next.number(), next.results().rounds.len()), (102, 0));
}

#[test]
fn a_result_that_cannot_lie_beside_the_pack_goes_home() {
    let (folder, home) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let file = SceneFile::open(&course(&folder)).unwrap();
    let mut playtest_run = PlaytestRun::open(&file, file.scene.clone(), home.path(), None).unwrap();
    fs::remove_dir_all(folder.path()).and_then(|()| fs::write(folder.path(), "no folder")).unwrap();
    play_as_bot(&mut playtest_run, PlaytestStage::Done);
    fs::remove_file(folder.path()).unwrap();
    assert!(saved(&playtest_run).starts_with(home.path()) && Results::read(&saved(&playtest_run)).unwrap().bot);
}

#[test]
fn a_round_is_watched_replayed_and_raced_and_a_replay_that_drifts_gives_way_to_the_path() {
    let folder = TempDir::new().unwrap();
    let mut playtest_run = sit(&course(&folder), Some(2));
    playtest_run.begin("");
    play_round(&mut playtest_run, forward());
    let mut workspace = open(&folder, course(&folder));
    workspace.now(PlaytestRequest::AddResults(folder.path().to_owned()));
    workspace.settle();
    let shown = |workspace: &mut Workspace, mode: ReplayMode, input: PlayerInput| {
        workspace.now(PlaytestRequest::Show((0, 0), mode));
        workspace.settle();
        run_for(workspace, 3, input);
        let ghost = workspace
            .open
            .race
            .ghost(workspace.run(), workspace.sim().time())
            .map(|(_, station, _)| station.position.z);
        (feet(workspace).z, ghost, workspace.open.race.drifted(workspace.run()).is_some())
    };
    let real = playtest_run.results().rounds[0].path.at(3.0).unwrap().0.position.z;
    let (watched, ghost, has_drifted) = shown(&mut workspace, ReplayMode::Watch, PlayerInput::default());
    assert!((watched - real).abs() < 0.01 && (real - 6.0).abs() < 0.05 && ghost.is_none() && !has_drifted);
    let (retuned, ghost, _) = shown(&mut workspace, ReplayMode::Retune("fast".into()), PlayerInput::default());
    assert!((retuned - 12.0).abs() < 0.15 && (ghost.unwrap() - real).abs() < 0.01, "{retuned}");
    let (_, ghost, _) = shown(&mut workspace, ReplayMode::Race, forward());
    assert!((ghost.unwrap() - 4.75 - 2.0 * workspace.sim().world().course().clock).abs() < 0.05);
    assert!(!workspace.open.document.is_modified());

    let wall =
        Value::table([("position", DVec3::new(0.0, -19.0, 3.0).into()), ("size", DVec3::new(9.0, 9.0, 1.0).into())]);
    workspace.now(EditRequest::Commit("a wall".into(), vec![Edit::spawn("solids.wall", wall)]));
    let (stopped, _, has_drifted) = shown(&mut workspace, ReplayMode::Watch, PlayerInput::default());
    assert!(stopped < 2.5 && has_drifted);
}

#[test]
fn gates_lie_along_the_last_swim_and_the_best_run_is_raced() {
    let Desk { mut workspace, .. } = desk();
    assert!(!workspace.now(BuildRequest::AddGates));
    set(&mut workspace, "character.swim.sink_speed", 0.0);
    workspace.advance(0.0, PlayerInput { turn: DVec2::X * 90.0, ..forward() });
    run_for(&mut workspace, 10, forward());
    workspace.now(BuildRequest::AddGates);
    let gates: Vec<_> = workspace.scene().gates.iter().map(|(_, gate)| gate.clone()).collect();
    assert_eq!((gates.len(), gates[0].position.round(), gates[3].order), (4, DVec3::new(3.0, -19.0, 0.0), 4));
    assert!(
        gates.iter().all(|gate| gate.rotation == DVec3::Y * 90.0) && feet(&workspace).x - gates[3].position.x < 1.0
    );

    let best = [3.0, 5.0, 4.0].map(|speed| {
        set(&mut workspace, MAX_SPEED, speed);
        workspace.now(PlayRequest::Restart);
        workspace.advance(0.0, PlayerInput { turn: DVec2::X * 90.0, ..forward() });
        run_for(&mut workspace, 12, forward());
        (
            *workspace.open.race.opponent(workspace.run()).unwrap().splits.last().unwrap(),
            workspace.sim().world().course().clock,
        )
    });
    assert!(
        best[0].0 == best[0].1 && best[1].0 < best[0].0 && best[2].0 == best[1].1 && best[2].1 > best[2].0,
        "{best:?}"
    );

    workspace
        .now(BuildRequest::Add(additions().find(|addition| addition.template.label == "Gate").unwrap(), DVec3::ZERO));
    run_for(&mut workspace, 1, forward());
    assert!(
        workspace.scene().gates.find("gate_5").unwrap().order == 5
            && workspace.open.race.opponent(workspace.run()).is_none()
    );
}

#[test]
fn the_slalom_can_be_finished_with_each_of_its_tunings() {
    let (file, home) = (example("slalom").unwrap(), TempDir::new().unwrap());
    let mut playtest_run = PlaytestRun::open(&file, file.scene.clone(), home.path(), Some(1)).unwrap();
    play_as_bot(&mut playtest_run, PlaytestStage::Done);
    assert_eq!(playtest_run.results().rounds.iter().map(|round| round.splits.len()).collect::<Vec<_>>(), [8; 3]);
}
