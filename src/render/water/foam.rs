//! Computes how much foam running water has, from 0 to 1, for rapids and the pools of waterfalls.

use glam::DVec3;

use crate::geometry::{Ground, Ray, horizontal, smoothstep};
use crate::water::{Fall, Water, WaterBody};

/// The furthest that a waterfall churns its pool.
const MAX_POOL_RADIUS: f64 = 16.0;

fn speed_factor(speed: f64) -> f64 {
    smoothstep((speed - 0.5) / 3.0)
}

/// The waterfalls whose pools may reach the box around `center`.
pub fn falls_near(water: &Water, center: DVec3, reach: f64) -> impl Iterator<Item = &Fall> {
    let place = horizontal(center);
    let reach = reach + MAX_POOL_RADIUS;
    let rivers = water.registry.bodies_in(place - reach, place + reach).filter_map(|body| body.footprint.river());
    rivers.flat_map(|river| &river.falls)
}

/// The foam at `position` on the surface of `body`, where the current is `flow`.
pub fn foam(body: &WaterBody, ground: &Ground, falls: &[&Fall], position: DVec3, flow: DVec3) -> f64 {
    let running = match body.deflected_current(horizontal(position)) {
        // The open current is only flecked, so that the white line round slack water can be told from afar.
        Some((current, unhindered)) => {
            0.45 * speed_factor(flow.length())
                + 1.3 * current.foam * smoothstep(unhindered / 2.0)
                + 0.35 * smoothstep(-flow.y / 0.9)
        }
        None => {
            speed_factor(flow.length()) * (0.2 + foam_behind_rock(ground, position, flow))
                + 0.75 * smoothstep(-flow.y / 0.7)
        }
    };
    falls.iter().map(|fall| waterfall_foam(fall, position)).fold(running.min(1.0), f64::max)
}

/// The foam behind a rock in a river without a flow field. Such a wake is only drawn.
fn foam_behind_rock(ground: &Ground, position: DVec3, flow: DVec3) -> f64 {
    const LEE_SECONDS: f64 = 1.3;
    let speed = flow.length();
    let upstream = Ray::new(position, -flow / speed);
    let reach = LEE_SECONDS * speed.min(5.0);
    let rock = if speed_factor(speed) > 0.0 { ground.cast_ray(&upstream, reach) } else { None };
    rock.filter(|hit| hit.solid.is_some()).map_or(0.0, |hit| 1.0 - hit.distance / reach)
}

/// The foam in a waterfall's pool. It is above 1 right under the fall, where the foam has no gaps.
fn waterfall_foam(fall: &Fall, position: DVec3) -> f64 {
    let foot = &fall.foot;
    let nearest = foot.bank((foot.aside(horizontal(position)) / foot.half_width).clamp(-0.8, 0.8));
    let radius = (3.6 * fall.height().sqrt()).min(MAX_POOL_RADIUS);
    1.6 * (1.0 - position.distance(nearest) / radius).max(0.0) * smoothstep(fall.height())
}
