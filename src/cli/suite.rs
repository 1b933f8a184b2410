//! `swimlab bench-suite`: measures the speed and memory of the lab, queries, levels and files.

use std::hint::black_box;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};
use serde_json::json;

use super::bench::{PrintRow, median};
use crate::character::Button;
use crate::exchange::playtest::{self, result_files};
use crate::lab::{Measures, Row, Run, Track, fit};
use crate::property::{Edit, Value};
use crate::scene::{Assets, Command, DEFAULT_EXAMPLE, FORMAT, InputChange, Preset, Scene, SceneFile, Text, example};
use crate::sim::{Sim, benchmark_script};
use crate::water::Mode;
use crate::workspace::{PlaytestRun, PlaytestStage, play_as_bot};

const EVERY_MOVE: &str = "format = 2
[character]
dash = { enabled = true, cost = 0.1, chain_window = 0.2 }
stamina.enabled = true
breath = { enabled = true, when_empty = 'rise' }
[character.swim]
thrust = 'constant'
braking = 1
quadratic_drag = 0.1
turn_friction = 2
rise_speed = 0.5
idle_delay = 1
bob_frequency = 1
dive_by = 'button'
dive_speed = 3
steering = 'body'
turn_acceleration = 600
bank = 30
pitch_rate = 120
breach_speed = 3
stroke_rate = 1
mantle_height = 1
surface.max_speed = 3";

pub fn run() -> Result<()> {
    let report: PrintRow<'_> = &mut |name, value, unit| writeln!(io::stdout(), "{name:<52} {value:>10.3} {unit}");
    let folder = tempfile::tempdir()?;
    lab(report)?;
    super::suite_window::run(report, folder.path())?;
    report("A ten-line script, each tick", 1e6 * median(benchmark_script()), "µs")?;
    queries(report)?;
    fields(report)?;
    levels(report, folder.path())?;
    stacks(report)?;
    super::suite_mechanics::run(report)?;
    files(report, folder.path())?;
    fitting(report)?;
    playtest(report, folder.path())?;
    report_growth(report, folder.path())
}

/// Times fits to ten minutes of turning, diving, sprinting and resting, with a centimetre of noise.
fn fitting(report: PrintRow<'_>) -> Result<()> {
    let tuned =
        [("max_speed", 2.7), ("acceleration", 6.5), ("friction", 1.3), ("sprint_scale", 1.8), ("sink_speed", 0.35)];
    let keys: String = tuned.iter().map(|(name, value)| format!("swim.{name} = {value}\n")).collect();
    let game =
        parse(&format!("water.sea = {{ kind = 'ocean', depth = 1000 }}\n[character]\nposition = [0, -40, 0]\n{keys}"))?;
    let mut sim = Sim::new(game, Assets::default());
    let mut random = fastrand::Rng::with_seed(1);
    let mut rows = Vec::new();
    while !sim.has_lasted(600.0) {
        let time = sim.time();
        let swim = InputChange {
            movement: Some(DVec2::Y * f64::from(time % 7.0 < 4.0)),
            look: Some(DVec2::new(90.0 * (0.4 * time).sin(), 20.0 * time.sin())),
            ..InputChange::default()
        };
        sim.apply(&Command::Input(swim.with(Button::Sprint, time % 5.0 < 2.0)))?;
        let feet = sim.world().player().context("no character")?.character.position + DVec3::Y * 40.0;
        let noise = DVec3::ZERO.map(|_| 0.02 * (random.f64() - 0.5));
        rows.push(Row { time, position: feet + noise, input: sim.input() });
        sim.step();
    }
    let scene = parse("[character]")?;
    let paths = tuned.map(|(name, _)| format!("character.swim.{name}").as_str().into());
    let timed = |rows: &[Row]| -> Result<f64> {
        let run = |_| fit(&scene, rows, &paths, &|| false);
        let error = run(0)?.error;
        ensure!(error < 0.02, "the fit is {error} m off");
        Ok(median_seconds(3, run))
    };
    let minute = timed(&rows[..rows.len() / 10])?;
    report("Fitting five values to a minute's recording", minute, "s")?;
    Ok(report("Fitting them to ten minutes, over one", timed(&rows)? / minute, "×")?)
}

fn playtest(report: PrintRow<'_>, folder: &Path) -> Result<()> {
    let file = example("slalom").expect("the slalom is built in");
    for tester in 1..=200 {
        play_as_bot(
            &mut PlaytestRun::open(&file, file.scene.clone(), &folder.join(tester.to_string()), Some(tester))?,
            PlaytestStage::Done,
        );
    }
    let results: Vec<_> =
        (1..=200).flat_map(|tester| result_files(&folder.join(format!("{tester}/results")))).collect();
    let start = Instant::now();
    let read = playtest::Report::read(&file.scene, &results, &|| false)?;
    let sim = Sim::new(file.scene.clone(), file.assets());
    black_box(playtest::page(&file.scene, &read, &playtest::Map::all(&file.scene, &read, &sim.world().environment)));
    ensure!(read.testers.len() == 200, "only {} results were read", read.testers.len());
    Ok(report("A report on 200 bots in the slalom, with its page", start.elapsed().as_secs_f64(), "s")?)
}

