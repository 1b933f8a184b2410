//! The common case, in SIMD lanes and single precision: props of ordinary proportions in open water.
//!
//! It runs the same force model as the general case, and hands back any prop that turns out to need more.
//! Code that runs in lanes must not call glam's `length`: its root comes from `libm`, which stops a loop being vectorised.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::lane_hull::{Form, LaneHull, converted};
use super::part::KG_PER_CUBIC_METRE;
use super::precision::single::forces::{Immersion, SpatialVector, Terms, Tick};
use super::precision::single::prism::{Cut, Plane, cut_box};
use super::precision::single::symmetric::Symmetric;
use super::{Around, Drive, Floater, Outcome, Pressure, Submersion};
use crate::geometry::horizontal;
use crate::water::{BatchQuery, Guess, LANES, MeanWaveLanes, OpenWater, Place, Probe, ProbeLanes, at_most, lanes};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    /// The quaternion's two parts.
    axis: Vec3,
    cosine: f32,
    motion: SpatialVector,
    was_displacing: f32,
    /// 1 if it is against a solid or another prop.
    is_touching: f32,
    place: Place,
    /// Of the centroid, under the still surface.
    depth: f32,
    wave_scale: f32,
    guess: Guess,
}

impl State {
    #[inline(always)]
    fn world_from_hull(&self) -> Mat3 {
        let (doubled, Vec3 { x, y, z }) = (self.axis * 2.0, self.axis);
        let (squares, turn) = (self.axis * doubled, doubled * self.cosine);
        let (diagonal, yz, zx, xy) = (1.0 - squares.yzx() - squares.zxy(), y * doubled.z, z * doubled.x, x * doubled.y);
        Mat3::from_cols(
            Vec3::new(diagonal.x, xy + turn.z, zx - turn.y),
            Vec3::new(xy - turn.z, diagonal.y, yz + turn.x),
            Vec3::new(zx + turn.y, yz - turn.x, diagonal.z),
        )
    }
}

/// In the world's axes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Answer {
    /// In velocity, or for a prop that is touching something, in momentum.
    change: SpatialVector,
    /// As in a [`Pressure`].
    mass: f32,
    own_inertia: Symmetric,
    /// The share of its volume that is wet.
    share: f32,
    displaced: f32,
    center: Vec3,
    drag: Vec3,
    /// 1 if it moves too abruptly for this path.
    is_abrupt: f32,
}

type Forms = lanes!(Form);
type States = lanes!(State);
type Planes = lanes!(Plane);
type Cuts = lanes!(Cut);
type Answers = lanes!(Answer);

#[derive(Default)]
pub struct OpenLanes {
    /// The address of the hull whose form is in each lane. A crowd of like props then copies it only once.
    loaded: Vec<usize>,
    /// For each lane, the index of its floater and its velocities in full precision.
    members: Vec<(usize, super::SpatialVector)>,
    forms: Forms,
    states: States,
    probes: ProbeLanes,
    mean: MeanWaveLanes,
    planes: Planes,
    cuts: Cuts,
    answers: Answers,
}

