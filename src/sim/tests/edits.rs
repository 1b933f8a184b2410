//! An edit rebuilds all that it must, and nothing more. These go through the declarations, so they cover each new
//! tunable too.

use glam::{DVec2, DVec3};

use super::{busy_scene, parse};
use crate::geometry::at_height;
use crate::property::{Edit, Field, Kind, Path, Value};
use crate::scene::{Assets, Changes, Collection, Command, InputChange, ObjectId, Scene, Timeline};
use crate::sim::{Moment, Sim};
use crate::water::Mode;

/// An edit that changes each single value under `path`, and one for each other choice.
fn changes_under(scene: &Scene, path: &Path, value: &Value, edits: &mut Vec<Edit>) {
    let Some((kind, rule)) = Scene::KIND.descend(path).map(|(kind, property)| (kind.present(), property.rule)) else {
        return;
    };
    let moved = |number: f64, step: f64| if number + step <= rule.max { number + step } else { number - step };
    let step = ((rule.max - rule.min) / 20.0).min(0.3);
    let implied = scene.value(path).unwrap_or_default();
    let others: Vec<Value> = match (kind, if *value == Value::None { &implied } else { value }) {
        (Kind::Switch, Value::Bool(on)) => vec![(!on).into()],
        (Kind::Number, Value::Number(number)) => vec![moved(*number, step).into()],
        (Kind::Integer, Value::Number(number)) => vec![moved(*number, 1.0).into()],
        (Kind::Vector, Value::List(items)) => {
            vec![Value::numbers(items.iter().map(|item| moved(item.as_number().unwrap(), step)))]
        }
        (Kind::Color, _) => vec![Value::numbers([0.9, 0.1, 0.6])],
        (Kind::Choice(names), _) => names.iter().map(|name| Value::from(*name)).collect(),
        (Kind::Text, Value::Text(text)) => vec![Value::Text(format!("{text} ")), "".into()],
        (Kind::Table(_) | Kind::Objects(_), Value::Table(table)) => {
            return table.iter().for_each(|(key, value)| changes_under(scene, &path.join(key), value, edits));
        }
        (Kind::List(_), Value::List(items)) => {
            items.iter().take(1).for_each(|item| changes_under(scene, &path.join(0), item, edits));
            vec![Value::List(items.iter().skip(1).cloned().collect())]
        }
        _ => Vec::new(),
    };
    edits.extend(others.into_iter().filter(|other| other != value).map(|other| Edit::set(path.clone(), other)));
}

/// A busy scene, and each valid edit to one value of it with the scene that it gives.
fn every_edit() -> (Scene, Vec<(Edit, Scene)>) {
    let (scene, mut edits) = (Scene { timeline: Timeline::default(), ..busy_scene().scene }, Vec::new());
    for object in scene.objects() {
        changes_under(&scene, &object.path(), &scene.value(&object.path()).unwrap(), &mut edits);
    }
    let valid = edits.into_iter().filter_map(|edit| Some((edit.clone(), scene.edited(&[edit]).ok()?))).collect();
    (scene, valid)
}

/// The trace of a short swim, and then the water and the ground all over the scene.
fn future(mut sim: Sim, mut before_each_tick: impl FnMut(&mut Sim)) -> String {
    let swim = InputChange { movement: Some(DVec2::Y), ..InputChange::default() };
    sim.apply(&Command::Input(swim)).unwrap();
    sim.take_events();
    let mut seen = String::new();
    for _ in 0..12 {
        before_each_tick(&mut sim);
        sim.step();
        seen += &serde_json::to_string(&sim.take_state()).unwrap();
    }
    let environment = &sim.world().environment;
    for place in (0..400).map(|index| DVec2::new(f64::from(index % 20), f64::from(index / 20)) * 6.1 - 60.0) {
        let (sample, ground) = (environment.water.sample(at_height(place, -0.5), Mode::Default), &environment.ground);
        seen += &format!("{sample:?} {}", ground.floor_below(at_height(place, 99.0), -99.0));
    }
    seen + &format!("{:?}", environment.ground.terrain().map(|terrain| terrain.heights.iter().sum::<f64>()))
}

