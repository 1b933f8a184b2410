//! Warnings about a character's settings: values that contradict each other, or that the swimmer can never reach.

use crate::character::{CharacterSettings, Steering, terminal_speed};
use crate::property::Diagnostic;

/// With less immersion than this between Swim Depth and Leave Depth, small waves make the state flicker.
const MIN_STEADY_GAP: f64 = 0.03;

/// Takes whether a warning applies, the path of the property, and the message. It adds the warning if it applies.
type Warn<'a> = &'a mut dyn FnMut(bool, &str, String);

/// The warnings for these settings. Their paths are relative to the scene's `[character]` table.
pub fn of(settings: &CharacterSettings) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut warn = |applies: bool, path: &str, message: String| {
        if applies {
            warnings.push(Diagnostic::at(path, message));
        }
    };
    for check in [check_speeds, check_states, check_depths, check_moves] {
        check(settings, &mut warn);
    }
    warnings
}

/// The speed at which drag balances the thrust toward `wished`, if that is short of `wished`.
fn speed_short_of(wished: f64, acceleration: f64, friction: f64, quadratic: f64) -> Option<f64> {
    let balance = terminal_speed(acceleration * wished, friction, quadratic);
    (friction + quadratic * wished > acceleration && wished > 0.0).then_some(balance.max(0.0))
}

fn check_speeds(settings: &CharacterSettings, warn: Warn<'_>) {
    let swim = &settings.swim;
    let surface = settings.swim.handling(true);
    let is_limited_by_friction = swim.friction > swim.acceleration;
    let (path, cause) = if is_limited_by_friction {
        ("swim.friction", "friction is above acceleration")
    } else {
        ("swim.quadratic_drag", "at speed the drag is above acceleration")
    };
    let top = speed_short_of(swim.max_speed, swim.acceleration, swim.friction, swim.quadratic_drag);
    if let Some(top) = top {
        warn(true, path, format!("{cause}, so the swimmer reaches only {top:.2} of its {} m/s", swim.max_speed));
    }
    if let Some(speed) = speed_short_of(surface.max_speed, surface.acceleration, surface.friction, swim.quadratic_drag)
    {
        let message = format!(
            "the drag is above acceleration, so at the surface it reaches only {speed:.2} of its {} m/s",
            surface.max_speed
        );
        warn(top.is_none(), "swim.surface.friction", message);
    }
    let (name, wished) =
        if swim.rise_speed > 0.0 { ("rise_speed", swim.rise_speed) } else { ("sink_speed", swim.sink_speed) };
    if let Some(speed) = speed_short_of(wished, swim.acceleration, swim.friction + swim.braking, swim.quadratic_drag) {
        let cause = if swim.braking > 0.0 { "friction and braking cut" } else { "friction cuts" };
        warn(true, &format!("swim.{name}"), format!("{cause} it from {wished} to {speed:.2} m/s"));
    }
}

fn check_states(settings: &CharacterSettings, warn: Warn<'_>) {
    let swim = &settings.swim;
    let sensor = &settings.sensor;
    warn(!swim.enabled, "swim.enabled", "Swim is off, so the character sinks and walks along the bottom".to_owned());
    warn(!sensor.enabled, "sensor.enabled", "without the sensor the character never swims".to_owned());
    warn(
        sensor.leave_fluid_height > sensor.enter_fluid_height.max(swim.swim_depth),
        "sensor.leave_fluid_height",
        "it is above Enter Fluid Height, so swimming can start and stop every tick".to_owned(),
    );
    warn(
        swim.enabled && settings.fall.enabled && settings.fall.priority > swim.priority,
        "fall.priority",
        "Fall can always run, so above Swim's priority the character never swims".to_owned(),
    );
    warn(!settings.fall.enabled, "fall.enabled", "without Fall the character hangs still in the air".to_owned());
    warn(
        settings.radius > settings.height / 2.0,
        "radius",
        "it is more than half the height, so half the height is used".to_owned(),
    );
}

fn check_depths(settings: &CharacterSettings, warn: Warn<'_>) {
    let swim = &settings.swim;
    let float_line = settings.swim.float_line();
    let gap = swim.swim_depth - swim.leave_depth;
    warn(
        gap < MIN_STEADY_GAP - 1e-9,
        "swim.leave_depth",
        format!(
            "it is only {:.1} cm of water under Swim Depth, so a ripple can start and stop the swim",
            100.0 * gap * settings.height
        ),
    );
    let path = if float_line > swim.float_depth { "swim.leave_depth" } else { "swim.float_depth" };
    warn(
        float_line > 1.0,
        path,
        format!("it floats at an immersion of {float_line:.2}, so the swimmer can never surface"),
    );
    warn(
        settings.moves.breath.enabled && float_line <= 1.0 && float_line > settings.eye_height,
        path,
        format!("it floats at an immersion of {float_line:.2}, with its eye under the surface, so it cannot breathe"),
    );
    let lowest = settings.capsule_height(false, true);
    warn(
        lowest > swim.swim_height * settings.height + 1e-9,
        "swim.swim_height",
        format!("the capsule is never lower than it is wide, so it is {lowest:.2} m high while diving"),
    );
    warn(
        matches!(swim.steering, Steering::Body | Steering::Fly) && swim.pitch_limit == 0.0,
        "swim.pitch_limit",
        format!(
            "with `{}` steering it swims along its pitch, so it can neither dive nor come up",
            swim.steering.name()
        ),
    );
}

fn check_moves(settings: &CharacterSettings, warn: Warn<'_>) {
    let swim = &settings.swim;
    let dash = &settings.moves.dash;
    let chained_dashes = if dash.chain_window > 0.0 { dash.chain_limit as f64 } else { 0.0 };
    let dashing = if dash.enabled { dash.speed * (1.0 + dash.chain_bonus * chained_dashes) } else { 0.0 };
    let swimming = swim.max_speed * settings.speed_scale * swim.sprint_scale.max(1.0) * swim.vertical_speed_scale;
    let steepest =
        if swim.steering == Steering::Body { libm::sin(swim.pitch_limit.min(90.0).to_radians()) } else { 1.0 };
    let fastest = (swimming.max(dashing) * steepest).max(swim.rise_speed);
    warn(
        swim.breach.speed > fastest + 1e-9,
        "swim.breach_speed",
        format!("by its own power it rises at {fastest:.2} m/s at most, so it never breaches"),
    );
    warn(
        dash.enabled && dash.cost > 0.0 && !settings.moves.stamina.enabled,
        "dash.cost",
        "stamina is off, so a dash costs nothing".to_owned(),
    );
}
