fn main() {
    // These are embedded by folder, which the compiler does not watch.
    println!("cargo::rerun-if-changed=assets/godot");
    println!("cargo::rerun-if-changed=assets/scenes");
    println!("cargo::rerun-if-changed=assets/presets");
    println!("cargo::rerun-if-changed=assets/shaders");
    println!("cargo::rerun-if-changed=assets/web/site");
    // The profile's `strip` leaves the functions' names in the web player, and testers would download them.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg-bins=--strip-all");
    }
}
