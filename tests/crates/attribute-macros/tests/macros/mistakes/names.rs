use passgen_test_attribute_macros::run;
use passgen_pliron::{Registry, pass, pass_group};

#[pass(flag = "")] //~
struct Empty;

#[pass(flag = "two words")] //~
struct Spaced;

#[pass(flag = "func::FuncOp")] //~
struct AnchorAsFlag;

#[pass(flag = "anchored", anchor = "ModuleOp")] //~
struct Anchored;

#[pass(flag = "fields")]
struct Fields {
    #[option]
    size: u32,
    #[option(flag = "size")] //~
    again: u32,
    #[option(name = "class")] //~
    keyword: u32,
    #[option(name = "getName")] //~
    shadowing: u32,
}

#[pass(flag = "in-mlir", implementation = "mlir")] //~
struct InMlir {
    cache: u32, //~
}

#[pass(flag = "hiding", cpp(constructor = "make()"), warn("constructor-hides-options"))] //~
struct Hiding {
    #[option]
    _size: u32,
}
run!(Hiding, |_| {});

mod first {
    #[passgen_pliron::pass(flag = "tile")]
    pub struct Tile;
    super::run!(Tile, |_| {});

    #[passgen_pliron::pass(flag = "fuse", name = "FuseOps")]
    pub struct Fuse;
    super::run!(Fuse, |_| {});
}

mod second {
    #[passgen_pliron::pass(flag = "tile")] //~
    pub struct Tile;
    super::run!(Tile, |_| {});

    #[passgen_pliron::pass(flag = "merge", name = "FUSEOPS")] //~
    pub struct Merge;
    super::run!(Merge, |_| {});
}

pass_group! { name = "Clash", passes(first::Tile, second::Tile, first::Fuse, second::Merge, Hiding, Empty) }

pass_group! { passes(first::Tile) } //~

pass_group! {
    #[inline] //~
    name = "Wrong",
    passes = first::Tile, //~
    prefix = "my", //~
    capi, //~
}

pass_group! {
    name = "InC", //~
    c_api,
    prefix = "my prefix", //~
}

fn main() {
    register_clash_passes(&mut Registry::new()).unwrap();
}
