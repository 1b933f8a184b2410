//! The scene's settings for bodies of water, their waves and rivers' points, fluid volumes, and exclusions (dry zones).
//! Each setting's doc comment is its tooltip.

use glam::{DVec2, DVec3};

use crate::geometry::smoothstep;
use crate::property::{Color, Rotation, Stale, choice, tunables};

const MAX_POINTS: usize = 10_000;
const MAX_WAVES: usize = 64;
const LEVEL_KINDS: &[&str] = &["ocean", "lake", "custom"];
const CARVING_KINDS: &[&str] = &["lake", "custom", "river"];

const FOOTPRINT: Stale = Stale::SHAPE.union(Stale::CARVING);

choice! {
    pub enum BodyKind {
        Ocean = "ocean",
        Lake = "lake",
        Custom = "custom",
        River = "river",
    }

    pub enum RiverPreset {
        Stream = "stream",
        River = "river",
        GreatRiver = "great_river",
    }

    pub enum VolumeShape {
        Box = "box",
        Sphere = "sphere",
    }

    pub enum StreamType {
        Directional = "directional",
        Outward = "outward",
        Vortex = "vortex",
    }
}

tunables! {
    pub struct BodySettings {
        /// When off, the body of water is left out of the world.
        enabled: bool = true;
        /// An ocean is everywhere unless it has an outline. A lake is a smooth curve through its
        /// outline, and a custom body has straight edges. A river is a band along its points.
        kind: BodyKind = BodyKind::Custom => required();
        /// The height of the surface without waves.
        level: f64 = 0.0 => slider(-10.0, 10.0).unit("m").when("kind", LEVEL_KINDS).invalidates(Stale::CARVING);
        /// How far the water reaches below its surface. Its bottom is not solid. If left out, it is 100 for an ocean,
        /// 10 for a lake and 5 for a custom body.
        depth: Option<f64> = None => at_least(0.001).slider(0.1, 100.0).unit("m").when("kind", LEVEL_KINDS).invalidates(Stale::CARVING);
        /// Where bodies overlap, the one of highest priority wins. If left out, it is 0 for an ocean, 20 for a river
        /// and 10 for the others.
        priority: Option<f64> = None => slider(0.0, 50.0).read_each_tick();
        /// The current, along X and Z. In a river it adds to the river's own.
        flow: DVec2 = DVec2::ZERO => range(-1000.0, 1000.0).unit("m/s").read_each_tick();
        /// The fluid's density. Fresh water is 1, sea water 1.025, oil 0.9 and mercury 13.6.
        density: f64 = 1.0 => range(0.001, 100.0).slider(0.5, 2.0).unit("kg/L").read_each_tick();
        /// Multiplies the swimmer's Friction in this water.
        friction: f64 = 1.0 => positive(5.0).read_each_tick();
        /// Within this distance of its edge, the water's height, depth and current blend into those of any overlapping
        /// body with a lower priority.
        blend_band: f64 = 0.0 => positive(30.0).unit("m").read_each_tick();
        /// The depth at which waves start to die away toward the shore. It is used only while Shoaling is off. 0 turns
        /// the fade off.
        shore_fade: f64 = 2.0 => positive(10.0).unit("m").read_each_tick().switches_on_to(2.0);
        /// When on, the sea floor affects the waves: they shorten, turn toward the shore, grow and break, and die down
        /// behind land. It replaces `shore_fade`.
        shoaling: bool = true => when("kind", LEVEL_KINDS).invalidates(Stale::FIELDS);
        /// When on, the current goes around solids and terrain, speeds up in narrows, and leaves slow water behind
        /// rocks.
        flow_around: bool = true => when("kind", &["river"]).invalidates(Stale::FIELDS);
        /// The list of waves. Each is a Gerstner wave, and they add together.
        waves: Vec<WaveSettings> = Vec::new() => max_items(MAX_WAVES).invalidates(Stale::WAVES);
        /// Waves that are generated from a wind speed, and added to the listed waves.
        spectrum: Option<SpectrumSettings> = None => when("kind", &["ocean"]).invalidates(Stale::WAVES);
        /// The boundary, as [x, z] points in either winding.
        outline: Vec<DVec2> = Vec::new() => max_items(MAX_POINTS).unit("m").when("kind", LEVEL_KINDS).invalidates(FOOTPRINT);
        /// The river's course, from source to mouth.
        points: Vec<RiverPoint> = Vec::new() => max_items(MAX_POINTS).when("kind", &["river"]).invalidates(FOOTPRINT);
        /// The default width (m), depth (m) and speed (m/s) of the river's points: 3, 0.6 and 1 for `stream`; 12, 3 and
        /// 1.5 for `river`; and 80, 10 and 1 for `great_river`.
        preset: RiverPreset = RiverPreset::River => when("kind", &["river"]).invalidates(FOOTPRINT);
        /// The name of the river that this one runs into. If this river's last point is in or beside that one, it joins
        /// there as a tributary. Otherwise it joins that river's first point.
        joins: String = String::new() => when("kind", &["river"]).invalidates(FOOTPRINT);
        /// The river's waves fade out over this distance before its mouth. An ocean's waves also fade out within this
        /// distance of the mouth.
        mouth_fade_length: f64 = 0.0 => positive(60.0).unit("m").when("kind", &["river"]).read_each_tick();
        /// When on, the ocean is drawn everywhere, but counts as water only inside the volumes that name it.
        marked_only: bool = false => when("kind", &["ocean"]).read_each_tick();
        /// For this long after a run starts, the ocean does not count as water.
        warm_up: f64 = 0.0 => positive(5.0).unit("s").when("kind", &["ocean"]).read_each_tick();
        /// When on, the terrain is shaped into a bed and banks for this water.
        carve: bool = false => when("kind", CARVING_KINDS).invalidates(Stale::CARVING);
        /// The width of the carved banks, from the water's edge to untouched terrain.
        bank_width: f64 = 8.0 => range(0.1, 1000.0).slider(0.5, 30.0).unit("m").when("kind", CARVING_KINDS).invalidates(Stale::CARVING);
        /// The surface height that is used for carving the terrain, for shoaling, and for measuring `depth`. If left
        /// out, it equals `level`. When the timeline or a script changes `level`, this is filled in first, so that a
        /// tide leaves the ground and the water's bottom in place.
        carve_level: Option<f64> = None => slider(-10.0, 10.0).unit("m").when("kind", LEVEL_KINDS).invalidates(Stale::CARVING);
        /// The colour of deep water.
        color: Color = Color([0.03, 0.36, 0.47]) => look();
        /// How far one can see through the water.
        visibility: f64 = 18.0 => range(0.01, 1000.0).slider(0.1, 60.0).unit("m").look();
        /// The splash particles of this water.
        splash: SplashSettings = SplashSettings::default() => read_each_tick();
        /// The waves from before an edit that is still fading in, oldest first.
        fading: Vec<FadingWaves> = Vec::new() => max_items(8).memory().invalidates(Stale::WAVES);
    }

    pub struct FadingWaves {
        /// When the next waves begin to replace these. Negative is before the run starts.
        replaced_at: f64 = 0.0 => unit("s");
        /// The earlier waves. Those that came from a spectrum are listed one by one.
        waves: Vec<WaveSettings> = Vec::new() => max_items(2 * MAX_WAVES);
    }

    pub struct WaveSettings {
        /// The distance from one crest to the next. Longer waves travel faster.
        wavelength: f64 = 10.0 => required().range(0.01, 100_000.0).slider(0.5, 100.0).unit("m");
        /// Half the height from trough to crest.
        amplitude: f64 = 0.1 => required().range(0.0, 1000.0).slider(0.0, 2.0).unit("m");
        /// The heading that the wave travels along: 0 is +Z and 90 is +X.
        direction: f64 = 0.0 => slider(-180.0, 180.0).unit("°");
        /// The sharpness of the crests: 0 is a sine wave, and 1 moves the water in circles.
        steepness: f64 = 1.0 => range(0.0, 100.0).slider(0.0, 1.0);
        /// The offset of the crests along the wave's direction.
        phase: f64 = 0.0 => slider(0.0, 360.0).unit("°");
    }

    pub struct SpectrumSettings {
        /// The wind speed 10 m above the sea. A stronger wind gives higher, longer waves.
        wind_speed: f64 = 8.0 => required().range(0.0, 100.0).slider(0.0, 30.0).unit("m/s");
        /// The length of open sea that the wind has blown over. More gives longer, higher waves.
        fetch: f64 = 100.0 => range(0.001, 100_000.0).slider(1.0, 1000.0).unit("km");
        /// The heading that the waves travel along.
        direction: f64 = 0.0 => slider(-180.0, 180.0).unit("°");
        /// How widely the waves' directions vary, as a standard deviation.
        spread: f64 = 30.0 => range(0.0, 180.0).slider(0.0, 90.0).unit("°");
        /// The random seed. Each seed gives a different sea of the same height.
        seed: i64 = 0 => range(0.0, 9e15).slider(0.0, 100.0);
        /// The number of waves that the simulation uses. Finer ripples are only drawn.
        components: i64 = 16 => range(1.0, MAX_WAVES as f64);
    }

    pub struct RiverPoint {
        /// A point on the middle of the surface.
        position: DVec3 = DVec3::ZERO => required().unit("m");
        /// The river's width here, from bank to bank. If left out, it is the preset's.
        width: Option<f64> = None => range(0.01, 100_000.0).slider(0.5, 100.0).unit("m");
        /// The river's depth here. If left out, it is the preset's.
        depth: Option<f64> = None => at_least(0.001).slider(0.1, 20.0).unit("m");
        /// The speed of the current here. If left out, it is the preset's.
        speed: Option<f64> = None => range(-1000.0, 1000.0).slider(0.0, 10.0).unit("m/s");
        /// The surface height that is used for carving the terrain and measuring `depth` here. If left out, it is the
        /// point's own height. When the timeline or a script moves the point straight up or down, this is filled in
        /// first, so that a tide leaves the river bed in place.
        carve_level: Option<f64> = None => slider(-10.0, 10.0).unit("m");
    }

    pub struct SplashSettings {
        /// When off, there are no splash particles and no splash events.
        enabled: bool = true;
        /// The number of particles for an object of size 1.
        count: i64 = 60 => range(0.0, 10_000.0).slider(0.0, 300.0).look();
        /// How fast the particles fly.
        speed: f64 = 4.0 => range(0.0, 1000.0).slider(0.0, 15.0).unit("m/s").look();
        /// The particles' colour.
        color: Color = Color([0.92, 0.97, 1.0]) => look();
    }

    pub struct VolumeSettings {
        /// When off, the volume is left out of the world.
        enabled: bool = true;
        /// The volume's shape: a box, or a sphere whose radius is `depth`.
        shape: VolumeShape = VolumeShape::Box;
        /// The position of the middle of the volume's top, or of its centre with `place_from_center`.
        position: DVec3 = DVec3::ZERO => unit("m");
        /// The volume's rotation, about the world's Z first, then its X, then its Y.
        rotation: Rotation = DVec3::ZERO => unit("°");
        /// Multiplies the volume's size along each axis. A sphere uses the largest of the three values, so it stays
        /// round.
        scale: DVec3 = DVec3::ONE => range(0.001, 10_000.0);
        /// The box's size along its own X.
        width: f64 = 10.0 => at_least(0.001).slider(0.1, 50.0).unit("m").when("shape", &["box"]);
        /// The box's size along its own Z.
        length: f64 = 10.0 => at_least(0.001).slider(0.1, 50.0).unit("m").when("shape", &["box"]);
        /// The box's size along its own Y, or the sphere's radius.
        depth: f64 = 5.0 => at_least(0.001).slider(0.1, 30.0).unit("m");
        /// When on, the shape is centred on its position. When off, it hangs below: a box by its top face, and a sphere
        /// as its lower half.
        place_from_center: bool = false;
        /// When off, the volume holds no fluid and none is drawn. Its stream then acts only where it overlaps other
        /// water.
        fluid: bool = true;
        /// The fluid's density. Fresh water is 1, sea water 1.025, oil 0.9 and mercury 13.6.
        density: f64 = 1.0 => range(0.001, 100.0).slider(0.5, 2.0).unit("kg/L").needs("fluid");
        /// Multiplies the swimmer's Friction in this volume.
        friction: f64 = 1.0 => positive(5.0).needs("fluid");
        /// Where volumes overlap, the one of highest priority wins. Any body of water wins over any volume.
        priority: f64 = 0.0 => slider(0.0, 50.0).needs("fluid");
        /// Which way the volume's stream pushes. `directional` pushes along Stream Angle. `outward` pushes away from
        /// the volume's position. `vortex` pushes around the volume's own Y axis, anticlockwise from above.
        stream_type: StreamType = StreamType::Directional;
        /// The stream's heading in the volume's own axes.
        stream_angle: f64 = 0.0 => slider(-180.0, 180.0).unit("°").when("stream_type", &["directional"]);
        /// The force of the stream on each submerged cubic metre. 2000 carries the default swimmer along at 1 m/s. A
        /// negative value reverses the stream.
        stream_strength: f64 = 0.0 => slider(-10_000.0, 10_000.0).unit("N/m³");
        /// How strongly a vortex pulls toward its axis, as a multiple of Stream Strength.
        stream_inward: f64 = 0.0 => range(-100.0, 100.0).slider(0.0, 3.0).when("stream_type", &["vortex"]);
        /// How strongly a vortex pulls down along its axis, as a multiple of Stream Strength.
        stream_down: f64 = 0.0 => range(-100.0, 100.0).slider(-2.0, 2.0).when("stream_type", &["vortex"]);
        /// The name of an ocean that has Marked Only on. The volume then holds no fluid of its own, and only marks
        /// where that ocean counts as water.
        ocean: String = String::new();
        /// The colour of the fluid where it is deep.
        color: Color = Color([0.05, 0.45, 0.55]) => look().needs("fluid");
        /// How far one can see through the fluid.
        visibility: f64 = 18.0 => range(0.01, 1000.0).slider(0.1, 60.0).unit("m").look().needs("fluid");
        /// The splash particles of this volume.
        splash: SplashSettings = SplashSettings::default() => needs("fluid");
    }

    pub struct ExclusionSettings {
        /// When off, the air pocket is left out of the world.
        enabled: bool = true;
        /// The centre of the air pocket.
        position: DVec3 = DVec3::ZERO => unit("m");
        /// The box's rotation, about the world's Z first, then its X, then its Y.
        rotation: Rotation = DVec3::ZERO => unit("°");
        /// The box's full size along each axis.
        size: DVec3 = DVec3::ONE => at_least(0.001).unit("m");
    }
}