/// Times reports on many results. The votes are nearly tied, which leaves the verdict the most to work out.
fn report_growth(report: PrintRow<'_>, folder: &Path) -> Result<()> {
    let scene = example("slalom").expect("the slalom is built in").scene;
    let mut files = Vec::new();
    for tester in 0..10_000 {
        let ranking = if tester % 1000 < 501 { ["tight", "floaty", "heavy"] } else { ["floaty", "tight", "heavy"] };
        let rounds =
            ranking.map(|tuning| json!({ "tuning": tuning, "time": 30 + tester % 7, "ratings": { "fun": 3 } }));
        let result = json!({ "format": FORMAT, "tester": tester, "bot": true, "ranking": ranking, "rounds": rounds });
        files.push(folder.join(format!("{tester}.json")));
        std::fs::write(&files[tester], result.to_string())?;
    }
    let page_of = |files| playtest::Report::read(&scene, files, &|| false).map(|it| playtest::page(&scene, &it, &[]));
    page_of(&files)?;
    let [few, many] = [1000, 10_000].map(|count| median_seconds(7, |_| page_of(&files[..count])));
    report("A report on 10,000 results, with its page", many, "s")?;
    Ok(report("That report, over one on 1,000", many / few, "×")?)
}

fn seconds_of<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

fn median_seconds<T>(rounds: usize, mut work: impl FnMut(usize) -> T) -> f64 {
    median((0..rounds).map(|round| seconds_of(|| work(round))).collect())
}

fn parse(toml: &str) -> Result<Scene> {
    Ok(SceneFile::parse(Text::new("benchmark", &format!("format = 2\n{toml}")))?.scene)
}

fn lagoon() -> Scene {
    example(DEFAULT_EXAMPLE).expect("the lagoon is built in").scene
}

/// Plays ten seconds at a time from the start: down the beach and out to sea, looking about every tick.
fn play(run: &mut Run, seconds: f64) -> Result<()> {
    while !run.sim().has_lasted(seconds) {
        if run.sim().tick().is_multiple_of(600) {
            run.command(Command::Respawn)?;
        }
        let look = DVec2::new(20.0 * run.sim().time().sin(), -25.0 * (0.7 * run.sim().time()).sin());
        run.command(Command::Input(InputChange {
            movement: Some(DVec2::Y),
            look: Some(look),
            ..InputChange::default()
        }))?;
        run.step();
    }
    Ok(())
}

/// The seconds for each tick of a ghost over the last ten of `run`.
fn ghost_tick(run: &Run) -> Result<f64> {
    let take = run.take(10.0);
    let tuning = run.sim().scene().character.clone().context("no character")?;
    Ok(median_seconds(21, |_| Track::replayed(&take, &tuning, 0.0)) / take.ticks().count() as f64)
}

fn lab(report: PrintRow<'_>) -> Result<()> {
    let memory = || {
        memory_stats::memory_stats()
            .map(|stats| stats.physical_mem as f64 / f64::from(1 << 20))
            .context("cannot read memory use")
    };
    let mut run = Run::new(lagoon(), Assets::default());
    let before = memory()?;
    play(&mut run, 3600.0)?;
    report("An hour of recording in the lagoon", memory()? - before, "MiB")?;
    report("A ghost, against real time", run.sim().dt() / ghost_tick(&run)?, "×")?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut seek = || run.seek(random.u64(..run.log().last_tick()), 3.0);
    report(
        "A seek in that hour, the slowest of 100",
        1e3 * (0..100).map(|_| seconds_of(&mut seek)).fold(0.0, f64::max),
        "ms",
    )?;
    let scene = lagoon();
    report("All feel measures", 1e3 * median_seconds(11, |_| Measures::of(&scene)), "ms")?;

    let mut run = Run::new(
        scene.edited(&Preset::parse("every move", &Text::new("benchmark", EVERY_MOVE))?.edits_for(&scene))?,
        Assets::default(),
    );
    for tap in 1..=20 {
        let taps = InputChange::default().with(Button::Sprint, tap % 2 == 0).with(Button::Dash, tap % 2 == 0);
        run.command(Command::Input(taps.with(Button::Crouch, tap == 12)))?;
        play(&mut run, f64::from(tap) / 2.0)?;
    }
    Ok(report("A ghost with every move on, against real time", run.sim().dt() / ghost_tick(&run)?, "×")?)
}

