//! A build for one target holds nothing of the others.

use std::fs;
use std::process::Command;

use passgen_test_support::{Run, assert_contains, assert_lacks, cargo, kernel, side_target, tool};

use crate::{GROUPS, Register, descriptors, shared_library};

/// The groups of passes that are written in Rust.
const RUST_GROUPS: [(&str, Register); 3] = [
    ("GPUExtras", generated_example::register_gpu_extras_passes),
    ("ROCDLExtras", generated_example::register_rocdl_extras_passes),
    ("WMMA", generated_example::register_wmma_passes),
];

#[test]
fn a_build_holds_only_its_target() {
    for (feature, own) in
        [("nvvm", &["GPUNVVM"][..]), ("rocdl", &["GPUROCDL", "ROCDLExtras", "WMMA"])]
    {
        let mut build = cargo();
        build.args(["build", "--package", "generated-example", "--no-default-features"]);
        build.args(["--features", feature, "--target-dir"]).arg(side_target());
        assert_lacks(&build.succeeds().stderr, "warning: `generated-example`");

        let library = side_target().join("debug/libgenerated_example.so");
        let symbols =
            tool("llvm-nm").args(["-D", "--defined-only"]).arg(&library).succeeds().stdout;
        let [bytes, full] = [library, shared_library()]
            .map(|file| String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned());
        for (group, register) in GROUPS.into_iter().chain(RUST_GROUPS) {
            let wanted = ["GPU", "GPUExtras"].contains(&group) || own.contains(&group);
            assert_eq!(symbols.contains(&format!(" mlirRegister{group}Passes\n")), wanted);
            for pass in descriptors(register) {
                let create = format!(" mlirCreate{group}{}\n", pass.name);
                assert_eq!(symbols.contains(&create), wanted, "{create} in the {feature} build");
                assert!(full.contains(pass.summary));
                assert_eq!(bytes.contains(pass.summary), wanted, "{} in {feature}", pass.flag);
            }
        }

        let gpu_opt = |target| {
            let mut command = Command::new(side_target().join("debug/gpu-opt"));
            command.arg(kernel("saxpy.mlir")).args(["--target", target]);
            command
        };
        assert_contains(&gpu_opt(feature).succeeds().stdout, "saxpy_kernel");
        assert_contains(&gpu_opt("xevm").exits_with(2).stderr, "invalid value 'xevm'");
    }
}
