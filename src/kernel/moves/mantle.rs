//! Climbing out of the water onto a ledge, without a jump.

use glam::{DVec2, DVec3, FloatExt};

use crate::kernel::body::Body;
use crate::kernel::host::{Contact, Host};
use crate::kernel::math::{EPSILON, at_height, horizontal, smoothstep, turn_toward};
use crate::kernel::swim::plan::SwimPlan;
use crate::kernel::swim::sections::LEAVING;
use crate::property::tunables;

/// A rim's top is looked for this far in from its wall, and is a rim if the ground behind it is this much lower.
const RIM_INSET: f64 = 0.02;
const RIM_DROP: f64 = 0.05;

tunables! {
    pub struct MantleSettings {
        /// The highest ledge, measured from the surface, that the swimmer climbs onto when the player pushes toward it.
        /// 0 turns mantling off.
        height: f64 = 0.0 => key("mantle_height").range(0.0, 100.0).slider(0.0, 2.0).unit("m").under(LEAVING).switches_on_to(1.0);
        /// How long it takes to climb out onto a ledge.
        time: f64 = 0.6 => key("mantle_time").positive(2.0).unit("s").needs("mantle_height").under(LEAVING);
    }

    /// Climbing out of the water onto a ledge, without a jump.
    pub struct Mantle {
        /// The climb out of the water that is under way.
        climb: Option<MantlePath> = None => key("mantle");
    }

    /// The way that one climb takes.
    pub struct MantlePath {
        /// Where the feet left the water.
        from: DVec3 = DVec3::ZERO => unit("m");
        /// Where they will stand.
        to: DVec3 = DVec3::ZERO => unit("m");
        /// How much further than one radius past the edge the climb ends, as it does to clear a rim.
        overshoot: f64 = 0.0 => at_least(0.0).unit("m");
        /// How much of the climb is done.
        progress: f64 = 0.0 => range(0.0, 1.0);
    }
}

impl Mantle {
    pub fn is_under_way(&self) -> bool {
        self.climb.is_some()
    }

    /// Starts a climb if a swimmer at the surface has just pushed into a `wall` whose top is in reach.
    pub fn begin(
        &mut self,
        settings: &MantleSettings,
        plan: &SwimPlan,
        body: &Body,
        wall: &Contact,
        host: &mut impl Host,
    ) {
        if settings.height <= 0.0 || wall.normal == DVec3::ZERO || plan.dives || !plan.is_head_out {
            return;
        }
        let across = horizontal(wall.normal);
        let onward = -(if plan.is_side_on { across.with_y(0.0) } else { across }).normalize_or_zero();
        // A side-on swimmer may touch a slanting wall beside its plane, and climbs where the plane meets that wall.
        let edge = if plan.is_side_on { DVec2::new(wall.point.x, body.feet.z) } else { horizontal(wall.point) };
        if plan.horizontal_wish.normalize_or_zero().dot(onward) < 0.5 {
            return;
        }
        let highest = plan.surface + settings.height + 1e-3 * body.size();
        let reach = highest - wall.point.y.min(plan.surface) + 0.05 * body.size();
        if self.begin_over_rim(body, at_height(edge, highest), onward, reach, host) {
            return;
        }
        // Places along the edge are tried too, since on a stair the next step is often in the way.
        for aside in [0.0, 0.35, -0.35, 0.7, -0.7, 1.0, -1.0] {
            let place = edge + (onward + onward.perp() * aside) * body.radius;
            let top = host.ground_below(at_height(place, highest), reach);
            if top.normal != DVec3::ZERO {
                // On a slope the capsule rests a little above the ground under its axis.
                let to = at_height(place, top.point.y + body.radius * (1.0 / top.normal.y - 1.0));
                let path = MantlePath { from: body.feet, to, overshoot: 0.0, progress: 0.0 };
                if path.has_room(body.radius, host) {
                    self.climb = Some(path);
                    return;
                }
            } else if aside == 0.0 {
                // A wall that is too high is not searched along.
                return;
            }
            if plan.is_side_on {
                return;
            }
        }
    }