fn queries(report: PrintRow<'_>) -> Result<()> {
    const QUERIES: usize = 20_000;
    let center = |body: usize| DVec3::new((body % 32) as f64, 0.0, (body / 32) as f64) * 3200.0;
    let lake = |body: usize| {
        let DVec3 { x, z, .. } = center(body);
        let outline = [[x - 60.0, z], [x, z + 60.0], [x + 60.0, z], [x, z - 60.0]];
        let waves = "[{ wavelength = 9, amplitude = 0.1 }, { wavelength = 4, amplitude = 0.04, direction = 50 }]";
        format!("water.lake{body} = {{ kind = 'lake', outline = {outline:?}, waves = {waves} }}\n")
    };
    for bodies in [1, 1000] {
        let text: String = (0..bodies).map(lake).collect();
        let open = || parse(&text).map(|scene| Sim::new(scene, Assets::default()));
        let water = open()?.water().clone();
        // Each round stays in one lake, as a character does.
        let round = |round: usize| {
            let point = |query: usize| {
                center(round * 97 % bodies) + DVec3::new((query % 200) as f64, -10.0, (query / 200) as f64) * 0.2
            };
            (0..QUERIES).map(|query| water.sample(point(query), Mode::Default).height).sum::<f64>()
        };
        report(
            &format!("A query, where the lakes over 100 km number {bodies}"),
            1e9 * median_seconds(21, round) / QUERIES as f64,
            "ns",
        )?;
        if bodies > 1 {
            report("Opening those lakes", 1e3 * median_seconds(3, |_| open()), "ms")?;
        }
    }
    Ok(())
}

/// Times baked fields. Each scene has a terrain of 512×512, and is sampled where its field matters most.
fn fields(report: PrintRow<'_>) -> Result<()> {
    const QUERIES: usize = 20_000;
    let wind = Edit::set("water.sea.spectrum", Value::table([("wind_speed", 9.0.into()), ("direction", 180.0.into())]));
    let cases = [
        ("the surf", "surf", "water.sea.shoaling", None, DVec3::new(-5.0, -0.5, 30.0)),
        ("a wind sea's surf", "surf", "water.sea.shoaling", Some(wind), DVec3::new(-5.0, -0.5, 30.0)),
        ("a parted river", "whitewater", "water.river.flow_around", None, DVec3::new(-2.0, 14.6, -45.0)),
    ];
    for (name, scene, switch, more, corner) in cases {
        let edits = [Edit::set("terrain.resolution", 512.0), Edit::set(switch, false)];
        let plain =
            example(scene).expect("it is built in").scene.edited(&Vec::from_iter(edits.into_iter().chain(more)))?;
        let switch_on = |_| {
            let mut sim = Sim::new(plain.clone(), Assets::default());
            (seconds_of(|| sim.apply(&Command::Edit(vec![Edit::set(switch, true)]))), sim)
        };
        let (seconds, sims): (Vec<f64>, Vec<Sim>) = (0..5).map(switch_on).unzip();
        report(&format!("Baking {name}"), median(seconds), "s")?;
        let [plain, baked] = [&Sim::new(plain, Assets::default()), &sims[0]].map(|sim| {
            let point =
                |query: usize| corner + DVec3::new((query % 100) as f64 * 0.08, 0.0, (query / 100) as f64 * 0.12);
            let round = |_| (0..QUERIES).map(|it| sim.water().sample(point(it), Mode::Default).height).sum::<f64>();
            median_seconds(21, round)
        });
        report(&format!("A query in {name}, over a plain one"), baked / plain, "×")?;
    }
    Ok(())
}

/// Writes the lagoon's land as a glTF of a million triangles.
fn write_level(folder: &Path) -> Result<()> {
    const SIDE: u32 = 709;
    let sim = Sim::new(lagoon(), Assets::default());
    let terrain = sim.world().environment.ground.terrain().context("the lagoon has terrain")?;
    let vertex = |index: u32| {
        let place = terrain.corner()
            + terrain.settings.size * DVec2::new((index % SIDE).into(), (index / SIDE).into()) / f64::from(SIDE);
        [place.x, terrain.height_at(place).unwrap_or_default(), place.y].map(|coordinate| coordinate as f32)
    };
    let vertices: Vec<[f32; 3]> = (0..SIDE * SIDE).map(vertex).collect();
    let cells = (0..SIDE * (SIDE - 1)).filter(|corner| corner % SIDE < SIDE - 1);
    let indices: Vec<u32> =
        cells.flat_map(|corner| [0, SIDE, 1, 1, SIDE, SIDE + 1].map(|offset| corner + offset)).collect();
    let bytes = [bytemuck::cast_slice::<_, u8>(&vertices), bytemuck::cast_slice(&indices)].concat();
    let document = json!({
        "asset": { "version": "2.0" },
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": vertices.len(), "type": "VEC3", "min": [-999, -999, -999], "max": [999, 999, 999] },
            { "bufferView": 0, "byteOffset": 12 * vertices.len(), "componentType": 5125, "count": indices.len(), "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": "level.bin", "byteLength": bytes.len() }],
    });
    std::fs::write(folder.join("level.bin"), bytes)?;
    Ok(std::fs::write(folder.join("level.gltf"), document.to_string())?)
}

