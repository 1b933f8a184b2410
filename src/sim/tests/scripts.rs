//! What the window reads of scripts, and what copies of a run share.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::scene::{Assets, Command, SceneFile, Text};
use crate::script::{HelixValue, ScriptError};
use crate::sim::resources::MAX_UNREAD_BYTES;
use crate::sim::{Event, EventKind, Sim};

fn start(script: &str, assets: Assets) -> Sim {
    let text = format!("format = 1\nwater.sea.kind = 'ocean'\ncharacter.position = [0, -5, 0]\n[scripts.s]\n{script}");
    Sim::new(SceneFile::parse(Text::new("scene", &text)).unwrap().scene, assets)
}

fn with_source(source: &str) -> Sim {
    start(&format!("source = '''\n{source}'''"), Assets::default())
}

fn plots(sim: &Sim) -> Vec<(String, f64)> {
    let mut plots = Vec::new();
    sim.world().scripts().for_each_plot(|name, value| plots.push((name.to_owned(), value)));
    plots
}

fn reloading(sim: &Sim) -> Option<Command> {
    sim.world().scripts().reload(&sim.files.assets)
}

fn steps(sim: &mut Sim, count: usize) -> Vec<String> {
    (0..count).for_each(|_| sim.step());
    let text = |event: Event| match event.kind {
        EventKind::Print { text, .. } | EventKind::ScriptError { text, .. } => Some(text),
        _ => None,
    };
    sim.take_events().into_iter().filter_map(text).collect()
}

#[test]
fn a_copy_goes_on_with_the_same_bits_on_any_thread() {
    let mut sim = with_source(
        "memory['k' .. math.random(40)] = math.random()
        local order = '' for key in memory do order ..= key end
        print(order) swimlab.push('character', math.random(), 0, 0)",
    );
    steps(&mut sim, 30);
    let (mut here, mut there) = (sim.clone(), sim.clone());
    let ahead = |sim: &mut Sim| (steps(sim, 500), sim.take_state());
    let first = ahead(&mut sim);
    assert_eq!(first.0.len(), 500);
    assert_eq!(ahead(&mut here), first);
    assert_eq!(std::thread::spawn(move || ahead(&mut there)).join().unwrap(), first);
}

#[test]
fn the_helpers_drive_the_overlay_and_the_breath_until_the_script_stops() {
    let mut sim = with_source(
        "if swimlab.tick == 1 then UpdateUnderwaterOverlay(0.4) end
        StartHoldingBreath(12) swimlab.plot('tick', swimlab.tick)
        assert(swimlab.tick < 62, 'enough')",
    );
    steps(&mut sim, 61);
    let breath = sim.world().scripts().breath().unwrap();
    assert!((breath.held - 1.0).abs() < 1e-9 && breath.capacity == 12.0, "{breath:?}");
    assert_eq!(sim.world().scripts().overlay(), 0.4);
    assert_eq!(plots(&sim), [("tick".to_owned(), 61.0)]);

    steps(&mut sim, 1);
    assert_eq!(sim.world().scripts().error("s"), Some(ScriptError { line: Some(3), message: "enough".into() }));
    assert_eq!((sim.world().scripts().overlay(), sim.world().scripts().breath(), plots(&sim).len()), (0.0, None, 0));
}

#[test]
fn a_changed_file_restarts_its_script() {
    let folder = tempfile::tempdir().unwrap();
    let write = |source: &str, second: u64| {
        let path = folder.path().join("s.luau");
        std::fs::write(&path, source).unwrap();
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000 + second);
        File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
    };
    let reload = |sim: &mut Sim| sim.apply(&reloading(sim).unwrap()).unwrap();
    let mut sim = start("file = 's.luau'", Assets::new(folder.path().to_owned()));
    assert_eq!((sim.files.faults().count(), reloading(&sim)), (1, None));
    sim.take_events();

    write("memory.n = (memory.n or 0) + 1 print(memory.n)", 0);
    reload(&mut sim);
    assert_eq!(steps(&mut sim, 2), ["1", "2"]);
    assert_eq!((sim.files.faults().count(), reloading(&sim)), (0, None));

    write("\nif then", 1);
    reload(&mut sim);
    assert_eq!(sim.world().scripts().error("s").unwrap().line, Some(2));
    assert_eq!(steps(&mut sim, 2).len(), 1);

    write("print(memory.n)", 2);
    reload(&mut sim);
    assert_eq!(steps(&mut sim, 1), ["nil"]);
}

#[test]
fn prints_that_nobody_takes_are_bounded() {
    let mut sim = with_source("print(string.rep('x', 60000))");
    let printed = steps(&mut sim, 1500);
    assert!(printed.iter().map(String::len).sum::<usize>() <= MAX_UNREAD_BYTES);
    assert!(printed.last().unwrap().contains("dropped"));
    assert_eq!(steps(&mut sim, 1)[0].len(), 60_000);
}

#[test]
fn the_readout_has_all_seventeen_functions() {
    let values = with_source("").world().scripts().helix_values();
    assert_eq!(values.len(), 17);
    assert!(values.contains(&("IsDiving", HelixValue::Flag(true))));
}
