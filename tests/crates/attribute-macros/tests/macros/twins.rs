//! The same group from attributes and from TOML behaves the same.

#![allow(deprecated)]

use passgen_pliron::pliron::builtin::ops::ModuleOp;
use passgen_pliron::pliron::context::Context;
use passgen_pliron::pliron::op::Op;
use passgen_pliron::pliron::pass::{AnalysisManager, Pass, Passes};
use passgen_pliron::runtime::{Definition, Statistics};
use passgen_pliron::{CreatedPass, Registry, add_pipeline, statistics};
use passgen_test_attribute_macros::{self as attributes, Shape, run};

mod toml {
    include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));
}

run!(toml::Tile, |pass| {
    pass.state += 1;
    pass.loops_tiled.add(pass.state * u64::from(pass.options.opt_level));
    pass.hits.add(pass.options.lanes.len() as u64);
});
run!(toml::Fuse, |_| {});
run!(toml::UnrollLoops, |_| {});

#[test]
fn descriptors_are_equal() {
    use attributes::{TILE_PASS, small::FUSE_PASS, small::UNROLL_LOOPS_PASS};
    assert_eq!(
        format!("{:#?}", [&TILE_PASS, &FUSE_PASS, &UNROLL_LOOPS_PASS]),
        format!("{:#?}", [&toml::TILE_PASS, &toml::FUSE_PASS, &toml::UNROLL_LOOPS_PASS]),
    );
}

#[test]
fn option_text_gives_the_same_values_and_errors() {
    let good =
        ["", "style=quick lanes=32,64 limit=-4 shape=2x8 servers=10.0.0.1 type 2d=7 vendor=any"];
    let bad = ["opt-level=4", "mode=wild", "depth=1", "shape=4", "lanes=16", "ration=1"];
    for text in good.into_iter().chain(bad) {
        let ours = text.parse::<attributes::TileOptions>();
        assert_eq!(ours.is_ok(), good.contains(&text), "{text}: {ours:?}");
        assert_eq!(format!("{ours:?}"), format!("{:?}", text.parse::<toml::TileOptions>()));
    }
}

#[test]
fn pipelines_resolve_alike() {
    let [mut ours, mut theirs] = [Registry::new(), Registry::new()];
    attributes::register_twin_passes(&mut ours).unwrap();
    toml::register_twin_passes(&mut theirs).unwrap();
    for (text, is_valid) in
        [("block{ratio=2},fuse,unroll-loops{shapes=1x2}", true), ("unroll", false)]
    {
        let [ours, theirs] = [&ours, &theirs].map(|registry| {
            add_pipeline(&mut Passes::default(), registry, &format!("builtin.module({text})"))
                .map(|added| format!("{:?}", added.warnings))
        });
        assert_eq!(ours.is_ok(), is_valid, "{ours:?}");
        assert_eq!(ours, theirs);
    }
}

#[test]
fn options_state_and_statistics_reach_a_run() {
    let counts_after_two_runs = |mut pass: CreatedPass| {
        let mut ctx = Context::new();
        let module = ModuleOp::new(&mut ctx, "demo".try_into().unwrap()).get_operation();
        for _ in 0..2 {
            assert!(pass.run(module, &mut ctx, &mut AnalysisManager::default()).is_ok());
        }
        let statistics = statistics(&pass);
        [0, 1].map(|position| statistics.counter(position).get())
    };
    let ours = attributes::TileOptions::default().opt_level(3).lanes([32, 64]);
    let theirs = toml::TileOptions::default().opt_level(3).lanes([32, 64]);
    assert_eq!(counts_after_two_runs(attributes::create_tile_with(ours).unwrap()), [9, 4]);
    assert_eq!(counts_after_two_runs(toml::create_tile_with(theirs).unwrap()), [9, 4]);
}

#[test]
fn each_option_arrives_in_its_field() {
    let options = "vendor=any 2d=7 shape=2x8 type".parse().unwrap();
    let pass = attributes::Tile::build(options, &Statistics::new(&attributes::TILE_PASS));
    assert_eq!((pass.target.chip.chip.as_str(), pass.target.opt_level), ("gfx942", 1));
    assert_eq!(pass.target.chip.vendor, attributes::shared::Vendor::Any);
    assert_eq!((pass.planar, pass.shape, pass.r#type, pass.state), (7, Shape(2, 8), true, 0));
}