fn levels(report: PrintRow<'_>, folder: &Path) -> Result<()> {
    write_level(folder)?;
    let mut imported = lagoon();
    let mesh = parse("solids.level = { shape = 'mesh', file = 'level.gltf' }")?;
    imported.apply(&[Scene::default().edits_to(&mesh), vec![Edit::delete("terrain")]].concat())?;
    let open = |scene: &Scene| Run::new(scene.clone(), Assets::new(folder.to_owned()));
    report("Opening a level of 1,000,000 triangles", median_seconds(3, |_| open(&imported)), "s")?;
    for (name, scene) in [("the lagoon", lagoon()), ("that level", imported)] {
        let mut run = open(&scene);
        play(&mut run, 10.0)?;
        report(&format!("The character's tick in {name}"), 1e6 * ghost_tick(&run)?, "µs")?;
    }

    let points: Vec<String> =
        (0..6).map(|n| format!("{{ position = [{}, {}, {}] }}", n % 2 * 30, 5 - n, 36 * n - 90)).collect();
    let valley = parse(&format!(
        "terrain.resolution = 512\nwater.river = {{ kind = 'river', carve = true, flow_around = false, points = [{}] }}",
        points.join(", ")
    ))?;
    let mut sim = Sim::new(valley, Assets::default());
    let drag = |round: usize| {
        sim.apply(&Command::Edit(vec![Edit::set(
            "water.river.points.2.position",
            DVec3::new(round as f64, 3.0, -18.0),
        )]))
    };
    Ok(report("Moving a river's point on 512×512 terrain", 1e3 * median_seconds(21, drag), "ms")?)
}

/// Times ten seconds of boxes that stand on a floor, in columns of ten.
fn stacks(report: PrintRow<'_>) -> Result<()> {
    let seconds_for = |boxes: usize| -> Result<f64> {
        let side = (boxes / 10).isqrt() + 1;
        let mut toml = "solids.floor = { position = [0, -0.5, 0], size = [400, 1, 400] }\n".to_owned();
        for index in 0..boxes {
            let column = index / 10;
            let level = index % 10;
            toml += &format!("props.p{index}.position = [{}, {level}.5, {}]\n", column % side * 2, column / side * 2);
        }
        let scene = parse(&toml)?;
        Ok(median_seconds(5, |_| {
            let mut sim = Sim::new(scene.clone(), Assets::default());
            while !sim.has_lasted(10.0) {
                sim.step();
            }
        }))
    };
    let many = seconds_for(2000)?;
    report("Ten seconds of 2,000 stacked boxes", many, "s")?;
    Ok(report("Those boxes, over 200", many / seconds_for(200)?, "×")?)
}

/// Times a load in a new process. In this one, a small file would fit in memory that the last round had already
/// touched.
fn seconds_to_load(path: &Path) -> Result<f64> {
    let start = Instant::now();
    let checked = std::process::Command::new(std::env::current_exe()?).arg("check").arg(path).output()?;
    ensure!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stderr));
    Ok(start.elapsed().as_secs_f64())
}

fn files(report: PrintRow<'_>, folder: &Path) -> Result<()> {
    let object = |n: usize| format!("[props.p{n}]\nposition = [{}, 0, {}]\n", n % 300 * 2, n / 300 * 2);
    let entry = |n: usize| {
        format!("[[timeline]]\nat = {n}\nlook = [{}, 0]\nset = {{ 'world.gravity' = {} }}\n", n % 360, n % 20)
    };
    let path = folder.join("large.toml");
    for (name, item) in [("props", &object as &dyn Fn(usize) -> String), ("timeline entries", &entry)] {
        for count in [10_000, 100_000] {
            let scene = parse(&(0..count).map(item).collect::<String>())?;
            let empty = SceneFile::parse(Text::new("empty", "format = 2"))?;
            report(&format!("Saving {count} {name}"), median_seconds(5, |_| empty.save(&scene, &path)), "s")?;
            let loads: Result<Vec<f64>> = (0..5).map(|_| seconds_to_load(&path)).collect();
            report(&format!("Loading {count} {name}"), median(loads?), "s")?;
        }
    }
    Ok(())
}
