//! Background work is never lost, and lands in the scene that it was for.

use std::sync::mpsc;

use super::*;
use crate::lab::Measure;
use crate::workspace::job_result::JobResult;

/// One triangle, with its buffer inside it.
const GLTF: &str = r#"{ "asset": { "version": "2.0" }, "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1] }],
    "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
    "buffers": [{ "byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA" }] }"#;

pub fn mesh(folder: &TempDir, name: &str) -> Import {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, GLTF).unwrap();
    Import { path, role: ImportAs::Mesh(Collection::Solids, DVec3::ZERO) }
}

fn solids(workspace: &Workspace) -> Vec<String> {
    workspace.scene().solids.iter().map(|(name, solid)| format!("{name} {}", solid.file)).collect()
}

/// Keeps `lane` busy until what it returns is dropped.
fn occupy(workspace: &mut Workspace, lane: Lane) -> mpsc::Sender<()> {
    let (hold, held) = mpsc::channel();
    if matches!(lane, Lane::Export | Lane::SaveCopy) {
        workspace
            .files
            .jobs
            .start(lane, move || FileJobResult::Exported(held.recv().or(Ok(())).map(|()| "Exported".to_owned())));
    } else {
        workspace.open.jobs.start(lane, move || JobResult::Autosaved(held.recv().or(Ok(()))));
    }
    hold
}

#[test]
fn files_dropped_together_all_arrive_and_are_named_as_they_land() {
    let Desk { folder, mut workspace, .. } = desk();
    let hold = occupy(&mut workspace, Lane::Import);
    for name in ["rock.gltf", "art/rock.gltf", "pier.gltf"] {
        workspace.now(mesh(&folder, name));
    }
    workspace.now(FileRequest::SaveAs(folder.path().join("art/sea.toml")));
    drop(hold);
    workspace.settle();
    assert_eq!(solids(&workspace), ["pier ../pier.gltf", "rock ../rock.gltf", "rock_2 rock.gltf"]);
}

#[test]
fn opening_a_scene_cancels_the_last_ones_work_and_takes_what_is_dropped_with_it() {
    let Desk { folder, path, mut workspace } = desk();
    let holds = [Lane::Import, Lane::Solve].map(|lane| occupy(&mut workspace, lane));
    workspace.now(mesh(&folder, "old.gltf"));
    workspace.now(LabRequest::Solve { typed: vec![(Measure::ALL[0], "2".into())], paths: vec![MAX_SPEED.into()] });
    workspace.now(FileRequest::Leave(LeaveIntent::Open(path)));
    workspace.now(mesh(&folder, "new.gltf"));
    drop(holds);
    workspace.settle();
    assert_eq!((solids(&workspace), workspace.is_solving()), (vec!["new new.gltf".to_owned()], false));
    assert_eq!(number(&workspace, MAX_SPEED), 3.5);
}

#[test]
fn a_scene_that_fails_to_open_cancels_nothing() {
    let Desk { folder, mut workspace, .. } = desk();
    workspace.send(mesh(&folder, "rock.gltf"));
    workspace.now(FileRequest::Leave(LeaveIntent::Open(folder.path().join("missing.toml"))));
    workspace.settle();
    assert_eq!(solids(&workspace), ["rock rock.gltf"]);
}

#[test]
fn quitting_waits_for_every_export_and_stays_if_one_fails() {
    for (last, quits) in [("b.csv", true), ("missing/b.csv", false)] {
        let Desk { folder, mut workspace, .. } = desk();
        play(&mut workspace, 1.0, forward());
        let hold = occupy(&mut workspace, Lane::Export);
        for name in ["a.csv", last] {
            workspace.now(FileRequest::ExportTrace(folder.path().join(name)));
        }
        workspace.now(FileRequest::Leave(LeaveIntent::Quit));
        assert!(!workspace.should_quit());
        drop(hold);
        while workspace.files.jobs.is_busy(Lane::Export) {
            workspace.settle();
        }
        assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap().lines().count(), 62);
        assert_eq!((workspace.should_quit(), errors(&workspace).is_empty()), (quits, quits));
    }
}

#[test]
fn the_next_scene_waits_for_a_recording_and_does_not_open_if_that_fails() {
    for (name, opens) in [("run.toml", true), ("missing/run.toml", false)] {
        let Desk { folder, mut workspace, .. } = desk();
        play(&mut workspace, 1.0, forward());
        let first = workspace.scene_number();
        let hold = occupy(&mut workspace, Lane::SaveCopy);
        workspace.send(FileRequest::SaveRecording(folder.path().join(name)));
        workspace.send(FileRequest::Leave(LeaveIntent::New));
        workspace.handle_requests();
        workspace.settle();
        assert_eq!(workspace.scene_number(), first);
        drop(hold);
        while workspace.files.jobs.is_busy(Lane::SaveCopy) {
            workspace.settle();
        }
        assert_eq!((workspace.scene_number() != first, folder.path().join(name).exists()), (opens, opens));
    }
}

