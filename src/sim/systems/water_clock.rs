//! Telling the water the time.

use crate::sim::resources::Time;
use crate::water::Water;

pub fn read_water_clock(time: &Time, water: &mut Water) {
    water.elapsed = time.elapsed();
    (water.time, water.running) = (time.water_clock.time(water.elapsed), time.water_clock.is_running());
}
