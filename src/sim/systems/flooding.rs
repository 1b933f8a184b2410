//! Floods boats: lets water into the hollow parts of props over their rims, and tells water queries where the remaining
//! air is.

use std::sync::Arc;

use crate::buoyancy::{air_in, filling_rate};
use crate::sim::components::{Bilge, Prop, PropMotion};
use crate::sim::entities::Query;
use crate::sim::resources::Physics;
use crate::water::{Registry, Water};

pub fn flood_hulls(
    mut props: Query<'_, (&mut Prop, &PropMotion, &mut Bilge)>,
    physics: &mut Physics,
    water: &Water,
    dt: f64,
) {
    for (prop, motion, bilge) in &mut props {
        let pose = &motion.pose;
        let parts = &prop.settings.parts;
        for (part, filled) in parts.iter().zip(&mut bilge.0).filter(|(part, _)| part.hollow) {
            *filled = (*filled + filling_rate(part, pose, water) * dt).clamp(0.0, 1.0);
        }
        let air = parts.iter().zip(&bilge.0).filter_map(|(part, filled)| air_in(part, *filled));
        if !air.eq(prop.hull.air.iter().cloned()) {
            prop.hull = physics.hulls.get_or_build(&Arc::new(bilge.written_into(&prop.settings)), &prop.model);
        }
    }
}

/// Moves the air inside each hull with its prop, so that water queries find it dry.
pub fn carry_air(mut props: Query<'_, (&Prop, &PropMotion, &Bilge)>, water: &mut Water) {
    let mut air = Vec::new();
    for (prop, PropMotion { pose, .. }, _) in &mut props {
        air.extend(prop.hull.air.iter().map(|air| Arc::new(air.carried(pose))));
    }
    water.hull_air = (!air.is_empty()).then(|| Arc::new(Registry::new(Vec::new(), Vec::new(), air)));
}
