//! Nothing in the renderers recurses, and a small stack puts the data at low addresses, which take fewer bytes to name.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size=262144");
    }
}
