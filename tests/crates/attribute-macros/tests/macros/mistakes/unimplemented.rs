// What `passgen generate` writes for a pass that nothing implements.
use passgen_test_attribute_macros::{Cache, Shape, run};

mod toml {
    include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));
}

run!(toml::Tile, |_| {});
run!(toml::UnrollLoops, |_| {});

fn main() {}