#[test]
fn an_edit_before_the_first_tick_equals_loading_the_edited_scene() {
    let (scene, edits) = every_edit();
    assert!(edits.len() > 300, "{}", edits.len());
    let start = Sim::new(scene, Assets::default());
    let differs = |(edit, edited): &&(Edit, Scene)| {
        let mut sim = start.clone();
        sim.apply(&Command::Edit(vec![edit.clone()])).unwrap();
        future(sim, |_| ()) != future(Sim::new(edited.clone(), Assets::default()), |_| ())
    };
    let differing: Vec<String> = edits.iter().filter(differs).map(|(edit, _)| edit.path.to_string()).collect();
    assert_eq!(differing, [""; 0]);
}

#[test]
fn an_edit_to_a_look_changes_no_trace() {
    let (scene, mut edits) = every_edit();
    edits.retain(|(edit, edited)| {
        let is_look = Changes::between(&scene, edited, std::slice::from_ref(edit)).are_only_looks();
        assert!(is_look || !matches!(edit.path.name(), "color" | "label" | "visibility"), "{} is a look", edit.path);
        is_look
    });
    assert!(edits.len() > 25, "{}", edits.len());
    let mut running = Sim::new(scene.clone(), Assets::default());
    (0..40).for_each(|_| running.step());
    let untouched = future(running.clone(), |_| ());
    for (edit, _) in edits {
        let back = Edit::set(edit.path.clone(), scene.value_at(&edit.path).unwrap());
        let mut to_and_fro = [edit.clone(), back].into_iter().cycle();
        let edited =
            future(running.clone(), |sim| sim.apply(&Command::Edit(vec![to_and_fro.next().unwrap()])).unwrap());
        assert!(edited == untouched, "{edit:?}");
    }
}

#[test]
fn a_renamed_object_goes_on_as_it_was() {
    let scene = Scene { timeline: Timeline::default(), scripts: Default::default(), ..busy_scene().scene };
    let mut running = Sim::new(scene.clone(), Assets::default());
    (0..40).for_each(|_| running.step());
    let untouched = future(running.clone(), |_| ());
    for object in scene.objects().filter(|object| object.collection.holds_many()) {
        let (mut sim, longer) = (running.clone(), format!("{}!", object.name));
        sim.apply(&Command::Rename { object: object.clone(), name: longer.as_str().into() }).unwrap();
        assert!(future(sim, |_| ()).replace(&longer, &object.name) == untouched, "{object:?}");
    }
}

#[test]
fn a_tide_leaves_the_ground_alone_and_so_does_its_moment() {
    let file = parse(
        "format = 1
        terrain = { size = [60, 60], resolution = 61, low = 1, high = 1 }
        water.pond = { kind = 'custom', carve = true, level = 0.5, depth = 2, outline = [[-9, -9], [9, -9], [9, 9], [-9, 9]] }",
    );
    let mut sim = Sim::new(file.unwrap().scene, Assets::default());
    let bed = |sim: &Sim| sim.world().environment.ground.floor_below(DVec3::Y * 9.0, -9.0);
    let set = |sim: &mut Sim, key: &str, level: f64| {
        let pond = ObjectId::new(Collection::Water, "pond");
        sim.apply(&Command::Edit(vec![Edit::set(pond.path().join(key), level)])).unwrap();
    };
    sim.step();
    set(&mut sim, "level", 0.0);
    assert_eq!((bed(&sim), bed(&Sim::new(Moment::of(&sim).scene, Assets::default()))), (-1.5, -1.5));
    set(&mut sim, "level", 0.9);
    let over_the_bed = sim.water().sample(DVec3::Y * -1.45, crate::water::Mode::StillWater);
    assert!(over_the_bed.inside && (over_the_bed.depth - 2.4).abs() < 1e-6, "{over_the_bed:?}");
    set(&mut sim, "carve_level", 0.0);
    assert_eq!(bed(&sim), -2.0);
}
