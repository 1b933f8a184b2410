//! The fast path of buoyancy. It steps a batch of floating props at once, one in each SIMD lane and in single
//! precision. It serves props of ordinary proportions in open water, which is one body of water far from any edge.
//!
//! It runs the same force model as the general case, and hands back any prop that turns out to need more. Code that
//! runs in lanes must not call glam's `length`: its root comes from `libm`, which stops a loop being vectorised.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::lane_hull::{LaneConstants, LaneHull, convert_precision};
use super::part::KG_PER_CUBIC_METRE;
use super::precision::single::forces::{ForceInputs, Immersion, SpatialVector, Tick};
use super::precision::single::prism::{Cut, Plane, cut_box};
use super::precision::single::symmetric::Symmetric;
use super::{ContactLoad, Drive, Floater, NearbyWater, Outcome, Submersion};
use crate::geometry::horizontal;
use crate::water::{BatchQuery, LANES, MeanWaveLanes, OpenWater, Place, Probe, ProbeLanes, WaveGuess, at_most, lanes};

/// The state of one prop at the start of the tick.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LaneState {
    /// The vector part and the scalar part of the rotation's quaternion.
    axis: Vec3,
    cosine: f32,
    motion: SpatialVector,
    was_displacing: f32,
    /// This is 1 if the prop is touching a solid or another prop, and otherwise 0.
    is_touching: f32,
    place: Place,
    /// The centroid's depth under the still surface.
    depth: f32,
    wave_scale: f32,
    /// Last tick's solution of the waves, which this tick's search starts from.
    guess: WaveGuess,
}

impl LaneState {
    #[inline(always)]
    fn world_from_hull(&self) -> Mat3 {
        let doubled = self.axis * 2.0;
        let Vec3 { x, y, z } = self.axis;
        let squares = self.axis * doubled;
        let turn = doubled * self.cosine;
        let diagonal = 1.0 - squares.yzx() - squares.zxy();
        let yz = y * doubled.z;
        let zx = z * doubled.x;
        let xy = x * doubled.y;
        Mat3::from_cols(
            Vec3::new(diagonal.x, xy + turn.z, zx - turn.y),
            Vec3::new(xy - turn.z, diagonal.y, yz + turn.x),
            Vec3::new(zx + turn.y, yz - turn.x, diagonal.z),
        )
    }
}

/// The result of one lane, in the world's axes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LaneResult {
    /// The change in velocity, or the impulse for a prop that is touching something.
    change: SpatialVector,
    /// The effective mass and inertia, as in a [`ContactLoad`].
    mass: f32,
    own_inertia: Symmetric,
    /// The share of the prop's volume that is wet.
    share: f32,
    displaced: f32,
    center: Vec3,
    drag: Vec3,
    /// This is 1 if the prop moves too abruptly for the fast path, and otherwise 0.
    is_abrupt: f32,
}

type ConstantLanes = lanes!(LaneConstants);
type StateLanes = lanes!(LaneState);
type Planes = lanes!(Plane);
type Cuts = lanes!(Cut);
type ResultLanes = lanes!(LaneResult);

#[derive(Clone, Copy)]
struct LaneProp {
    /// The prop's index among the floaters.
    index: usize,
    /// The prop's velocities in full precision.
    motion: super::SpatialVector,
}

/// The buffers of the fast path, which are reused from batch to batch.
#[derive(Default)]
pub struct FastPath {
    /// The address of the hull that is loaded in each lane, so that a crowd of identical props copies it only once.
    hull_addresses: Vec<usize>,
    /// The prop in each lane that is loaded.
    lane_props: Vec<LaneProp>,
    hulls: ConstantLanes,
    states: StateLanes,
    probes: ProbeLanes,
    mean_wave: MeanWaveLanes,
    planes: Planes,
    cuts: Cuts,
    results: ResultLanes,
}

