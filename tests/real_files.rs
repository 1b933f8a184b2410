//! Files and values as people really export and type them.

use image::{ImageBuffer, ImageFormat, Luma, Rgb, RgbImage, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::fixture::*;
use crate::gltf_fixture::{document, glb, textured, uvs};
use crate::scene;

const LEVEL: &str = "[solids.level]\nshape = 'mesh'\nfile = 'level.glb'\nposition = [0, -2, 0]\n";

fn with_files(scene: Scene, document: &Value) -> Scene {
    scene.beside("level.glb", glb(document));
    scene.beside("uvs.bin", uvs());
    scene
}

fn level(document: &Value) -> Scene {
    with_files(scene!(POOL, LEVEL), document)
}

fn terrain(file: &str) -> Scene {
    scene!(format!("terrain = {{ file = '{file}', size = [20, 20], low = -9, high = -1 }}"), POOL)
}

/// The depth at the origin, and the warnings.
fn loaded(scene: &Scene) -> (f64, String) {
    ((scene.probe([[0.0; 3]], &[])[0].number("depth") * 1e3).round() / 1e3, scene.call("check", &[]).err)
}

#[test]
fn what_exporters_add_to_a_level_is_passed_over() {
    let mut document = document();
    document["meshes"][0]["primitives"][0]["attributes"]["_BATCHID"] = json!(0);
    // Floats cannot be joints, but a level has no use for joints.
    document["meshes"][0]["primitives"][0]["attributes"]["JOINTS_0"] = json!(0);
    document["scenes"].as_array_mut().unwrap().push(json!({ "name": "Scene.001" }));
    (document["cameras"], document["nodes"][0]["camera"]) = (json!([{ "perspective": {} }]), json!(0));
    let channel = json!({ "sampler": 0, "target": { "path": "pointer" } });
    document["animations"] = json!([{ "channels": [channel], "samplers": [{ "input": 1, "output": 0 }] }]);
    assert_eq!(loaded(&level(&document)), (2.0, String::new()));
}

#[test]
fn a_texture_is_known_by_its_bytes_and_one_that_is_lost_does_not_lose_the_level() {
    let mut webp = textured(json!({ "uri": "rock.webp" }));
    webp["textures"][0] = json!({ "extensions": { "EXT_texture_webp": { "source": 0 } } });
    webp["extensionsRequired"] = json!(["EXT_texture_webp"]);
    let png = textured(json!({ "uri": "ROCK.PNG" }));
    for (document, name, format) in [(webp, "rock.webp", ImageFormat::WebP), (png, "ROCK.PNG", ImageFormat::Png)] {
        let scene = level(&document);
        scene.assert_warned(name);
        assert_eq!(loaded(&scene).0, 2.0);
        RgbImage::new(2, 2).save_with_format(scene.folder.path().join(name), format).unwrap();
        assert_eq!(loaded(&scene), (2.0, String::new()));
    }
    level(&textured(json!({ "uri": "https://example.invalid/rock.png" }))).assert_warned("nothing is fetched");
    for image in [json!({}), json!({ "bufferView": 0 })] {
        let (depth, warnings) = loaded(&level(&textured(image)));
        assert!(depth == 2.0 && warnings.contains("cannot be read"), "{warnings}");
    }
}

#[test]
fn a_level_whose_materials_are_not_valid_keeps_its_shape() {
    for (place, value, named) in [
        ("/textures/0/source", json!(7), "textures[0].source"),
        ("/textures/0/source", json!(-1), "-1"),
        ("/materials/0", json!({ "alphaMode": "blend" }), "materials[0].alphaMode"),
        ("/textures/0", json!({ "source": 0, "sampler": 3 }), "textures[0].sampler"),
        ("/meshes/0/primitives/0/material", json!(2), "a mesh's material"),
    ] {
        let mut document = textured(json!({ "uri": "rock.png" }));
        *document.pointer_mut(place).unwrap() = value;
        let (depth, warnings) = loaded(&level(&document));
        assert!(depth == 2.0 && warnings.contains("drawn without") && warnings.contains(named), "{warnings}");
    }
}

#[test]
fn a_level_whose_colours_or_picture_cannot_be_placed_keeps_its_shape() {
    let warnings_with = |document: &Value| {
        let scene = level(document);
        RgbImage::new(2, 2).save(scene.folder.path().join("rock.png")).unwrap();
        let (depth, warnings) = loaded(&scene);
        assert_eq!(depth, 2.0);
        warnings
    };
    for (name, index, named) in [("COLOR_0", 3, "COLOR_0"), ("NORMAL", 9, "NORMAL"), ("TEXCOORD_0", -1, "coordinates")]
    {
        let mut document = textured(json!({ "uri": "rock.png" }));
        document["meshes"][0]["primitives"][0]["attributes"][name] = json!(index);
        assert!(warnings_with(&document).contains(named), "{name}");
    }
    assert!(warnings_with(&textured(json!({ "uri": "caf%E9.png" }))).contains("not in UTF-8"));
}

#[test]
fn a_level_whose_shape_is_not_valid_is_refused_with_the_cause() {
    for (place, value, cause) in [
        ("/meshes/0/primitives/0/attributes/POSITION", 9, "an accessor that is not there"),
        ("/accessors/1/componentType", 5126, "indices are the wrong kind of number"),
    ] {
        let mut document = document();
        *document.pointer_mut(place).unwrap() = json!(value);
        level(&document).assert_refused(&["level.glb", cause]);
    }
}

#[test]
#[ignore = "needs a display"]
fn a_model_is_drawn_with_its_texture_s_transform_sampler_and_alpha_and_its_vertex_colours() {
    // The strongest channel seen at x = -2.5 and x = 2.5, over a blue floor. The picture is red, then green or clear.
    let seen = |alpha: u8, change: fn(&mut Value)| {
        let mut document = textured(json!({ "uri": "halves.png" }));
        change(&mut document);
        let scene = with_files(scene!(floor(-3.0), "color = [0, 0, 1]", LEVEL), &document);
        let half = |x, _| if x < 4 { Rgba([255, 0, 0, 255]) } else { Rgba([0, 255, 0, alpha]) };
        RgbaImage::from_fn(8, 8, half).save(scene.folder.path().join("halves.png")).unwrap();
        ["-2.5", "2.5"].map(|x| {
            let flags = ["--out", "shot.png", "--size", "64x64", &format!("--camera={x},0,0.5,0,-89")];
            assert_eq!(scene.call("shot", &flags).status, 0);
            let Rgb(color) = image::open(scene.folder.path().join("shot.png")).unwrap().into_rgb8()[(32, 32)];
            (0..3).max_by_key(|channel| color[*channel]).unwrap()
        })
    };
    fn shift(document: &mut Value) {
        document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
            json!({ "KHR_texture_transform": { "offset": [0.5, 0] } });
    }
    assert_eq!(seen(0, |_| ()), [0, 1]);
    assert_eq!(seen(255, shift), [1, 0]);
    let clamp = |document: &mut Value| {
        shift(document);
        (document["samplers"], document["textures"][0]["sampler"]) = (json!([{ "wrapS": 33071 }]), json!(0));
    };
    assert_eq!(seen(255, clamp), [1, 1]);
    assert_eq!(seen(0, |document| document["materials"][0]["alphaMode"] = json!("MASK")), [0, 2]);
    // Taken as colours, the corners' positions are red toward +X and blue toward +Z.
    let paint = |document: &mut Value| {
        document["meshes"][0]["primitives"][0] = json!({ "attributes": { "POSITION": 0, "COLOR_0": 0 }, "indices": 1 });
    };
    assert_eq!(seen(255, paint), [2, 0]);

    fn glossy(document: &mut Value, material: Value) {
        document["materials"][0] = json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": material } });
        document["extensionsRequired"] = json!(["KHR_materials_pbrSpecularGlossiness"]);
    }
    assert_eq!(seen(255, |document| glossy(document, json!({ "diffuseTexture": { "index": 0 } }))), [0, 1]);
    assert_eq!(seen(255, |document| glossy(document, json!({ "diffuseFactor": [0, 0.8, 0, 1] }))), [1, 1]);
    let copper = |document: &mut Value| {
        glossy(document, json!({ "diffuseFactor": [0, 0, 0, 1], "specularFactor": [0.9, 0.2, 0.1] }));
    };
    assert_eq!(seen(255, copper), [0, 0]);
    let beside_a_flaw = |document: &mut Value| {
        document["materials"].as_array_mut().unwrap().push(json!({ "alphaMode": "blend", "alphaCutoff": "half" }));
    };
    assert_eq!(seen(255, beside_a_flaw), [0, 1]);
}

#[test]
fn raw_and_tiff_height_maps_are_read_and_other_kinds_are_told_what_would_do() {
    for name in ["land.r16", "LAND.RAW"] {
        let scene = terrain(name);
        scene.beside(name, 49_151_u16.to_le_bytes().repeat(33 * 33));
        assert_eq!(loaded(&scene), (3.0, String::new()));
        scene.beside(name, (0..33 * 33).flat_map(u16::to_be_bytes).collect::<Vec<u8>>());
        scene.assert_warned("byte order");
        scene.beside(name, [0; 33 * 33]);
        scene.assert_refused(&[name, "1089 bytes", "square 16-bit"]);
    }
    let scene = terrain("land.tif");
    ImageBuffer::from_pixel(3, 3, Luma([49_151_u16])).save(scene.folder.path().join("land.tif")).unwrap();
    assert_eq!(loaded(&scene), (3.0, String::new()));

    let scene = terrain("land.exr");
    scene.beside("land.exr", [0x76, 0x2f, 0x31, 0x01, 2, 0, 0, 0]);
    scene.assert_refused(&["land.exr", "grey PNG or TIFF"]);
}

#[test]
fn a_colour_picture_is_not_taken_for_heights_in_silence() {
    let scene = terrain("land.png");
    let save = |color| RgbImage::from_pixel(3, 3, Rgb(color)).save(scene.folder.path().join("land.png")).unwrap();
    save([51; 3]);
    assert_eq!(loaded(&scene), (7.4, String::new()));
    save([1, 134, 160]);
    scene.assert_warned("colour");
    let in_alpha = RgbaImage::from_fn(3, 3, |x, _| Rgba([0, 0, 0, 100 * x as u8]));
    in_alpha.save(scene.folder.path().join("land.png")).unwrap();
    scene.assert_warned("transparency");
}

#[test]
fn values_are_taken_as_people_type_them() {
    let scene = scene!(POOL, character(-4.0));
    let start = |value: &str| scene.run_with(0.0, &["--set", &format!("character.position={value}")]).end().position();
    assert_eq!(start("[.5, -5., -.25]"), [0.5, -5.0, -0.25].into());
    let export = |units| scene.call("export", &["--units", units]).out;
    assert!(export("Centimeters") == export("centimetres") && export("meters") != export("centimeters"));

    let utf_16: Vec<u8> = "\u{feff}format = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    Scene::from_text(utf_16).assert_refused(&["UTF-16", "save it as UTF-8"]);
}

#[test]
#[cfg(unix)]
fn a_scene_that_is_opened_through_a_link_finds_the_files_beside_the_original() {
    let (original, linked) = (level(&document()), scene!());
    std::fs::remove_file(&linked.path).unwrap();
    std::os::unix::fs::symlink(&original.path, &linked.path).unwrap();
    assert_eq!(loaded(&linked), (2.0, String::new()));
}

#[test]
fn a_hidden_node_and_all_under_it_are_left_out_of_a_level() {
    let with_upper_floor = |above: bool, own: bool| {
        let visibility = |visible: bool| json!({ "KHR_node_visibility": { "visible": visible } });
        let mut document = document();
        document["nodes"] = json!([
            { "mesh": 0 },
            { "children": [2], "extensions": visibility(above) },
            { "mesh": 0, "translation": [0, 1.5, 0], "extensions": visibility(own) },
        ]);
        document["scenes"][0]["nodes"] = json!([0, 1]);
        document["extensionsRequired"] = json!(["KHR_node_visibility"]);
        loaded(&level(&document)).0
    };
    assert_eq!(
        [with_upper_floor(true, true), with_upper_floor(true, false), with_upper_floor(false, true)],
        [0.5, 2.0, 2.0]
    );
}

#[test]
fn an_accessor_with_no_buffer_view_holds_zeros_and_its_sparse_values() {
    let mut document = document();
    let zeros = json!({ "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [0, 0, 0] });
    document["accessors"].as_array_mut().unwrap().push(zeros.clone());
    let primitive =
        json!({ "attributes": { "POSITION": 0, "NORMAL": 3 }, "indices": 1, "targets": [{ "POSITION": 3 }] });
    document["meshes"][0]["primitives"] = json!([primitive, { "attributes": { "POSITION": 3 }, "indices": 1 }]);
    assert_eq!(loaded(&level(&document)), (2.0, String::new()));

    // The first three corners come from the buffer, and the fourth is left at the floor's middle.
    document["accessors"][0] = zeros.clone();
    let indices = json!({ "bufferView": 0, "byteOffset": 48, "componentType": 5123 });
    document["accessors"][0]["sparse"] = json!({ "count": 3, "indices": indices, "values": { "bufferView": 0 } });
    let samples = level(&document).probe([[-2.0, 0.0, 2.0], [2.0, 0.0, -2.0]], &[]);
    assert!((samples[0].number("depth") - 2.0).abs() < 1e-3 && samples[1].number("depth") > 3.0);

    document["accessors"][0] = zeros;
    level(&document).assert_refused(&["no triangles"]);
}
