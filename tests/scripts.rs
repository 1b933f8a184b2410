//! Luau scripts: what they read, what they can do, and what stops them.

use crate::fixture::*;
use crate::scene;

const PARTS: &str = "local move = Character:GetCharacterMovement() \
    local water = Character:FindComponentByClass(UHWaterDataReceiverComponent) ";

fn script(id: &str, source: &str) -> String {
    format!("[scripts.{id}]\nsource = '''\n{source}\n'''\n")
}

fn diver(source: &str) -> Scene {
    scene![POOL, character(-4.0), script("s", source)]
}

fn texts(trace: &Trace, kind: &str) -> Vec<String> {
    trace.events(kind).iter().map(|event| event["text"].as_str().unwrap().replace('\t', " ")).collect()
}

#[track_caller]
fn prints(trace: &Trace) -> Vec<String> {
    assert_eq!(texts(trace, "script_error"), [""; 0]);
    texts(trace, "print")
}

/// What `calls` give in the first tick, with the character's feet at `y` in `world`.
#[track_caller]
fn answers(world: &str, y: f64, calls: &str) -> String {
    prints(&scene![world, character(y), script("s", &format!("{PARTS} print({calls})"))].run(DT)).remove(0)
}

/// The one error of a script whose second line is `source`, which must leave its neighbour running.
#[track_caller]
fn error_of(source: &str) -> String {
    let others = "[solids.rock]\nposition = [50, 0, 0]\n[props.crate]\nposition = [20, 0, 0]\n";
    let faulty = script("s", &format!("local _ = 1\n{source}"));
    let trace = scene![POOL, others, character(-4.0), faulty, script("z", "print('alive')")].run(3.0 * DT);
    let errors = trace.events("script_error");
    assert!(errors.len() == 1 && errors[0]["script"] == "s", "{source}: {errors:?}");
    assert_eq!(texts(&trace, "print").iter().filter(|text| *text == "alive").count(), 3, "{source}");
    texts(&trace, "script_error").remove(0)
}

#[track_caller]
fn assert_stops(cases: &[(&str, &str)]) {
    for (source, words) in cases {
        let error = error_of(source);
        assert!(error.starts_with("line 2: ") && error.contains(words), "{source}: {error}");
    }
}

#[test]
fn the_swim_state_has_its_helix_names() {
    let calls = "move:IsSwimming(), move:IsSurfaceSwimming(), move:IsDiving(), move:CanSwim(), move:IsOwnerTouchingWaterSurface()";
    assert_eq!(answers(POOL, -4.0, calls), "true false true true false");
    assert_eq!(answers(POOL, -1.4, calls), "true true false true true");
    assert_eq!(answers(POOL, 9.0, calls), "false false false false false");
}

#[test]
fn helix_values_are_centimetres_with_z_up() {
    let world = format!("{POOL}level = 2\nflow = [0.25, 1.5]\nfriction = 0.5\n");
    let calls = "water:GetWaterSurfaceLocation().Z, water:GetFluidHeight(), water:GetWaterWorldVelocity().X, \
        water:GetWaterWorldVelocity().Y, math.round(move:GetEyeDistanceToWaterSurface()), water:GetFluidFriction()";
    assert_eq!(answers(&world, -4.0, calls), "200 6000 25 150 -433 0.5");
    let dry = "move:GetEyeDistanceToWaterSurface() > 1e6, move:GetWaterSurfaceNormal().Z, water:GetFluidHeight()";
    assert_eq!(answers("", 0.0, dry), "true 1 0");
}

#[test]
fn each_source_of_water_is_told_apart() {
    let calls = "water:IsOverlappingWater(), water:IsInUnrealWater(), water:IsInPacificaOceanWater(), \
        water:IsInPhysicsVolumeWater(), water:GetCurrentPhysicsVolumeWaterSourceType()";
    let marked = sea("") + "marked_only = true\n[volumes.v]\nocean = 'w'";
    assert_eq!(answers(POOL, -4.0, calls), "true true false false None");
    assert_eq!(answers(POOL, 4.0, calls), "false false false false None");
    assert_eq!(answers("[volumes.v]", -4.0, calls), "true false false true PhysicsVolume");
    assert_eq!(answers(&format!("{POOL}[volumes.v]"), -4.0, calls), "true true false true PhysicsVolume");
    assert_eq!(answers(&marked, -4.0, calls), "true false true false PacificaOcean");
}