impl FastPath {
    /// Fills in the outcomes that it can, and returns the indices of the other floaters.
    pub fn run<'a>(
        &mut self,
        query: &BatchQuery<'a>,
        tick: super::Tick,
        floaters: &[Floater<'_>],
        outcomes: &mut [Outcome<'a>],
    ) -> Vec<usize> {
        assert!(floaters.len() <= LANES);
        let mut unhandled = Vec::new();
        let (low, high) = floaters.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), floater| {
            let place = horizontal(floater.centroid());
            (low.min(place - floater.hull.radius), high.max(place + floater.hull.radius))
        });
        if let Some(open_water) = query.open_water(low.midpoint(high), (high - low) / 2.0) {
            for (index, floater) in floaters.iter().enumerate() {
                if !self.load_lane(query, &open_water, tick, index, floater) {
                    unhandled.push(index);
                }
            }
            self.solve_loaded_lanes(query, &open_water, tick, floaters, outcomes, &mut unhandled);
            return unhandled;
        }
        // The batch as a whole is not in one open water, so each prop is looked up, and those in the same body share
        // lanes.
        let mut in_open_water = Vec::new();
        for (index, floater) in floaters.iter().enumerate() {
            let reach = DVec2::splat(floater.hull.radius);
            let open_water = match floater.lane_hull() {
                Some(_) => query.open_water(horizontal(floater.centroid()), reach),
                None => None,
            };
            match open_water {
                Some(open_water) => in_open_water.push((index, open_water)),
                None => unhandled.push(index),
            }
        }
        in_open_water.sort_by_key(|(_, open_water)| &open_water.body.id);
        for group in in_open_water.chunk_by(|a, b| std::ptr::eq(a.1.body, b.1.body)) {
            for (index, open_water) in group {
                if !self.load_lane(query, open_water, tick, *index, &floaters[*index]) {
                    unhandled.push(*index);
                }
            }
            self.solve_loaded_lanes(query, &group[0].1, tick, floaters, outcomes, &mut unhandled);
        }
        unhandled
    }

    /// Loads `floater` into the next lane. Returns false if it does not suit the fast path.
    #[inline(always)]
    fn load_lane(
        &mut self,
        query: &BatchQuery<'_>,
        open_water: &OpenWater<'_>,
        tick: super::Tick,
        index: usize,
        floater: &Floater<'_>,
    ) -> bool {
        let hull = floater.hull;
        let center = floater.centroid();
        let Some(lane_hull) = floater.lane_hull() else { return false };
        let is_near_water =
            (open_water.still.bottom..open_water.still.level + open_water.crest).contains(&(center.y - hull.radius));
        if !is_near_water || hull.constants.is_stiff(open_water.body.settings.density * KG_PER_CUBIC_METRE, 0.0, tick) {
            return false;
        }
        let lane = self.lane_props.len() % LANES;
        let address = std::ptr::from_ref(hull).addr();
        self.hull_addresses.resize(LANES, 0);
        if std::mem::replace(&mut self.hull_addresses[lane], address) != address {
            self.hulls.set(lane, lane_hull.form);
        }
        let rotation = floater.pose.rotation;
        let spin = floater.precessed_spin(tick.dt);
        self.lane_props
            .push(LaneProp { index, motion: super::SpatialVector { linear: floater.velocity, angular: spin } });
        let state = LaneState {
            axis: rotation.xyz().as_vec3(),
            cosine: rotation.w as f32,
            motion: SpatialVector { linear: floater.velocity.as_vec3(), angular: spin.as_vec3() },
            was_displacing: floater.displaced as f32,
            is_touching: f32::from(floater.touching),
            place: horizontal(center).into(),
            depth: (open_water.still.level - center.y) as f32,
            wave_scale: query.wave_scale(open_water, horizontal(center)),
            guess: floater.guess,
        };
        self.states.set(lane, state);
        true
    }

    /// Computes the outcomes of the loaded lanes, and empties the lanes. A prop that moves too abruptly is added to
    /// `unhandled`.
    fn solve_loaded_lanes<'a>(
        &mut self,
        query: &BatchQuery<'a>,
        open_water: &OpenWater<'a>,
        tick: super::Tick,
        floaters: &[Floater<'_>],
        outcomes: &mut [Outcome<'a>],
        unhandled: &mut Vec<usize>,
    ) {
        let Self { lane_props, hulls, states, probes, mean_wave, planes, cuts, results, .. } = self;
        let count = lane_props.len().min(LANES);
        if count == 0 {
            return;
        }
        make_wave_probes(hulls, states, count, probes);
        query.average(open_water, probes, count, mean_wave);
        cut_as_boxes(hulls, states, mean_wave, count, planes, cuts);
        for (lane, LaneProp { index, .. }) in lane_props[..count].iter().enumerate() {
            let hull = floaters[*index].hull;
            if hull.lane_hull.as_ref().is_some_and(|lane_hull| !lane_hull.is_box) {
                let mut plane: super::precision::double::prism::Plane =
                    convert_precision(&planes.get(lane), |number: f32| f64::from(number));
                plane.normal = plane.normal.normalize();
                cuts.set(lane, convert_precision(&hull.cut(&plane), |number: f64| number as f32));
            }
        }
        let dt = tick.dt;
        let tick = Tick { gravity: tick.gravity as f32, dt: tick.dt as f32 };
        let fluid =
            Fluid { flow: open_water.still.flow.as_vec3(), density: open_water.body.settings.density as f32, tick };
        solve(hulls, states, mean_wave, planes, cuts, &fluid, count, results);

        for (lane, &LaneProp { index, motion }) in lane_props[..count].iter().enumerate() {
            let result = results.get(lane);
            let submersion = Submersion {
                volume: floaters[index].hull.volume * f64::from(result.share),
                displaced: result.displaced.into(),
                center: result.center.as_dvec3(),
                drag: result.drag.as_dvec3(),
                guess: mean_wave.get(lane).guess,
            };
            let change = super::SpatialVector {
                linear: result.change.linear.as_dvec3(),
                angular: result.change.angular.as_dvec3(),
            };
            let outcome = &mut outcomes[index];
            outcome.drive = if floaters[index].touching {
                let force = super::SpatialVector { linear: change.linear / dt, angular: change.angular / dt };
                Drive::ContactLoad(ContactLoad {
                    force,
                    mass: result.mass.into(),
                    own_inertia: result.own_inertia.matrix().as_dmat3(),
                })
            } else {
                Drive::Velocity(motion.plus(change))
            };
            outcome.submersion = submersion;
            outcome.around = NearbyWater::One(&open_water.body.id);
            if result.is_abrupt != 0.0 && !floaters[index].touching {
                unhandled.push(index);
            }
        }
        lane_props.clear();
    }
}

