//! The swims that every language must reproduce. A tunable that matters in none of them fails a test here, so a move
//! cannot be added to the Rust step alone.

use serde_json::{Value, json};
use swimlab::DVec3;

use crate::export::{HOSTILE, exported_json};
use crate::fixture::*;
use crate::scene;
use crate::styles::preset_names;

/// From when, then right, forward, heading, pitch, and the buttons: Jump, Crouch, Sprint, Dash, F for Stroke, and R to roll.
type Play = &'static [(f64, [f64; 4], &'static str)];

/// It drops in, surfaces, jumps out, swims along the surface, dives, turns, dashes, leaps, glides and rests.
const TOUR: Play = &[
    (0.0, [0.0, 0.0, 0.0, 0.0], ""),
    (0.5, [0.0, 0.0, 0.0, 0.0], "J"),
    (2.4, [0.0, 1.0, 10.0, 5.0], ""),
    (2.8, [0.6, 1.0, 40.0, -8.0], "S"),
    (3.4, [0.0, 1.0, 40.0, 0.0], "J"),
    (5.0, [0.0, 1.0, 40.0, -22.0], ""),
    (5.6, [0.0, 1.0, 170.0, -60.0], "CS"),
    (6.2, [-1.0, 0.4, -120.0, 20.0], ""),
    (7.0, [0.0, 0.0, -120.0, 0.0], ""),
    (7.5, [0.0, 1.0, -20.0, -10.0], "D"),
    (7.7, [0.0, 1.0, -20.0, -10.0], ""),
    (8.2, [0.0, 1.0, -20.0, 10.0], "D"),
    (8.4, [0.0, 1.0, -20.0, 10.0], ""),
    (8.9, [0.0, 1.0, -20.0, 70.0], "SD"),
    (9.5, [0.0, 1.0, -20.0, 70.0], "SJ"),
    (11.5, [0.0, 0.0, -20.0, 0.0], ""),
    (14.0, [0.0, 0.0, -20.0, 0.0], "C"),
    (14.2, [0.0, 0.0, -20.0, 0.0], ""),
    (16.0, [0.0, 0.0, -20.0, 0.0], ""),
];

/// It sprints until it is spent, rests, dives until it is out of breath, and does both again.
const ENDURANCE: Play = &[
    (0.0, [0.0, 1.0, 0.0, 0.0], "S"),
    (2.0, [0.0, 1.0, 0.0, 0.0], ""),
    (3.0, [0.0, 1.0, 0.0, 0.0], "D"),
    (3.5, [0.0, 1.0, 30.0, -50.0], "SC"),
    (8.5, [0.0, 1.0, 0.0, 0.0], ""),
    (9.0, [0.0, 1.0, 0.0, -50.0], "CD"),
    (13.0, [0.0, 0.0, 0.0, 0.0], ""),
];

/// It presses Jump a little too deep, and again at the surface.
const EARLY_JUMP: Play = &[
    (0.0, [0.0, 1.0, 0.0, 80.0], ""),
    (0.5, [0.0, 1.0, 0.0, 80.0], "J"),
    (0.55, [0.0, 1.0, 0.0, 80.0], ""),
    (3.0, [0.0, 0.0, 0.0, 0.0], ""),
];

/// It turns where it is, loops, rolls, climbs to the surface, leaps, dives again and rests.
const AEROBATICS: Play = &[
    (0.0, [1.0, 0.0, 0.0, 0.0], ""),
    (0.5, [0.0, -1.0, 0.0, 0.0], "F"),
    (3.3, [0.3, 0.0, 0.0, 0.0], "FR"),
    (3.9, [0.0, 0.0, 0.0, 0.0], "FD"),
    (5.5, [0.0, -1.0, 0.0, 0.0], "FS"),
    (5.9, [0.0, 0.0, 0.0, 0.0], "FS"),
    (9.0, [-0.5, 0.7, 0.0, 0.0], "F"),
    (9.8, [0.0, 0.0, 0.0, 0.0], ""),
    (12.5, [0.0, 0.0, 0.0, 0.0], ""),
];

const TO_THE_LEDGE: Play = &[(0.0, [0.0, 1.0, 0.0, 0.0], ""), (1.2, [0.0, 0.0, 0.0, 0.0], ""), (2.0, [0.0; 4], "")];

const STILL: Play = &[(0.0, [0.0, 0.0, 0.0, 0.0], ""), (0.5, [0.0; 4], "")];

