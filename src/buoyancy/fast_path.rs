//! The fast path of buoyancy, in SIMD lanes and single precision, for props of ordinary proportions in open water.
//!
//! It runs the same force model as the general case, and hands back any prop that turns out to need more. Code that
//! runs in lanes must not call glam's `length`: its root comes from `libm`, which stops a loop being vectorised.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::lane_hull::{LaneConstants, LaneHull, converted};
use super::part::KG_PER_CUBIC_METRE;
use super::precision::single::forces::{ForceInputs, Immersion, SpatialVector, Tick};
use super::precision::single::prism::{Cut, Plane, cut_box};
use super::precision::single::symmetric::Symmetric;
use super::{Around, ContactLoad, Drive, Floater, Outcome, Submersion};
use crate::geometry::horizontal;
use crate::water::{BatchQuery, Guess, LANES, MeanWaveLanes, OpenWater, Place, Probe, ProbeLanes, at_most, lanes};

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
    guess: Guess,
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

#[derive(Default)]
pub struct FastPath {
    /// The address of the hull that is loaded in each lane, so that a crowd of identical props copies it only once.
    loaded: Vec<usize>,
    /// For each lane, the index of its floater and its velocities in full precision.
    members: Vec<(usize, super::SpatialVector)>,
    hulls: ConstantLanes,
    states: StateLanes,
    probes: ProbeLanes,
    mean: MeanWaveLanes,
    planes: Planes,
    cuts: Cuts,
    answers: ResultLanes,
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
        let mut rest = Vec::new();
        let (low, high) = floaters.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), floater| {
            let place = horizontal(floater.centroid());
            (low.min(place - floater.hull.radius), high.max(place + floater.hull.radius))
        });
        if let Some(open) = query.open_water(low.midpoint(high), (high - low) / 2.0) {
            for (index, floater) in floaters.iter().enumerate() {
                if !self.load(query, &open, tick, index, floater) {
                    rest.push(index);
                }
            }
            self.finish(query, &open, tick, floaters, outcomes, &mut rest);
            return rest;
        }
        let mut found = Vec::new();
        for (index, floater) in floaters.iter().enumerate() {
            let reach = DVec2::splat(floater.hull.radius);
            let open = match floater.lane_hull() {
                Some(_) => query.open_water(horizontal(floater.centroid()), reach),
                None => None,
            };
            match open {
                Some(open) => found.push((index, open)),
                None => rest.push(index),
            }
        }
        found.sort_by_key(|(_, open)| &open.body.id);
        for group in found.chunk_by(|a, b| std::ptr::eq(a.1.body, b.1.body)) {
            for (index, open) in group {
                if !self.load(query, open, tick, *index, &floaters[*index]) {
                    rest.push(*index);
                }
            }
            self.finish(query, &group[0].1, tick, floaters, outcomes, &mut rest);
        }
        rest
    }

    /// Loads `floater` into the next lane. Returns false if it does not suit the fast path.
    #[inline(always)]
    fn load(
        &mut self,
        query: &BatchQuery<'_>,
        open: &OpenWater<'_>,
        tick: super::Tick,
        index: usize,
        floater: &Floater<'_>,
    ) -> bool {
        let hull = floater.hull;
        let center = floater.centroid();
        let Some(lane_hull) = floater.lane_hull() else { return false };
        let is_near_water = (open.still.bottom..open.still.level + open.crest).contains(&(center.y - hull.radius));
        if !is_near_water || hull.constants.is_stiff(open.body.settings.density * KG_PER_CUBIC_METRE, 0.0, tick) {
            return false;
        }
        let lane = self.members.len() % LANES;
        let address = std::ptr::from_ref(hull).addr();
        self.loaded.resize(LANES, 0);
        if std::mem::replace(&mut self.loaded[lane], address) != address {
            self.hulls.set(lane, lane_hull.form);
        }
        let rotation = floater.pose.rotation;
        let spin = floater.precessed_spin(tick.dt);
        self.members.push((index, super::SpatialVector { linear: floater.velocity, angular: spin }));
        let state = LaneState {
            axis: rotation.xyz().as_vec3(),
            cosine: rotation.w as f32,
            motion: SpatialVector { linear: floater.velocity.as_vec3(), angular: spin.as_vec3() },
            was_displacing: floater.displaced as f32,
            is_touching: f32::from(floater.touching),
            place: horizontal(center).into(),
            depth: (open.still.level - center.y) as f32,
            wave_scale: query.wave_scale(open, horizontal(center)),
            guess: floater.guess,
        };
        self.states.set(lane, state);
        true
    }

    /// Works out the loaded lanes, and empties them.
    fn finish<'a>(
        &mut self,
        query: &BatchQuery<'a>,
        open: &OpenWater<'a>,
        tick: super::Tick,
        floaters: &[Floater<'_>],
        outcomes: &mut [Outcome<'a>],
        rest: &mut Vec<usize>,
    ) {
        let Self { members, hulls, states, probes, mean, planes, cuts, answers, .. } = self;
        let count = members.len().min(LANES);
        if count == 0 {
            return;
        }
        make_probes(hulls, states, count, probes);
        query.average(open, probes, count, mean);
        cut_as_boxes(hulls, states, mean, count, planes, cuts);
        for (lane, (index, _)) in members[..count].iter().enumerate() {
            let hull = floaters[*index].hull;
            if hull.lane_hull.as_ref().is_some_and(|lane_hull| !lane_hull.is_box) {
                let mut plane: super::precision::double::prism::Plane =
                    converted(&planes.get(lane), |number: f32| f64::from(number));
                plane.normal = plane.normal.normalize();
                cuts.set(lane, converted(&hull.cut(&plane), |number: f64| number as f32));
            }
        }
        let (dt, tick) = (tick.dt, Tick { gravity: tick.gravity as f32, dt: tick.dt as f32 });
        let fluid = Fluid { flow: open.still.flow.as_vec3(), density: open.body.settings.density as f32, tick };
        solve(hulls, states, mean, planes, cuts, &fluid, count, answers);

        for (lane, &(index, motion)) in members[..count].iter().enumerate() {
            let answer = answers.get(lane);
            let submersion = Submersion {
                volume: floaters[index].hull.volume * f64::from(answer.share),
                displaced: answer.displaced.into(),
                center: answer.center.as_dvec3(),
                drag: answer.drag.as_dvec3(),
                guess: mean.get(lane).guess,
            };
            let change = super::SpatialVector {
                linear: answer.change.linear.as_dvec3(),
                angular: answer.change.angular.as_dvec3(),
            };
            let outcome = &mut outcomes[index];
            outcome.drive = if floaters[index].touching {
                let force = super::SpatialVector { linear: change.linear / dt, angular: change.angular / dt };
                Drive::ContactLoad(ContactLoad {
                    force,
                    mass: answer.mass.into(),
                    own_inertia: answer.own_inertia.matrix().as_dmat3(),
                })
            } else {
                Drive::Velocity(motion.plus(change))
            };
            outcome.submersion = submersion;
            outcome.around = Around::Only(&open.body.id);
            if answer.is_abrupt != 0.0 && !floaters[index].touching {
                rest.push(index);
            }
        }
        members.clear();
    }
}

