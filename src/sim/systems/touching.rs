//! Notices when a swimmer begins to touch the character, and runs its steps.

use hecs::Entity;
use rapier3d_f64::parry::query::distance;

use crate::sim::components::{CharacterName, PLAYER_NAME, Pawn, Swimmer};
use crate::sim::entities::Query;
use crate::sim::resources::{Agenda, EventKind, Events, Time};

/// A touch begins across a gap of this many metres, and ends at the wider one, so that jostling is one touch.
const TOUCHING: f64 = 0.02;
const APART: f64 = 0.3;

pub fn detect_touches(
    mut swimmers: Query<'_, (&mut Swimmer, &CharacterName, &Pawn)>,
    mut pawns: Query<'_, &Pawn>,
    player: Entity,
    agenda: &mut Agenda,
    time: &Time,
    events: &mut Events,
) {
    let pawns = pawns.view();
    let player = pawns.get(player);
    let mut begun = Vec::new();
    for (swimmer, CharacterName(name), pawn) in &mut swimmers {
        let reach = if swimmer.is_touching_player { APART } else { TOUCHING };
        let is_touching = player.is_some_and(|player| {
            let has_bumped = player.bumped.contains(name) || pawn.bumped.iter().any(|other| &**other == PLAYER_NAME);
            has_bumped || are_within(player, pawn, reach)
        });
        if is_touching && !swimmer.is_touching_player {
            begun.push((swimmer.id.clone(), swimmer.settings.touch.clone()));
        }
        swimmer.is_touching_player = is_touching;
    }
    begun.sort_by_cached_key(|it| it.0.clone());
    for (swimmer, steps) in begun {
        events.emit(EventKind::Touch { swimmer });
        agenda.schedule(&steps, time.elapsed(), events);
    }
}

fn are_within(first: &Pawn, second: &Pawn, reach: f64) -> bool {
    let apart = first.character.position.distance(second.character.position);
    if apart > 2.0 * (first.settings.height + second.settings.height) + reach {
        return false;
    }
    let (first_pose, first_shape) = first.collider();
    let (second_pose, second_shape) = second.collider();
    distance(&first_pose, &*first_shape, &second_pose, &*second_shape).is_ok_and(|gap| gap.distance < reach)
}