/// It swims along, looks down, which lifts the camera, and then runs out of breath and steers on.
const TUNNEL: Play = &[(0.0, [0.0, 1.0, 0.0, 0.0], ""), (0.6, [0.0, 1.0, 30.0, -25.0], ""), (4.0, [0.0; 4], "")];

/// Each has its wavelength, amplitude, direction and steepness.
const SWELL: &[[f64; 4]] = &[[14.0, 0.35, 30.0, 0.5], [5.0, 0.1, -70.0, 1.0]];

const FOLLOWED: &str = "camera = { follow_rate = 90, follow_delay = 0.2, water_line = 'avoid', offset = [0.4, 0.2], \
    speed_field_of_view = 15, pitch_limits = [-50, 60], under_water = { distance = 3, lag = 0.2, field_of_view = 75 } }";
const HEAVY: &str = "character.swim = { thrust = 'constant', braking = 1, quadratic_drag = 0.2, turn_friction = 2, \
    rise_speed = 0.5, idle_delay = 0.4, bob_frequency = 0.7, dive_by = 'button', dive_speed = 3, swim_height = 0.4, \
    entry_speed_kept = 0.6, stroke_rate = 1.3, vertical_speed_scale = 0.8, surface_speed_scale = 1.1, \
    surface = { max_speed = 2.5, acceleration = 3, friction = 1.5, turn_rate = 100, steering = 'level' } }";
const AGILE: &str = "character = { swim = { steering = 'body', turn_acceleration = 500, bank = 40, pitch_rate = 140, \
    pitch_limit = 65, breach_speed = 3.3, breach_scale = 1.2, limit_speed = false }, \
    dash = { enabled = true, cooldown = 0.52, chain_window = 0.21, chain_limit = 2 } }";
const METERED: &str = "character = { swim.tread_water = true, dash = { enabled = true, cost = 0.3 }, \
    stamina = { enabled = true, seconds = 1.5, refill_delay = 0.5, refill_seconds = 1 }, \
    breath = { enabled = true, seconds = 2, when_empty = 'rise' } }";
const SMALL: &str = "character = { height = 1.5, speed_scale = 1.2, body_facing = 'view', swim.buoyancy = 1 }";
const FLYING: &str = "character = { swim = { steering = 'fly', turn_rate = 110, pitch_rate = 130, pitch_limit = 180, \
    bank = 30, breach_speed = 3 }, dash.enabled = true }";
const SIDE_ON: [&str; 2] =
    ["character = { plane = 'xy', dash.enabled = true }", "camera = { view = 'side', distance = 9 }"];
const LYING: &str = "character.swim.collider = 'body'";
const OTHER_WORLD: &str = "world = { tick_rate = 144, gravity = 14 }";

/// The C++ and the C# learn of a change of state a tick after swimlab, and their cameras ease from then.
const CAMERA_METRES: f64 = 0.15;
const CAMERA_DEGREES: f64 = 2.0;
/// The distance between the tips of two unit axes, which is about two degrees.
const MAX_AXIS_GAP: f64 = 0.035;

pub struct Vector {
    pub flags: Vec<String>,
    pub play: Play,
    /// The height of the feet.
    pub start: f64,
    /// The current, the density and the friction.
    pub fluid: [f64; 3],
    /// The top of a [`deck`].
    pub ledge: Option<f64>,
    /// The underside of a roof that is over everything.
    pub roof: Option<f64>,
    pub depth: f64,
    pub waves: &'static [[f64; 4]],
    /// The water is a river that falls this many metres for each metre along Z.
    pub fall: Option<f64>,
    pub units: &'static str,
}