impl<'a> Floater<'a> {
    #[inline(always)]
    fn lane_hull(&self) -> Option<&'a LaneHull> {
        if self.external_force.is_some() { None } else { self.hull.lane_hull.as_ref() }
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx+avx2"))]
fn make_probes(hulls: &ConstantLanes, states: &StateLanes, count: usize, probes: &mut ProbeLanes) {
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
    mean: &MeanWaveLanes,
    count: usize,
    planes: &mut Planes,
    cuts: &mut Cuts,
) {
    for lane in 0..count.min(LANES) {
        let LaneConstants { centroid, reach, volume, .. } = hulls.get(lane);
        let state = states.get(lane);
        let mean = mean.get(lane);
        let rising = Vec3::new(-mean.slope.x, 1.0, -mean.slope.y);
        let cosine = rising.length_squared().sqrt().recip();
        let normal = state.world_from_hull().transpose() * rising * cosine;
        let depth = (state.depth + mean.height) * cosine;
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
    mean: &MeanWaveLanes,
    planes: &Planes,
    cuts: &Cuts,
    fluid: &Fluid,
    count: usize,
    answers: &mut ResultLanes,
) {
    for lane in 0..count.min(LANES) {
        let form = hulls.get(lane);
        let state = states.get(lane);
        let mean = mean.get(lane);
        let cut = cuts.get(lane);
        // Less than this is rounding, and would put the centre anywhere.
        let is_wet = cut.volume > 1e-7 * form.volume;
        let (share, per_volume) = if is_wet { (cut.volume / form.volume, 1.0 / cut.volume) } else { (0.0, 0.0) };
        let flow = fluid.flow + mean.velocity;
        let density = fluid.density * KG_PER_CUBIC_METRE as f32;
        let terms = ForceInputs {
            wet: Immersion {
                // This is a ratio, so that a neutrally buoyant prop displaces exactly its own mass.
                displaced: form.constants.mass * (share * fluid.density / form.density),
                center: cut.moment * per_volume,
                waterplane: cut.waterplane.scaled(if cut.waterplane.area > 0.0 { density } else { 0.0 }),
                flow,
                acceleration: mean.acceleration,
                surface_motion: SpatialVector::of_surface(flow, mean.rise, mean.tilt.x, mean.tilt.y),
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
        let up = terms.world_from_hull.transpose().y_axis;
        let system = terms.system(&form.constants, is_touching, fluid.tick);
        let solved = system.solve(&form.constants);
        let change = if is_touching { system.impulse } else { solved }.turned(&terms.world_from_hull);
        let is_abrupt = terms.is_abrupt(&state.motion.plus(change), form.radius, form.spread, fluid.tick.dt);
        let answer = LaneResult {
            change,
            mass: up.dot(system.linear * up),
            own_inertia: system.angular,
            share,
            displaced: terms.wet.displaced,
            center: terms.world_from_hull * terms.wet.center,
            drag: terms.world_from_hull * system.resistance,
            is_abrupt: if is_abrupt { 1.0 } else { 0.0 },
        };
        answers.set(lane, answer);
    }
}
