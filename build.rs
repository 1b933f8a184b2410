fn main() {
    // The scenes and presets are embedded by folder, which the compiler does not watch.
    println!("cargo::rerun-if-changed=assets/scenes");
    println!("cargo::rerun-if-changed=assets/presets");
}
