use passgen_test_attribute_macros::run;
use passgen_pliron::{Registry, pass, pass_group};

mod shared {
    use passgen_pliron::{OptionEnum, PassOptions};

    #[derive(Clone, Copy, Debug, PartialEq, OptionEnum)]
    pub enum Vendor {
        #[option(flg = "AMD")] //~
        Amd,
    }

    #[derive(PassOptions)]
    pub struct Target {
        pub vendor: Vendor,
        #[option(default = 942)] //~
        pub chip: String,
    }

    #[derive(PassOptions)]
    pub struct Tuning {
        #[option(flatten)]
        pub target: Target,
        pub size: u32,
    }
}

#[pass(flag = "tile")]
struct Tile {
    #[option(flatten, defaults(vendor = "AMD"))]
    tuning: shared::Tuning,
}
run!(Tile, |pass| assert_eq!(pass.tuning.size, 4));

pass_group! { name = "Loops", passes(Tile) }

fn main() {
    let options = TileOptions::default().chip("gfx942").size(4);
    assert_eq!((options.vendor, options.size), (shared::Vendor::Amd, 4));
    create_tile_with(options).unwrap();
    register_loops_passes(&mut Registry::new()).unwrap();
}
