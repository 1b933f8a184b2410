//! One fixed tick of the simulation: every system, in order.

use super::commands::{apply_agenda, apply_script_commands, apply_timeline_commands};
use super::components::Pawn;
use super::resources::Events;
use super::systems::*;
use super::{Sim, World, start};

/// What a part of a tick was spent on, for the benchmarks.
#[derive(Clone, Copy)]
pub enum TickStage {
    Water,
    Physics,
    Other,
}

impl Sim {
    pub fn step(&mut self) {
        self.step_in_stages(|_| ());
    }

    /// Runs one tick, and calls `on_stage_end` as each stage ends, so that the caller can time them.
    pub fn step_in_stages(&mut self, on_stage_end: impl FnMut(TickStage)) {
        apply_timeline_commands(self);
        start::begin(&mut self.world, &mut self.start);
        apply_script_commands(self);
        apply_agenda(self);
        self.events.tick = self.world.time.tick + 1;
        run_systems(&mut self.world, &mut self.events, on_stage_end);
        run_scripts(&self.world, &mut self.events);
        self.events.tick += 1;
    }
}

fn run_systems(world: &mut World, events: &mut Events, mut on_stage_end: impl FnMut(TickStage)) {
    let World { scene, entities, physics, environment, time, agenda, player, .. } = world;
    let dt = time.dt();

    // Take in what commands have changed since the last tick.
    limit_views(entities.query(), entities.query(), &scene.camera);
    spread_heaps(entities.query(), entities.query(), &mut physics.broad_phase, &environment.ground, events);
    spread_piles(entities.query(), &environment.ground);
    measure_placed_props(entities, environment, dt);
    prepare_characters(entities.query(), Scenery::new(entities, environment, dt), events);
    on_stage_end(TickStage::Other);

    // Apply gravity, water and the characters' loads to the props.
    flood_hulls(entities.query(), physics, &environment.water, dt);
    let loads = sum_loads(entities.query(), entities, dt);
    let near_water = float_props(entities.query(), physics, environment, &loads, dt);
    on_stage_end(TickStage::Water);

    // Move the solids and the props, and keep them apart.
    move_solids(entities.query(), physics, dt);
    push_props_from_growing_solids(entities.query(), entities.query(), dt);
    hold_props(entities.query(), dt);
    let rigging = pull_ropes(entities, &environment.ground, dt);
    let stand_ins = add_stand_ins(entities.query(), physics, dt);
    let neighbors = coast_props(entities.query(), &mut physics.broad_phase, &environment.ground, dt);
    solve_contacts(entities.query(), &neighbors, &stand_ins, physics, environment, dt);
    remove_stand_ins(&stand_ins, physics);
    hold_solids_at_props(entities, &rigging, physics, dt);
    take_up_stretch(rigging, entities);
    stop_ground_tunnelling(entities.query(), &environment.ground);
    sweep_props(entities.query(), entities.query(), &neighbors, &physics.broad_phase);
    park_lost_props(entities.query(), physics, environment, time.tick);
    on_stage_end(TickStage::Physics);

    // Move the characters, through the world as it stands at the end of the tick.
    time.tick += 1;
    carry_air(entities.query(), &mut environment.water);
    read_water_clock(time, &mut environment.water);
    let player_feet = entities.entity(*player).get::<&Pawn>().map(|pawn| pawn.character.position);
    steer_swimmers(entities.query(), player_feet, dt);
    move_characters(entities.query(), Scenery::new(entities, environment, dt), &scene.controls, events);
    reset_speed_scales(entities.query());
    push_props_out_of_characters(entities.query(), entities, *player);
    hold_solids_at_characters(entities.query(), entities, dt);
    note_tweens(entities.query(), scene);
    swing_views(entities.query(), entities.query(), &scene.camera, dt);
    on_stage_end(TickStage::Other);

    // React to where everything has got to.
    detect_splashes(entities.query(), entities.query(), &near_water, &environment.water, events);
    on_stage_end(TickStage::Water);
    pass_gates(entities.query(), &environment.gates, dt, events);
    fire_triggers(entities.query(), entities, agenda, time, events);
    detect_touches(entities.query(), entities.query(), *player, agenda, time, events);
    respawn_lost_characters(entities.query(), Scenery::new(entities, environment, dt), events);
    move_cameras(entities.query(), entities.query(), Scenery::new(entities, environment, dt), &scene.camera);
}
