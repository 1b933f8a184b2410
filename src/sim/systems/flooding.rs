//! Hollow hulls: letting water in over their rims, and keeping the water's index of their air.

use std::sync::Arc;

use crate::buoyancy::{air_in, filling_rate};
use crate::sim::components::{Bilge, Motion, Prop};
use crate::sim::entities::Query;
use crate::sim::resources::Physics;
use crate::water::{Registry, Water};

pub fn flood_hulls(
    mut props: Query<'_, (&mut Prop, &Motion, &mut Bilge)>,
    physics: &mut Physics,
    water: &Water,
    dt: f64,
) {
    for (prop, motion, bilge) in &mut props {
        let (pose, parts) = (&motion.pose, &prop.settings.parts);
        for (part, filled) in parts.iter().zip(&mut bilge.0).filter(|(part, _)| part.hollow) {
            *filled = (*filled + filling_rate(part, pose, water) * dt).clamp(0.0, 1.0);
        }
        let air = parts.iter().zip(&bilge.0).filter_map(|(part, filled)| air_in(part, *filled));
        if !air.eq(prop.hull.air.iter().cloned()) {
            prop.hull = physics.hulls.hull(&Arc::new(bilge.written_into(&prop.settings)), &prop.model);
        }
    }
}

pub fn carry_air(mut props: Query<'_, (&Prop, &Motion, &Bilge)>, water: &mut Water) {
    let mut air = Vec::new();
    for (prop, Motion { pose, .. }, _) in &mut props {
        air.extend(prop.hull.air.iter().map(|air| Arc::new(air.carried(pose))));
    }
    water.hull_air = (!air.is_empty()).then(|| Arc::new(Registry::new(Vec::new(), Vec::new(), air)));
}
