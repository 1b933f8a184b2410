//! Copies what the renderer needs out of the simulation into a [`Frame`], interpolated between the last two ticks. A
//! [`Figure`] is the drawn body of the character or of a ghost.

use glam::DVec2;

use super::frame::{Rope, Swimmer};
use super::{Figure, Frame, Mantling, Prop, Splash};
use crate::character::{Character, CharacterSettings};
use crate::geometry::{Solid, horizontal};
use crate::kernel::swim::settings::SwimCollider;
use crate::scene::Appearance;
use crate::sim::{Environment, Event, EventKind, Pawn, PawnPose, PropView, Sim, Trigger};
use crate::water::{CLOCK_PERIOD, Water};

impl Frame {
    /// The world `fraction` of the way from the tick before the last to the last. The camera, ghosts,
    /// events, seconds and overlay are left for the caller.
    pub fn of(sim: &Sim, fraction: f64) -> Self {
        let seconds_behind = if sim.tick() == 0 { 0.0 } else { (1.0 - fraction) * sim.dt() };
        let water = sim.water();
        let time = if water.running { (water.time - seconds_behind).rem_euclid(CLOCK_PERIOD) } else { water.time };
        let prop = |prop: PropView<'_>| Prop {
            id: prop.id.clone(),
            settings: prop.settings.clone(),
            model: prop.model.clone(),
            pose: prop.motion.previous_pose.lerp(&prop.motion.pose, fraction),
            velocity: prop.motion.velocity,
            shape: prop.hull.collider.clone(),
            bounds: prop.hull.collider.compute_local_aabb(),
            air: prop.hull.air.clone(),
        };

        let world = sim.world();
        let mut moving_solids = Vec::new();
        for moving in world.moving_solids() {
            moving_solids
                .push(Solid { pose: moving.previous_pose.lerp(&moving.solid.pose, fraction), ..moving.solid.clone() });
        }
        let mut ropes = Vec::new();
        for rope in world.ropes() {
            ropes
                .extend(world.rope_ends(&rope, fraction).map(|ends| Rope { ends, length: rope.length.unwrap_or(0.0) }));
        }
        let mut swimmers = Vec::new();
        for view in world.swimmers() {
            let figure = Figure::of_pawn(&view.pawn, view.controls.input.look, fraction);
            swimmers.push(Swimmer { id: view.swimmer.id.clone(), figure, model: view.swimmer.model.clone() });
        }
        let drawn_triggers = world.triggers().filter(|trigger| trigger.settings.appearance != Appearance::None);

        let Environment { ground, solids, ladders, gates, gravity, character_model, sounds, .. } =
            sim.world().environment.clone();
        Self {
            water: Water { time, elapsed: water.elapsed - seconds_behind, ..water.clone() },
            ground,
            solids,
            moving_solids,
            ropes,
            swimmers,
            triggers: drawn_triggers.map(|trigger| Trigger::clone(&trigger)).collect(),
            ladders,
            gates,
            gates_passed: sim.world().course().splits.len(),
            gravity,
            character_model,
            sounds,
            time: sim.time() - seconds_behind,
            props: sim.world().props().map(prop).collect(),
            character: Figure::in_run(sim, fraction),
            ..Self::default()
        }
    }
}

impl Figure {
    /// The run's character, `fraction` of the way through the last tick.
    pub fn in_run(sim: &Sim, fraction: f64) -> Option<Self> {
        Some(Self::of_pawn(&*sim.world().player()?, sim.input().look, fraction))
    }

    fn of_pawn(pawn: &Pawn, look: DVec2, fraction: f64) -> Self {
        Self::of(&pawn.character, &pawn.settings, look).with_pose(pawn.previous.lerp(&pawn.pose(), fraction))
    }

    /// The figure of a ghost (a replayed character), `fraction` of the way between two of its ticks.
    pub fn between(before: &Character, after: &Character, settings: &CharacterSettings, fraction: f64) -> Self {
        let pose = PawnPose::of(before, settings).lerp(&PawnPose::of(after, settings), fraction);
        Self::of(after, settings, DVec2::X * after.facing).with_pose(pose)
    }

    fn of(character: &Character, settings: &CharacterSettings, look: DVec2) -> Self {
        let memory = &character.memory;
        let capsule = character.capsule(settings);
        let has_own_pitch = settings.swim.pitch_rate > 0.0
            || settings.swim.pitch_limit < 90.0
            || settings.can_fly()
            || memory.moves.duck_dive.is_under_way
            || memory.moves.breach.is_in_flight;
        Self {
            feet: character.position,
            velocity: character.velocity,
            facing: character.facing,
            look,
            height: settings.height,
            state: character.state,
            crouching: memory.pose.crouching,
            immersion: character.reading.immersion,
            diving: character.is_diving(settings),
            water_jumping: memory.moves.water_jump.is_rising,
            mantle: memory.moves.mantle.climb.as_ref().map(|mantle| {
                let to_ledge = mantle.to - character.position;
                let edge = DVec2::new(horizontal(to_ledge).length() - settings.capsule_radius(), to_ledge.y);
                Mantling { progress: mantle.progress, edge }
            }),
            stroke_phase: (settings.swim.stroke_rate > 0.0).then_some(memory.swim.stroke_phase),
            opacity: 1.0,
            capsule,
            follows_collider: settings.swim.collider == SwimCollider::Body || !capsule.is_standing(),
            pitch: has_own_pitch.then_some(memory.pose.pitch),
            bank: memory.pose.bank,
            roll: memory.pose.roll,
            forward: memory.pose.forward(character.facing),
            up: memory.pose.up(character.facing),
            flying: character.is_flying(settings),
            // The pose outlasts the shortest dash, so that it can be seen.
            dashing: memory.moves.dash.is_under_way()
                || memory.moves.dash.last.as_ref().is_some_and(|dash| dash.age < 0.4),
            duck_diving: memory.moves.duck_dive.is_under_way,
            breaching: memory.moves.breach.is_in_flight,
            tired: memory.moves.stamina.is_winded || memory.moves.stamina.used > 0.9,
            choking: memory.moves.breath.is_gasping || memory.moves.breath.used > 0.9,
        }
    }

    /// Moves the figure to an interpolated pose.
    fn with_pose(self, PawnPose { feet, facing, roll, capsule }: PawnPose) -> Self {
        let mut mantle = self.mantle;
        // The ledge's edge is measured from the feet, so it must make up for their move.
        if let Some(mantle) = &mut mantle {
            mantle.edge += DVec2::Y * (self.feet.y - feet.y);
        }
        Self { feet, mantle, facing, roll, capsule, ..self }
    }
}

impl Splash {
    pub fn of(event: &Event) -> Option<Self> {
        let EventKind::Splash { water, object, position, size } = &event.kind else { return None };
        Some(Self { water: water.clone(), object: object.clone(), position: *position, size: *size })
    }
}
