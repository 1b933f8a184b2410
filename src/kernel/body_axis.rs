//! Turns the `body` collider about its centre, so that it lies along a swimmer and stands up again afterwards.
//!
//! Each tick it chooses the axis that the body should have, and turns toward that as far as there is room.

use glam::{DVec2, DVec3, FloatExt};

use super::body::{Body, State};
use super::host::Host;
use super::math::{
    angle_between, at_height, heading_vector, horizontal, horizontal_side, look_vector, pitch_of, rotate_toward,
    side_toward, smoothstep,
};
use super::memory::Memory;
use super::plane;
use super::sensor;
use super::settings::CharacterSettings;
use super::swim::settings::SwimCollider;
use super::tick::Tick;
use super::wriggle;

/// The axis covers this share of its way each second, within these limits in degrees a second.
const TURN_GAIN: f64 = 20.0;
const MIN_TURN_RATE: f64 = 90.0;
const MAX_TURN_RATE: f64 = 360.0;
/// A turn of less than 5 degrees, whose cosine this is, needs no look at how much room there is.
const SMALL_TURN: f64 = 0.9962;
/// At the surface the head is raised by this many degrees, and the eye is this many heights above the water.
const SURFACE_PITCH: f64 = 14.0;
const EYE_CLEARANCE: f64 = 0.06;
/// The body has left the surface once the top of a standing head would be this many heights under it.
const SURFACE_DEPTH: f64 = 0.3;
/// The collider rises to the surface, and leaves it, at this many heights a second.
const LIFT_SPEED: f64 = 1.1;
/// A roof presses the collider down by at most this many heights a second, so that no wedge makes the eye jump.
const MAX_DUCK_SPEED: f64 = 5.0;
/// A turn adds at most this many heights a second to the speed of a moving body.
const MAX_SQUEEZE_SPEED: f64 = 0.8;
/// The body lies flat at this share of full input, or while it glides faster than this many heights a second.
const FLAT_EFFORT: f64 = 0.3;
const FLAT_SPEED: f64 = 0.7;
/// A glide slower than this many heights a second leaves the body upright.
const UPRIGHT_SPEED: f64 = FLAT_SPEED / 3.0;
/// It stands up over the last of these heights of depth before the water is too shallow to swim in.
const SHALLOWS: f64 = 0.2;
/// A body that can neither stand nor move at this many heights a second crawls for this long.
const JAMMED_SPEED: f64 = 0.1;
const CRAWL_SECONDS: f64 = 0.6;
/// It begins to turn this many seconds before it would run into something.
const LOOK_AHEAD: f64 = 0.25;
/// At rest it looks for obstacles this many of its lengths from its centre, which is just past its head.
const RESTING_REACH: f64 = 0.6;
/// A surface whose normal points further up or down than this is a floor or a roof, and any other is a wall.
const FLOOR_NORMAL: f64 = 0.7;
/// It meets a surface head-on when less than this share of its axis lies along that surface.
const HEAD_ON: f64 = 0.4;

/// Turns and raises the collider for one tick. Turning may push the body's feet away from a solid.
pub fn turn(body: &mut Body, memory: &mut Memory, settings: &CharacterSettings, tick: &Tick, host: &mut impl Host) {
    memory.pose.is_stranded = sensor::is_aground(body, settings);
    memory.pose.crawl_time = (memory.pose.crawl_time - tick.dt).max(0.0);
    memory.pose.wriggle_time = (memory.pose.wriggle_time - tick.dt).max(0.0);
    let old_axis = body.axis;
    if memory.pose.wriggle_time == 0.0 || memory.moves.mantle.is_under_way() {
        turn_toward_wanted(body, memory, settings, tick, host);
    }
    let is_steered = tick.movement != DVec2::ZERO || memory.swim.effort > 0.0;
    let is_held = memory.swim.is_blocked || body.velocity.length() < JAMMED_SPEED * body.height;
    if !is_steered || !is_held || body.axis == DVec3::Y || memory.moves.mantle.is_under_way() {
        return;
    }
    if memory.pose.wriggle_time > 0.0 || wriggle::is_wedged(body, old_axis, tick.dt, host) {
        let pitch = if body.state == State::Swim { memory.pose.pitch } else { 0.0 };
        let travel = look_vector(DVec2::new(body.facing, pitch));
        wriggle::turn(body, &mut memory.pose, travel, settings.is_side_on(), tick.dt, host);
    }
}

