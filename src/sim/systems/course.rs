//! Detects when a character passes the next gate of the race course, and records its split times.

use std::sync::Arc;

use glam::DVec3;

use crate::geometry::Gate;
use crate::property::WORLD_LIMIT;
use crate::scene::CourseProgress;
use crate::sim::components::{CharacterName, Pawn};
use crate::sim::entities::{Query, sorted_where};
use crate::sim::resources::{EventKind, Events};

pub fn pass_gates(
    mut characters: Query<'_, (&CharacterName, (&Pawn, &mut CourseProgress))>,
    gates: &[Arc<Gate>],
    dt: f64,
    events: &mut Events,
) {
    for (name, (pawn, progress)) in sorted_where(&mut characters, |(_, progress)| progress.splits.len() < gates.len()) {
        advance(progress, name, pawn, gates, dt, events);
    }
}

/// Passes every gate that the pawn's move in this tick entered, each at its exact time within the tick.
fn advance(
    progress: &mut CourseProgress,
    name: &CharacterName,
    pawn: &Pawn,
    gates: &[Arc<Gate>],
    dt: f64,
    events: &mut Events,
) {
    let (from, to) = pawn.center_path();
    let object = || name.0.clone();
    // The share of the tick that the clock has counted.
    let mut counted = 0.0;
    while let Some(gate) = gates.get(progress.splits.len())
        && let Some(entry) = gate.entry(from.lerp(to, counted), to)
    {
        let share = entry * (1.0 - counted);
        progress.clock = if progress.splits.is_empty() { 0.0 } else { progress.clock + share * dt };
        counted += share;
        progress.splits.push(progress.clock);
        progress.passed_at = Some(from.lerp(to, counted).clamp(DVec3::splat(-WORLD_LIMIT), DVec3::splat(WORLD_LIMIT)));
        events.emit_about(name, EventKind::Gate { gate: gate.id.clone(), split: progress.clock, object: object() });
    }
    if progress.splits.len() == gates.len() {
        events.emit_about(name, EventKind::Finish { time: progress.clock, object: object() });
    } else if !progress.splits.is_empty() {
        progress.clock += (1.0 - counted) * dt;
    }
}