impl BodySettings {
    pub fn priority(&self) -> f64 {
        self.priority.unwrap_or(match self.kind {
            BodyKind::Ocean => 0.0,
            BodyKind::Lake | BodyKind::Custom => 10.0,
            BodyKind::River => 20.0,
        })
    }

    /// The depth of a level body. A river has one at each point.
    pub fn depth(&self) -> f64 {
        self.depth.unwrap_or(match self.kind {
            BodyKind::Ocean => 100.0,
            BodyKind::Lake => 10.0,
            BodyKind::Custom | BodyKind::River => 5.0,
        })
    }

    pub fn carve_level(&self) -> f64 {
        self.carve_level.unwrap_or(self.level)
    }

    /// The width, depth and speed at one of the river's points.
    pub fn channel(&self, point: &RiverPoint) -> [f64; 3] {
        let [width, depth, speed] = match self.preset {
            RiverPreset::Stream => [3.0, 0.6, 1.0],
            RiverPreset::River => [12.0, 3.0, 1.5],
            RiverPreset::GreatRiver => [80.0, 10.0, 1.0],
        };
        [point.width.unwrap_or(width), point.depth.unwrap_or(depth), point.speed.unwrap_or(speed)]
    }

    /// The outline without a last point that only repeats the first, as map tools write rings.
    pub fn corners(&self) -> &[DVec2] {
        match self.outline.as_slice() {
            [first, .., last] if first == last => &self.outline[..self.outline.len() - 1],
            all => all,
        }
    }

    pub fn shoals(&self) -> bool {
        self.shoaling && self.kind != BodyKind::River
    }

    pub fn is_unbounded(&self) -> bool {
        self.kind == BodyKind::Ocean && self.outline.is_empty()
    }

    pub fn wind_sea(&self) -> Option<&SpectrumSettings> {
        if self.kind == BodyKind::Ocean { self.spectrum.as_ref() } else { None }
    }

    /// The id of the river that this one runs into.
    pub fn downstream(&self) -> Option<&str> {
        (self.kind == BodyKind::River && !self.joins.is_empty()).then_some(self.joins.as_str())
    }
}

impl SpectrumSettings {
    /// How dark the weather is drawn in this wind, from 0 to 1.
    pub fn gloom(&self) -> f64 {
        smoothstep((self.wind_speed - 12.0) / 10.0)
    }
}

impl RiverPoint {
    pub fn carve_level(&self) -> f64 {
        self.carve_level.unwrap_or(self.position.y)
    }
}

impl VolumeSettings {
    pub fn is_marker(&self) -> bool {
        !self.ocean.is_empty()
    }

    pub fn holds_fluid(&self) -> bool {
        self.fluid && !self.is_marker()
    }
}
