//! Runs the scene's Luau scripts after each tick. They read the whole world, and change it only by giving commands
//! ("orders") for the next tick.

use std::sync::Arc;

use serde::Serialize;

use crate::character::Input;
use crate::scene::Scene;
use crate::script::{self, ScriptCommand, SensedCharacter};
use crate::sim::World;
use crate::sim::components::Script;
use crate::sim::entities::Query;
use crate::sim::resources::{Event, EventKind, Events};
use crate::water::Water;

pub fn run_scripts(world: &World, events: &mut Events) {
    let mut scripts = world.query::<&mut Script>();
    let mut scripts: Vec<&mut Script> = scripts.iter().collect();
    if scripts.is_empty() {
        return;
    }
    scripts.sort_by_cached_key(|it| it.id.clone());
    let outcomes: Vec<_> = world.scripts().with_sensed(|sensed| {
        let world = EndOfTick { world, sensed, input: world.input(), events: events.of_this_tick() };
        let mut outcomes = Vec::new();
        for script in scripts {
            if let Ok(program) = &script.program {
                let outcome = script::run(&script.id, program, (&script.last.memory, &script.last.progress), &world);
                outcomes.push((outcome, script));
            }
        }
        outcomes
    });
    for ((mut output, error), script) in outcomes {
        for text in std::mem::take(&mut output.prints) {
            events.print(&script.id, text);
        }
        match error {
            Some(error) => {
                events.emit(EventKind::ScriptError { script: script.id.clone(), text: error.to_string() });
                script.stop(error);
            }
            None => script.last = output,
        }
    }
}

/// The commands that each script gave at the end of the last tick, in order of id.
pub fn take_orders(mut scripts: Query<'_, &mut Script>) -> Vec<(Arc<str>, Vec<ScriptCommand>)> {
    let giving = scripts.iter().filter(|script| !script.last.orders.is_empty());
    let mut given: Vec<_> = giving.map(|script| (script.id.clone(), std::mem::take(&mut script.last.orders))).collect();
    given.sort_by_cached_key(|it| it.0.clone());
    given
}

struct EndOfTick<'a> {
    world: &'a World,
    sensed: Option<SensedCharacter<'a>>,
    input: Input,
    events: &'a [Event],
}

impl script::World for EndOfTick<'_> {
    fn clock(&self) -> (u64, f64, f64) {
        (self.world.time.tick, self.world.time.elapsed(), self.world.time.dt())
    }

    fn scene(&self) -> &Scene {
        &self.world.scene
    }

    fn water(&self) -> &Water {
        &self.world.environment.water
    }

    fn input(&self) -> &Input {
        &self.input
    }

    fn player_input(&self) -> Input {
        self.world.player_input()
    }

    fn sensed(&self) -> Option<&SensedCharacter<'_>> {
        self.sensed.as_ref()
    }

    fn traced_character(&self) -> Option<impl Serialize> {
        self.world.character_state()
    }

    fn traced_prop(&self, id: &str) -> Option<impl Serialize> {
        self.world.prop(id).map(|prop| prop.state())
    }

    fn traced_swimmer(&self, id: &str) -> Option<impl Serialize> {
        self.world.swimmer(id).map(|swimmer| swimmer.state())
    }

    fn traced_events(&self) -> impl Serialize {
        self.events
    }
}
