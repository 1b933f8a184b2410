use glam::{DVec2, DVec3};

use super::*;
use crate::property::{Edit, Value};
use crate::scene::{Assets, Command, InputChange, Scene, SceneFile, Text};
use crate::sim::Sim;

fn file(toml: &str) -> SceneFile {
    SceneFile::parse(Text::new("test", &format!("format = 1\n{toml}"))).unwrap()
}

/// Waves, a floor, and a stack of crates in the swimmer's way.
fn harbour() -> SceneFile {
    file(
        "water.sea = { kind = 'ocean', waves = [{ wavelength = 9, amplitude = 0.2 }] }
         solids.floor = { position = [0, -5, 0], size = [200, 1, 200] }
         props.a = { position = [0, 0, 3], density = 0.2 }
         props.b = { position = [0.2, 1.1, 3], density = 0.2 }
         props.stone = { position = [0.1, 2.3, 3.2], density = 2.5 }
         character.position = [0, -1.3, 0]",
    )
}

fn swim(run: &mut Run, movement: DVec2, heading: f64) {
    let change =
        InputChange { movement: Some(movement), look: Some(DVec2::new(heading, 0.0)), ..InputChange::default() };
    run.command(Command::Input(change)).unwrap();
}

fn bits(sim: &Sim) -> String {
    let mut state = sim.clone().take_state();
    state.events.clear();
    serde_json::to_string(&state).unwrap()
}

/// Plays 400 ticks with an edit, a spawn, a grab and a deletion, and returns each tick's state.
fn eventful() -> (Run, Scene, Vec<String>) {
    let mut scene = harbour().scene;
    let mut run = Run::new(scene.clone(), Assets::default());
    let mut states = vec![bits(run.sim())];
    for tick in 0..400 {
        swim(&mut run, DVec2::Y, f64::from(tick) * 0.1);
        let edits = match tick {
            70 => vec![Edit::set("character.swim.friction", 0.7), Edit::set("water.sea.waves.0.wavelength", 5.0)],
            130 => vec![Edit::spawn(
                "props.ball",
                Value::table([("shape", "sphere".into()), ("position", DVec3::new(0.3, 2.0, 4.0).into())]),
            )],
            250 => vec![Edit::delete("props.a"), Edit::set("world.tick_rate", 90.0)],
            _ => Vec::new(),
        };
        scene.apply(&edits).unwrap();
        run.follow(&scene, &edits);
        match tick {
            160 => run.command(Command::Grab { prop: "b".into(), target: DVec3::new(0.0, -2.0, 5.0) }).unwrap(),
            220 => run.command(Command::Release).unwrap(),
            _ => {}
        }
        run.step();
        states.push(bits(run.sim()));
    }
    (run, scene, states)
}

#[test]
fn rewinding_and_replaying_gives_the_same_bits() {
    let (mut run, _, states) = eventful();
    for tick in [399, 0, 131, 61, 255, 256, 400, 10] {
        run.seek(tick, 0.5);
        assert_eq!(bits(run.sim()), states[tick as usize], "after seeking to {tick}");
    }
    for state in &states[11..] {
        run.step();
        assert_eq!(&bits(run.sim()), state);
    }
    assert!(!run.is_rewound());
}

#[test]
fn a_saved_recording_replays_to_the_same_bits() {
    let (run, _, states) = eventful();
    let saved = harbour().patched_to(&run.recording());
    let mut sim = Sim::new(SceneFile::parse(saved.text).unwrap().scene, Assets::default());
    for state in &states[1..] {
        sim.step();
        assert_eq!(&bits(&sim), state);
    }
}

#[test]
fn resuming_retries_with_todays_scene() {
    let (mut run, scene, _) = eventful();
    run.seek(30, 0.0);
    assert_eq!(run.sim().scene().character.as_ref().unwrap().swim.friction, 2.0);
    run.resume(&scene);
    assert_eq!(run.sim().scene(), &scene);
    assert_eq!((run.log().last_tick(), run.is_rewound()), (30, false));
}

#[test]
fn an_edit_clears_an_override_even_with_the_scenes_own_value() {
    let scene = file("character = {}\n[[timeline]]\nset = { 'character.swim.max_speed' = 9 }").scene;
    let mut run = Run::new(scene.clone(), Assets::default());
    run.step();
    let max_speed = |run: &Run| run.sim().scene().character.as_ref().unwrap().swim.max_speed;
    assert_eq!(max_speed(&run), 9.0);
    run.follow(&scene, &[Edit::set("character.swim.max_speed", 3.5)]);
    assert_eq!(max_speed(&run), 3.5);
}

