//! A benchmark of the time that one Luau script adds to a tick.

use std::time::Instant;

use super::{Sim, commands, systems};
use crate::scene::{SceneFile, Text};

/// The seconds that a typical ten-line script adds to a tick, in each of 21 batches of 1,000 ticks
/// with their garbage collection.
pub fn benchmark_script() -> Vec<f64> {
    const TICKS: u32 = 1000;
    const SCENE: &str = "
        format = 2
        water.sea.kind = 'ocean'
        character.position = [0, -5, 0]
        scripts.typical.source = '''
        local movement = Character:GetCharacterMovement()
        if movement:IsSwimming() and movement:GetEyeDistanceToWaterSurface() < 0 then
            memory.air = math.max((memory.air or 30) - swimlab.dt, 0)
            StartHoldingBreath()
            UpdateUnderwaterOverlay(1 - memory.air / 30)
        else
            memory.air = 30
        end
        if swimlab.character.immersion > 0.9 then swimlab.scale_speed(0.8) end
        swimlab.plot('air', memory.air)
        '''";
    let file = SceneFile::parse(Text::new("benchmark", SCENE)).expect("the scene is valid");
    let mut sim = Sim::new(file.scene.clone(), file.assets());
    let mut batch = |_| {
        let start = Instant::now();
        for _ in 0..TICKS {
            commands::apply_script_commands(&mut sim);
            systems::run_scripts(&sim.world, &mut sim.events);
        }
        start.elapsed().as_secs_f64() / f64::from(TICKS)
    };
    let times = (0..21).map(&mut batch).collect();
    assert_eq!(sim.world.scripts().error("typical"), None);
    times
}