/// Turns toward the axis that the body should have, as far as there is room.
fn turn_toward_wanted(
    body: &mut Body,
    memory: &mut Memory,
    settings: &CharacterSettings,
    tick: &Tick,
    host: &mut impl Host,
) {
    let dt = tick.dt;
    let is_aground = sensor::is_aground(body, settings);
    let mut wanted = choose_axis(body, memory, settings, host);
    // A side-on body faces out of its plane while it turns round, and some choices follow its facing.
    if settings.is_side_on() && wanted.z != 0.0 {
        wanted = plane::fold(wanted);
    }
    let mut turn_share = memory.pose.turn_damper.update(wanted - body.axis * body.axis.dot(wanted), dt);
    // A body that is leaving the water must be on its feet in time.
    if is_aground || memory.moves.mantle.is_under_way() {
        turn_share = 1.0;
    }
    let angle = angle_between(body.axis, wanted);
    let rate = (TURN_GAIN * angle).clamp(MIN_TURN_RATE, MAX_TURN_RATE) * turn_share;
    let lift_left = surface_lift(body, body.axis, memory) - body.lift;
    let lift_speed = LIFT_SPEED * body.height * memory.pose.lift_damper.update(DVec3::Y * lift_left, dt);
    let is_at_surface = !is_aground && wanted != DVec3::Y && surface_share(body, memory) > 0.0;
    // A whole step may not fit where a part of it does.
    for share in [1.0, 0.4, 0.1] {
        let axis =
            if angle <= rate * dt * share { wanted } else { rotate_toward(body.axis, wanted, rate * dt * share) };
        // The lift makes up for a turn at once, so that the eye does not dip as the body lies down, or hop as it stands.
        let eye_rise = (axis.y - body.axis.y).max(0.0) * body.eye_offset().abs();
        let eye_drop = (body.axis.y - axis.y).max(0.0) * body.eye_offset().abs();
        let max_change = lift_speed * dt * share;
        let lift = surface_lift(body, axis, memory)
            .clamp(body.lift - max_change - eye_rise, body.lift + max_change + eye_drop);
        if axis == body.axis && lift == body.lift {
            return;
        }
        let rise = if is_aground { rise_off_bed(body, axis, lift) } else { 0.0 };
        if try_pose(body, axis, lift, rise, is_at_surface, dt, host) {
            memory.pose.axis = body.axis;
            memory.pose.lift = body.lift;
            memory.pose.is_stranded = is_aground && wanted != DVec3::Y;
            return;
        }
    }
    // A body that has jammed while it stood up may have its head behind a lintel, so it lies down to get out.
    if wanted == DVec3::Y && tick.movement != DVec2::ZERO && body.velocity.length() < JAMMED_SPEED * body.height {
        memory.pose.crawl_time = CRAWL_SECONDS;
    }
}

/// How far the body must rise to keep its lower end at the height of the bed under its centre. On the edge of a reef,
/// standing up would otherwise swing the legs into the reef's side, and lever the body back off.
fn rise_off_bed(body: &Body, axis: DVec3, lift: f64) -> f64 {
    let bed = body.water.surface.unwrap_or(0.0) - body.water.depth;
    let bottom = body.center().y - body.reach_below(body.axis);
    let sunk = body.reach_below(axis) - body.reach_below(body.axis) + body.lift - lift;
    (bed - (bottom - sunk)).min(sunk).max(0.0)
}

/// Gives the collider this `axis` and `lift`, and a `rise`, if there is room nearby. Returns whether there was.
fn try_pose(
    body: &mut Body,
    axis: DVec3,
    lift: f64,
    rise: f64,
    is_at_surface: bool,
    dt: f64,
    host: &mut impl Host,
) -> bool {
    let raised = body.feet + DVec3::Y * (lift + rise);
    let room = host.nearest_room(raised, axis);
    // A wedge could otherwise move the body much further than its ends have moved.
    let travel = axis.distance(body.axis) * body.stature / 2.0 + (lift - body.lift).abs();
    if !room.is_finite() || room.distance(raised) > 2.0 * travel {
        return false;
    }
    if (raised.y - room.y).min(lift) > MAX_DUCK_SPEED * body.height * dt {
        return false;
    }
    // At a bend, a turn against both walls squeezes the body on ahead, which would be a lurch. A slower turn does not.
    let is_moving = horizontal(body.velocity).length() > JAMMED_SPEED * body.height;
    let squeeze = horizontal(room - raised).dot(horizontal(body.velocity).normalize_or_zero());
    if is_moving && squeeze > MAX_SQUEEZE_SPEED * body.height * dt {
        return false;
    }
    // A roof takes away lift before it moves the feet, or the two would chase each other.
    // A floor likewise keeps it from losing lift, while the body still lies along the surface.
    let kept = if is_at_surface { (body.lift - lift).max(0.0) } else { 0.0 };
    body.lift = (lift + (room.y - raised.y).min(kept)).max(0.0);
    body.axis = axis;
    if room != raised || rise > 0.0 {
        body.feet = room - DVec3::Y * body.lift;
    }
    true
}

