//! Copies the simulation's time to the water, whose waves are a function of it.

use crate::sim::resources::Time;
use crate::water::Water;

pub fn read_water_clock(time: &Time, water: &mut Water) {
    water.elapsed = time.elapsed();
    water.time = time.water_clock.time(water.elapsed);
    water.running = time.water_clock.is_running();
}
