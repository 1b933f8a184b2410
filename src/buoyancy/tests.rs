//! Tests of buoyancy: volumes against numerical integration, conservation of energy, and the fast path against the
//! exact one.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::{DQuat, DVec3};
use proptest::prelude::*;

use super::precision::double::prism::Plane;
use super::*;
use crate::geometry::{Pose, Ray, Shape, pose_from};
use crate::testing::seeded;
use crate::water::{BatchQuery, BodyKind, BodySettings, LANES, Registry, Water, WaterBody, WaveGuess, WaveSettings};

const GRAVITY: f64 = 9.81;

fn ocean(waves: Vec<WaveSettings>) -> Water {
    let settings = BodySettings { kind: BodyKind::Ocean, depth: Some(1e9), waves, ..BodySettings::default() };
    let body = WaterBody::alone("sea", settings, GRAVITY);
    let registry = Registry::new(vec![body], Vec::new(), Vec::new());
    Water { registry: Arc::new(registry), running: true, ..Water::default() }
}

fn floater(hull: &Hull, center_of_mass: DVec3, rotation: DQuat) -> Floater<'_> {
    let rest = DVec3::ZERO;
    Floater {
        hull,
        pose: Pose::from_parts(center_of_mass - rotation * hull.center_of_mass, rotation),
        velocity: rest,
        spin: rest,
        external_force: None,
        touching: false,
        displaced: 0.0,
        guess: WaveGuess::default(),
    }
}

fn velocity(outcome: &Outcome<'_>) -> SpatialVector {
    let Drive::Velocity(velocity) = outcome.drive else { unreachable!("it touches nothing") };
    velocity
}

fn spread_over(low: f64, high: f64) -> impl Strategy<Value = f64> {
    (low.ln()..high.ln()).prop_map(f64::exp)
}

fn vector(each: impl Strategy<Value = f64>) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(each).prop_map(DVec3::from)
}

fn primitive() -> impl Strategy<Value = Shape> {
    prop::sample::select(&Shape::ALL[..4])
}

/// Exactly and nearly square angles are where formulas divide by zero.
fn rotation() -> impl Strategy<Value = DQuat> {
    let square = prop::sample::select(&[0.0, 90.0, 180.0, 1e-9, 90.0 + 1e-5, 0.01, 90.02, 45.0][..]);
    vector(prop_oneof![square, -180.0..180.0]).prop_map(|degrees| pose_from(DVec3::ZERO, degrees).rotation)
}

/// The volume under a plane, its moment and the waterplane's area, from chords that the collider measures.
fn integrate(hull: &Hull, plane: &Plane) -> (f64, DVec3, f64) {
    const RAYS: usize = 20_000;
    // The frame is askew, so that no face lies along the rays.
    let frame = DQuat::from_rotation_arc(DVec3::Y, plane.normal) * pose_from(DVec3::ZERO, DVec3::splat(13.0)).rotation;
    let along = frame * DVec3::Y;
    let bounds = hull.collider.compute_aabb(&Pose::from_rotation(frame.inverse()));
    let size = bounds.extents();
    let length = bounds.extents().y + 2.0;
    let each = size.x * size.z / RAYS as f64;
    let mut volume = 0.0;
    let mut moment = DVec3::ZERO;
    let mut area = 0.0;
    for index in 0..RAYS {
        let still = DVec3::new((index as f64 + 0.5) / RAYS as f64, 0.0, (index as f64 * 0.618_033_988_75).fract());
        let start = frame * (bounds.mins + size * still - DVec3::Y);
        let hit = |from: DVec3, toward: DVec3| hull.collider.cast_local_ray(&Ray::new(from, toward), length, true);
        let (Some(near), Some(back)) = (hit(start, along), hit(start + along * length, -along)) else { continue };
        let start = start - hull.center_of_mass;
        let surface = (plane.distance - plane.normal.dot(start)) / plane.normal.dot(along);
        let far = (length - back).min(surface).max(near);
        volume += (far - near) * each;
        moment += (start + along * f64::midpoint(near, far)) * (far - near) * each;
        area += if far == surface { each / plane.normal.dot(along) } else { 0.0 };
    }
    (volume, moment, area)
}

