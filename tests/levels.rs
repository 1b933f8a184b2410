//! Terrain, carving and imported meshes.

use image::{ImageBuffer, Luma};
use serde_json::{Value, json};

use crate::fixture::*;
use crate::gltf_fixture::{buffer, document, glb};
use crate::scene;

fn mesh_scene(file: &str, keys: &str) -> Scene {
    scene!(
        POOL,
        character(-1.5),
        format!("[solids.level]\nshape = 'mesh'\nfile = '{file}'\nposition = [0, -2, 0]\n{keys}")
    )
}

fn with_glb(document: &Value, keys: &str) -> Scene {
    let scene = mesh_scene("level.glb", keys);
    scene.beside("level.glb", glb(document));
    scene
}

fn depths(scene: &Scene, places: &[[f64; 2]]) -> Vec<f64> {
    scene
        .probe(places.iter().map(|&[x, z]| [x, 99.0, z]), &["--mode", "still-water"])
        .iter()
        .map(|sample| (sample.number("depth") * 1e4).round() / 1e4)
        .collect()
}

#[test]
fn a_mesh_is_a_floor_for_water_and_for_feet() {
    let scene = with_glb(&document(), "");
    assert_eq!(depths(&scene, &[[4.0, 1.0], [6.0, 1.0]]), [2.0, 60.0]);
    near(scene.run(3.0).end().position(), [0.0, -2.0, 0.0], 1e-6);
}

#[test]
fn nodes_scale_and_other_forms_of_triangles_all_load() {
    let mut nested = document();
    nested["nodes"] = json!([{ "children": [1], "scale": [-100, 100, 100] }, { "mesh": 0, "translation": [20, 1, 0] }]);
    assert_eq!(depths(&with_glb(&nested, "scale = 0.01"), &[[-20.0, 0.0], [20.0, 0.0]]), [1.0, 60.0]);

    for primitive in [json!({ "attributes": { "POSITION": 2 } }), json!({ "attributes": { "POSITION": 0 }, "mode": 6 })]
    {
        let mut plain = document();
        plain["meshes"][0]["primitives"][0] = primitive;
        assert_eq!(depths(&with_glb(&plain, ""), &[[4.0, 1.0], [-4.0, 1.0]]), [2.0, 2.0]);
    }
}

#[test]
fn a_buffer_beside_the_file_loads_and_follows_a_save_to_another_folder() {
    let mut external = document();
    external["buffers"][0]["uri"] = "my%20level.bin".into();
    let scene = mesh_scene("art\\my level.gltf", "");
    for folder in ["art", "sent"] {
        std::fs::create_dir(scene.folder.path().join(folder)).unwrap();
    }
    scene.beside("art/my level.gltf", external.to_string());
    scene.beside("art/my level.bin", buffer());
    scene.run_with(0.0, &["--save", "sent/copy.toml"]);
    assert!(scene.read("sent/copy.toml").contains("\"../art/my level.gltf\""));
    assert_eq!(scene.call_with_input(&["probe", "sent/copy.toml"], "1 0 2").json_lines()[0]["depth"], 2.0);
}

#[test]
fn waves_fade_over_an_imported_shore_whichever_way_it_is_mirrored() {
    for mirror in [1, -1] {
        let mut ramp = document();
        ramp["nodes"][0]["scale"] = json!([mirror, 1, 1]);
        let scene = scene!(
            "water.w = { kind = 'ocean', waves = [{ wavelength = 10, amplitude = 0.4, direction = 90 }] }",
            "solids.shore = { shape = 'mesh', file = 'ramp.glb', rotation = [45, 0, 0] }"
        );
        scene.beside("ramp.glb", glb(&ramp));
        let samples = scene.probe([[0.0, 9.0, -1.0], [0.0, 9.0, 1.0]], &[]);
        near(samples[0].number("height"), 0.0, 1e-6);
        near(samples[1].number("height"), 0.2, 1e-6);
    }
}