#[test]
fn time_waits_for_a_bake_that_runs_elsewhere_and_the_run_is_the_same_as_without_a_window() {
    let folder = TempDir::new().unwrap();
    let file = crate::scene::example("surf").unwrap();
    let mut headless = Sim::new(file.scene.clone(), file.assets());
    let mut workspace = Workspace::new(crate::scene::example("surf").unwrap(), folder.path().to_owned());
    let hold = occupy(&mut workspace, Lane::Bake);
    let mut edit = |workspace: &mut Workspace, path: &str, value: f64| {
        set(workspace, path, value);
        headless.apply(&crate::scene::Command::Edit(vec![Edit::set(path, value)])).unwrap();
    };
    edit(&mut workspace, "water.sea.waves.0.amplitude", 0.1);
    assert!(workspace.sim().water().is_baked(), "a height is edited without baking");
    edit(&mut workspace, "terrain.low", -9.0);
    play(&mut workspace, 0.5, PlayerInput::default());
    assert_eq!((workspace.sim().tick(), workspace.sim().water().is_baked()), (0, false));

    drop(hold);
    while workspace.sim().tick() < 60 {
        workspace.advance(1.0 / 60.0, PlayerInput::default());
    }
    for _ in 0..workspace.sim().tick() {
        headless.step();
    }
    let feet = |sim: &Sim| sim.world().character_state().unwrap().position;
    assert_eq!(feet(workspace.sim()), feet(&headless));
}

#[test]
fn a_running_job_is_told_to_stop_when_another_scene_opens_and_not_before() {
    let Desk { folder: _folder, mut workspace, .. } = desk();
    let (ask, asked) = mpsc::channel();
    let (answer, answered) = mpsc::channel();
    workspace.open.jobs.start_cancellable(Lane::Solve, move |cancelled| {
        for () in asked {
            answer.send(cancelled()).unwrap();
        }
        JobResult::Baked
    });
    let is_cancelled = || ask.send(()).is_ok() && answered.recv().unwrap();
    workspace.settle();
    assert!(!is_cancelled());
    workspace.now(FileRequest::Leave(LeaveIntent::New));
    workspace.settle();
    assert!(is_cancelled());
}

#[test]
fn an_audit_and_a_report_stop_at_the_first_sign_of_cancelling() {
    let file = crate::scene::example("slalom").unwrap();
    let around = Sim::new(file.scene.clone(), file.assets()).world().scenery().without_props();
    let asked = std::cell::Cell::new(0);
    let cancelled = || asked.replace(asked.get() + 1) >= 3;
    assert!(crate::lab::Audit::of(&file.scene, &around, DVec2::ZERO, 30.0, &cancelled).is_none());
    assert_eq!(asked.get(), 4);
    assert!(Report::read(&file.scene, &["result.json".into()], &|| true).is_err());
}

#[test]
fn nothing_of_the_last_scene_survives_opening_another() {
    let Desk { folder, mut workspace, .. } = desk();
    let model = folder.path().join("hero.glb");
    fs::write(&model, crate::rig_fixture::rig(|_| ())).unwrap();
    workspace.now(Import { path: model, role: ImportAs::Undecided(DVec3::ZERO) });
    workspace.settle();
    workspace.now(CompareRequest::PreviewPreset(Preset::find("quake").unwrap()));
    workspace.now(LabRequest::OffsetClock(Some(0.1)));
    assert!(workspace.now(CompareRequest::Swap));
    for request in [TrialRequest::Start(1), TrialRequest::End, TrialRequest::Start(2)] {
        assert!(workspace.now(request));
    }
    let held = |workspace: &Workspace| {
        let Comparison { trial, last_trial, preset } = workspace.comparison();
        [
            trial.is_some(),
            last_trial.is_some(),
            preset.is_some(),
            workspace.skinned_model().is_some(),
            workspace.lab().clock_offset.is_some(),
        ]
    };
    assert_eq!(held(&workspace), [true; 5]);
    workspace.now(FileRequest::Leave(LeaveIntent::New));
    workspace.now(FileRequest::Answer(Answer::No));
    workspace.settle();
    assert_eq!(held(&workspace), [false; 5]);
}