/// The vectors that are made to try the tunables come first.
pub fn all() -> Vec<Vector> {
    let flags =
        |flag: &str, values: &[&str]| values.iter().flat_map(|value| [flag, value]).map(str::to_owned).collect();
    let tour = |flags| Vector {
        flags,
        play: TOUR,
        start: -0.5,
        fluid: [0.0, 1.0, 1.0],
        ledge: None,
        roof: None,
        depth: 60.0,
        waves: &[],
        fall: None,
        units: "metres",
    };
    let set = |values: &[&str]| tour(flags("--set", values));
    let elsewhere = |vector| Vector { fluid: [0.7, 1.2, 1.3], units: "centimetres", ..vector };
    let mut vectors = vec![
        set(&[HEAVY]),
        set(&[AGILE]),
        Vector { play: ENDURANCE, start: FLOAT_LINE, ..set(&[METERED]) },
        elsewhere(set(&[SMALL, OTHER_WORLD])),
        Vector { play: EARLY_JUMP, start: -4.0, ..set(&["character.swim.jump_buffer = 0.4"]) },
        Vector {
            play: TO_THE_LEDGE,
            start: FLOAT_LINE,
            ledge: Some(0.6),
            ..set(&["character.swim.mantle_height = 0.61"])
        },
        elsewhere(set(&[HEAVY, METERED, SMALL, OTHER_WORLD])),
        elsewhere(set(&[AGILE, OTHER_WORLD])),
        elsewhere(set(&[FOLLOWED])),
        set(&["camera.view = 'first_person'"]),
        Vector { waves: SWELL, ..set(&["character.swim.tread_water = true"]) },
        elsewhere(Vector { waves: SWELL, ..set(&["character.swim.bob_frequency = 0.6"]) }),
        Vector { play: TUNNEL, start: -4.0, roof: Some(-2.0), ..set(&[METERED, "character.swim.swim_height = 0.4"]) },
        Vector { play: STILL, start: -1.5, fall: Some(3.0), ..set(&[]) },
        set(&[LYING, AGILE]),
        Vector { play: AEROBATICS, start: -8.0, ..set(&[LYING, FLYING]) },
        elsewhere(Vector { play: AEROBATICS, start: -8.0, ..set(&[FLYING, "character.swim.pitch_limit = 60"]) }),
        elsewhere(set(&[LYING, SIDE_ON[0], SIDE_ON[1]])),
        elsewhere(Vector { play: ENDURANCE, start: FLOAT_LINE, ..set(&[LYING, METERED]) }),
        Vector { play: TUNNEL, start: -4.0, roof: Some(-2.0), ..set(&[LYING, METERED]) },
    ];
    // Each of the sensor's gates, a little open and a little shut.
    for gate in [
        "enter_fluid_height = 5.5",
        "enter_fluid_height = 5.6",
        "leave_fluid_height = 5.5",
        "activation_distance = -0.5",
        "activation_distance = -0.7",
    ] {
        vectors.push(Vector { play: STILL, start: -1.5, depth: 10.0, ..set(&[&format!("character.sensor.{gate}")]) });
    }
    for name in preset_names() {
        let vector = tour(flags("--preset", &[&name]));
        // The tour never presses Stroke, so a flyer would go nowhere in it.
        vectors.push(if name == "reef_flyer" { Vector { play: AEROBATICS, start: -8.0, ..vector } } else { vector });
    }
    vectors
}

impl Vector {
    pub fn seconds(&self) -> f64 {
        self.play.last().unwrap().0
    }

    pub fn flags(&self) -> Vec<&str> {
        self.flags.iter().map(String::as_str).collect()
    }

    pub fn scene(&self) -> Scene {
        let entry = |(time, [right, forward, heading, pitch], buttons): &(f64, [f64; 4], &str)| {
            let [jump, crouch, sprint, dash, stroke] = ['J', 'C', 'S', 'D', 'F'].map(|button| buttons.contains(button));
            let flight = format!("stroke = {stroke}; roll = {}", u8::from(buttons.contains('R')));
            let held = format!("jump = {jump}; crouch = {crouch}; sprint = {sprint}; dash = {dash}");
            at(*time, &format!("move = [{right}, {forward}]; look = [{heading}, {pitch}]; {held}; {flight}"))
        };
        let [flow, density, friction] = self.fluid;
        let mut water =
            format!("flow = [{flow}, 0]\ndensity = {density}\nfriction = {friction}\ndepth = {}", self.depth);
        if let Some(fall) = self.fall {
            let point = |z: f64| format!("{{ position = [0, {}, {z}], width = 40, depth = 60, speed = 0 }}", -fall * z);
            water = format!("[water.w]\nkind = 'river'\npoints = [{}, {}]", point(-9.0), point(9.0));
        } else {
            let wave = |[length, amplitude, direction, steepness]: &[f64; 4]| {
                format!(
                    "{{ wavelength = {length}, amplitude = {amplitude}, direction = {direction}, steepness = {steepness} }}"
                )
            };
            water = sea(&self.waves.iter().map(wave).collect::<Vec<_>>().join(", ")) + &water;
        }
        let roof = |under: f64| format!("[solids.roof]\nposition = [0, {}, 0]\nsize = [99, 1, 99]", under + 0.5);
        let solids = self.ledge.map(deck).or(self.roof.map(roof)).unwrap_or_default();
        let timeline: String = self.play.iter().map(entry).collect();
        scene!(HOSTILE, water, solids, character(self.start), timeline)
    }