#[test]
fn a_mesh_that_cannot_be_used_is_named_with_the_cause() {
    let changed = |change: fn(&mut Value)| {
        let mut document = document();
        change(&mut document);
        with_glb(&document, "")
    };
    let refused = |scene: Scene, cause: &str| scene.assert_refused(&["solids.level.file", "level.glb", cause]);
    refused(mesh_scene("level.glb", ""), "cannot load");
    refused(
        changed(|gltf| gltf["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])),
        "KHR_draco_mesh_compression",
    );
    refused(changed(|gltf| gltf["accessors"][1]["count"] = json!(6_000_003)), "2,000,000");
    refused(changed(|gltf| gltf["accessors"][0]["count"] = json!(400)), "cut short");
    refused(
        changed(|gltf| gltf["buffers"][0]["uri"] = json!("https://example.invalid/level.bin")),
        "nothing is fetched",
    );
    refused(changed(|gltf| gltf["buffers"][0]["uri"] = json!("absent.bin")), "absent.bin");
    refused(changed(|gltf| gltf["accessors"][1]["componentType"] = json!(5126)), "not valid glTF");
    refused(changed(|gltf| gltf["nodes"][0]["children"] = json!([0])), "two parents");
    for length in [0, 11, 30, 500] {
        let scene = mesh_scene("level.glb", "");
        scene.beside("level.glb", &glb(&document())[..length]);
        refused(scene, "not a whole glTF");
    }
}

#[test]
fn a_height_map_of_8_or_16_bits_is_the_floor() {
    let scene = scene!("terrain = { file = 'map.png', size = [20, 10], low = -9, high = -1 }", POOL, character(-4.0));
    let path = scene.folder.path().join("map.png");
    let places = [[-10.0, -5.0], [10.0, -5.0], [0.0, -5.0], [10.0, 5.0], [11.0, 0.0]];
    ImageBuffer::<Luma<u8>, _>::from_vec(2, 2, vec![0, 255, 0, 51]).unwrap().save(&path).unwrap();
    assert_eq!(depths(&scene, &places), [9.0, 1.0, 5.0, 7.4, 60.0]);
    ImageBuffer::<Luma<u16>, _>::from_vec(2, 2, vec![32_768; 4]).unwrap().save(&path).unwrap();
    near(scene.run(3.0).end().position().y, -9.0 + 8.0 * 32_768.0 / 65_535.0, 1e-6);

    scene.beside("map.png", &std::fs::read(&path).unwrap()[..40]);
    scene.assert_refused(&["terrain.file", "map.png"]);
    ImageBuffer::<Luma<u8>, _>::new(5000, 2).save(&path).unwrap();
    scene.assert_refused(&["map.png", "5000×2"]);
}

#[test]
fn generated_terrain_follows_its_seed() {
    let floor = |seed: u32| {
        depths(
            &scene!(format!("terrain = {{ seed = {seed}, low = -9, high = -1 }}"), POOL),
            &[[13.0, 7.0], [-50.0, 31.0]],
        )
    };
    assert!(floor(1) == floor(1) && floor(1) != floor(2) && floor(1).iter().all(|depth| (1.0..9.0).contains(depth)));
}

#[test]
fn water_carves_its_bed_and_banks_live() {
    let plain = "terrain = { low = 2, high = 2, size = [100, 100], resolution = 201 }";
    let lake =
        "water.lake = { kind = 'lake', carve = true, depth = 3, outline = [[20, 0], [0, 20], [-20, 0], [0, -20]] }";
    let river = "water.river = { kind = 'river', carve = true, points = [{ position = [35, 1, -40] }, { position = [35, 0, 40] }] }";
    assert_eq!(
        depths(&scene!(plain, lake, river), &[[0.0, 0.0], [19.9, 0.0], [35.0, 0.0], [40.9, 0.0]]),
        [3.0, 0.0, 3.0, 0.0]
    );

    let trace = scene!(plain, lake, character(-2.9), at(1.0, "set = { 'water.lake.depth' = 2 }")).run(2.0);
    near(trace.character()[60].position().y, -3.0, 1e-6);
    near(trace.end().position().y, -2.0, 1e-6);
}