/// Potential and kinetic energy in still water at height 0, but for that of the added mass.
fn energy(prop: &Floater<'_>) -> f64 {
    let hull = prop.hull;
    let height = (prop.pose * prop.hull.center_of_mass).y;
    let plane = Plane { normal: prop.pose.rotation.inverse() * DVec3::Y, distance: -height };
    let spin = prop.pose.rotation.inverse() * prop.spin;
    (hull.mass() * prop.velocity.length_squared() + spin.dot(hull.inertia() * spin)) / 2.0
        + GRAVITY * (hull.mass() * height + 1000.0 * hull.cut(&plane).depth_integral(&plane))
}

/// The most energy that a prop let go at rest gains in four seconds, over what it takes to lift it by its drop and its
/// size, or to push it that far under.
fn energy_gain(settings: &PropSettings, height: f64, rotation: DQuat, rate: f64) -> f64 {
    let hull = Hull::new(settings, None);
    let water = ocean(Vec::new());
    let tick = Tick { gravity: GRAVITY, dt: 1.0 / rate };
    let query = BatchQuery::new(&water);
    let mut pass = Pass::default();
    let mut prop = floater(&hull, DVec3::Y * height, rotation);
    prop.displaced = pass.run(&query, tick, &[prop])[0].submersion.displaced;
    let scale = GRAVITY * hull.mass().max(prop.displaced) * (height.abs() + hull.radius + hull.centroid.length());
    let first = energy(&prop);
    let mut highest = f64::MIN;
    for _ in 0..(4.0 * rate) as usize {
        let outcome = &pass.run(&query, tick, &[prop])[0];
        let next = velocity(outcome);
        prop.velocity = next.linear;
        prop.spin = next.angular;
        prop.displaced = outcome.submersion.displaced;
        let center = prop.pose * hull.center_of_mass + prop.velocity * tick.dt;
        let rotation = (DQuat::from_scaled_axis(prop.spin * tick.dt) * prop.pose.rotation).normalize();
        prop.pose = floater(&hull, center, rotation).pose;
        assert!(energy(&prop).is_finite());
        highest = highest.max(energy(&prop));
    }
    (highest - first) / scale
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn submerged_volume_matches_numerical_integration(
        shape in primitive(), size in vector(0.3..3.0), rotation in rotation(), height in -1.0..1.0,
    ) {
        let hull = Hull::new(&PropSettings { shape, size, ..PropSettings::default() }, None);
        let normal = rotation.inverse() * DVec3::Y;
        let plane = Plane { normal, distance: height * hull.radius.min(normal.abs().dot(hull.reach)) };
        let cut = hull.cut(&plane);
        let (volume, moment, area) = integrate(&hull, &plane);
        prop_assert!((cut.volume - volume).abs() < 0.002 * hull.volume, "{cut:?} against {volume}");
        prop_assert!(cut.moment.distance(moment) < 0.002 * hull.volume * hull.radius, "{cut:?} against {moment}");
        prop_assert!((cut.waterplane.area - area).abs() < 0.01 * hull.radius * hull.radius, "{cut:?} against {area}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    /// Raising and tilting the plane changes the volume and its moment by the waterplane's moments.
    #[test]
    fn the_waterplane_is_the_derivative_of_the_volume(
        shape in primitive(), size in vector(0.3..3.0), rotation in rotation(), height in -0.95..0.95,
        offset in vector(-1.0..1.0), toward in vector(-1.0..1.0),
    ) {
        let hull = Hull::new(&PropSettings { shape, size, center_of_mass: offset, ..PropSettings::default() }, None);
        let normal = rotation.inverse() * DVec3::Y;
        let distance = normal.dot(hull.centroid) + height * hull.radius.min(normal.abs().dot(hull.reach));
        let tilt = toward.reject_from(normal);
        let at = |step: f64| hull.cut(&Plane { normal: (normal - tilt * step).normalize(), distance: distance + step });
        let plane = at(0.0).waterplane;
        let above = at(1e-5);
        let below = at(-1e-5);
        prop_assert!(((above.volume - below.volume) / 2e-5 - plane.area - plane.moment.dot(tilt)).abs() < 0.02);
        prop_assert!(((above.moment - below.moment) / 2e-5).distance(plane.moment + plane.spread * tilt) < 0.05);
    }

    #[test]
    fn no_prop_gains_energy_in_still_water(
        shape in primitive(), size in vector(spread_over(0.01, 1000.0)), shrink in spread_over(0.001, 1.0),
        density in spread_over(0.0005, 25.0), offset in prop_oneof![Just(DVec3::ZERO), vector(-0.5..0.5)],
        bare in any::<bool>(), height in -5.0..5.0, rotation in rotation(), rate in spread_over(30.0, 240.0),
    ) {
        let size = (size * shrink).max(DVec3::splat(0.01));
        let scale = f64::from(!bare);
        let settings = PropSettings {
            shape, size, density, center_of_mass: offset * shape.half_extents(size),
            drag: scale, damping: scale, added_mass: scale, ..PropSettings::default()
        };
        let gain = energy_gain(&settings, height, rotation, rate);
        prop_assert!(gain < if bare { 0.1 } else { 0.01 }, "{gain}");
    }

    #[test]
    fn extreme_settings_stay_finite(
        shape in primitive(), size in vector(spread_over(0.01, 1000.0)), density in spread_over(0.0005, 25.0),
        scales in prop::array::uniform4(prop_oneof![Just(0.0), spread_over(0.01, 1000.0)]),
        offset in vector(-1.0..1.0), far in spread_over(0.001, 1000.0),
        height in -5.0..5.0, rotation in rotation(), rate in 30.0..60.0,
    ) {
        let [drag, damping, added_mass, upright] = scales;
        let settings = PropSettings {
            shape, size, density, center_of_mass: offset * far, drag, damping, added_mass, upright,
            ..PropSettings::default()
        };
        prop_assert!(energy_gain(&settings, height, rotation, rate).is_finite());
    }
}

#[test]
fn the_lanes_agree_with_plain_double_precision_and_give_the_same_bits_in_any_batch() {
    let wave = |i: i32| WaveSettings {
        wavelength: 1.5f64.powi(i),
        amplitude: 0.015 * 1.5f64.powi(i),
        direction: f64::from(i) * 50.0,
        ..WaveSettings::default()
    };
    let water = ocean((0..8).map(wave).collect());
    let tick = Tick { gravity: GRAVITY, dt: 1.0 / 60.0 };
    let hulls: Vec<Hull> =
        PropKind::ALL.iter().map(|kind| Hull::new(&kind.settings(&Material::ALL[2]), None)).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut vector = || DVec3::new(random.f64(), random.f64(), random.f64()) - 0.5;
    let props: Vec<Floater<'_>> = (hulls.iter().cycle().take(LANES))
        .map(|hull| Floater {
            velocity: vector(),
            spin: vector(),
            ..floater(hull, vector() * DVec3::new(500.0, 1.0, 500.0), DQuat::from_scaled_axis(vector() * 6.0))
        })
        .collect();
    let query = BatchQuery::new(&water);
    let mut pass = Pass::default();
    let (batch, exact) =
        (pass.run(&query, tick, &props).to_vec(), pass.run_without_fast_path(&query, tick, &props).to_vec());
    assert!(batch.iter().zip(&exact).filter(|(batch, exact)| batch != exact).count() > 40, "few took the lanes");
    for ((prop, batch), exact) in props.iter().zip(batch).zip(exact) {
        // A batch of one is too short for the vector loop, so this is the scalar code.
        assert_eq!(batch, pass.run(&query, tick, &[*prop])[0]);
        assert!((batch.submersion.volume - exact.submersion.volume).abs() < 1e-5 * prop.hull.volume);
        assert!(batch.submersion.drag.distance(exact.submersion.drag) < 1e-4 * prop.hull.mass());
        assert!(velocity(&batch).linear.distance(velocity(&exact).linear) < 1e-5);
        assert!(velocity(&batch).angular.distance(velocity(&exact).angular) < 1e-5);

        let touching = [Floater { touching: true, ..*prop }];
        let drives = (
            pass.run(&query, tick, &touching)[0].drive.clone(),
            &pass.run_without_fast_path(&query, tick, &touching)[0].drive,
        );
        let (Drive::ContactLoad(lanes), Drive::ContactLoad(exact)) = drives else {
            panic!("a prop that touches is pressed")
        };
        let force_gap =
            lanes.force.linear.distance(exact.force.linear) + lanes.force.angular.distance(exact.force.angular);
        assert!(force_gap < 2e-3 * prop.hull.mass() && (lanes.mass - exact.mass).abs() < 1e-4 * exact.mass);
        assert!(lanes.own_inertia.abs_diff_eq(exact.own_inertia, 1e-4 * exact.mass));
    }
}

fn compound(parts: &[(Shape, [f64; 3], [f64; 3], f64)]) -> Hull {
    let part = |&(shape, position, size, density): &(Shape, [f64; 3], [f64; 3], f64)| PartSettings {
        shape,
        position: position.into(),
        size: size.into(),
        density: Some(density),
        ..PartSettings::default()
    };
    Hull::new(&PropSettings { parts: parts.iter().map(part).collect(), ..PropSettings::default() }, None)
}

#[test]
fn overlapping_parts_count_once() {
    let bar = |size: [f64; 3]| (Shape::Box, [0.0; 3], size, 0.5);
    let star = compound(&[bar([3.0, 1.0, 1.0]), bar([1.0, 3.0, 1.0]), bar([1.0, 1.0, 3.0]), bar([1.0, 1.0, 3.0])]);
    assert!((star.volume - 7.0).abs() < 1e-9, "{}", star.volume);
    assert!((star.cut(&Plane { normal: DVec3::Y, distance: -0.25 }).volume - 2.25).abs() < 1e-9);

    let ballasted = compound(&[bar([2.0; 3]), (Shape::Sphere, [0.0, -0.5, 0.0], [0.5; 3], 8.0)]);
    let extra = 7500.0 * PI / 48.0;
    assert!((ballasted.volume - 8.0).abs() < 1e-9);
    assert!((ballasted.mass() - 4000.0 - extra).abs() < 1e-6);
    assert!((ballasted.center_of_mass.y + 0.5 * extra / (4000.0 + extra)).abs() < 1e-9);

    let domed = compound(&[bar([2.0; 3]), (Shape::Sphere, [0.0, 1.0, 0.0], [1.0; 3], 0.5)]);
    assert!((domed.volume - 8.0 - PI / 12.0).abs() < 0.015, "{}", domed.volume);
}

#[test]
fn the_predicted_draft_is_the_hydrostatic_one() {
    let slab =
        Hull::new(&PropSettings { size: DVec3::new(2.0, 0.5, 3.0), density: 0.8, ..PropSettings::default() }, None);
    assert!((slab.draft(DQuat::IDENTITY, 1.0).unwrap() - 0.4).abs() < 1e-6);
    assert!((slab.draft(DQuat::from_rotation_z(PI / 2.0), 1.6).unwrap() - 1.0).abs() < 1e-6);
    assert_eq!(slab.draft(DQuat::IDENTITY, 0.7), None);
}
