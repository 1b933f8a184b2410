//! Lays out a race course: a row of ring-shaped gates along the path that the player has just swum, each sized and
//! shifted to clear the walls.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::character::{CharacterSettings, State};
use crate::geometry::{GateSettings, Ground, Ray, heading_of, horizontal, pose_from};
use crate::lab::{Point, Run};
use crate::property::{rounded, rounded_vector};
use crate::scene::Scene;

/// The distance between gates, in metres along the path.
const GATE_SPACING: f64 = 9.0;
/// The metres from the start of the path to the first gate, so that the clock does not start before the player.
const RUN_UP: f64 = 3.0;
const MAX_GATES: f64 = 30.0;
/// The metres between waypoints, so that bobbing on the spot adds none.
const WAYPOINT_SPACING: f64 = 1.0;
/// A pause of more seconds than this is idling, and not the glide between two strokes.
const MAX_GLIDE_SECONDS: f64 = 1.5;
/// A ring that leans more degrees than this cannot be seen from a level swim. This much still admits a vertical dive.
const MAX_PITCH: f64 = 60.0;
/// How far a ring may be moved off the path to clear a wall, as shares of its radius.
const RING_SHIFTS: [f64; 3] = [0.25, 0.5, 0.7];

/// A place that the middle of the character swam through.
struct Waypoint {
    position: DVec3,
    /// The direction of travel.
    direction: DVec3,
    facing: f64,
    /// The metres swum to get here.
    distance: f64,
}

/// The `order` of a gate that is added at the end of the course.
pub fn next_order(scene: &Scene) -> i64 {
    scene.gates.iter().map(|(_, gate)| gate.order.saturating_add(1)).max().unwrap_or(1)
}

/// Gates along the latest path that is long enough, from the character's last teleport to the player's last input.
pub fn gates_along(run: &Run, scene: &Scene) -> Option<Vec<GateSettings>> {
    let character = scene.character.as_ref()?;
    let stretches = run.log().points_between(0.0, run.sim().time()).chunk_by(|_, next| !next.teleported);
    let is_long = |path: &Vec<Waypoint>| path.last().is_some_and(|last| last.distance >= 2.0 * RUN_UP);
    let path = stretches.rev().map(|stretch| waypoints(stretch, character)).find(is_long)?;
    let length = path.last()?.distance - RUN_UP;
    let gaps = (length / GATE_SPACING).round().clamp(1.0, MAX_GATES - 1.0);
    let gate = |number: i64| {
        let along = RUN_UP + length * number as f64 / gaps;
        let index = path.partition_point(|waypoint| waypoint.distance < along).min(path.len() - 1);
        let gate = gate_at(&path[index], &run.sim().world().environment.ground);
        GateSettings { order: next_order(scene).saturating_add(number), ..gate }
    };
    Some((0..=gaps as i64).map(gate).collect())
}

/// The parts of a `stretch` between two teleports in which the player gave input, without the drift before, between and
/// after them.
fn swum_parts(stretch: &[Point]) -> Vec<&[Point]> {
    let steered: Vec<usize> = (0..stretch.len()).filter(|index| stretch[*index].has_input).collect();
    let parts = steered.chunk_by(|a, b| stretch[*b].time - stretch[*a].time <= MAX_GLIDE_SECONDS);
    parts.map(|part| &stretch[part[0]..=part[part.len() - 1]]).collect()
}

fn waypoints(stretch: &[Point], character: &CharacterSettings) -> Vec<Waypoint> {
    let middle = |point: &Point| {
        point.feet.as_dvec3() + DVec3::Y * character.capsule_height(false, point.state == State::Swim) / 2.0
    };
    let mut path = Vec::new();
    let mut distance = 0.0;
    for part in swum_parts(stretch) {
        let mut last = middle(&part[0]);
        for point in part {
            let position = middle(point);
            if position.distance(last) >= WAYPOINT_SPACING {
                distance += position.distance(last);
                let direction = (position - last).normalize();
                path.push(Waypoint { position, direction, facing: point.facing.into(), distance });
                last = position;
            }
        }
    }
    path
}

/// The largest ring, up to the usual size, that has the `waypoint` well inside it and is clear of the `ground`.
fn gate_at(waypoint: &Waypoint, ground: &Ground) -> GateSettings {
    let level = horizontal(waypoint.direction);
    // A direction that is nearly vertical has no heading of its own.
    let heading = if level.length() > 0.1 { heading_of(level) } else { waypoint.facing };
    let pitch = libm::atan2(-waypoint.direction.y, level.length()).to_degrees().clamp(-MAX_PITCH, MAX_PITCH);
    let rotation = DVec3::new(rounded(pitch, 0), rounded(heading, 0), 0.0);
    let mut gate = GateSettings { rotation, ..GateSettings::default() };
    let around = pose_from(waypoint.position, rotation);
    let mut shifts = vec![DVec2::ZERO];
    for shift in RING_SHIFTS {
        shifts.extend((0..8).map(|side| DVec2::from_angle(TAU * f64::from(side) / 8.0) * shift));
    }
    // The capsule had room here, so a ring that is no wider has too.
    while gate.size.x > 0.1 {
        for shift in &shifts {
            gate.position = rounded_vector(around * (*shift * gate.size.x / 2.0).extend(0.0), 2);
            if is_clear(&gate, waypoint.position, ground) {
                return gate;
            }
        }
        let width = rounded(0.8 * gate.size.x, 2);
        gate.size = DVec3::new(width, width, gate.size.z);
    }
    // The level has been edited since, and now covers the path.
    GateSettings { position: rounded_vector(waypoint.position, 2), rotation, ..GateSettings::default() }
}