    /// Starts a climb over a kerb or a boat's side, which ends in the air behind it. It looks down from `above` the wall.
    fn begin_over_rim(&mut self, body: &Body, above: DVec3, onward: DVec2, reach: f64, host: &mut impl Host) -> bool {
        let inward = at_height(onward, 0.0);
        let behind = host.ground_below(above + inward * body.radius, reach);
        // The engine takes the last ground that was asked for as the one to ride on.
        let rim = host.ground_below(above + inward * (RIM_INSET * body.size()), reach);
        let is_ledge = behind.normal != DVec3::ZERO && behind.point.y > rim.point.y - RIM_DROP * body.size();
        if rim.normal == DVec3::ZERO || is_ledge {
            return false;
        }
        // Two radii clear the rim. With less room than that, the body ends on top of it.
        for radii in [2.0, 1.0] {
            let to = (above + inward * (radii * body.radius)).with_y(rim.point.y);
            let path = MantlePath { from: body.feet, to, overshoot: (radii - 1.0) * body.radius, progress: 0.0 };
            if path.has_room(body.radius, host) {
                self.climb = Some(path);
                return true;
            }
        }
        false
    }

    /// Moves the body along the climb, and returns whether that took the tick. A climb whose way has closed is given up.
    /// The ledge moves at `ledge_velocity`, and the body turns toward it at `turn_rate`.
    pub fn advance(
        &mut self,
        settings: &MantleSettings,
        body: &mut Body,
        ledge_velocity: DVec3,
        turn_rate: f64,
        dt: f64,
        host: &mut impl Host,
    ) -> bool {
        let Some(path) = &mut self.climb else { return false };
        path.progress = (path.progress + dt / settings.time + EPSILON).min(1.0);
        let lift = DVec3::Y * body.lift;
        let feet = host.nearest_room(path.place_at(path.progress) + lift, body.axis) - lift;
        body.velocity = Body::limit_velocity(ledge_velocity);
        if !feet.is_finite() {
            self.climb = None;
            return false;
        }
        body.facing = turn_toward(body.facing, horizontal(path.to - path.from), turn_rate * dt);
        if path.progress < 1.0 {
            body.velocity = Body::limit_velocity((feet - body.feet) / dt);
        } else {
            self.climb = None;
        }
        body.feet = feet;
        true
    }

    pub fn leave_water(&mut self) {
        self.climb = None;
    }
}

impl MantlePath {
    /// The share of a climb, from its start, in which the body rises.
    const RISING: f64 = 0.72;
    /// The share of a climb, up to its end, in which the body goes over the edge.
    const CROSSING: f64 = 0.4;

    /// Where the feet are at this `share` of the climb: up first, and then over the edge.
    pub fn place_at(&self, share: f64) -> DVec3 {
        let crossed = smoothstep((share - (1.0 - Self::CROSSING)) / Self::CROSSING);
        let place = horizontal(self.from).lerp(horizontal(self.to), crossed);
        at_height(place, self.from.y.lerp(self.to.y, smoothstep(share / Self::RISING)))
    }

    /// Whether a capsule of this `radius` has room all the way, and to stand at the end.
    pub fn has_room(&self, radius: f64, host: &mut impl Host) -> bool {
        if !host.has_room_to_stand(self.to) {
            return false;
        }
        // The places are half a radius apart, where a smooth step is half as fast again as its mean.
        let way = self.to - self.from;
        let longest = (way.y.abs() / Self::RISING).max(horizontal(way).length() / Self::CROSSING);
        let places = (3.0 * longest / radius).ceil();
        for index in 1..places as i64 {
            if !host.nearest_room(self.place_at(index as f64 / places), DVec3::Y).is_finite() {
                return false;
            }
        }
        true
    }
}