#[test]
fn what_the_scene_lacks_is_nil() {
    let source = script("s", &format!("{PARTS} print(water, move:IsSwimming())"));
    assert_eq!(prints(&scene![POOL, character(-4.0), "sensor.enabled = false", source].run(DT)), ["nil false"]);
    assert_eq!(prints(&scene![script("s", "print(Character, swimlab.character)")].run(DT)), ["nil nil"]);
}

#[test]
fn a_script_may_define_a_helper_itself() {
    let trace = diver("function StartHoldingBreath() print('mine') end StartHoldingBreath()").run(DT);
    assert_eq!(prints(&trace), ["mine"]);
}

#[test]
fn only_memory_lasts_and_scripts_share_nothing() {
    let source = "memory.n = (memory.n or 0) + 1 stray = (stray or 0) + 1 swimlab.x = (swimlab.x or 0) + 1
        print(memory.n, _G.stray, swimlab.x)";
    let trace = scene![script("b", source), script("a", source)].run(2.0 * DT);
    assert_eq!(prints(&trace), ["1 1 1", "1 1 1", "2 1 1", "2 1 1"]);
    assert_eq!(trace.events("print")[0]["script"], "a");
    let tables =
        ["math", "string", "getmetatable('')", "getmetatable(_G).__index", "getmetatable(swimlab)", "Character"];
    for table in tables {
        assert!(error_of(&format!("rawset({table}, 'kept', 1)")).contains("readonly"));
    }
}

#[test]
fn commands_take_effect_in_the_next_tick() {
    let source = "if swimlab.tick == 2 then swimlab.push('character', 150, 0, 0) swimlab.set_water_time(100) end";
    let trace = diver(source).run(3.0 * DT);
    assert_eq!(trace.character()[2].velocity().x, 0.0);
    near(trace.0[2].number("water_time"), 2.0 * DT, 1e-12);
    near(trace.end().velocity().x, 150.0 / 75.0 * (1.0 - 2.0 * DT), 1e-9);
    near(trace.last().number("water_time"), 100.0 + DT, 1e-12);
}

#[test]
fn speed_scales_multiply_and_expire() {
    let source = "swimlab.drive { move = { 0, 1 } } if swimlab.time < 3 then swimlab.scale_speed(2) swimlab.scale_speed(0.75) end";
    let trace = diver(source).run(6.0);
    near(trace.character()[170].speed(), 5.25, 1e-6);
    near(trace.end().speed(), 3.5, 1e-6);
}

#[test]
fn a_tide_lifts_the_character_and_the_script_hears_of_it_once() {
    let source = "swimlab.set('water.w.level', -1 + swimlab.time)
        for _, event in swimlab.events do if event.to == 'swim' then print(event.tick) end end";
    let scene = scene![POOL, "level = -1", floor(0.0), character(0.0), script("s", source)];
    let changes = scene.run(3.0).swim_changes();
    near(changes[0] as f64 * DT, 1.0 + 0.6 * HEIGHT, 3.0 * DT);
    assert_eq!(prints(&scene.run_with(3.0, &["--every", "0"])), [changes[0].to_string()]);
}

