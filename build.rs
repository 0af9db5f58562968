// These directories are embedded in the binary, so adding a file to one must trigger a rebuild.
fn main() {
    println!("cargo::rerun-if-changed=presets");
    println!("cargo::rerun-if-changed=shaders/nodes");
    println!("cargo::rerun-if-changed=textures");
}