impl OpenLanes {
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
            match floater.lane_hull().and_then(|_| query.open_water(horizontal(floater.centroid()), reach)) {
                Some(open) => found.push((index, open)),
                None => rest.push(index),
            }
        }
        found.sort_by_key(|(_, open)| &open.body.id);
        for group in found.chunk_by(|a, b| std::ptr::eq(a.1.body, b.1.body)) {
            rest.extend(
                group
                    .iter()
                    .filter(|(index, open)| !self.load(query, open, tick, *index, &floaters[*index]))
                    .map(|(index, _)| index),
            );
            self.finish(query, &group[0].1, tick, floaters, outcomes, &mut rest);
        }
        rest
    }

    /// Gives `floater` the next lane, if it is fit for one.
    #[inline(always)]
    fn load(
        &mut self,
        query: &BatchQuery<'_>,
        open: &OpenWater<'_>,
        tick: super::Tick,
        index: usize,
        floater: &Floater<'_>,
    ) -> bool {
        let (hull, center) = (floater.hull, floater.centroid());
        let Some(lane_hull) = floater.lane_hull() else { return false };
        let is_near_water = (open.spot.bottom..open.spot.level + open.crest).contains(&(center.y - hull.radius));
        if !is_near_water || hull.build.is_lively(open.body.settings.density * KG_PER_CUBIC_METRE, 0.0, tick) {
            return false;
        }
        let (lane, address) = (self.members.len() % LANES, std::ptr::from_ref(hull).addr());
        self.loaded.resize(LANES, 0);
        if std::mem::replace(&mut self.loaded[lane], address) != address {
            self.forms.set(lane, lane_hull.form);
        }
        let (rotation, spin) = (floater.pose.rotation, floater.precessed_spin(tick.dt));
        self.members.push((index, super::SpatialVector { linear: floater.velocity, angular: spin }));
        let state = State {
            axis: rotation.xyz().as_vec3(),
            cosine: rotation.w as f32,
            motion: SpatialVector { linear: floater.velocity.as_vec3(), angular: spin.as_vec3() },
            was_displacing: floater.displaced as f32,
            is_touching: f32::from(floater.touching),
            place: horizontal(center).into(),
            depth: (open.spot.level - center.y) as f32,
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
        let Self { members, forms, states, probes, mean, planes, cuts, answers, .. } = self;
        let count = members.len().min(LANES);
        if count == 0 {
            return;
        }
        make_probes(forms, states, count, probes);
        query.average(open, probes, count, mean);
        cut_as_boxes(forms, states, mean, count, planes, cuts);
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
        let fluid = Fluid { flow: open.spot.flow.as_vec3(), density: open.body.settings.density as f32, tick };
        solve(forms, states, mean, planes, cuts, &fluid, count, answers);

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
                Drive::Pressure(Pressure {
                    force,
                    mass: answer.mass.into(),
                    own_inertia: answer.own_inertia.matrix().as_dmat3(),
                })
            } else {
                Drive::Velocity(motion.plus(change))
            };
            (outcome.submersion, outcome.around) = (submersion, Around::Only(&open.body.id));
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
        self.hull.lane_hull.as_ref().filter(|_| self.burden.is_none())
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx+avx2"))]
fn make_probes(forms: &Forms, states: &States, count: usize, probes: &mut ProbeLanes) {
    for lane in 0..count.min(LANES) {
        let (Form { spread, reach, radius, .. }, state) = (forms.get(lane), states.get(lane));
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
    forms: &Forms,
    states: &States,
    mean: &MeanWaveLanes,
    count: usize,
    planes: &mut Planes,
    cuts: &mut Cuts,
) {
    for lane in 0..count.min(LANES) {
        let (Form { centroid, reach, volume, .. }, state, mean) = (forms.get(lane), states.get(lane), mean.get(lane));
        let rising = Vec3::new(-mean.slope.x, 1.0, -mean.slope.y);
        let cosine = rising.length_squared().sqrt().recip();
        let (normal, depth) =
            (state.world_from_hull().transpose() * rising * cosine, (state.depth + mean.height) * cosine);
        let plane = Plane { normal, distance: normal.dot(centroid) + depth };
        let cut = cut_box(centroid, [Vec3::X * reach.x, Vec3::Y * reach.y, Vec3::Z * reach.z], &plane);
        planes.set(lane, plane);
        cuts.set(lane, Cut { volume: if depth >= normal.abs().dot(reach) { volume } else { cut.volume }, ..cut });
    }
}

struct Fluid {
    flow: Vec3,
    /// In kg/L.
    density: f32,
    tick: Tick,
}

#[allow(clippy::too_many_arguments)]
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx+avx2"))]
fn solve(
    forms: &Forms,
    states: &States,
    mean: &MeanWaveLanes,
    planes: &Planes,
    cuts: &Cuts,
    fluid: &Fluid,
    count: usize,
    answers: &mut Answers,
) {
    for lane in 0..count.min(LANES) {
        let (form, state, mean, cut) = (forms.get(lane), states.get(lane), mean.get(lane), cuts.get(lane));
        // Less than this is rounding, and would put the centre anywhere.
        let is_wet = cut.volume > 1e-7 * form.volume;
        let (share, per_volume) = if is_wet { (cut.volume / form.volume, 1.0 / cut.volume) } else { (0.0, 0.0) };
        let (flow, density) = (fluid.flow + mean.velocity, fluid.density * KG_PER_CUBIC_METRE as f32);
        let terms = Terms {
            wet: Immersion {
                // As a ratio, so that a neutral prop displaces exactly its own mass.
                displaced: form.build.mass * (share * fluid.density / form.density),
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
            ..Terms::default()
        };
        let (is_touching, up) = (state.is_touching != 0.0, terms.world_from_hull.transpose().y_axis);
        let system = terms.system(&form.build, is_touching, fluid.tick);
        let solved = system.solve(&form.build);
        let change = if is_touching { system.impulse } else { solved }.turned(&terms.world_from_hull);
        let is_abrupt = terms.is_abrupt(&state.motion.plus(change), form.radius, form.spread, fluid.tick.dt);
        let answer = Answer {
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
