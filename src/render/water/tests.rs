//! Tests that the water's meshes cover each body exactly, with no cracks.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use proptest::prelude::*;

use super::mesh::Patch;
use super::patch::build_patches;
use super::tile::Tile;
use crate::geometry::{Ground, at_height, first_crossing, horizontal};
use crate::render::view::RenderView;
use crate::render::{Camera, Quality};
use crate::testing::seeded;
use crate::water::{BodyKind, BodySettings, Registry, RiverPoint, Water, WaterBody};

fn water(bodies: Vec<BodySettings>) -> Water {
    let body = |(index, settings): (usize, BodySettings)| WaterBody::alone(&index.to_string(), settings, 9.81);
    let registry = Registry::new(bodies.into_iter().enumerate().map(body).collect(), Vec::new(), Vec::new());
    Water { registry: Arc::new(registry), ..Water::default() }
}

fn ocean() -> BodySettings {
    BodySettings { kind: BodyKind::Ocean, ..BodySettings::default() }
}

fn tiles(water: &Water, eye: DVec3, quality: Quality) -> Vec<Tile> {
    let view = RenderView::new(Camera { position: eye, ..Camera::default() }, water);
    Tile::around(&view, &quality.budget(), 0.5, |_| true)
}

fn triangles(patch: &Patch) -> impl Iterator<Item = [DVec2; 3]> {
    let place = |index: u32| horizontal(patch.corner + patch.vertices[index as usize].position.as_dvec3());
    patch.triangles.iter().map(move |triangle| triangle.map(place))
}

/// The patch's area, which is positive where its triangles face up.
fn area(patch: &Patch) -> f64 {
    triangles(patch).map(|[a, b, c]| (c - a).perp_dot(b - a) / 2.0).sum()
}

#[test]
fn the_ocean_has_no_cracks_short_of_the_horizon() {
    let water = water(vec![ocean()]);
    let eye = DVec3::new(100_013.7, 2.0, -41.2);
    for quality in Quality::ALL {
        // Within a whole surface, each edge is walked once in each direction.
        let mut walks: HashMap<[[i64; 2]; 2], i32> = HashMap::new();
        for patch in
            tiles(&water, eye, *quality).iter().flat_map(|tile| build_patches(&water, &Ground::default(), tile))
        {
            for [a, b, c] in triangles(&patch).map(|corners| corners.map(|at| (at * 64.0).as_i64vec2().to_array())) {
                for [from, to] in [[a, b], [b, c], [c, a]] {
                    *walks.entry([from.min(to), from.max(to)]).or_default() += if from < to { 1 } else { -1 };
                }
            }
        }
        for ([from, _], _) in walks.into_iter().filter(|(_, balance)| *balance != 0) {
            assert!(horizontal(eye).distance(DVec2::from(from.map(|at| at as f64 / 64.0))) > 30_000.0);
        }
    }
}

/// A vertex on a tile's border that its neighbour lacks would open a crack under waves.
#[test]
fn a_lake_adds_vertices_to_the_ocean_only_along_its_outline() {
    let outline = [[20.0, 0.0], [0.0, 20.0], [-20.0, 0.0], [0.0, -20.0]].map(DVec2::from).to_vec();
    let water = water(vec![ocean(), BodySettings { kind: BodyKind::Lake, outline, ..BodySettings::default() }]);
    for tile in tiles(&water, DVec3::Y * 50.0, Quality::Low) {
        let nodes: Vec<DVec2> = tile.nodes().map(|node| tile.square.low() + tile.offset_of(node)).collect();
        for place in build_patches(&water, &Ground::default(), &tile).iter().flat_map(triangles).flatten() {
            assert!(nodes.contains(&place) || (place.length() - 20.0).abs() < 0.1, "{place} is stray");
        }
    }
}

#[test]
fn a_concave_pool_is_meshed_to_its_outline() {
    let outline = [[0.1, 0.1], [30.1, 0.1], [30.1, 10.1], [10.1, 10.1], [10.1, 20.1], [0.1, 20.1]].map(DVec2::from);
    let water = water(vec![BodySettings { outline: outline.to_vec(), ..BodySettings::default() }]);
    let tiles = tiles(&water, DVec3::Y, Quality::Low);
    let meshed: f64 =
        tiles.iter().flat_map(|tile| build_patches(&water, &Ground::default(), tile)).map(|patch| area(&patch)).sum();
    assert!((meshed - 400.0).abs() < 0.02, "{meshed}");
}

#[test]
fn a_body_has_walls_only_where_it_stands_above_what_is_beside_it() {
    // Two of its edges lie on the borders of tiles.
    let outline = [[0.0, 0.0], [10.5, 0.0], [10.5, 6.5], [0.0, 6.5]].map(DVec2::from).to_vec();
    let pool = |level: f64, blend_band: f64| BodySettings {
        outline: outline.clone(),
        level,
        blend_band,
        ..BodySettings::default()
    };
    let wall_area = |bodies: Vec<BodySettings>| {
        let water = water(bodies);
        let mut total = 0.0;
        for patch in tiles(&water, DVec3::Y, Quality::Low)
            .iter()
            .flat_map(|tile| build_patches(&water, &Ground::default(), tile))
        {
            for wall in &patch.walls {
                let [a, b, c, _] = wall.map(|vertex| patch.corner + vertex.position.truncate().as_dvec3());
                let facing = horizontal((b - a).cross(c - b));
                assert!(
                    facing.dot(horizontal(a) - DVec2::new(5.0, 3.0)) > 0.0
                        && facing.dot(wall[0].outward.as_dvec2()) > 0.0
                );
                total += facing.length();
            }
        }
        total.round()
    };
    assert_eq!([wall_area(vec![pool(0.0, 0.0)]), wall_area(vec![ocean(), pool(2.0, 0.0)])], [34.0 * 5.0; 2]);
    assert_eq!([wall_area(vec![ocean(), pool(0.0, 0.0)]), wall_area(vec![ocean(), pool(1.0, 3.0)])], [0.0; 2]);
}

/// Whole metres make edges meet and overlap exactly, which is what strains a triangulation.
fn any_body() -> impl Strategy<Value = BodySettings> {
    let places =
        prop::collection::vec((-12..12, -12..12).prop_map(|(x, z): (i32, i32)| DVec2::new(x.into(), z.into())), 3..6);
    let kind = prop::sample::select(vec![BodyKind::Custom, BodyKind::Lake, BodyKind::River]);
    let is_valid = |places: &Vec<DVec2>| {
        first_crossing(places, true).is_none()
            && (1..places.len()).all(|index| !places[..index].contains(&places[index]))
    };
    (kind, places.prop_filter("a scene refuses it", is_valid)).prop_map(|(kind, outline)| {
        let point = |place: &DVec2| RiverPoint { position: at_height(*place, 0.0), ..RiverPoint::default() };
        BodySettings { kind, points: outline.iter().map(point).collect(), outline, blend_band: 2.0, ..ocean() }
    })
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn overlapping_bodies_cover_each_tile_exactly_once(bodies in prop::collection::vec(any_body(), 1..5)) {
        let water = water([vec![ocean()], bodies].concat());
        for tile in tiles(&water, DVec3::Y, Quality::Low).iter().filter(|tile| tile.square.low().length() < 40.0) {
            let covered: f64 = build_patches(&water, &Ground::default(), tile).iter().map(area).sum();
            prop_assert!((covered / tile.square.side().powi(2) - 1.0).abs() < 1e-4);
        }
    }
}