fn choose_axis(body: &Body, memory: &Memory, settings: &CharacterSettings, host: &mut impl Host) -> DVec3 {
    let can_lie = settings.swim.collider == SwimCollider::Body;
    let swims = can_lie && is_swimming(body, memory);
    let mut travel = if swims { memory.pose.forward(body.facing) } else { at_height(heading_vector(body.facing), 0.0) };
    let mut wanted = DVec3::Y;
    if swims {
        wanted = swimming_axis(body, travel, memory, settings);
    } else if can_lie && memory.moves.breach.is_in_flight && body.velocity != DVec3::ZERO {
        travel = body.velocity.normalize();
        wanted = travel;
    }
    let is_side_on = settings.is_side_on();
    if is_side_on {
        travel = plane::fold(travel);
        wanted = plane::fold(wanted);
    }
    if memory.pose.crawl_time > 0.0 && wanted == DVec3::Y && body.axis != DVec3::Y {
        return at_height(horizontal(body.axis).normalize_or(heading_vector(body.facing)), 0.0);
    }
    if wanted != DVec3::Y {
        wanted = along_obstacle(body, travel, wanted, surface_share(body, memory), is_side_on, host);
    }
    if body.axis.dot(wanted) > SMALL_TURN {
        return wanted;
    }
    // In a tunnel that is too tight for the wanted axis, the body keeps to the way that it is going.
    let center = body.center();
    if !has_length_for_body(body, center, wanted, host) {
        if !has_length_for_body(body, center, travel, host) {
            return body.axis;
        }
        wanted = travel;
    }
    let toward = if is_side_on { plane::waypoint(body.axis, wanted) } else { waypoint(body, wanted) };
    if wanted.dot(body.axis) >= 0.0 || can_swing(body, side_toward(body.axis, toward), wanted, host) {
        return toward;
    }
    // To turn round in a low slot it swings sideways. With no room for that either, it goes feet first.
    let side = horizontal_side(body.axis);
    if !is_side_on && can_swing(body, side, wanted, host) {
        return if side.dot(wanted) < 0.0 { -side } else { side };
    }
    -wanted
}

/// What the body turns toward on its way to `wanted`. Between straight up and straight down it bends forward.
fn waypoint(body: &Body, wanted: DVec3) -> DVec3 {
    let turns_over = body.axis.dot(wanted) < -SMALL_TURN && wanted.y.abs() > SMALL_TURN;
    if turns_over { at_height(heading_vector(body.facing), 0.0) } else { wanted }
}

/// A mantle is part of the swim's state, but the body stands up for it.
fn is_swimming(body: &Body, memory: &Memory) -> bool {
    body.state == State::Swim && !memory.moves.mantle.is_under_way()
}

/// The axis in open water: along the `travel` of a body that strokes or glides, and upright at rest or in the shallows.
fn swimming_axis(body: &Body, travel: DVec3, memory: &Memory, settings: &CharacterSettings) -> DVec3 {
    let speed = (body.velocity - body.water.velocity).dot(travel) / body.height;
    let effort = (memory.swim.effort / FLAT_EFFORT).max((speed - UPRIGHT_SPEED) / (FLAT_SPEED - UPRIGHT_SPEED));
    // A flyer who is steered under water lies along its attitude, so that the player can see that.
    let is_held = memory.swim.hold_time > 0.0 && !memory.swim.stayed_up;
    let flatness = smoothstep(effort.max(f64::from(is_held))) * depth_share(body, settings);
    let share = surface_share(body, memory);
    let mut pitch = memory.pose.pitch;
    if share > 0.0 {
        let raised = SURFACE_PITCH + pitch_of(DVec3::new(1.0, surface_slope(body), 0.0));
        pitch = pitch.lerp(pitch.max(raised), share);
    }
    if flatness == 1.0 && share == 0.0 && pitch < 90.0 {
        return travel;
    }
    if flatness == 0.0 || pitch >= 90.0 {
        return DVec3::Y;
    }
    look_vector(DVec2::new(body.facing, pitch.lerp(90.0, 1.0 - flatness)))
}