impl<'a> Floater<'a> {
    #[inline(always)]
    fn lane_hull(&self) -> Option<&'a LaneHull> {
        if self.external_force.is_some() { None } else { self.hull.lane_hull.as_ref() }
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx+avx2"))]
fn make_wave_probes(hulls: &ConstantLanes, states: &StateLanes, count: usize, probes: &mut ProbeLanes) {
    for lane in 0..count.min(LANES) {
        let LaneConstants { spread, reach, radius, .. } = hulls.get(lane);
        let state = states.get(lane);
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = state.world_from_hull();
        let half_height = at_most(Vec3::new(x.y, y.y, z.y).abs().dot(reach), radius);
        let probe = Probe {
            place: state.place,
            half_axes: [x.xz() * spread.x, y.xz() * spread.y, z.xz() * spread.z],
            depths: Vec2::new(state.depth - half_height, state.depth + half_height),
            scale: state.wave_scale,
            guess: state.guess,
        };
        probes.set(lane, probe);
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx+avx2"))]
fn cut_as_boxes(
    hulls: &ConstantLanes,
    states: &StateLanes,
    mean_wave: &MeanWaveLanes,
    count: usize,
    planes: &mut Planes,
    cuts: &mut Cuts,
) {
    for lane in 0..count.min(LANES) {
        let LaneConstants { centroid, reach, volume, .. } = hulls.get(lane);
        let state = states.get(lane);
        let mean_wave = mean_wave.get(lane);
        let rising = Vec3::new(-mean_wave.slope.x, 1.0, -mean_wave.slope.y);
        let cosine = rising.length_squared().sqrt().recip();
        let normal = state.world_from_hull().transpose() * rising * cosine;
        let depth = (state.depth + mean_wave.height) * cosine;
        let plane = Plane { normal, distance: normal.dot(centroid) + depth };
        let cut = cut_box(centroid, [Vec3::X * reach.x, Vec3::Y * reach.y, Vec3::Z * reach.z], &plane);
        planes.set(lane, plane);
        cuts.set(lane, Cut { volume: if depth >= normal.abs().dot(reach) { volume } else { cut.volume }, ..cut });
    }
}

struct Fluid {
    flow: Vec3,
    /// The density in kg/L.
    density: f32,
    tick: Tick,
}

#[allow(clippy::too_many_arguments)]
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx+avx2"))]
fn solve(
    hulls: &ConstantLanes,
    states: &StateLanes,
    mean_wave: &MeanWaveLanes,
    planes: &Planes,
    cuts: &Cuts,
    fluid: &Fluid,
    count: usize,
    results: &mut ResultLanes,
) {
    for lane in 0..count.min(LANES) {
        let form = hulls.get(lane);
        let state = states.get(lane);
        let mean_wave = mean_wave.get(lane);
        let cut = cuts.get(lane);
        // Less than this is rounding, and would put the centre anywhere.
        let is_wet = cut.volume > 1e-7 * form.volume;
        let (share, per_volume) = if is_wet { (cut.volume / form.volume, 1.0 / cut.volume) } else { (0.0, 0.0) };
        let flow = fluid.flow + mean_wave.velocity;
        let density = fluid.density * KG_PER_CUBIC_METRE as f32;
        let inputs = ForceInputs {
            wet: Immersion {
                // This is a ratio, so that a neutrally buoyant prop displaces exactly its own mass.
                displaced: form.constants.mass * (share * fluid.density / form.density),
                center: cut.moment * per_volume,
                waterplane: cut.waterplane.scaled(if cut.waterplane.area > 0.0 { density } else { 0.0 }),
                flow,
                acceleration: mean_wave.acceleration,
                surface_motion: SpatialVector::of_surface(flow, mean_wave.rise, mean_wave.tilt.x, mean_wave.tilt.y),
                surface: planes.get(lane),
                density,
                ..Immersion::default()
            },
            world_from_hull: state.world_from_hull(),
            velocity: state.motion.linear,
            spin: state.motion.angular,
            was_displacing: state.was_displacing,
            ..ForceInputs::default()
        };
        let is_touching = state.is_touching != 0.0;
        let up = inputs.world_from_hull.transpose().y_axis;
        let system = inputs.linear_system(&form.constants, is_touching, fluid.tick);
        let solved = system.solve(&form.constants);
        let change = if is_touching { system.impulse } else { solved }.rotated(&inputs.world_from_hull);
        let is_abrupt = inputs.is_abrupt(&state.motion.plus(change), form.radius, form.spread, fluid.tick.dt);
        let result = LaneResult {
            change,
            mass: up.dot(system.linear * up),
            own_inertia: system.angular,
            share,
            displaced: inputs.wet.displaced,
            center: inputs.world_from_hull * inputs.wet.center,
            drag: inputs.world_from_hull * system.resistance,
            is_abrupt: if is_abrupt { 1.0 } else { 0.0 },
        };
        results.set(lane, result);
    }
}
