//! What a recording holds, and what it replays.

use std::time::{Duration, SystemTime};

use super::memory::BUDGET;
use super::run::Run;
use crate::property::{Edit, Value};
use crate::scene::{Assets, Scene, SceneFile, Text};
use crate::sim::{EventKind, Sim};
use crate::testing::bytes_kept_by;

fn scene(toml: &str) -> Scene {
    SceneFile::parse(Text::new("test", &format!("format = 1\n{toml}"))).unwrap().scene
}

fn pond(resolution: usize) -> Scene {
    scene(&format!(
        "character.position = [0, -1, 0]
        solids.sign.position = [30, 0, 0]
        terrain = {{ resolution = {resolution}, low = 1, high = 1 }}
        water.pond = {{ kind = 'custom', carve = true, depth = 2, outline = [[-9, -9], [9, -9], [9, 9], [-9, 9]] }}"
    ))
}

/// Edits as the inspector does, with `ticks` after each edit. Returns the run, and the bytes that it grew by.
fn dragged(mut scene: Scene, edits: impl Iterator<Item = Edit> + Send, ticks: usize) -> (Run, usize) {
    let mut run = Run::new(scene.clone(), Assets::default());
    let bytes = bytes_kept_by(|| {
        for edit in edits {
            let edits = [edit];
            scene.apply(&edits).unwrap();
            run.follow(&scene, &edits);
            (0..ticks).for_each(|_| drop(run.step()));
        }
    });
    (run, bytes as usize)
}

fn levels(count: u32) -> impl Iterator<Item = Edit> {
    (0..count).map(|step| Edit::set("water.pond.level", -0.001 * f64::from(step)))
}

fn assert_rewinds(run: &mut Run) {
    let (end, state) = (run.sim().tick(), run.sim().world().character_state());
    run.seek(end.saturating_sub(3), 0.0);
    run.seek(end, 0.0);
    assert_eq!(run.sim().world().character_state(), state);
}

#[test]
fn it_stays_within_its_budget_while_carved_water_is_dragged() {
    // Each ground is about 4.5 MB in the first, and 18 MB in the second. All of them would be 450 MB.
    for (resolution, edits, ticks) in [(513, 100, 1), (1025, 25, 60)] {
        let (mut run, bytes) = dragged(pond(resolution), levels(edits), ticks);
        assert!((BUDGET / 10..BUDGET).contains(&bytes), "{} MiB at {resolution}", bytes >> 20);
        assert_rewinds(&mut run);
    }
}

#[test]
fn it_forgets_its_start_before_its_commands_outgrow_the_budget() {
    for ticks in [0, 2] {
        let essays =
            (0..300).map(|step| Edit::set("solids.sign.label", Value::Text(format!("{step:03}").repeat(350_000))));
        let (mut run, bytes) = dragged(pond(33), essays, ticks);
        assert!(bytes < BUDGET && (ticks == 0 || run.log().first_tick() > 0), "{} MiB", bytes >> 20);
        assert_rewinds(&mut run);

        let mut replay = Sim::new(run.recording(), Assets::default());
        (run.log().first_tick()..=run.log().last_tick()).for_each(|_| replay.step());
        assert!(replay.scene().solids == run.sim().scene().solids);
    }
}

#[test]
fn a_level_that_the_user_moves_carves_anew_even_after_a_tide() {
    let mut scene = scene(
        "terrain = { size = [60, 60], resolution = 61, low = -0.2, high = -0.2 }
        water.sea = { kind = 'ocean', level = -3 }
        water.river = { kind = 'river', carve = true, points = [{ position = [0, 1, -20] }, { position = [0, 0, 20] }] }
        timeline = [{ at = 0.1, set = { 'water.sea.level' = -2 } }]",
    );
    let heights = |sim: &Sim| sim.world().environment.ground.terrain().unwrap().heights.clone();
    let mut run = Run::new(scene.clone(), Assets::default());
    let before = heights(run.sim());
    (0..30).for_each(|_| drop(run.step()));
    let edits = [Edit::set("water.sea.level", 0.5)];
    scene.apply(&edits).unwrap();
    run.follow(&scene, &edits);
    run.step();
    let saved = SceneFile::parse(Text::new("saved", "format = 1")).unwrap().patched_to(&run.recording());
    let mut replay = Sim::new(SceneFile::parse(saved.text).unwrap().scene, Assets::default());
    (0..31).for_each(|_| replay.step());
    let loaded = heights(&Sim::new(scene, Assets::default()));
    assert!(heights(run.sim()) == loaded && heights(&replay) == loaded && loaded != before);
}

#[test]
fn a_replay_runs_the_script_that_was_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let write = |push: u64| {
        let path = folder.path().join("s.luau");
        std::fs::write(&path, format!("swimlab.push('character', {push}, 0, 0) print({push})")).unwrap();
        let file = std::fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(push)).unwrap();
    };
    let assets = Assets::new(folder.path().to_owned());
    let position = |sim: &Sim| sim.world().character_state().unwrap().position;
    write(1);
    let mut run = Run::new(
        scene("water.sea.kind = 'ocean'\ncharacter.position = [0, -9, 0]\nscripts.s.file = 's.luau'"),
        assets.clone(),
    );
    (0..10).for_each(|_| drop(run.step()));
    write(20);
    run.command(run.sim().world().scripts().reload(&assets).unwrap()).unwrap();
    (0..10).for_each(|_| drop(run.step()));
    let end = position(run.sim());
    assert!(end.x > 0.01);

    write(300);
    run.seek(0, 0.0);
    let text = |kind| if let EventKind::Print { text, .. } = kind { Some(text) } else { None };
    let printed: Vec<String> = (0..20).flat_map(|_| run.step()).filter_map(|event| text(event.kind)).collect();
    assert_eq!(
        (printed, position(run.sim())),
        ([["1"; 10], ["20"; 10]].concat().into_iter().map(String::from).collect(), end)
    );
    let mut saved = Sim::new(run.recording(), assets);
    (0..20).for_each(|_| saved.step());
    assert_eq!(position(&saved), end);
}
