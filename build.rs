fn main() {
    // `include_dir!` notices neither a new file nor an edited one by itself.
    println!("cargo::rerun-if-changed=fixtures");
    println!("cargo::rerun-if-changed=src/pages/assets");
    // Keeps each crate's code together, so that a server maps 2 MiB less of what it never runs.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        println!("cargo::rustc-link-arg-bins=-Wl,--sort-section=name");
    }
}