/// Lays the `wanted` axis along any floor, roof or wall that the body is about to `travel` into.
fn along_obstacle(
    body: &Body,
    travel: DVec3,
    wanted: DVec3,
    at_surface: f64,
    is_side_on: bool,
    host: &mut impl Host,
) -> DVec3 {
    let reach = RESTING_REACH * body.stature + LOOK_AHEAD * body.velocity.dot(travel).max(0.0);
    // The rays ignore the lift. It follows the axis, so a ray that moved with it would hit and miss an edge by turns.
    let middle = body.center() - DVec3::Y * body.lift;
    let mut normal = DVec3::ZERO;
    if at_surface > 0.0 {
        // A swimmer with its head out meets what floats, such as a boat or a pontoon.
        let chest = middle + DVec3::Y * (body.stature / 4.0 * at_surface);
        normal = host.cast_ray(chest, chest + travel * reach).normal;
    }
    if normal == DVec3::ZERO {
        normal = host.cast_ray(middle, middle + travel * reach).normal;
    }
    if is_side_on {
        normal = plane::flatten(normal).normalize_or_zero();
    }
    if wanted.dot(normal) >= 0.0 {
        return wanted;
    }
    let along = wanted - normal * wanted.dot(normal);
    // Head-on there is no way along the surface, so it stands against a wall and faces ahead on a floor.
    let resting = if normal.y.abs() < FLOOR_NORMAL { DVec3::Y } else { at_height(heading_vector(body.facing), 0.0) };
    let axis = along + (resting - normal * resting.dot(normal)) * (HEAD_ON - along.length()).max(0.0);
    if axis.length() < 0.01 {
        return body.axis;
    }
    if is_side_on { plane::fold(axis.normalize()) } else { axis.normalize() }
}

/// Whether there is room to turn round by way of `side`, both here and a little way along the `wanted` axis.
fn can_swing(body: &Body, side: DVec3, wanted: DVec3, host: &mut impl Host) -> bool {
    has_length_for_body(body, body.center(), side, host)
        && has_length_for_body(body, body.center() + wanted * (body.stature / 2.0), side, host)
}

/// Whether the line through `center` along `direction` is clear for the collider's length.
fn has_length_for_body(body: &Body, center: DVec3, direction: DVec3, host: &mut impl Host) -> bool {
    let ahead = host.cast_ray(center, center + direction * body.stature);
    if ahead.normal == DVec3::ZERO {
        return true;
    }
    host.cast_ray(center, ahead.point - direction * body.stature).normal == DVec3::ZERO
}

/// How far a collider along `axis` must be raised to bring its eye out of the water, where a standing eye would be.
fn surface_lift(body: &Body, axis: DVec3, memory: &Memory) -> f64 {
    let share = surface_share(body, memory);
    if share == 0.0 || axis == DVec3::Y {
        return 0.0;
    }
    let ahead = horizontal(axis).dot(heading_vector(body.facing)) * body.eye_offset();
    let clear = body.water.surface.unwrap_or(0.0) + surface_slope(body) * ahead + EYE_CLEARANCE * body.height;
    let center = body.feet.y + body.stature / 2.0;
    let eye = center + axis.y.max(0.0) * body.eye_offset();
    (clear.min(center + body.eye_offset()) - eye).max(0.0) * share
}

/// How much the body lies along the surface: 1 for a swimmer with its head out, and 0 for a diver.
fn surface_share(body: &Body, memory: &Memory) -> f64 {
    let Some(surface) = body.water.surface else { return 0.0 };
    if !is_swimming(body, memory) || memory.swim.dives || body.water.normal.y < sensor::MIN_UPWARD_NORMAL {
        return 0.0;
    }
    1.0 - smoothstep((surface - body.feet.y - body.height) / (SURFACE_DEPTH * body.height))
}

/// How far the surface rises for each metre ahead.
fn surface_slope(body: &Body) -> f64 {
    -horizontal(body.water.normal).dot(heading_vector(body.facing)) / body.water.normal.y.max(sensor::MIN_UPWARD_NORMAL)
}

/// How flat the water's depth lets the body lie: 0 where a swim must end, and 1 in deeper water.
fn depth_share(body: &Body, settings: &CharacterSettings) -> f64 {
    smoothstep(sensor::spare_depth(body, settings) / (SHALLOWS * body.height))
}
