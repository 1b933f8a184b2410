//! A designer's own figure.

use serde_json::{Value, json};

use crate::fixture::*;
use crate::rig_fixture::rig;
use crate::{gltf_fixture, scene};

fn wearing(keys: &str, file: Vec<u8>) -> Scene {
    let scene = scene!(POOL, character(FLOAT_LINE), format!("[figure]\nfile = 'hero.glb'\n{keys}"), forward());
    scene.beside("hero.glb", file);
    scene
}

#[test]
fn a_figure_changes_no_run_and_travels_in_a_pack() {
    let scene = wearing("scale = 2\nturn = 180", rig(|_| ()));
    assert_eq!(scene.run(2.0), scene!(POOL, character(FLOAT_LINE), forward()).run(2.0));
    assert_eq!(scene.call("pack", &["--out", "sent.swimlab"]).status, 0);
    std::fs::remove_file(scene.folder.path().join("hero.glb")).unwrap();
    let done = scene.call_with_input(&["check", "sent.swimlab"], "");
    assert_eq!((done.status, &*done.err), (0, ""));
}

#[test]
fn a_misspelt_clip_is_named_with_the_nearest() {
    wearing("clips.swim = 'swim_fwd'", rig(|_| ())).assert_refused(&["figure.clips.swim", "did you mean `Swim_Fwd`"]);
}

#[test]
fn a_broken_figure_is_named_with_its_cause_and_the_run_goes_on() {
    let set =
        |pointer: &'static str, value: Value| rig(move |document| *document.pointer_mut(pointer).unwrap() = value);
    for (file, cause) in [
        (rig(|_| ())[..300].to_vec(), "not a whole glTF"),
        (set("/accessors/3/count", json!(1)), "its clip Idle is broken: its times and values differ in number"),
        (set("/animations/0/channels/0/target/node", json!(9)), "a clip moves a node or a property that is not there"),
        (set("/accessors/2/count", json!(1)), "fewer matrices than joints"),
        (set("/accessors/1/count", json!(5)), "joints or weights are cut short"),
        (set("/scenes/0/nodes", json!([0])), "a joint of its skin is not in its scene"),
        (set("/accessors/4/count", json!(4_000_000_000_u64)), "20,000,000 values"),
    ] {
        let scene = wearing("", file);
        scene.assert_refused(&["figure.file", "hero.glb", cause]);
        let done = scene.call("run", &["--seconds", "0.1"]);
        assert!(done.status == 0 && done.err.starts_with("warning:") && done.err.contains(cause), "{}", done.err);
    }
}

#[test]
#[ignore = "needs a display"]
fn a_rig_is_drawn_where_the_character_is() {
    let red = |document: &mut Value| {
        document["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1] } }]);
        document["meshes"][0]["primitives"][0]["material"] = json!(0);
    };
    let scene = scene!(floor(0.0), character(0.0), "[figure]\nfile = 'hero.glb'");
    scene.beside("hero.glb", rig(red));
    let done = scene.call("shot", &["--out", "hero.png", "--size", "200x200", "--camera", "0,0.9,-3.1177,0,0"]);
    assert_eq!((done.status, &*done.err), (0, ""));
    let picture = image::open(scene.folder.path().join("hero.png")).unwrap().into_rgb8();
    let rows =
        || picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] / 2 > pixel[1]).map(|(_, row, _)| f64::from(row));
    // From there, 1.8 m fills half of the picture's height.
    near(most(rows()), 149.0, 2.0);
    near(spread(rows()), 97.0, 4.0);
}

#[test]
#[ignore = "needs a display"]
fn a_mirrored_part_is_lit_as_its_twin_is_and_a_hidden_one_is_not_drawn() {
    let picture = |nodes: Value| {
        // A floor with normals, which is its own mirror image, carried as a figure.
        let mut document = gltf_fixture::document();
        document["buffers"].as_array_mut().unwrap().push(json!({ "byteLength": 48, "uri": "normals.bin" }));
        document["bufferViews"].as_array_mut().unwrap().push(json!({ "buffer": 1, "byteLength": 48 }));
        document["accessors"][2] = json!({ "bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC3" });
        document["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = json!(2);
        document["nodes"] = nodes;
        let scene = scene!(floor(0.0), "color = [0, 0, 1]", character(1.0), "[figure]\nfile = 'hero.glb'");
        scene.beside("hero.glb", gltf_fixture::glb(&document));
        scene.beside("normals.bin", [0.0_f32, 1.0, 0.0].map(f32::to_le_bytes).concat().repeat(4));
        let done = scene.call("shot", &["--out", "hero.png", "--size", "64x64", "--camera", "0,5,0,0,-89"]);
        assert_eq!((done.status, &*done.err), (0, ""));
        image::open(scene.folder.path().join("hero.png")).unwrap().into_rgb8()
    };
    let plain = picture(json!([{ "mesh": 0 }]));
    let brightest = |picture: &image::RgbImage| most(picture.pixels().map(|pixel| f64::from(pixel[0])));
    between(brightest(&plain), 200.0, 255.0);
    near(brightest(&picture(json!([{ "mesh": 0, "scale": [-1, 1, 1] }]))), brightest(&plain), 1.0);
    let hidden = json!({ "mesh": 0, "scale": [3, 3, 3], "translation": [0, 5, 0], "extensions": { "KHR_node_visibility": { "visible": false } } });
    assert!(picture(json!([{ "mesh": 0, "children": [1] }, hidden])) == plain);
}
