//! A random level, and the bot's input in it, as a scene file.

use fastrand::Rng;
use glam::{DQuat, DVec3, dvec3};

use super::{mesh, tuning};
use crate::property::rounded;

const PROP_SHAPES: &[&str] = &["box", "box", "sphere", "cylinder", "capsule"];
const SOLID_SHAPES: &[&str] = &["box", "box", "sphere", "cylinder", "capsule", "rock", "coral"];

pub const SECONDS: f64 = 40.0;
/// Half the width of the walled yard, for a character of the usual size.
const YARD: f64 = 6.0;
const FLOOR: f64 = -3.5;

#[derive(Clone)]
pub struct Level {
    /// The character, the world, the water and the yard.
    setting: String,
    /// A line each.
    pub objects: Vec<String>,
    inputs: Vec<(f64, String)>,
}

impl Level {
    pub fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let scale = random.choice([0.2, 1.0, 1.0, 1.0, 5.0]).unwrap();
        let mut dice = Dice { random, scale, objects: Vec::new() };
        let setting = [dice.character(), dice.water(), dice.yard()].concat();
        let makers = [
            Dice::stairs,
            Dice::wedge,
            Dice::overhang,
            Dice::rocks,
            Dice::mesh,
            Dice::tunnel,
            Dice::air_pocket,
            Dice::boat,
            Dice::open_boat,
            Dice::flotsam,
            Dice::moving_solid,
            Dice::moored_buoy,
            Dice::swimmer,
        ];
        // A side-on character meets only what is near its plane.
        let depth = if setting.contains("xy") { 1.5 } else { YARD };
        for _ in 0..dice.random.usize(3..9) {
            let place = dvec3(dice.between(-YARD, YARD), dice.between(-2.0, 0.6), dice.between(-depth, depth));
            let heading = dice.between(-180.0, 180.0);
            dice.random.choice(makers).unwrap()(&mut dice, place, heading);
        }
        if dice.random.u8(..4) == 0 {
            dice.terrain();
        }
        Self { setting, inputs: dice.inputs(), objects: dice.objects }
    }

    pub fn end_after(&mut self, time: f64) {
        self.inputs.retain(|(at, _)| *at <= time);
        self.inputs.push((rounded(time + 0.5, 2), String::new()));
    }

    pub fn text(&self) -> String {
        let inputs: String = self.inputs.iter().map(|(at, keys)| format!("    {{ at = {at}{keys} }},\n")).collect();
        format!("format = 1\n{}{}timeline = [\n{inputs}]\n", self.setting, self.objects.concat())
    }
}

/// Its lengths are for a character of the usual size, and are written times `scale`.
struct Dice {
    random: Rng,
    scale: f64,
    objects: Vec<String>,
}

fn turned(heading: f64, offset: DVec3) -> DVec3 {
    DQuat::from_rotation_y(heading.to_radians()) * offset
}

