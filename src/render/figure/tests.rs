//! Tests of how a rigged model is placed in the water, and of the animation after a rewind.

use glam::{DVec2, Vec3};
use serde_json::Value;

use super::rigged::DIVING_TRIM;
use super::stance::{HEIGHT, Stance};
use super::{Animation, History, PosedFigure};
use crate::render::Frame;
use crate::rig_fixture::{HEAD, rig};
use crate::scene::{Assets, Command, InputChange, SceneFile, Text};
use crate::sim::Sim;

fn wearing(keys: &str, change: impl FnOnce(&mut Value)) -> Sim {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hero.glb"), rig(change)).unwrap();
    let text = format!(
        "format = 1\nfigure.file = 'hero.glb'\nwater.sea = {{ kind = 'ocean', waves = [] }}\n[character]\nswim.tread_water = true\n{keys}"
    );
    let sim =
        Sim::new(SceneFile::parse(Text::new("scene", &text)).unwrap().scene, Assets::new(folder.path().to_owned()));
    assert_eq!(sim.files.faults().next(), None);
    sim
}

/// For each tick of the third second, the middle of the body and of the head, from the surface over the feet.
fn play(mut sim: Sim, forward: f64, pitch: f64) -> Vec<(Vec3, Option<Vec3>)> {
    let input =
        InputChange { movement: Some(DVec2::Y * forward), look: Some(DVec2::Y * pitch), ..InputChange::default() };
    sim.apply(&Command::Input(input)).unwrap();
    let mut animation = Animation::default();
    let marks = (0..180).map(|_| {
        sim.step();
        let frame = Frame::of(&sim, 1.0);
        let figure = frame.character.as_ref().unwrap();
        let rig = frame.character_model.rig.as_ref().unwrap();
        animation.advance(figure, &frame, sim.dt());
        let PosedFigure::Bones(bones) = PosedFigure::of(figure, &frame, &mut animation, sim.dt()) else {
            panic!("it has a rig")
        };
        let (middle, head) = rig.middle_and_head(&bones);
        let raised = |place: Vec3| place + Vec3::Y * figure.feet.y as f32;
        (raised(middle), head.map(raised))
    });
    marks.collect::<Vec<_>>().split_off(120)
}

const AFLOAT: &str = "position = [0, -1.35, 0]";

#[test]
fn at_the_surface_the_head_is_above_the_water_and_root_motion_is_gone() {
    for (middle, head) in play(wearing(AFLOAT, |_| ()), 0.0, 0.0) {
        assert!(head.unwrap().abs_diff_eq(Vec3::Y * 0.09 * 1.8, 2e-3), "{head:?}");
        assert!((head.unwrap().y - middle.y - (HEAD - 1.0) * 0.9).abs() < 1e-3);
    }
    for (middle, head) in play(wearing(AFLOAT, |_| ()), 1.0, 0.0) {
        assert!(middle.abs_diff_eq(Vec3::Y * 0.04 * 1.8, 2e-3), "{middle}");
        assert!((head.unwrap() - middle).abs_diff_eq(Vec3::Z * (HEAD - 1.0) * 0.9, 2e-3));
    }
}

#[test]
fn a_diver_points_a_little_above_its_pitch_with_any_clips_or_none() {
    let changes: [fn(&mut Value); 3] = [
        |_| (),
        |it| {
            it["animations"].as_array_mut().unwrap().pop();
        },
        |it| it["animations"] = Value::Array(vec![]),
    ];
    let (up, ahead) = (DIVING_TRIM - 30.0_f32.to_radians()).sin_cos();
    for change in changes {
        let (middle, head) = play(wearing("position = [0, -20, 0]", change), 1.0, -30.0)[59];
        assert!((head.unwrap() - middle).normalize().abs_diff_eq(Vec3::new(0.0, up, ahead), 0.01), "{head:?} {middle}");
    }
}

#[test]
fn a_long_model_with_no_skin_is_as_long_as_the_character_and_lies_awash() {
    let fish = |document: &mut Value| {
        document["nodes"][0] = serde_json::json!({ "mesh": 0, "rotation": [0.5_f64.sqrt(), 0, 0, 0.5_f64.sqrt()] });
        document["animations"] = Value::Array(vec![]);
    };
    let sim = wearing(AFLOAT, fish);
    assert!((sim.world().environment.character_model.rig.as_ref().unwrap().posture(None).length - 2.0).abs() < 1e-5);
    let (middle, head) = play(sim, 1.0, 0.0)[59];
    assert!(head.is_none() && middle.abs_diff_eq(Vec3::NEG_Y * 0.04 * 1.8, 2e-3), "{middle}");
}

#[test]
fn a_rewind_brings_back_the_pose() {
    let mut sim = wearing(AFLOAT, |_| ());
    sim.apply(&Command::Input(InputChange { movement: Some(DVec2::Y), ..InputChange::default() })).unwrap();
    let (mut history, mut animation) = (History::default(), Animation::default());
    let mut show = |frame: &Frame| {
        history.advance(&mut animation, frame.character.as_ref().unwrap(), frame, frame.seconds);
        animation.stroke_phase
    };
    let tick = |_| {
        sim.step();
        let frame = Frame { seconds: sim.dt(), ..Frame::of(&sim, 1.0) };
        (show(&frame), frame)
    };
    let played: Vec<(f64, Frame)> = (0..200).map(tick).collect();
    for (phase, frame) in [130, 41, 42, 170].map(|tick| &played[tick]) {
        assert!((show(&Frame { seconds: 0.25, has_jumped: true, ..frame.clone() }) - phase).abs() < 1e-3);
    }
}

#[test]
fn a_mantling_figure_keeps_its_hands_on_the_ledge_and_ends_standing() {
    for (progress, edge) in [(0.2, [0.3, 1.5]), (0.4, [0.3, 0.8]), (0.6, [0.3, 0.1])] {
        let stance = Stance::mantle(progress, edge.into());
        let hand = stance.pelvis + glam::Quat::from_rotation_x(stance.lean) * stance.hands[0];
        assert!((hand.y - edge[1] - 0.04).abs() < 1e-4 && (hand.z - edge[0] - 0.08).abs() < 1e-4, "{hand}");
        assert!(stance.hands[0].distance(Vec3::new(0.185, 0.455, 0.0)) < 0.6, "it is out of reach at {progress}");
    }
    assert!((Stance::mantle(1.0, [-0.3, 0.0].into()).pelvis - Vec3::Y * HEIGHT / 2.0).length() < 0.05);
}
