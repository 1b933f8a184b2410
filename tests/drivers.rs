//! What a stricter graphics driver would refuse. Needs Mesa and glslangValidator, and runs with `cargo test -- --ignored`.

use std::process::Command;

use crate::fixture::*;
use crate::rig_fixture::rig;
use crate::scene;

#[test]
#[ignore = "needs a display, Mesa and glslangValidator"]
fn no_call_is_an_error_and_the_reference_compiler_takes_every_shader() {
    let own = "[figure]\nfile = 'rig.glb'\n[props.model]\nshape = 'mesh'\nfile = 'rig.glb'\nposition = [0, 0, 4]";
    let scene = scene!(POOL, character(-4.0), own);
    scene.beside(
        "rig.glb",
        rig(|document| {
            document["materials"] = serde_json::json!([{ "alphaMode": "BLEND" }]);
            document["meshes"][0]["primitives"][0]["material"] = 0.into();
        }),
    );
    let dump = tempfile::tempdir().unwrap();
    for name in ["scene.toml", "lagoon", "storm", "surf", "whitewater", "fluid_gallery", "harbour"] {
        for quality in ["low", "high"] {
            let mut shot = scene.program();
            shot.args(["shot", name, "--out", "shot.png", "--size", "160x90", "--quality", quality]);
            shot.env("MESA_DEBUG", "context").env("MESA_SHADER_DUMP_PATH", dump.path());
            let done = shot.output().unwrap();
            let said = String::from_utf8_lossy(&done.stderr);
            assert!(done.status.success() && !said.contains("Mesa") && !said.contains("driver"), "{name}: {said}");
        }
    }
    let mut checked = 0;
    for path in dump.path().read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let stage = if path.file_name().unwrap().to_string_lossy().starts_with("VS") { "vert" } else { "frag" };
        let done = Command::new("glslangValidator").args(["-S", stage]).arg(&path).output().unwrap();
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stdout));
        checked += 1;
    }
    assert!(checked > 60, "Mesa wrote only {checked} shaders");
}

#[test]
fn no_smoothstep_has_its_edges_reversed() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/shaders");
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        for call in std::fs::read_to_string(&path).unwrap().split("smoothstep(").skip(1) {
            // Other edges cannot be checked, so their share must be worked out before the call.
            let edge =
                |text: &str| text.trim().parse::<f64>().unwrap_or_else(|_| panic!("`{text}` in {}", path.display()));
            let edges: Vec<f64> = call.split(',').take(2).map(edge).collect();
            assert!(edges[0] < edges[1], "{edges:?} in {}", path.display());
        }
    }
}
