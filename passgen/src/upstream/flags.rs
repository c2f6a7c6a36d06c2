//! The flags of `mlir-opt` that are no passes, for reading its command line with no tool at hand.

/// All others start with `mlir-`. Only a build with assertions has the two for `debug`.
const OTHERS: &str = "\
    allow-unregistered-dialect color debug debug-only dump-pass-pipeline \
    elide-resource-data-from-bytecode emit-bytecode emit-bytecode-version irdl-file list-passes \
    load-dialect-plugin load-pass-plugin log-actions-to log-mlir-actions-filter no-implicit-module o \
    output-split-marker profile-actions-to remark-format remark-policy remarks-filter \
    remarks-filter-analyse remarks-filter-failed remarks-filter-missed remarks-filter-passed \
    remarks-output-file run-reproducer show-dialects split-input-file stats verify-diagnostics \
    verify-each verify-roundtrip";

pub fn is_of_mlir_opt(flag: &str) -> bool {
    flag.starts_with("mlir-") || OTHERS.split(' ').any(|other| other == flag)
}