impl Dice {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        rounded(low + (high - low) * self.random.f64(), 2)
    }

    fn vector(&mut self, low: f64, high: f64) -> DVec3 {
        dvec3(self.between(low, high), self.between(low, high), self.between(low, high))
    }

    fn length(&self, length: f64) -> f64 {
        rounded(length * self.scale, 4)
    }

    fn lengths(&self, lengths: DVec3) -> DVec3 {
        lengths.map(|length| self.length(length))
    }

    fn placed(&self, position: DVec3, rotation: DVec3, size: DVec3) -> String {
        let rotation = rotation.map(|angle| rounded(angle, 2));
        format!("position = {}, rotation = {rotation}, size = {}", self.lengths(position), self.lengths(size))
    }

    fn add(&mut self, table: &str, keys: String) {
        self.objects.push(format!("{table}.o{} = {{ {keys} }}\n", self.objects.len()));
    }

    fn character(&mut self) -> String {
        let rate = self.random.choice([30, 60, 60, 240]).unwrap();
        let tuning = tuning::random(&mut self.random, self.scale);
        format!("world.tick_rate = {rate}\ncharacter.position = {}\n{tuning}", self.lengths(DVec3::Y * 7.0))
    }

    fn water(&mut self) -> String {
        let [level, flow, amplitude] = [[0.0, 0.0, -1.0, -3.0], [0.0, 0.0, 0.5, 1.5], [0.0, 0.0, 0.1, 0.25]]
            .map(|choices| self.random.choice(choices).unwrap() * self.scale);
        let wave = format!("{{ wavelength = {}, amplitude = {amplitude} }}", self.length(9.0));
        format!(
            "water.sea = {{ kind = 'ocean', level = {level}, flow = [{flow}, 0], shore_fade = 0, waves = [{wave}] }}\n"
        )
    }

    fn yard(&mut self) -> String {
        let block = |(index, center): (usize, DVec3)| {
            format!("solids.yard{index} = {{ {} }}\n", self.placed(center, DVec3::ZERO, DVec3::splat(60.0)))
        };
        let walls = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].map(|side| side * (YARD + 30.0));
        walls.into_iter().chain([DVec3::Y * (FLOOR - 30.0)]).enumerate().map(block).collect()
    }

    fn terrain(&mut self) {
        let (seed, high) = (self.random.u8(..), self.between(-1.0, 3.0));
        let [side, low, high, hills] = [4.0 * YARD, FLOOR - 1.0, high, 2.5].map(|length| self.length(length));
        let hills = hills.max(1.0);
        self.objects.push(format!(
            "terrain = {{ seed = {seed}, size = [{side}, {side}], low = {low}, high = {high}, feature_size = {hills}, roughness = 1, resolution = 40 }}\n"
        ));
    }

    fn stairs(&mut self, place: DVec3, heading: f64) {
        let (rise, tread, width) = (self.between(0.1, 0.35), self.between(0.15, 0.5), self.between(0.8, 4.0));
        let thickness = self.random.choice([0.06, rise, 4.0]).unwrap();
        for step in 0..self.random.i32(3..10) {
            let along = f64::from(step - 3);
            let center = place + turned(heading, dvec3(0.0, along * rise - thickness / 2.0, along * tread));
            self.add("solids", self.placed(center, DVec3::Y * heading, dvec3(width, thickness, tread)));
        }
    }

    /// Two slabs that close toward the ground, the sky or one end.
    fn wedge(&mut self, place: DVec3, heading: f64) {
        let (apart, tilt, splay) = (self.between(0.2, 1.2), self.between(-40.0, 40.0), self.between(0.0, 25.0));
        for side in [-1.0, 1.0] {
            let center = place + turned(heading, DVec3::X * apart * side);
            let rotation = dvec3(0.0, heading + splay * side, tilt * side);
            self.add("solids", self.placed(center, rotation, dvec3(0.3, 4.0, 5.0)));
        }
    }

    fn overhang(&mut self, place: DVec3, heading: f64) {
        let (slope, size) = (self.between(0.0, 60.0) * f64::from(self.random.bool()), self.vector(1.5, 5.0));
        let thickness = self.between(0.03, 0.6);
        self.add("solids", self.placed(place + DVec3::Y, dvec3(slope, heading, 0.0), size.with_y(thickness)));
    }

    /// A square tunnel that is too low to stand in.
    fn tunnel(&mut self, place: DVec3, heading: f64) {
        let (width, length) = (self.between(0.7, 1.5), self.between(2.0, 5.0));
        let center = place - DVec3::Y;
        for side in [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y] {
            let size =
                DVec3::select(side.cmpeq(DVec3::ZERO), dvec3(width + 0.4, width + 0.4, length), DVec3::splat(0.2));
            let position = center + turned(heading, side * (width / 2.0 + 0.1));
            self.add("solids", self.placed(position, DVec3::Y * heading, size));
        }
    }

    /// Air that is held under a roof, as in a diving bell.
    fn air_pocket(&mut self, place: DVec3, heading: f64) {
        let size = dvec3(self.between(1.5, 4.0), self.between(0.3, 1.2), self.between(1.5, 4.0));
        let top = place.with_y(place.y.min(-0.6));
        self.add("solids", self.placed(top + DVec3::Y * 0.1, DVec3::Y * heading, size.with_y(0.2)));
        self.add("exclusions", self.placed(top - DVec3::Y * size.y / 2.0, DVec3::Y * heading, size));
    }

    fn lump(&mut self, shapes: &[&str], place: DVec3, largest: f64) -> String {
        let shape = self.random.choice(shapes).unwrap();
        let (rotation, size) = (self.vector(-90.0, 90.0), self.vector(0.3, largest));
        format!("shape = '{shape}', {}", self.placed(place, rotation, size))
    }

    fn rocks(&mut self, place: DVec3, _: f64) {
        for _ in 0..self.random.usize(2..7) {
            let offset = self.vector(-1.5, 1.5);
            let rock = self.lump(SOLID_SHAPES, place + offset, 3.0);
            self.add("solids", rock);
        }
    }

    fn mesh(&mut self, place: DVec3, heading: f64) {
        let (file, position, scale) = (self.random.choice(mesh::FILES).unwrap(), self.lengths(place), self.scale);
        let keys = format!("position = {position}, rotation = [0, {heading}, 0], scale = {scale}");
        self.add("solids", format!("shape = 'mesh', file = '{file}', {keys}"));
    }

    /// Props drop in from above the rest, each from its own height, so that none starts inside anything.
    fn drop_point(&self, place: DVec3) -> DVec3 {
        let above = self.objects.iter().filter(|line| line.starts_with("props")).count() as f64;
        (place * 0.45).with_y(11.0 + 4.0 * above)
    }

    fn boat(&mut self, place: DVec3, heading: f64) {
        let hull = dvec3(self.between(1.5, 3.0), self.between(0.3, 1.0), self.between(2.5, 5.0));
        let cabin = self.placed(DVec3::Y * (hull.y / 2.0 + 0.6), DVec3::ZERO, dvec3(1.0, 1.2, 1.0));
        let parts = format!("[{{ size = {} }}, {{ {cabin}, density = 0.02 }}]", self.lengths(hull));
        let position = self.lengths(self.drop_point(place));
        self.add(
            "props",
            format!("position = {position}, rotation = [0, {heading}, 0], density = 0.35, parts = {parts}"),
        );
    }

    fn open_boat(&mut self, place: DVec3, heading: f64) {
        let size = dvec3(self.between(1.5, 2.5), self.between(0.5, 0.9), self.between(2.5, 4.0));
        let mut parts = vec![format!("{}, hollow = true", self.placed(DVec3::ZERO, DVec3::ZERO, size))];
        for side in [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::NEG_Y] {
            let plank = DVec3::select(side.cmpeq(DVec3::ZERO), size, DVec3::splat(0.1));
            parts.push(self.placed(side * (size / 2.0 + 0.05), DVec3::ZERO, plank));
        }
        let position = self.lengths(self.drop_point(place));
        let parts = parts.join(" }, { ");
        self.add(
            "props",
            format!("position = {position}, rotation = [0, {heading}, 0], density = 0.7, parts = [{{ {parts} }}]"),
        );
    }

    fn flotsam(&mut self, place: DVec3, _: f64) {
        let (lump, density) =
            (self.lump(PROP_SHAPES, self.drop_point(place), 2.0), self.random.choice([0.1, 0.5, 0.9, 2.4]).unwrap());
        self.add("props", format!("{lump}, density = {density}"));
    }

    fn waypoints(&mut self, around: DVec3) -> String {
        let points: Vec<DVec3> =
            (0..self.random.usize(1..4)).map(|_| around + self.vector(-3.0, 3.0) * dvec3(1.0, 0.6, 1.0)).collect();
        format!("[{}]", points.iter().map(|point| self.lengths(*point).to_string()).collect::<Vec<_>>().join(", "))
    }

    fn moving_solid(&mut self, place: DVec3, _: f64) {
        let (lump, path, speed) = (self.lump(SOLID_SHAPES, place, 3.0), self.waypoints(place), self.between(0.3, 3.0));
        let spin = self.vector(-40.0, 40.0) * f64::from(self.random.bool());
        let motion = format!("path = {path}, speed = {}, spin = {spin}", self.length(speed));
        self.add("solids", format!("{lump}, motion = {{ {motion} }}"));
    }

    /// The prop and its rope are one line, since the rope cannot do without the prop.
    fn moored_buoy(&mut self, place: DVec3, heading: f64) {
        let start = self.drop_point(place);
        self.flotsam(place, heading);
        let (index, length) = (self.objects.len() - 1, self.between(0.8, 1.1) * start.distance(place));
        let keys = format!(
            "prop = 'o{index}', anchor = {}, length = {}",
            self.lengths(place.with_y(9.0)),
            self.length(length)
        );
        self.objects[index] += &format!("ropes.o{index} = {{ {keys} }}\n");
    }

    fn swimmer(&mut self, place: DVec3, _: f64) {
        let (name, path) = (format!("o{}", self.objects.len()), self.waypoints(place));
        let behavior = self.random.choice(["path", "chase", "chase", "flee"]).unwrap();
        let [height, radius, speed] = [1.8, 0.3, 3.0].map(|length| self.length(length));
        let position = self.lengths(place.with_y(8.0 + 2.0 * self.objects.len() as f64));
        self.objects.push(format!(
            "tunings.{name}.character = {{ height = {height}, radius = {radius}, swim.max_speed = {speed} }}\n\
            swimmers.{name} = {{ position = {position}, tuning = '{name}', behavior = '{behavior}', path = {path}, loop = true }}\n"
        ));
    }

    fn inputs(&mut self) -> Vec<(f64, String)> {
        let (mut inputs, mut at) = (Vec::new(), 0.0);
        let has_tide = self.random.u8(..4) == 0;
        while at < SECONDS {
            let look = [self.between(-180.0, 180.0), self.between(-70.0, 70.0) * f64::from(self.random.bool())];
            let forward = self.random.choice([0.0, 0.0, 0.2, -1.0, 1.0, 1.0, 1.0, 1.0]).unwrap();
            let [jump, crouch, sprint, dash] = [0.3, 0.15, 0.3, 0.25].map(|chance| self.random.f64() < chance);
            let right = self.random.choice([0.0, 0.0, 0.0, 0.3, -1.0, 1.0]).unwrap();
            let roll = self.random.choice([0.0, 0.0, 0.0, 0.0, -1.0, 1.0]).unwrap();
            let stroke = self.random.f64() < 0.7;
            let mut keys = format!(", move = [{right}, {forward}], look = {look:?}, roll = {roll}, stroke = {stroke}");
            keys += &format!(", jump = {jump}, crouch = {crouch}, sprint = {sprint}, dash = {dash}");
            if has_tide && self.random.bool() {
                let level = self.between(-0.6, 0.3);
                keys += &format!(", set = {{ 'water.sea.level' = {} }}", self.length(level));
            }
            inputs.push((at, keys));
            at = rounded(at + self.between(0.2, 2.0), 2);
        }
        inputs.push((at, String::new()));
        inputs
    }
}
