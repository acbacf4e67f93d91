fn main() {
    // `include_dir!` notices neither a new file nor an edited one by itself.
    println!("cargo::rerun-if-changed=fixtures");
    println!("cargo::rerun-if-changed=src/pages/assets");
}
