//! Tests of the camera's projection, and of choosing the quality and the resolution.

use glam::{DVec2, DVec3};

use super::dynamic_resolution::DynamicResolution;
use super::{AutomaticQuality, Camera, Quality, Viewport};

#[test]
fn a_pixel_s_ray_projects_back_to_it_far_from_the_origin() {
    let viewport = Viewport { left: 200, top: 30, width: 800, height: 600 };
    let camera = Camera {
        position: DVec3::new(1e5, 3.0, -1e5),
        look: DVec2::new(130.0, -35.0),
        field_of_view: 70.0,
        cut_distance: 0.0,
        viewport,
    };
    let pixel = DVec2::new(250.0, 500.0);
    let point = camera.ray_through(pixel).point_at(12.0);
    assert!(camera.project(point).unwrap().distance(pixel) < 1e-6);
    let clip = (camera.clip_from_view() * camera.view_from_world()).project_point3(point);
    assert!(clip.truncate().distance(DVec2::new(50.0 / 400.0 - 1.0, 1.0 - 470.0 / 300.0)) < 1e-6);
    assert_eq!(camera.project(camera.ray_through(pixel).point_at(-12.0)), None);
}

#[test]
fn facing_along_z_puts_x_on_the_left() {
    assert!(Camera::default().project(DVec3::new(1.0, 0.0, 5.0)).unwrap().x < 640.0);
}

#[test]
fn the_tier_suits_the_driver() {
    assert_eq!(Quality::suited_to("llvmpipe (LLVM 15.0.6, 256 bits)"), Quality::Low);
    assert_eq!(Quality::suited_to("Mesa Intel(R) UHD Graphics 620"), Quality::Medium);
    assert_eq!(Quality::suited_to("NVIDIA GeForce RTX 3060/PCIe/SSE2"), Quality::High);
}

#[test]
fn the_resolution_settles_where_frames_are_fast_enough() {
    const VIEWPORT: f64 = 1280.0 * 720.0;
    let mut dynamic_resolution = DynamicResolution::default();
    let mut settle = |seconds_a_pixel: f64| {
        (0..200).fold(VIEWPORT, |pixels, _| dynamic_resolution.record_frame(0.01 + seconds_a_pixel * pixels, VIEWPORT))
    };
    assert!((0.32e6..0.38e6).contains(&settle(1e-7)));
    assert_eq!(settle(1e-5), 640.0 * 360.0);
    assert_eq!(settle(1e-8), VIEWPORT);
}

#[test]
fn the_tier_steps_down_until_frames_are_fast_but_not_for_a_stall() {
    let settled = |seconds: [f64; 3]| {
        let mut quality = AutomaticQuality::new(Quality::High);
        for frame in 0..1000 {
            quality.record_frame(if frame % 100 == 0 { 3.0 } else { seconds[quality.tier as usize] });
        }
        quality.tier
    };
    let tiers = [[0.004, 0.01, 0.0334], [0.01, 0.02, 0.05], [0.1, 0.2, 0.4]].map(settled);
    assert_eq!(tiers, [Quality::High, Quality::Medium, Quality::Low]);
}
