fn main() {
    // These are embedded by folder, which the compiler does not watch.
    println!("cargo::rerun-if-changed=assets/godot");
    println!("cargo::rerun-if-changed=assets/scenes");
    println!("cargo::rerun-if-changed=assets/presets");
    println!("cargo::rerun-if-changed=assets/shaders");
}
