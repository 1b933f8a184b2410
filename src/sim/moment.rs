//! A run as a scene, which goes on from where the run stands.

use glam::DVec3;

use super::Sim;
use crate::buoyancy::PropSettings;
use crate::property::WORLD_LIMIT;
use crate::scene::{Scene, Timeline};

/// Keeps what has flown off within the ranges that a scene file allows.
fn within(vector: DVec3, limit: f64) -> DVec3 {
    vector.clamp(DVec3::splat(-limit), DVec3::splat(limit))
}

impl Sim {
    pub fn moment(&self) -> Scene {
        const MOST_SPEED: f64 = 10_000.0;
        let mut scene = Scene { timeline: Timeline::default(), ..self.scene.clone() };
        scene.world.water_time = self.water.time;
        if let (Some(settings), Some(player)) = (&mut scene.character, self.player()) {
            let character = &player.character;
            (settings.position, settings.velocity) = (character.position, within(character.velocity, MOST_SPEED));
            (settings.look, settings.facing) = (self.input.look, Some(character.facing));
            (settings.state, settings.memory) = (character.state, character.memory.clone());
        }
        for prop in self.props() {
            let state = self.prop_state(&prop);
            let settings = PropSettings {
                position: within(state.position, WORLD_LIMIT),
                rotation: state.rotation,
                velocity: within(state.velocity, MOST_SPEED),
                angular_velocity: within(state.angular_velocity, WORLD_LIMIT),
                ..PropSettings::clone(&prop.settings)
            };
            scene.props.insert(&prop.id, settings);
        }
        self.save_scripts(&mut scene);
        scene
    }
}
