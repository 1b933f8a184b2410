//! Passing gates against the clock, and going back to the last one.

use std::sync::Arc;

use glam::DVec3;

use crate::geometry::{Gate, heading_of, horizontal};
use crate::scene::CourseProgress;
use crate::sim::World;
use crate::sim::components::Player;
use crate::sim::entities::Query;
use crate::sim::objects::character;
use crate::sim::resources::{EventKind, Events};

pub fn pass_gates(
    mut players: Query<'_, &Player>,
    gates: &[Arc<Gate>],
    course: &mut CourseProgress,
    dt: f64,
    events: &mut Events,
) {
    let Some(player) = players.iter().next().filter(|_| course.splits.len() < gates.len()) else { return };
    let middle = DVec3::Y * player.character.stature(&player.settings) / 2.0;
    let (from, to) = (player.previous.0 + middle, player.character.position + middle);
    // The share of the tick that the clock has counted.
    let mut done = 0.0;
    while let Some(gate) = gates.get(course.splits.len())
        && let Some(entry) = gate.entry(from.lerp(to, done), to)
    {
        let share = entry * (1.0 - done);
        course.clock = if course.splits.is_empty() { 0.0 } else { course.clock + share * dt };
        done += share;
        course.splits.push(course.clock);
        events.emit(EventKind::Gate { gate: gate.id.clone(), split: course.clock });
    }
    if course.splits.len() == gates.len() {
        events.emit(EventKind::Finish { time: course.clock });
    } else if !course.splits.is_empty() {
        course.clock += (1.0 - done) * dt;
    }
}

/// Puts the character in the last gate that it passed, facing the next. With no course under way, it starts over.
pub fn respawn(world: &mut World) {
    character::respawn(world);
    let passed = world.course.splits.len();
    let Some([last, next]) = passed.checked_sub(1).and_then(|last| world.environment.gates.get(last..=passed)) else {
        world.course = CourseProgress::default();
        return;
    };
    let heading = heading_of(horizontal(next.pose.translation - last.pose.translation));
    world.controls.input.look.x = heading;
    for player in &mut world.query::<&mut Player>() {
        let feet = last.pose.translation - DVec3::Y * player.settings.height / 2.0;
        player.character.teleport(feet);
        (player.character.velocity, player.character.facing) = (DVec3::ZERO, heading);
        (player.previous, player.is_disturbed) = ((feet, heading), true);
    }
}
