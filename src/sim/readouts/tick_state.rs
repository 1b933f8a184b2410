//! The state of the whole world after a tick, which is one line of the trace.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;
use serde::Serialize;

use super::{CharacterState, PropState};
use crate::camera::Shot;
use crate::geometry::{Solid, degrees_from_rotation};
use crate::sim::{Event, World};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TickState {
    pub tick: u64,
    pub time: f64,
    pub water_time: f64,
    pub character: Option<CharacterState>,
    pub props: BTreeMap<Arc<str>, PropState>,
    /// The solids that move, or have been moved by a step that took time.
    pub solids: BTreeMap<Arc<str>, SolidState>,
    pub swimmers: BTreeMap<Arc<str>, CharacterState>,
    pub events: Vec<Event>,
    /// The camera's shot, which is left out unless it is asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<Option<Shot>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SolidState {
    pub position: DVec3,
    pub rotation: DVec3,
}

impl TickState {
    pub(in crate::sim) fn of(world: &World, events: Vec<Event>) -> Self {
        let solid = |Solid { id, pose, .. }: &Solid| {
            (id.clone(), SolidState { position: pose.translation, rotation: degrees_from_rotation(pose.rotation) })
        };
        Self {
            tick: world.time.tick,
            time: world.time.elapsed(),
            water_time: world.environment.water.time,
            character: world.character_state(),
            props: world.props().map(|prop| (prop.id.clone(), prop.state())).collect(),
            solids: world.moving_solids().map(|moving| solid(&moving.solid)).collect(),
            swimmers: world.swimmers().map(|view| (view.swimmer.id.clone(), view.state())).collect(),
            events,
            camera: None,
        }
    }
}
