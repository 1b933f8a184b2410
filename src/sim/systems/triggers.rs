//! Fires the triggers whose objects have entered or left them in this tick.

use std::sync::Arc;

use glam::DVec3;

use crate::geometry::{Ray, Solid};
use crate::scene::{Collection, ObjectId};
use crate::sim::components::{MovingSolid, Pawn, PropMotion, Trigger};
use crate::sim::entities::{Entities, Query};
use crate::sim::resources::{Agenda, EventKind, Events, Time};

/// A step runs in a later tick, so triggers that set each other off cannot hang this one.
pub fn fire_triggers(
    mut triggers: Query<'_, &mut Trigger>,
    objects: &Entities,
    agenda: &mut Agenda,
    time: &Time,
    events: &mut Events,
) {
    let mut fired = Vec::new();
    for trigger in &mut triggers {
        // The margin keeps rounding from making the cooldown a tick longer.
        trigger.memory.wait =
            if trigger.memory.wait > time.dt() + 1e-9 { trigger.memory.wait - time.dt() } else { 0.0 };
        let path = trigger.watched.as_ref().and_then(|id| center_path(objects, id));
        let is_inside = path.is_some_and(|(_, to)| trigger.shape.contains_point(&trigger.pose, to));
        let has_crossed = || {
            path.is_some_and(|(from, to)| {
                from != to && trigger.shape.intersects_ray(&trigger.pose, &Ray::new(from, to - from), 1.0)
            })
        };
        if !trigger.memory.is_occupied && trigger.is_ready() && (is_inside || has_crossed()) {
            trigger.memory.is_active = true;
            trigger.memory.has_fired = true;
            trigger.memory.wait = trigger.settings.cooldown;
            fired.push((trigger.id.clone(), true, trigger.settings.enter.clone()));
        }
        if trigger.memory.is_active && !is_inside {
            trigger.memory.is_active = false;
            fired.push((trigger.id.clone(), false, trigger.settings.leave.clone()));
        }
        trigger.memory.is_occupied = is_inside;
    }
    fired.sort_by_cached_key(|it| it.0.clone());
    for (trigger, entered, steps) in fired {
        events.emit(EventKind::Trigger { trigger, entered });
        agenda.schedule(&steps, time.elapsed(), events);
    }
}

/// Where the object's centre was a tick ago and where it is now, if it is in the world.
fn center_path(objects: &Entities, id: &ObjectId) -> Option<(DVec3, DVec3)> {
    match id.collection {
        Collection::Props => {
            objects.get::<PropMotion>(id).map(|it| (it.previous_pose.translation, it.pose.translation))
        }
        Collection::Solids => {
            let moving =
                objects.get::<MovingSolid>(id).map(|it| (it.previous_pose.translation, it.solid.pose.translation));
            moving.or_else(|| objects.get::<Arc<Solid>>(id).map(|it| (it.pose.translation, it.pose.translation)))
        }
        _ => objects.get::<Pawn>(id).map(|pawn| pawn.center_path()),
    }
}