#[test]
fn a_runaway_stops_alone_at_its_line() {
    assert_stops(&[
        ("error('oops')", "oops"),
        ("error({})", "table"),
        ("while true do end", "too long"),
        ("while true do pcall(function() while true do end end) end", "too long"),
        ("while true do xpcall(function() while true do end end, function() end) end", "too long"),
        ("string.find(string.rep('a', 200), string.rep('a*', 31) .. 'b')", "too long"),
        ("local t = table.create(1e5, 1) while true do table.sort(t) end", "too long"),
        ("table.move({}, 1, 2e9, 2)", "too long"),
        ("while true do swimlab.set('water.w.level', 1) end", "too long"),
        ("local t = {} while true do t[#t + 1] = string.rep('x', 1e6) .. #t end", "memory"),
        ("local t = {} while true do t = { t, t, t, t } end", "memory"),
        ("pcall(string.rep, 'x', 1e9)", "memory"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ("print(setmetatable({}, { __tostring = function(t) return tostring(t) end }))", "stack overflow"),
    ]);
}

#[test]
fn memory_up_to_the_limit_is_there_every_tick() {
    assert_eq!(prints(&diver("print(#string.rep('x', 4e7))").run(3.0 * DT)), ["40000000"; 3]);
}

#[test]
fn a_script_reaches_no_file_or_clock() {
    let absent = "io, os, require, loadstring, debug, getfenv, collectgarbage, gcinfo";
    assert_eq!(answers(POOL, 0.0, absent), ["nil"; 8].join(" "));
    assert_stops(&[
        ("swimlab.set('solids.rock.file', 'a.glb')", "names a file"),
        ("swimlab.set('props.crate', { shape = 'mesh', file = 'a.glb' })", "names a file"),
        ("swimlab.set('terrain', { file = 'a.png' })", "names a file"),
        ("swimlab.set('scripts.z.source', '')", "only `enabled`"),
        ("swimlab.set('scripts', { z = { source = '' } })", "only `enabled`"),
        ("swimlab.set('scripts.z', { pending = {} })", "only `enabled`"),
        ("swimlab.set('timeline', {})", "timeline"),
    ]);
}

#[test]
fn values_pass_the_checks_of_any_edit() {
    assert_stops(&[
        ("swimlab.set('water.w.level', 0 / 0)", "water.w.level: must be a number"),
        ("swimlab.set('character.swim.leave_depth', 0.9)", "less than"),
        ("swimlab.set('character.swim.max_sped', 1)", "max_speed"),
        ("swimlab.scale_speed(-1)", "factor"),
        ("swimlab.push('character', 0, math.huge, 0)", "y: must be"),
        ("swimlab.push('crat', 0, 0, 0)", "crate"),
        ("swimlab.drive { move = { 0, 0 / 0 } }", "move"),
        ("swimlab.sample(0, 0, 0, 'fast')", "height-only"),
        ("swimlab.set_water_time(0 / 0)", "water_time"),
        ("swimlab.plot('a', 0 / 0)", "value"),
        ("UpdateUnderwaterOverlay(0 / 0)", "amount"),
    ]);
}

#[test]
fn a_failed_tick_changes_nothing() {
    let trace = diver("swimlab.push('character', 500, 0, 0) print('before') error('late')").run(3.0 * DT);
    assert_eq!((trace.end().velocity().x, texts(&trace, "print")), (0.0, vec!["before".to_owned()]));
}

#[test]
fn memory_holds_only_plain_data() {
    for (source, words) in [
        ("memory.a = { print }", "memory.a"),
        ("memory[true] = 1", "keys"),
        ("memory.me = memory", "holds itself"),
        ("memory = table.create(60000, 1)", "50,000"),
        ("memory = 1", "table"),
    ] {
        assert!(error_of(source).contains(words), "{source}");
    }
}

#[test]
fn printing_in_a_loop_is_cut_short() {
    let printed = prints(&diver("for line = 1, 5000 do print(line) end").run(DT));
    assert_eq!((printed.len(), &*printed[199]), (201, "200"));
    assert!(printed[200].contains("dropped"));
}

#[test]
fn random_numbers_follow_the_seed_and_addresses_stay_hidden() {
    let scene = diver("print(math.random(), math.random(6), {}, `{print}`, string.format('%*', {}))");
    let first = prints(&scene.run(10.0));
    assert_eq!(prints(&scene.run(10.0)), first);
    assert_ne!(prints(&scene.run_with(10.0, &["--set", "world.seed=1"])), first);
    assert!(first[0].ends_with(" table function table"));
    let mean =
        |column| first.iter().map(|line| line.split(' ').nth(column).unwrap().parse::<f64>().unwrap()).sum::<f64>();
    near(mean(0) / 600.0, 0.5, 0.05);
    near(mean(1) / 600.0, 3.5, 0.3);
    for walk in ["for _ in pairs(t) do end", "for _ in next, t do end", "for _ in t do end"] {
        assert_stops(&[(&format!("local t = {{ [print] = 1 }} {walk}"), "no fixed order")]);
    }
}

#[test]
fn check_refuses_a_syntax_error_and_a_missing_file() {
    scene![script("broken", "local a = 1\nif then")].assert_refused(&["scripts.broken.source", "line 2"]);
    let scene = scene!["scripts.s.file = 'rules.luau'"];
    scene.assert_refused(&["scripts.s.file", "rules.luau"]);
    scene.beside("rules.luau", "\n\nend");
    scene.assert_refused(&["rules.luau", "line 3"]);
    scene.beside("rules.luau", "\u{feff}print('é')\r\n");
    assert_eq!(prints(&scene.run(DT)), ["é"]);
}

#[test]
fn an_edit_restarts_a_stopped_script() {
    let edit = at(3.0 * DT, "set = { 'scripts.s.source' = 'print(memory.n)' }");
    let trace = scene![script("s", "memory.n = 1 assert(swimlab.tick < 2)"), edit].run(4.0 * DT);
    assert_eq!((trace.events("script_error").len(), texts(&trace, "print")), (1, vec!["nil".to_owned()]));
}

#[test]
fn a_saved_moment_goes_on_as_the_run_would() {
    let scene = diver(
        "memory.n = (memory.n or 0) + 1
        memory.mixed = memory.mixed or { [1] = 'one', ['1'] = 'text', ['[1]'] = 'odd', [2.5] = { math.huge }, e = {} }
        local mixed = memory.mixed
        print(memory.n, math.random(), mixed[1], mixed['1'], mixed['[1]'], mixed[2.5][1], #mixed.e)
        swimlab.push('character', math.random(), 0, 0) swimlab.scale_speed(2) swimlab.drive { move = { 0, 1 } }
        swimlab.set('character.swim.friction', 1 + memory.n / 100)",
    );
    let whole = scene.run(1.0);
    for _ in 0..2 {
        scene.run_with(0.25, &["--save", "moment.toml"]);
        scene.beside("scene.toml", scene.read("moment.toml"));
    }
    let rest = scene.run(0.5);
    assert_eq!(prints(&rest), prints(&whole)[30..]);
    assert!(prints(&rest)[0].ends_with("one text odd inf 0"));
    assert_eq!(rest.end(), whole.end());
}

#[test]
fn the_manual_shows_every_function_and_what_it_prints() {
    let manual = concat!(include_str!("../docs/scripting.md"), include_str!("../docs/helix.md")).replace("\r\n", "\n");
    let blocks = |language: &str| -> Vec<String> {
        manual.split("```").filter_map(|block| Some(block.strip_prefix(language)?.to_owned())).collect()
    };
    let run = |source: &str| prints(&Scene::from_text(blocks("toml\n")[2].clone() + &script("s", source)).run(DT));
    let examples = blocks("lua\n");
    for example in &examples {
        let shown: Vec<&str> = example.lines().filter_map(|line| Some(line.split_once("--> ")?.1)).collect();
        assert_eq!(run(example), shown);
    }
    let names = run(&format!("{PARTS} for _, t in {{ move, water, swimlab }} do for name in t do print(name) end end"));
    assert_eq!(names.len(), 18 + 15);
    for name in names {
        assert!(examples.concat().contains(&name), "no example uses {name}");
    }
}

/// A built-in scene, with a timeline added.
fn example(name: &str, timeline: &str, seconds: f64) -> Trace {
    let path = format!("{}/assets/scenes/script_{name}.toml", env!("CARGO_MANIFEST_DIR"));
    let scene = Scene::from_text(std::fs::read_to_string(path).unwrap() + timeline);
    assert_eq!(scene.call("check", &[]).err, "");
    scene.run(seconds)
}

#[test]
fn the_breath_example_drowns_a_diver_after_twelve_seconds() {
    let trace = example("breath", &at(0.0, "set = { 'character.position' = [0, -6, 4] }"), 13.0);
    assert_eq!(prints(&trace), ["Drowned"]);
    near(trace.events("print")[0].number("tick") * DT, 12.0, 2.0 * DT);
    assert_eq!(trace.end()["state"], "walk");
}

#[test]
fn the_tide_example_floats_the_character_and_sets_it_down() {
    let trace = example("tide", "", 40.0);
    assert_eq!((prints(&trace).len(), trace.swim_changes().len()), (1, 2));
}

#[test]
fn the_boost_example_runs_out_of_stamina() {
    let trace =
        example("boost", &at(0.0, "move = [0, 1]; sprint = true; set = { 'character.position' = [0, -1.35, 1] }"), 5.0);
    near(trace.character()[170].speed(), 3.5 * 2.2, 1e-6);
    near(trace.end().speed(), 3.5, 1e-6);
    assert_eq!(prints(&trace), ["Out of stamina"]);
}

#[test]
fn the_strokes_example_rewards_the_beat() {
    let distance = |gap: f64| {
        let taps = (0..(6.0 / gap) as u32).map(|tap| f64::from(tap) * gap);
        let taps: String = taps.map(|time| at(time, "action = true") + &at(time + 0.05, "action = false")).collect();
        example("strokes", &(at(0.0, "set = { 'character.position' = [0, -1.35, 1] }") + &taps), 6.0).end().position().z
    };
    assert!(distance(0.8) > 3.0 * distance(0.15));
}

#[test]
fn the_bot_example_finishes_sooner_with_a_faster_swim() {
    let seconds = |timeline: &str| {
        let printed = prints(&example("bot", timeline, 20.0));
        printed[0].strip_prefix("Finished in ").unwrap().trim_end_matches(" s").parse::<f64>().unwrap()
    };
    between(seconds(&at(0.0, "set = { 'character.swim.max_speed' = 7 }")) / seconds(""), 0.45, 0.7);
}

#[test]
fn no_one_call_and_no_long_string_escapes_the_budget() {
    let long = "local s = string.rep('1', 4000000) local t = string.sub(s, 1, -2) .. '2' ";
    for source in [
        "string.find(string.rep('(', 400000), '%b()')".to_owned(),
        format!("{long} for i = 1, 20000 do tonumber(s) end"),
        format!("{long} for i = 1, 900000 do local _ = s < t end"),
        format!("{long} string.match(s, '[' .. string.rep('a', 100000) .. '1]*')"),
        format!("{long} local list = table.create(100000, s) list[7] = t table.sort(list)"),
        "table.sort(table.create(16000, string.rep('0', 100000) .. '1'), math.isnan)".to_owned(),
    ] {
        assert!(error_of(&source).contains("it ran too long"), "{source}");
    }
    let ones = "table.unpack(table.create(7000, string.rep('0', 5000000) .. '1'))";
    for call in ["math.max(", "bit32.bor(", "utf8.char(", "string.char(", "string.format(string.rep('%d', 7000), "] {
        assert!(error_of(&format!("{call}{ones})")).contains("2,000,000 steps"), "{call}");
    }
}

#[test]
fn helix_vectors_have_arithmetic_and_methods_even_out_of_memory() {
    let sums = "(water:GetWaterSurfaceLocation() + Vector(3, 4, 12)):Size(), (2 * -move:GetWaterSurfaceNormal() / 4).Z, \
        Vector(1, 0, 0):Cross(Vector(0, 1, 0)) == Vector(0, 0, 1), Vector(0, 5, 0):GetSafeNormal()";
    assert_eq!(answers(POOL, -4.0, sums), "13 -0.5 true X=0.000 Y=1.000 Z=0.000");
    let kept = diver("if memory.v then print(memory.v:Size2D()) end memory.v = Vector(3, 4, 9)");
    assert_eq!(prints(&kept.run(2.0 * DT)), ["5"]);
}

#[test]
fn water_that_meets_only_the_side_of_the_capsule_overlaps_it() {
    let beside =
        |gap: f64| format!("{}[volumes.v]\nposition = [{}, 1, 0]\nwidth = 2\nlength = 2\n", floor(0.0), 1.0 + gap);
    let calls = "water:IsOverlappingWater(), water:IsInPhysicsVolumeWater(), water:IsInUnrealWater()";
    assert_eq!([0.2, 0.6].map(|gap| answers(&beside(gap), 0.0, calls)), ["true true false", "false false false"]);
}

#[test]
fn the_current_can_be_left_out_of_a_sample() {
    let stream = format!("{POOL}flow = [2, 0]\n");
    let calls = "swimlab.sample(0, -1, 0).velocity[1], swimlab.sample_without_flow(0, -1, 0).velocity[1]";
    assert_eq!(answers(&stream, -4.0, calls), "2 0");
}

#[test]
fn portable_maths_takes_and_refuses_what_luau_s_own_does() {
    let calls = "math.sin(math.pi / 2), math.log(8, 2), math.log('1'), math.atan2(0, 1), math.pow(2, 10)";
    assert_eq!(answers(POOL, -4.0, calls), "1 3 0 0 1024");
    assert!(error_of("math.atan2(1)").contains("#2"));
}

#[test]
fn the_power_operator_gives_the_portable_bits_in_every_form() {
    // glibc's `pow` differs from `libm`'s in the last bit for about one of these in ten.
    let pairs: Vec<[f64; 2]> =
        (1..=150).map(f64::from).map(|n| [0.37 * n, [3.0, 1.7, -0.31 * n.sqrt()][n as usize % 3]]).collect();
    let line = |[a, b]: &[f64; 2]| {
        format!(
            "do local t, x = {{ {a}, k = {a} }}, {a} x ^= {b} t.k ^= {b} t[1] ^= {b} print({a} ^ {b}, '{a}' ^ {b}, x, t.k, t[1]) end\n"
        )
    };
    let source = "--!optimize 2\n".to_owned() + &pairs.iter().map(line).collect::<String>();
    for (printed, [a, b]) in prints(&diver(&source).run(DT)).iter().zip(pairs) {
        assert_eq!(printed.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<f64>>(), [libm::pow(a, b); 5]);
    }
    let angle = "vector.angle(vector.create(1, 0, 0), vector.create(2, 3, 0), vector.create(0, 0, -1))";
    assert_eq!(answers(POOL, -4.0, angle), (-libm::atan2(3.0, 2.0)).to_string());
}

#[test]
fn operators_keep_their_precedence_their_metamethods_and_their_errors() {
    let source = "local calls, t = 0, { n = { 2 } }
        local function get() calls += 1 return t end
        get().n[#get().n] ^= false or 1 + 2
        t.n[1] //= 1 + 2 t.n[1] -= 1 - 4
        local meta = setmetatable({}, { __pow = function(a, b) return type(a) .. type(b) end })
        local function both() return 3, 4 end
        local x: number = 2 ^ 2
        ;(print)(calls, t.n[1], -2 ^ 2, 2 ^ 3 ^ 2, 2 ^ -1, meta ^ 1, 1 ^ meta, 2 ^ both(), `{x ^ 2}`, 'a' < 'b', '1' + x)
        local y = x ^ 2
        (print)(if y > 1 then y :: number ^ 0.5 else 0)";
    assert_eq!(prints(&diver(source).run(DT)), ["2 5 -4 512 0.5 tablenumber numbertable 8 16 true 5", "4"]);
    assert_stops(&[("local _ = nil ^ 2", "arithmetic (pow) on nil"), ("local x x += 1", "arithmetic (add) on nil")]);
    let deep = format!("print({}1{})", "(".repeat(300), ")".repeat(300));
    assert_eq!(prints(&diver(&deep).run(DT)), ["1"]);
}

#[test]
fn work_that_takes_no_call_or_loop_is_counted_too() {
    let long = "local s = string.rep('0', 8e6) .. '1' local t, x = s .. '0', 0 ";
    for statement in ["x = s < t ", "x = s + 1 ", "x = s x *= 1 ", "x = -s ", "x = s ^ 2 ", "for _ = s, 0 do end "] {
        assert_stops(&[(&format!("{long}{}", statement.repeat(20_000)), "2,000,000 steps")]);
    }
    for body in
        ["math.floor(s)", "string.sub(t, 1, -2)", "string.byte('a', s)", "select(s, 1)", "pcall(swimlab.plot, s)"]
    {
        assert_stops(&[(&format!("{long} while true do {body} end"), "2,000,000 steps")]);
    }
    assert_stops(&[
        (&format!("local t = {{}} while true do {} end", "t.a = t.b ".repeat(50_000)), "2,000,000 steps"),
        (
            &format!("local t = {{}} local function f() {} end repeat f() until false", "t.a = t.b ".repeat(50_000)),
            "steps",
        ),
        ("local t = table.create(3e6) while true do next(t) end", "2,000,000 steps"),
        ("local t = table.create(3e6, 1) while true do table.clear(t) end", "2,000,000 steps"),
        ("string.find(string.rep('(', 50000), '.-%b()')", "2,000,000 steps"),
    ]);
}

#[test]
fn ordinary_work_has_nearly_all_of_its_steps() {
    let sum = "local x = 0 for i = 1, 1.5e6 do x += i * 2 end print(x)";
    assert_eq!(prints(&diver(sum).run(DT)), ["2250001500000"]);
    let calls = "local x = 0 for i = 1, 8e5 do x += math.floor(i / 2) end print(x)";
    assert_eq!(prints(&diver(calls).run(DT)), ["160000000000"]);
    let text =
        "local s, n = string.rep('12', 1e5), 0 for i = 1, #s do n += string.byte(s, i) + #s:sub(i, i) end print(n)";
    assert_eq!(prints(&diver(text).run(DT)), ["10100000"]);
}

#[test]
fn a_table_from_get_can_be_set_again() {
    let source = "if swimlab.tick == 5 then
        for _, path in { 'character', 'character.swim', 'character.swim.surface', 'world' } do
            swimlab.set(path, swimlab.get(path))
        end
        local character = swimlab.get('character')
        character.position = { 20, -4, 0 }
        swimlab.set('character', character)
    end";
    let trace = diver(source).run(0.2);
    assert_eq!(prints(&trace), [""; 0]);
    near(trace.end().position().x, 20.0, 1e-9);
}
