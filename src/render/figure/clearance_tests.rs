//! Tests that the posed figure follows its collider, stays out of solids, and never snaps.

use glam::{DVec2, DVec3, Vec3};

use super::orientation::Orientation;
use super::{Animation, PosedFigure};
use crate::geometry::look_vector;
use crate::render::{Figure, Frame};
use crate::scene::{Assets, SceneFile, Text};
use crate::sim::Sim;

const BODY: &str = "collider = 'body'";
const UPRIGHT: &str = "collider = 'upright'";
const LOW: &str = "collider = 'upright', swim_height = 0.4";
/// The built-in figure, and then the rig.
const MODELS: [&str; 2] = ["", "figure.file = 'hero.glb'"];
const FISH: &str = "figure.model = 'fish'";
const SEA: &str = "water.sea = { kind = 'ocean', waves = [] }";
const AHEAD: &str = "{ at = 0, move = [0, 1] }";
/// A part moves less than this in a frame. The feet come near it as a standing body tips into a vertical dive.
const MAX_STEP: f64 = 0.2;

/// A box, by its lowest and its highest corner.
type Block = ([f64; 3], [f64; 3]);

/// One frame: the figure, and balls in the world that make up what is drawn.
struct Drawn {
    figure: Figure,
    balls: Vec<(DVec3, f64)>,
}

