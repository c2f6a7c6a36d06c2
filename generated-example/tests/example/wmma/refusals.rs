//! What cannot be lowered is an error on its operation, and changes nothing.

use passgen_mlir::melior::ir::Module;
use passgen_test_support::assert_contains;

use super::{context, run};

/// A module in which `body` comes after a function, and operations, that could be lowered.
fn source(body: &str, function: &str) -> String {
    format!(
        r#"!A = !gpu.mma_matrix<16x16xf16, "AOp">
        !C = !gpu.mma_matrix<16x16xf32, "COp">
        gpu.module @kernels {{
          func.func private @take(!C)
          func.func @first(%h: f16) {{
            %A = gpu.subgroup_mma_constant_matrix %h : !A loc("first")
            return
          }}
          func.func @second(%m: memref<16x16xf32>, %v: memref<64xvector<4xf32>>, %i: index,
                            %h: f16, %s: f32, %n: i32, %yes: i1) {{
            %A = gpu.subgroup_mma_constant_matrix %h : !A
            %C = gpu.subgroup_mma_constant_matrix %s : !C
            {body}
            return
          }}
          {function}
        }}"#
    )
}

#[track_caller]
fn assert_refused(source: &str, options: &str, place: &str, message: &str) {
    let context = context();
    let mut module = Module::parse(&context, source).unwrap_or_else(|| panic!("{source}"));
    let before = module.as_operation().to_string();
    let pipeline = format!("gpu.module(convert-gpu-to-amdgpu{{{options}}})");
    let errors = run(&context, &mut module, &pipeline).expect_err(source);
    assert_eq!(errors.len(), 1, "{errors:?}");
    assert_contains(&errors[0], &format!("loc(\"{place}\"): "));
    assert_contains(&errors[0], message);
    assert_eq!(module.as_operation().to_string(), before);
}

#[track_caller]
fn refuses(operation: &str, message: &str) {
    assert_refused(&source(&format!("{operation} loc(\"here\")"), ""), "", "here", message);
}

#[test]
fn other_chips() {
    for chip in ["gfx942", "gfx1030", "gfx1200", "gfx11", "gfx1199", "sm_90"] {
        let message = format!("the chipset is `{chip}`, but must be one of gfx1100, gfx1101");
        assert_refused(&source("", ""), &format!("chipset={chip}"), "first", &message);
    }
}

#[test]
fn other_shapes_and_types() {
    for (value, matrix) in [
        ("%h", r#"32x8xf16, "COp""#),
        ("%h", r#"16x8xf16, "BOp""#),
        ("%s", r#"16x16xf32, "AOp""#),
        ("%n", r#"16x16xi32, "COp""#),
    ] {
        let matrix = format!("!gpu.mma_matrix<{matrix}>");
        let constant = format!("%x = gpu.subgroup_mma_constant_matrix {value} : {matrix}");
        refuses(&constant, &format!("it has a {matrix}, but matrices must be 16x16, of f16"));
    }
}

#[test]
fn other_accesses() {
    let (plain, vectors) = ("memref<16x16xf32>", "memref<64xvector<4xf32>>");
    for (place, lead, memref, message) in [
        ("%v[%i]", 4, vectors, "holds vector<4xf32>, but must hold the matrix's f32"),
        ("%m[%i]", 16, plain, "needs 2 indices, not 1"),
        ("%m[%i, %i, %i]", 16, plain, "needs 2 indices, not 3"),
        ("%m[%i, %i]", -1, plain, "leadDimension is -1, but must be from 0"),
        ("%m[%i, %i]", i64::MAX, plain, "but must be from 0 to 2147483647"),
    ] {
        let access = format!("{place} {{leadDimension = {lead} : index}}");
        refuses(&format!("%x = gpu.subgroup_mma_load_matrix {access} : {memref} -> !C"), message);
        refuses(&format!("gpu.subgroup_mma_store_matrix %C, {access} : !C, {memref}"), message);
    }
    refuses(
        "%x = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 16 : index} \
            : memref<16x16xf32> -> !A",
        "holds f32, but must hold the matrix's f16",
    );
}

#[test]
fn other_elementwise_operations() {
    let elementwise = |rest: &str| format!("%x = gpu.subgroup_mma_elementwise {rest}");
    for kind in ["addi", "muli", "subi", "divs", "divu", "negates"] {
        let message = format!("its kind is {kind}, but the supported kinds are addf, subf");
        refuses(&elementwise(&format!("{kind} %C, %C : (!C, !C) -> !C")), &message);
    }
    for (rest, message) in [
        ("addf %C : (!C) -> !C", "addf must have two operands of its result's type"),
        ("mulf %C, %A : (!C, !A) -> !C", "mulf must have two operands of its result's type"),
        ("negatef %C, %C : (!C, !C) -> !C", "negatef must have one operand"),
        ("negatef %A : (!A) -> !C", "negatef must have one operand of its result's type"),
        ("extf %A : (!A) -> !C", "extf must take one \"COp\" of f16"),
        ("extf %C : (!C) -> !C", "extf must take one \"COp\" of f16"),
    ] {
        refuses(&elementwise(rest), message);
    }
}

#[test]
fn other_uses() {
    let message = "matrices may only be used by gpu.subgroup_mma_load_matrix";
    for operation in [
        "func.call @take(%C) : (!C) -> ()",
        "%x = arith.select %yes, %C, %C : !C",
        "%x = ub.poison : !C",
        "%x = gpu.subgroup_mma_extract_thread_local %C[%i] : !C -> f32",
        "%x = scf.execute_region -> !C { scf.yield %C : !C }",
        "scf.while (%x = %C) : (!C) -> () { scf.condition(%yes) } do { scf.yield %C : !C }",
    ] {
        refuses(operation, message);
    }
    for function in [
        "func.func @f(%x: !C) { return } loc(\"here\")",
        "gpu.func @f(%x: !A) kernel { gpu.return } loc(\"here\")",
        "func.func @f() { %x = ub.poison : i1 cf.br ^b ^b: return ^c(%y: !C): return } loc(\"here\")",
        "func.func @f(%s: f32) -> !C {
           %x = gpu.subgroup_mma_constant_matrix %s : !C
           return %x : !C loc(\"here\")
         }",
    ] {
        assert_refused(&source("", function), "", "here", message);
    }
}