    pub fn trace(&self, scene: &Scene) -> Trace {
        scene.run_with(self.seconds(), &[&self.flags()[..], &["--camera"]].concat())
    }

    /// `lines` are a language's ticks, from the first.
    pub fn assert_followed(&self, trace: &Trace, language: &str, lines: &[Value], metres: f64) {
        assert_eq!(lines.len(), trace.0.len() - 1, "{language} with {:?}", self.flags);
        // An engine keeps its own distance from a roof.
        let metres = if self.roof.is_some() { 0.03 } else { metres };
        for (line, ticks) in lines.iter().zip(trace.0.windows(2)) {
            let (body, camera) = (&ticks[1]["character"], &ticks[1]["camera"]);
            let is_near = |key: &str, within: f64| {
                let gap = (body.number(key) - line.number(key)).abs();
                gap.min((360.0 - gap).abs()) <= within
            };
            // Out of the water the pose is the engine's, and a meter that is off is null in the trace.
            let has_swum = ticks.iter().all(|tick| tick["character"]["state"] == "swim");
            let is_off = |meter: &str| body.get(meter).expect("the trace has every meter").is_null();
            let axis = (body["collider"].vector("head") - body["collider"].vector("tail")).normalize_or(DVec3::Y);
            let is_alike = line.position().distance(body.position()) < metres
                && line.vector("axis").distance(axis) < MAX_AXIS_GAP
                && (!has_swum || ["facing", "pitch", "bank"].iter().all(|key| is_near(key, 0.5)))
                && ["stamina", "breath"].iter().all(|key| is_off(key) || is_near(key, 0.02))
                && line["camera"].position().distance(camera.position()) < CAMERA_METRES
                && (line["camera"].number("field_of_view") - camera.number("field_of_view")).abs() < CAMERA_DEGREES;
            assert!(is_alike, "{language} with {:?} strays:\n{line}\n{}", self.flags, ticks[1]);
        }
    }
}

/// Each with its path, and values to try instead.
fn others(path: &str, value: &Value) -> Vec<(String, Value)> {
    let values = match value {
        Value::Object(table) => {
            return table.iter().flat_map(|(key, value)| others(&format!("{path}.{key}"), value)).collect();
        }
        Value::Null => vec![],
        Value::Bool(on) => vec![json!(!on)],
        Value::String(_) => {
            ["level", "view", "capped", "aim", "nothing", "upright", "body"].map(|choice| json!(choice)).to_vec()
        }
        number => {
            let number = number.as_f64().unwrap();
            if number == 0.0 { vec![] } else { vec![json!(number * 0.5), json!(number * 1.2)] }
        }
    };
    values.into_iter().map(|value| (path.to_owned(), value)).collect()
}

#[test]
fn every_tunable_of_the_swim_matters_in_some_vector() {
    let keys = |table: &Value| table.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let defaults = exported_json(&scene!(character(0.0)), &[])["character"].take();
    // The engine has its own ways on land, and chooses between its states.
    let is_of_the_swim =
        |key: &String| defaults[key].is_object() && !["walk", "fall", "climb", "sensor"].contains(&&**key);
    let mut unproven: Vec<String> = Vec::new();
    for table in keys(&defaults).into_iter().filter(is_of_the_swim) {
        for key in keys(&defaults[&table]) {
            let inner = defaults[&table][&key]
                .as_object()
                .map(|inner| inner.keys().map(|last| format!("{key}.{last}")).collect());
            unproven.extend(inner.unwrap_or(vec![key]).iter().map(|key| format!("character.{table}.{key}")));
        }
    }
    unproven.retain(|path| !["character.swim.priority", "character.swim.enabled"].contains(&&**path));
    for vector in all() {
        let scene = vector.scene();
        let run = |more: &[&str]| {
            scene.call(
                "run",
                &[&["--seconds", &vector.seconds().to_string(), "--every", "30"], &vector.flags()[..], more].concat(),
            )
        };
        let usual = run(&[]).out;
        for (path, value) in others("character", &exported_json(&scene, &vector.flags())["character"]) {
            if unproven.contains(&path) {
                let changed = run(&["--set", &format!("{path}={value}")]);
                unproven.retain(|other| *other != path || changed.status != 0 || changed.out == usual);
            }
        }
    }
    assert_eq!(unproven, [""; 0]);
}