#[test]
fn a_ghost_with_the_same_tuning_lies_on_the_recorded_path() {
    let scene = harbour().scene;
    let mut run = Run::new(scene.clone(), Assets::default());
    swim(&mut run, DVec2::Y, 0.0);
    let mut path = Vec::new();
    for tick in 0..240 {
        match tick {
            100 => run
                .command(Command::Push { object: "character".into(), impulse: DVec3::X * 200.0, point: None })
                .unwrap(),
            150 => run.command(Command::Edit(vec![Edit::set("character.swim.max_speed", 6.0)])).unwrap(),
            200 => run.command(Command::Respawn).unwrap(),
            _ => {}
        }
        run.step();
        path.push(run.sim().world().character_state().unwrap().position);
    }
    let ghost = Track::replayed(&run.take(3.5), scene.character.as_ref().unwrap(), 0.0);
    assert_eq!(ghost.ticks.iter().map(|(_, ghost)| ghost.position).collect::<Vec<_>>(), path[30..]);
}

#[test]
fn a_ghost_glides_by_its_own_friction_however_long_the_player_has_idled() {
    let mut scene = file("water.sea.kind = 'ocean'\ncharacter.position = [0, -20, 0]").scene;
    let mut run = Run::new(scene.clone(), Assets::default());
    swim(&mut run, DVec2::Y, 0.0);
    (0..180).for_each(|_| drop(run.step()));
    let let_go_at = run.sim().world().character_state().unwrap().position.z;
    swim(&mut run, DVec2::ZERO, 0.0);
    (0..1200).for_each(|_| drop(run.step()));

    scene.apply(&[Edit::set("character.swim.friction", 1.0)]).unwrap();
    let ghost = Track::replayed(&run.take(3.0), scene.character.as_ref().unwrap(), 0.0);
    let (end, last) = ghost.ticks.last().unwrap();
    let kept: f64 = 1.0 - 1.0 / 60.0;
    let predicted = 3.5 * kept * (1.0 - kept.powf((end - 3.0) * 60.0));
    assert!((last.position.z - let_go_at - predicted).abs() < 1e-6 && predicted > 2.5);
}

#[test]
fn a_late_clock_is_off_by_the_waves_rise_in_that_time() {
    let scene = file("water.sea = { kind = 'ocean', waves = [{ wavelength = 20, amplitude = 0.5, steepness = 0 }] }\ncharacter.position = [0, -30, 0]").scene;
    let mut run = Run::new(scene.clone(), Assets::default());
    (0..600).for_each(|_| drop(run.step()));
    let drift = Drift::of(&run.take(10.0), scene.character.as_ref().unwrap(), 0.1);
    let frequency = (9.81 * std::f64::consts::TAU / 20.0).sqrt();
    assert!((drift.worst_surface_gap - (frequency * 0.05).sin()).abs() < 1e-3, "{}", drift.worst_surface_gap);
    assert_eq!(drift.disagreement, 0.0);
}

fn audited(toml: &str) -> Audit {
    let scene = file(&format!("character = {{}}\n{toml}")).scene;
    let around = Sim::new(scene.clone(), Assets::default()).world().scenery().without_props();
    Audit::of(&scene, &around, DVec2::ZERO, 3.0, &|| false).unwrap()
}

#[test]
fn the_audit_finds_where_waves_cross_both_thresholds() {
    // Swimming starts in 1.08 m of water and ends in 0.81 m.
    for (depth, amplitude, traversal) in [
        (0.9, 0.1, Traversal::Wade),
        (1.0, 0.1, Traversal::Swim),
        (0.95, 0.2, Traversal::Flicker),
        (9.0, 1.0, Traversal::Swim),
    ] {
        let audit = audited(&format!(
            "water.sea = {{ kind = 'ocean', shore_fade = 0, waves = [{{ wavelength = 12, amplitude = {amplitude} }}] }}
             solids.floor = {{ position = [0, {}, 0], size = [99, 1, 99] }}",
            -0.5 - depth
        ));
        assert!(!audit.cells.is_empty() && audit.cells.iter().all(|cell| cell.traversal == traversal), "in {depth} m");
    }
}