/// Whether all of the ring, as thick as it is drawn, can be seen from the place `inside` it.
fn is_clear(gate: &GateSettings, inside: DVec3, ground: &Ground) -> bool {
    const SPOKES: u32 = 32;
    let pose = pose_from(gate.position, gate.rotation);
    (0..SPOKES).all(|spoke| {
        let rim = DVec2::from_angle(TAU * f64::from(spoke) / f64::from(SPOKES)) * 1.07 * gate.size.x / 2.0;
        let way = pose * rim.extend(0.0) - inside;
        ground.cast_ray(&Ray::new(inside, way.normalize()), way.length()).is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Ball;
    use crate::scene::{Assets, SceneFile, Text};

    fn swum(level: &str, timeline: &str, seconds: f64) -> (Run, Option<Vec<GateSettings>>) {
        let text = format!(
            "format = 1\nwater.sea.kind = 'ocean'\ncharacter.position = [0, -20, 0]\n{level}\ntimeline = [{timeline}]"
        );
        let scene = SceneFile::parse(Text::new("test", &text)).unwrap().scene;
        let mut run = Run::new(scene.clone(), Assets::default());
        while !run.sim().has_lasted(seconds) {
            run.step();
        }
        let gates = gates_along(&run, &scene);
        (run, gates)
    }

    /// How many of the `gates` the run's own path passes, in order.
    fn passed(run: &Run, gates: &[GateSettings]) -> usize {
        let mut passed = 0;
        for pair in run.log().points_between(0.0, run.sim().time()).windows(2) {
            let [from, to] = [0, 1].map(|end| pair[end].feet.as_dvec3() + DVec3::Y * 0.9);
            let next = gates.get(passed).map(|gate| crate::geometry::Gate::new("gate".into(), gate));
            passed += usize::from(next.is_some_and(|gate| gate.entry(from, to).is_some()));
        }
        passed
    }

    #[test]
    fn no_gate_follows_idle_drift() {
        assert_eq!(swum("", "", 60.0).1, None);
        let play = "{ at = 20, move = [0, 1] }, { at = 26, move = [0, 0] }, \
            { at = 50, move = [0, 1], look = [90, 0] }, { at = 56, move = [0, 0] }";
        let (run, gates) = swum("", play, 90.0);
        let gates = gates.unwrap();
        assert_eq!((gates.len(), passed(&run, &gates)), (5, 5));
        let headings: Vec<f64> = gates.iter().map(|gate| gate.rotation.y).collect();
        assert_eq!(headings, [0.0, 0.0, 90.0, 90.0, 90.0]);
        assert!(gates.iter().all(|gate| gate.rotation.x.abs() < 10.0), "{gates:?}");
    }

    #[test]
    fn a_vertical_dive_gets_rings_that_lean_but_are_not_flat() {
        let (run, gates) = swum("", "{ at = 0, crouch = true }", 8.0);
        let gates = gates.unwrap();
        assert!(gates.iter().all(|gate| gate.rotation == DVec3::X * MAX_PITCH), "{gates:?}");
        assert_eq!(passed(&run, &gates), gates.len());
    }

    #[test]
    fn a_respawn_starts_a_new_path_however_near_it_is() {
        let play =
            "{ at = 0, move = [0, 1] }, { at = 5, look = [180, 0] }, { at = 10, respawn = true, look = [90, 0] }";
        assert!(swum("", play, 15.0).1.unwrap().iter().all(|gate| gate.rotation.y == 90.0));
    }

    #[test]
    fn rings_keep_out_of_walls_and_floors() {
        let corner = "solids.wall = { position = [1, -20, 0], size = [1, 20, 200] }
            solids.floor = { position = [0, -20.6, 0], size = [20, 1, 200] }
            solids.end = { position = [0, -20, 25], size = [20, 20, 1] }";
        let slot = format!("{corner}\nsolids.other = {{ position = [-1.2, -20, 0], size = [1, 20, 200] }}");
        for level in [corner, &slot] {
            let (run, gates) = swum(level, "{ at = 0, move = [0, 1], look = [10, 0] }", 12.0);
            let gates = gates.unwrap();
            assert_eq!((gates.len(), passed(&run, &gates)), (3, 3));
            for gate in &gates {
                for degrees in 0..360 {
                    let rim = DVec2::from_angle(f64::from(degrees).to_radians()) * gate.size.x / 2.0;
                    let center = pose_from(gate.position, gate.rotation) * rim.extend(0.0);
                    assert!(
                        !run.sim().world().environment.ground.intersects(&Ball { center, radius: 0.01 }),
                        "{gate:?}"
                    );
                }
            }
        }
    }
}