fn start(keys: &str, swim: &str, feet: [f64; 3], timeline: &str, blocks: &[Block]) -> Sim {
    let mut text = format!(
        "format = 1\n{keys}\ncharacter.position = {feet:?}\ncharacter.swim = {{ sink_speed = 0, mantle_height = 0.8, {swim} }}\ntimeline = [{timeline}]\n"
    );
    for (index, (low, high)) in blocks.iter().enumerate() {
        let position = DVec3::from(*low).midpoint(DVec3::from(*high));
        let size = DVec3::from(*high) - DVec3::from(*low);
        text += &format!("solids.block{index} = {{ position = {position}, size = {size} }}\n");
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hero.glb"), crate::rig_fixture::rig(|_| ())).unwrap();
    Sim::new(SceneFile::parse(Text::new("scene", &text)).unwrap().scene, Assets::new(folder.path().to_owned()))
}

/// Draws two frames in each tick.
fn play(mut sim: Sim, seconds: f64) -> Vec<Drawn> {
    let mut animation = Animation::default();
    let mut frames = Vec::new();
    while !sim.has_lasted(seconds) {
        sim.step();
        for fraction in [0.5, 1.0] {
            let frame = Frame::of(&sim, fraction);
            let figure = frame.character.clone().unwrap();
            animation.advance(&figure, &frame, sim.dt() / 2.0);
            let balls = balls_of(&PosedFigure::of(&figure, &frame, &mut animation, sim.dt() / 2.0), &frame);
            let placed = |(center, radius): (Vec3, f32)| (figure.feet + center.as_dvec3(), f64::from(radius));
            frames.push(Drawn { balls: balls.into_iter().map(placed).collect(), figure });
        }
    }
    frames
}

/// The ends and the middle of each of the built-in figure's parts, or else the rig's vertices.
fn balls_of(posed: &PosedFigure, frame: &Frame) -> Vec<(Vec3, f32)> {
    let mut balls = Vec::new();
    match posed {
        PosedFigure::Parts(parts) => {
            for part in parts {
                for along in [-1.0, 0.0, 1.0] {
                    let center = part.position + part.rotation * Vec3::Y * part.stretch * along;
                    balls.push((center, part.scale.min_element() * (1.0 + part.taper * along)));
                }
            }
        }
        PosedFigure::Bones(bones) => {
            for (part, influences) in &frame.character_model.rig.as_ref().unwrap().parts {
                for (position, (own, shares)) in part.positions.iter().zip(influences) {
                    let moved =
                        |index: usize| bones[usize::from(own[index])].transform_point3(*position) * shares[index];
                    balls.push(((0..4).map(moved).sum(), 0.0));
                }
            }
        }
    }
    balls
}

/// The least distance between the figure and the `blocks`, which is negative where they overlap.
fn gap(drawn: &Drawn, blocks: &[Block]) -> f64 {
    let mut least = f64::MAX;
    for (center, radius) in &drawn.balls {
        for (low, high) in blocks {
            let outside = (DVec3::from(*low) - center).max(center - DVec3::from(*high));
            least = least.min(outside.max(DVec3::ZERO).length() + outside.max_element().min(0.0) - radius);
        }
    }
    least
}

/// No part is more than 1 cm inside a block.
fn assert_clear(frames: &[Drawn], blocks: &[Block], case: &str) {
    for (index, drawn) in frames.iter().enumerate().skip(1) {
        let gap = gap(drawn, blocks);
        assert!(gap > -0.01, "{case}: the gap is {gap} in frame {index}");
    }
}

fn assert_smooth(frames: &[Drawn], max_step: f64, case: &str) {
    for (index, pair) in frames.windows(2).enumerate() {
        for (ball, (before, after)) in pair[0].balls.iter().zip(&pair[1].balls).enumerate() {
            let step = before.0.distance(after.0);
            assert!(step < max_step, "{case}: ball {ball} moves {step} in frame {index}");
        }
    }
}

fn assert_clear_and_smooth(frames: &[Drawn], blocks: &[Block], case: &str) {
    assert_clear(frames, blocks, case);
    assert_smooth(frames, MAX_STEP, case);
}

/// A square tunnel along Z, about a line that is 5 m down.
fn tunnel(width: f64) -> [Block; 4] {
    let half = width / 2.0;
    [
        ([-3.0, -8.0, -30.0], [3.0, -5.0 - half, 30.0]),
        ([-3.0, -5.0 + half, -30.0], [3.0, -2.0, 30.0]),
        ([-3.0, -8.0, -30.0], [-half, -2.0, 30.0]),
        ([half, -8.0, -30.0], [3.0, -2.0, 30.0]),
    ]
}

#[test]
fn a_diver_comes_up_to_a_thin_wall_a_floor_and_a_roof_and_stays_out_of_them() {
    let wall = ([-30.0, -30.0, 2.5], [30.0, -1.0, 2.6]);
    let floor = ([-30.0, -9.0, -30.0], [30.0, -8.0, 30.0]);
    let roof = ([-30.0, -3.0, -30.0], [30.0, -2.9, 30.0]);
    for (block, pitch) in [(wall, 0), (floor, -60), (floor, -89), (roof, 50)] {
        for swim in [BODY, UPRIGHT, LOW] {
            for model in MODELS {
                let timeline = format!("{{ at = 0, move = [0, 1], look = [0, {pitch}] }}");
                let frames = play(start(&format!("{SEA}\n{model}"), swim, [0.0, -6.0, 0.0], &timeline, &[block]), 2.5);
                let case = format!("{swim}, {model}, pitch {pitch}");
                assert_clear_and_smooth(&frames, &[block], &case);
                let nearest = frames.iter().map(|drawn| gap(drawn, &[block])).fold(f64::MAX, f64::min);
                assert!(swim == UPRIGHT || nearest < 0.3, "{case}: it keeps {nearest} away");
            }
        }
    }
}

#[test]
fn a_diver_fits_a_tunnel_and_backs_out_of_it() {
    let timeline = format!("{AHEAD}, {{ at = 1.5, look = [180, 0] }}");
    for model in MODELS {
        let blocks = tunnel(0.7);
        let frames = play(start(&format!("{SEA}\n{model}"), BODY, [0.0, -5.9, 0.0], &timeline, &blocks), 3.5);
        assert_clear_and_smooth(&frames, &blocks, model);
        let last = &frames[frames.len() - 1].figure;
        assert!(last.velocity.z < -1.0 && last.capsule.axis.z > 0.9, "{last:?}");

        let blocks = tunnel(0.8).map(|(low, high)| ([low[0], low[1], 2.0], high));
        let frames = play(start(&format!("{SEA}\n{model}"), LOW, [0.0, -5.36, 0.0], &timeline, &blocks), 2.5);
        assert_clear(&frames, &blocks, &format!("low, {model}"));
        // The rig has no limbs to fold, so it cannot follow smoothly as an upright capsule turns round in the tunnel.
        assert_smooth(if model.is_empty() { &frames } else { &frames[..180] }, MAX_STEP, model);
        assert!(frames.iter().any(|drawn| drawn.figure.feet.z > 3.0));
    }
}

#[test]
fn a_diver_enters_a_tunnel_and_takes_its_bend() {
    // The tunnel is 0.8 m high. It is as wide for its first 3 m, and then turns left into a wider part.
    let blocks = [
        ([-9.0, -8.0, 2.0], [9.0, -5.4, 9.0]),
        ([-9.0, -4.6, 2.0], [9.0, -2.0, 9.0]),
        ([-9.0, -8.0, 2.0], [-0.4, -2.0, 9.0]),
        ([0.4, -8.0, 2.0], [9.0, -2.0, 5.0]),
        ([-9.0, -8.0, 6.3], [9.0, -2.0, 9.0]),
    ];
    let timeline = "{ at = 0.5, move = [0, 1] }, { at = 2.4, look = [45, 0] }, { at = 2.8, look = [90, 0] }";
    for (swim, feet) in [(BODY, -5.9), (LOW, -5.36)] {
        for model in MODELS {
            let frames = play(start(&format!("{SEA}\n{model}"), swim, [0.0, feet, 0.0], timeline, &blocks), 4.5);
            assert_clear_and_smooth(&frames, &blocks, &format!("bend, {swim}, {model}"));
            assert!(frames[frames.len() - 1].figure.feet.x > 1.0, "{swim}");
        }
    }
}

#[test]
fn a_swimmer_brushes_past_a_post_and_climbs_out_onto_a_quay() {
    let blocks = [([0.35, -9.0, 2.0], [0.55, 3.0, 2.2]), ([-9.0, -9.0, 5.0], [9.0, 0.4, 30.0])];
    for swim in [BODY, UPRIGHT] {
        for model in MODELS {
            let frames = play(start(&format!("{SEA}\n{model}"), swim, [0.0, -1.35, 0.0], AHEAD, &blocks), 4.0);
            assert_clear_and_smooth(&frames, &blocks, &format!("quay, {swim}, {model}"));
            assert!(frames[frames.len() - 1].figure.feet.y > 0.39, "{swim}");
        }
    }
}

#[test]
fn a_figure_crawls_along_a_drained_tunnel() {
    let blocks = tunnel(0.7);
    for model in MODELS {
        let frames = play(start(model, BODY, [0.0, -5.9, 0.0], AHEAD, &blocks), 1.5);
        assert_clear_and_smooth(&frames, &blocks, model);
        let last = &frames[frames.len() - 1];
        let along = || last.balls.iter().map(|(center, _)| center.z - last.figure.feet.z);
        assert!(along().fold(0.0, f64::max) > 0.7 && along().fold(0.0, f64::min) < -0.7, "{model}");
    }
}

#[test]
fn a_swimmer_stays_out_of_a_prop() {
    let keys = format!("{SEA}\nprops.raft = {{ size = [8, 4, 8], position = [0, 0, 7], density = 0.5 }}");
    let frames = play(start(&keys, UPRIGHT, [0.0, -1.35, 0.0], AHEAD, &[]), 1.5);
    let furthest = frames.iter().flat_map(|drawn| &drawn.balls).map(|(at, radius)| at.z + radius).fold(0.0, f64::max);
    assert!((furthest - 3.0).abs() < 0.03, "{furthest}");
}

#[test]
fn a_swimmer_climbs_over_a_boats_side_without_a_snap() {
    // There is open water under the hull, so a leg can hook there.
    let blocks = [([-3.0, -0.3, 3.0], [3.0, 0.35, 3.08]), ([-3.0, -0.3, 3.0], [3.0, -0.2, 9.0])];
    for swim in [BODY, UPRIGHT] {
        for model in MODELS {
            let frames = play(start(&format!("{SEA}\n{model}"), swim, [0.0, -1.35, 0.0], AHEAD, &blocks), 2.3);
            assert_clear_and_smooth(&frames, &blocks, &format!("boat, {swim}, {model}"));
            assert!((frames[frames.len() - 1].figure.feet.y + 0.2).abs() < 0.02, "{swim}");
        }
    }
}

#[test]
fn a_floor_leaves_a_standing_figure_as_it_is() {
    let floor = [([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])];
    for model in MODELS {
        let frames = play(start(model, BODY, [0.0; 3], "", &floor), 1.0);
        assert!(gap(&frames[frames.len() - 1], &floor).abs() < 0.02, "{model}");
    }
}

#[test]
fn in_open_water_the_trunk_stays_in_the_collider_through_a_dive_and_a_turn() {
    let timeline = format!(
        "{AHEAD}, {{ at = 1, look = [0, -90] }}, {{ at = 2, look = [180, 0] }}, {{ at = 3, look = [180, 90] }}"
    );
    let frames = play(start(SEA, BODY, [0.0, -20.0, 0.0], &timeline, &[]), 4.0);
    assert_clear_and_smooth(&frames, &[], "open water");
    for Drawn { figure, balls } in &frames {
        // The first five parts are the hips, the chest, the shoulders, the neck and the head.
        let offset = |index: usize| balls[3 * index + 1].0 - figure.capsule.center(figure.feet);
        assert!(offset(0).length() < 0.15, "{}", offset(0));
        assert!((offset(4).dot(figure.capsule.axis) - 0.65).abs() < 0.13, "{}", offset(4));
        assert!(offset(1).reject_from(figure.capsule.axis).length() < 0.2, "{}", offset(1));
    }
}

#[test]
fn from_behind_a_diver_shows_its_head_and_shoulders_over_its_legs() {
    for Drawn { figure, balls } in &play(start(SEA, BODY, [0.0, -20.0, 0.0], AHEAD, &[]), 3.0)[180..] {
        let height = |part: usize| balls[3 * part + 1].0.y - figure.capsule.center(figure.feet).y;
        // These parts are the head, the shoulders and the two feet.
        assert!(height(4) > 0.28 && height(2) > 0.15 && height(14).max(height(22)) < 0.0, "{}", height(4));
    }
}

#[test]
fn the_belly_turns_down_without_a_snap_through_a_whole_loop() {
    let mut figure = Figure::in_run(&start(SEA, BODY, [0.0, -20.0, 0.0], "", &[]), 1.0).unwrap();
    let mut orientation = Orientation::settled(&figure);
    // The axis goes over the top to oppose the facing, rests there, and comes round through straight down.
    let pitches = (90..180).chain([180; 90]).chain(180..360).chain([360; 90]);
    for (frame, pitch) in pitches.enumerate() {
        figure.capsule.axis = look_vector(DVec2::new(0.0, pitch.into()));
        let before = orientation.world_from_collider;
        orientation.follow(&figure, 1.0 / 60.0);
        let turn = orientation.world_from_collider;
        assert!(turn.angle_between(before).to_degrees() < 7.0, "it snaps in frame {frame}");
        assert!((turn * DVec3::Y).abs_diff_eq(figure.capsule.axis, 1e-6));
        if frame == 179 || frame == 449 {
            assert!((turn * DVec3::Z).abs_diff_eq(DVec3::NEG_Y, 1e-3), "{}", turn * DVec3::Z);
        }
    }
}

#[test]
fn a_flyer_loops_and_rolls_without_a_snap_as_any_model_with_either_collider() {
    let timeline = "{ at = 0, stroke = true }, { at = 1, move = [0, -1] }, { at = 4, move = [0.05, -1] }, \
        { at = 7, move = [0, 0], roll = 1 }";
    for model in MODELS.into_iter().chain([FISH]) {
        for collider in ["body", "upright"] {
            let swim = format!("steering = 'fly', pitch_limit = 180, collider = '{collider}'");
            let frames = play(start(&format!("{SEA}\n{model}"), &swim, [0.0, -20.0, 0.0], timeline, &[]), 10.0);
            assert_smooth(&frames[120..], MAX_STEP, &format!("{model} {collider}"));
        }
    }
}

#[test]
fn a_fish_stays_out_of_a_wall_and_a_floor_while_it_swims_at_them_and_rests() {
    let blocks = [([-9.0, -9.0, 3.0], [9.0, 1.0, 3.2]), ([-9.0, -7.0, -9.0], [9.0, -6.0, 9.0])];
    let timeline = "{ at = 0, move = [0, 1] }, { at = 2, look = [90, -60] }, { at = 4, move = [0, 0] }";
    let frames =
        play(start(&format!("{SEA}\n{}", FISH), "collider = 'body'", [0.0, -4.0, 0.0], timeline, &blocks), 6.0);
    assert_clear_and_smooth(&frames, &blocks, "fish");
}

#[test]
fn a_fish_beats_its_tail_by_its_speed_through_a_fifth_of_its_length() {
    let timeline = "{ at = 0, move = [0, 1] }";
    let frames = play(start(&format!("{SEA}\n{}", FISH), "max_speed = 3.6", [0.0, -9.0, 0.0], timeline, &[]), 6.0);
    let tail = |drawn: &Drawn| drawn.balls.iter().map(|ball| ball.0).min_by(|a, b| a.z.total_cmp(&b.z)).unwrap().x;
    let sways: Vec<f64> = frames[240..].iter().map(tail).collect();
    // At two lengths a second it beats three times a second, for four seconds.
    assert_eq!(sways.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count(), 12);
    let swing = 2.0 * sways.iter().copied().fold(0.0, f64::max) / 1.8;
    assert!((0.15..0.22).contains(&swing), "{swing}");
}

#[test]
fn every_model_bends_into_a_turn() {
    for model in MODELS.into_iter().chain([FISH]) {
        let swim = "steering = 'fly', collider = 'body', turn_rate = 120";
        // It is the mean of how far both ends of the body are to the right of its middle, through two strokes.
        let bend = |stick: f64| {
            let timeline = format!("{{ at = 0, stroke = true, move = [{stick}, 0] }}");
            let frames = play(start(&format!("{SEA}\n{model}"), swim, [0.0, -9.0, 0.0], &timeline, &[]), 4.0);
            let mut sum = 0.0;
            let mut count = 0.0;
            for Drawn { figure, balls } in &frames[240..] {
                let offsets = balls.iter().map(|ball| ball.0 - figure.capsule.center(figure.feet));
                for offset in offsets.filter(|offset| offset.dot(figure.forward).abs() > 0.5) {
                    sum += offset.dot(figure.forward.cross(figure.up));
                    count += 1.0;
                }
            }
            sum / count
        };
        // On a circle of 1.7 m, a point that is 0.65 m along is 0.12 m inside the tangent. A human bends less,
        // and the rig of these tests has few joints.
        let inward = (bend(1.0) - bend(-1.0)) / 2.0;
        assert!((0.025..0.2).contains(&inward), "{model}: {inward}");
    }
}