#[test]
fn the_audit_marks_the_ledges_in_reach() {
    let audit = audited(
        "water.sea.kind = 'ocean'
         solids.low = { position = [0, -4.5, 6], size = [20, 10, 10] }
         solids.high = { position = [0, -3.8, -6], size = [20, 10, 10] }",
    );
    let sides: Vec<(bool, bool)> = audit.ledges.iter().map(|ledge| (ledge.edge[0].z > 0.0, ledge.in_reach)).collect();
    assert!(
        sides.contains(&(true, true))
            && sides.contains(&(false, false))
            && sides.iter().all(|(low, in_reach)| low == in_reach)
    );
}

#[test]
fn the_audit_takes_no_notice_of_a_mantle_that_is_under_way() {
    let shallows = "water.sea.kind = 'ocean'\nsolids.floor = { position = [0, -1.7, 0], size = [99, 1, 99] }";
    let mut scene = file(&format!("character = {{}}\n{shallows}")).scene;
    let mantle = Value::table([("to", DVec3::new(0.0, 1.0, 1.0).into())]);
    scene
        .apply(&[
            Edit::set("character.memory.mantle", mantle),
            Edit::set("character.memory.water_jumping", true),
            Edit::set("character.velocity", DVec3::Y * 5.0),
        ])
        .unwrap();
    let around = Sim::new(scene.clone(), Assets::default()).world().scenery().without_props();
    let audit = Audit::of(&scene, &around, DVec2::ZERO, 3.0, &|| false).unwrap();
    assert!(!audit.cells.is_empty() && audit.cells.iter().all(|cell| cell.traversal == Traversal::Swim));
}

#[test]
fn a_cancelled_fit_or_solve_gives_no_answer() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    let scene = file("character = {}").scene;
    let paths = ["character.swim.max_speed".into(), "character.swim.friction".into()];
    let rows = [0.0, 1.0].map(|time| Row { time, position: DVec3::NEG_Y * 0.3 * time, input: Default::default() });
    let targets = [Target { measure: Measure::TopSpeed, value: 2.0 }];
    for (trials, expected) in [(usize::MAX, None), (0, Some("it was cancelled")), (3, Some("it was cancelled"))] {
        let asked = AtomicUsize::new(0);
        let cancelled = || asked.fetch_add(1, Ordering::Relaxed) >= trials;
        let check = |error: Option<anyhow::Error>| {
            assert_eq!(error.map(|error| error.to_string()).as_deref(), expected);
            asked.store(0, Ordering::Relaxed);
        };
        check(fit(&scene, &rows, &paths, &cancelled).err());
        check(solve(&scene, &targets, &paths[..1], &cancelled).err());
        check(solve(&scene, &targets, &paths, &cancelled).err());
    }
}

#[test]
fn a_level_that_acts_rewinds_and_replays_exactly_and_a_ghost_meets_it_as_recorded() {
    let scene = file(
        "water.sea = { kind = 'ocean', shoaling = false }
         character.position = [0, -1.3, 0]
         props.buoy.position = [1, 0, 6]
         ropes.line = { prop = 'buoy', anchor = [0, -3, 6] }
         solids.boom = { position = [3, -0.5, 5], size = [2, 3, 1], motion = { path = [[-3, -0.5, 5]], speed = 2 } }
         swimmers.pest = { position = [1, -1.3, 6], facing = 180, behavior = 'chase' }
         triggers.flood = { position = [0, 0, 1], size = [9, 9, 1], enter = [{ at = 0.5, set = { 'water.sea.level' = 1 }, over = 2 }] }",
    )
    .scene;
    let mut run = Run::new(scene.clone(), Assets::default());
    swim(&mut run, DVec2::Y, 0.0);
    let mut states = vec![bits(run.sim())];
    let mut path = Vec::new();
    let mut touches = 0;
    for _ in 0..240 {
        touches += run.step().iter().filter(|event| matches!(event.kind, crate::sim::EventKind::Touch { .. })).count();
        states.push(bits(run.sim()));
        path.push(run.sim().world().character_state().unwrap().position);
    }
    assert!(touches > 0);
    let ghost = Track::replayed(&run.take(3.5), scene.character.as_ref().unwrap(), 0.0);
    assert_eq!(ghost.ticks.iter().map(|(_, ghost)| ghost.position).collect::<Vec<_>>(), path[30..]);

    let mut replay = Sim::new(run.recording(), Assets::default());
    (0..240).for_each(|_| replay.step());
    assert_eq!(bits(&replay), states[240]);
    for tick in [200, 45, 130] {
        run.seek(tick, 0.0);
        assert_eq!(bits(run.sim()), states[tick as usize]);
    }
}
