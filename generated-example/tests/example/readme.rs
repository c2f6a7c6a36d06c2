//! The lines of Rust that the README shows.

use generated_example::{ConvertGpuToRocdlOptions, create_convert_gpu_to_rocdl_with};
use passgen_mlir::melior::{Context, pass::PassManager};
use passgen_mlir::runtime::Error;
use passgen_test_support::assert_contains;

#[test]
fn the_readme_configures_the_real_pass() -> Result<(), Error> {
    let context = Context::new();
    let manager = PassManager::new(&context);

    let options = ConvertGpuToRocdlOptions::default().chipset("gfx942").allowed_dialects(["arith"]);
    manager.nested_under("gpu.module").add_pass(create_convert_gpu_to_rocdl_with(options)?);

    let pipeline = manager.as_operation_pass_manager().to_string();
    assert_contains(
        &pipeline,
        "gpu.module(convert-gpu-to-rocdl{allowed-dialects={arith} chipset=gfx942 ",
    );
    Ok(())
}
