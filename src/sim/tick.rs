//! The tick: every system, in order.

use super::commands::{obey_scripts, obey_timeline};
use super::systems::{self, CharacterTick};
use super::{Sim, start};

/// What a stretch of a tick was spent on.
#[derive(Clone, Copy)]
pub enum Stage {
    Water,
    Physics,
    Other,
}

impl Sim {
    pub fn step(&mut self) {
        self.step_in_stages(0.0, |_| ());
    }

    /// Returns what the character met, with the props within `reach` of it, so that a ghost can live the same
    /// tick again. `ended` hears as each stage ends, so that a caller can time them.
    pub fn step_in_stages(&mut self, reach: f64, mut ended: impl FnMut(Stage)) -> Option<CharacterTick> {
        obey_timeline(self);
        start::begin(&mut self.world, &mut self.start);
        obey_scripts(self);

        let Self { world, events, .. } = self;
        systems::limit_view(world.entities.query(), &world.scene.camera, &mut world.controls.input.look);
        let (mut loads, input, dt) = (std::mem::take(&mut world.loads), world.controls.input, world.time.dt());
        events.tick = world.time.tick + 1;
        let (broad_phase, ground) = (&mut world.physics.broad_phase, &world.environment.ground);
        systems::spread_heaps(world.entities.query(), world.entities.query(), broad_phase, ground, events);
        systems::measure_placed_props(&mut world.entities, &world.environment, dt);

        let start = systems::reconsider_character(world.query(), world.scenery(reach), &input, &mut loads, events);
        ended(Stage::Other);
        systems::flood_hulls(world.entities.query(), &mut world.physics, &world.environment.water, dt);
        let burdens = systems::sum_loads(loads.drain(..), &world.entities, dt);
        let unsettled = systems::float_props(world.entities.query(), &world.physics, &world.environment, &burdens, dt);
        ended(Stage::Water);
        systems::hold_props(world.entities.query(), dt);
        let (physics, ground) = (&mut world.physics, &world.environment.ground);
        let stand_in = systems::add_stand_in(world.entities.query(), physics, dt);
        let sorted = systems::coast_props(world.entities.query(), &mut physics.broad_phase, ground, dt);
        systems::solve_contacts(world.entities.query(), &sorted, stand_in, physics, &world.environment, dt);
        systems::remove_stand_in(stand_in, physics);
        systems::catch_props(world.entities.query(), ground);
        systems::sweep_props(world.entities.query(), &sorted, &physics.broad_phase);
        systems::park_lost_props(world.entities.query(), &mut world.physics, &world.environment, world.time.tick);
        ended(Stage::Physics);
        world.time.tick += 1;
        systems::carry_air(world.entities.query(), &mut world.environment.water);
        systems::read_water_clock(&world.time, &mut world.environment.water);
        let lived = systems::move_character(world.query(), world.scenery(reach), start, &input, &mut loads, events);
        systems::stop_props(world.entities.query(), &world.entities);
        world.controls.turn_view(lived.as_ref().map_or(0.0, |tick| tick.view_turn));
        systems::swing_view(
            world.entities.query(),
            world.entities.query(),
            &world.scene.camera,
            &mut world.controls,
            dt,
        );
        (world.loads, world.controls.speed_scale) = (loads, 1.0);
        ended(Stage::Other);
        systems::detect_splashes(world.query(), world.query(), &unsettled, &world.environment.water, events);
        ended(Stage::Water);
        systems::pass_gates(world.entities.query(), &world.environment.gates, &mut world.course, dt, events);
        if systems::is_character_lost(world.query(), &world.environment) {
            systems::rescue_character(world, events);
        }
        systems::move_camera(
            world.query(),
            world.query(),
            world.scenery(0.0),
            &world.scene.camera,
            world.controls.input.look,
        );
        systems::run_scripts(world, events);

        events.tick += 1;
        lived
    }
}
