//! Triggers: when they fire, and what is refused.

use crate::fixture::*;
use crate::scene;

const STILL: &str = "swim.sink_speed = 0";
/// A trigger that holds the centre of a character who is 20 m down.
const HERE: &str = "[triggers.t]\nposition = [0, -19, 0]\nsize = [2, 2, 2]";

/// Teleports the character out of that trigger at each half second, and back at each whole one.
fn in_and_out(seconds: u32) -> String {
    let hop = |half: u32| {
        at(f64::from(half) / 2.0, &format!("set = {{ 'character.position' = [{}, -20, 0] }}", half % 2 * 9))
    };
    (1..2 * seconds).map(hop).collect()
}

fn entries(trace: &Trace) -> Vec<(u64, bool)> {
    trace.events("trigger").iter().map(|it| (it["tick"].as_u64().unwrap(), it["entered"] == true)).collect()
}

#[test]
fn once_and_a_cooldown_limit_the_entries_and_each_that_counts_has_one_leave() {
    let run = |keys: &str| entries(&scene!(POOL, HERE, keys, character(-20.0), STILL, in_and_out(3)).run(3.0));
    assert_eq!(run(""), [(1, true), (31, false), (61, true), (91, false), (121, true), (151, false)]);
    assert_eq!(run("once = true"), [(1, true), (31, false)]);
    assert_eq!(run("cooldown = 2"), [(1, true), (31, false), (121, true), (151, false)]);
}

#[test]
fn a_teleport_past_a_trigger_misses_it_and_any_speed_through_it_hits() {
    let wall = "[triggers.t]\nposition = [0, -19, 5]\nsize = [9, 9, 0.01]";
    let jump = at(0.5, "set = { 'character.position' = [0, -20, 10] }");
    assert_eq!(entries(&scene!(POOL, wall, character(-20.0), STILL, jump).run(1.0)), []);
    for (_, world) in tick_rates() {
        let fired = entries(&scene!(world, POOL, wall, character(-20.0), STILL, "velocity = [0, 0, 200]").run(0.5));
        assert_eq!(fired, [(fired[0].0, true), (fired[0].0, false)]);
    }
}

#[test]
fn a_sphere_is_round() {
    for (x, count) in [(0.9, 2), (1.1, 0)] {
        let ball = format!(
            "[triggers.t]\nshape = 'sphere'\nsize = [2, 2, 2]\nposition = [{}, {}, 5]",
            x * 0.8,
            -19.1 + x * 0.6
        );
        assert_eq!(entries(&scene!(POOL, ball, character(-20.0), STILL, forward()).run(3.0)).len(), count);
    }
}

#[test]
fn it_fires_when_it_is_enabled_round_its_object_and_is_left_when_that_is_deleted() {
    let plate = "world.gravity = 0\n[props.p]\n[triggers.t]\nobject = 'props.p'\nenabled = false";
    let play = at(1.0, "set = { 'triggers.t.enabled' = true }") + &at(2.0, "delete = ['props.p']");
    assert_eq!(entries(&scene!(plate, play).run(3.0)), [(61, true), (121, false)]);
}

#[test]
fn it_waits_for_a_swimmer_or_a_moving_solid_and_ignores_the_character() {
    let others = "[swimmers.s]\nposition = [0, -20, -9]\nbehavior = 'path'\npath = [[0, -20, 9]]\n[solids.m]\nposition = [0, -19, 30]\nmotion = { path = [[0, -19, -30]], speed = 5 }";
    let run = |object: &str| entries(&scene!(POOL, HERE, format!("object = '{object}'"), others).run(6.0))[0].0 as f64;
    near(run("solids.m"), 29.0 / 5.0 * 60.0, 1.0);
    between(run("swimmers.s"), 8.0 / 3.5 * 60.0, 8.0 / 3.5 * 60.0 + 20.0);
}

#[test]
fn triggers_that_set_each_other_off_fire_once_a_tick() {
    let portal = |id: &str, x: u32, to: u32| {
        format!(
            "[triggers.{id}]\nposition = [{x}, -19, 0]\nenter = [{{ set = {{ 'character.position' = [{to}, -20, 0] }} }}]"
        )
    };
    let trace = scene!(POOL, portal("a", 0, 9), portal("b", 9, 0), character(-20.0), STILL).run(1.0);
    assert_eq!(entries(&trace).iter().filter(|(_, entered)| *entered).count(), 60);
}

#[test]
fn a_moment_remembers_a_used_trigger() {
    let keys = "once = true\nenter = [{ push = { character = [7.5, 0, 0] } }]";
    let scene = scene!(POOL, HERE, keys, character(-20.0), STILL);
    near(scene.resumed(1.0, 1.0)["character"].position(), scene.run(2.0).end().position(), 1e-9);
}

#[test]
fn a_step_may_name_what_another_spawns_but_not_what_is_nowhere() {
    let spawner = "[triggers.a]\nenter = [{ spawn = { 'props.key' = {} } }]";
    let user = "[triggers.b]\nobject = 'props.key'\nleave = [{ set = { 'props.key.density' = 2 } }]";
    assert_eq!(scene!(spawner, user).call("check", &[]).status, 0);
    scene!(user).assert_refused(&["triggers.b.leave", "key", "scene.toml:4"]);
    scene!("[triggers.b]\nobject = 'props.key'").assert_refused(&["triggers.b.object"]);
    scene!("[triggers.b]\nobject = 'crate'").assert_refused(&["triggers.b.object", "props.crate"]);
    scene!(POOL, "[triggers.b]\nenter = [{ set = { 'water.w.level' = 'high' } }]").assert_refused(&["level", "number"]);
}

#[test]
fn a_script_cannot_write_steps() {
    let script = "[scripts.s]\nsource = 'swimlab.set(\"triggers.t\", { enter = { { respawn = true } } })'";
    let done = scene!(HERE, script).call("run", &["--seconds", "0.1"]);
    assert!(done.out.contains("a script cannot edit steps"), "{}", done.out);
}

#[test]
fn a_solid_that_is_teleported_into_a_trigger_sets_it_off() {
    let plate = "[solids.s]\n[triggers.t]\nobject = 'solids.s'\nposition = [5, 0, 0]";
    assert_eq!(entries(&scene!(plate, at(0.5, "set = { 'solids.s.position' = [5, 0, 0] }")).run(1.0)), [(31, true)]);
}
