//! This module reads IR into MLIR, and extracts the compiled kernels from the result.

use std::iter::successors;
use std::slice;

use passgen_mlir::melior::diagnostic::{Diagnostic, DiagnosticSeverity};
use passgen_mlir::melior::dialect::DialectRegistry;
use passgen_mlir::melior::ir::attribute::ArrayAttribute;
use passgen_mlir::melior::ir::operation::OperationLike;
use passgen_mlir::melior::ir::{AttributeLike, BlockLike, Module, OperationRef, RegionLike};
use passgen_mlir::melior::{Context, StringRef, utility};

use crate::Result;

/// A context that knows every dialect, and reports diagnostics on standard error.
pub fn context() -> Context {
    let dialects = DialectRegistry::new();
    utility::register_all_dialects(&dialects);
    let context = Context::new_with_registry(&dialects, true);
    utility::register_all_llvm_translations(&context);
    context.attach_diagnostic_handler(|diagnostic| {
        report(&diagnostic);
        true
    });
    context
}

fn report(diagnostic: &Diagnostic) {
    let severity = match diagnostic.severity() {
        DiagnosticSeverity::Error => "error",
        DiagnosticSeverity::Warning => "warning",
        DiagnosticSeverity::Remark => "remark",
        DiagnosticSeverity::Note => "note",
    };
    let location = diagnostic.location().to_string();
    match location.strip_prefix("loc(\"").and_then(|place| place.strip_suffix(')')) {
        Some(place) => eprintln!("{}: {severity}: {diagnostic}", place.replacen("\":", ":", 1)),
        None => eprintln!("{severity}: {diagnostic}"),
    }
    (0..diagnostic.note_count())
        .flat_map(|index| diagnostic.note(index))
        .for_each(|note| report(&note));
}

/// Reads text or bytecode. Unlike melior's parser, this keeps the file's name in locations.
pub fn parse<'c>(context: &'c Context, file: &str) -> Result<Module<'c>> {
    // SAFETY: the context is valid and the name outlives the call, which returns null or a new
    // module.
    let module = unsafe {
        let file = StringRef::new(file).to_raw();
        Module::from_option_raw(mlir_sys::mlirModuleCreateParseFromFile(context.to_raw(), file))
    };
    module.ok_or_else(|| format!("cannot read `{file}` as MLIR").into())
}

/// The assembly in each `gpu.binary` of `module`, and the text of each `spirv.module`.
pub fn device_code(module: &Module) -> Vec<u8> {
    let mut code = Vec::new();
    collect(module.as_operation(), &mut code);
    code
}

fn collect(operation: OperationRef, code: &mut Vec<u8>) {
    match operation.name().as_string_ref().as_str() {
        Ok("spirv.module") => code.extend(format!("{operation}\n").bytes()),
        Ok("gpu.binary") => {
            let objects = operation.attribute("objects").and_then(ArrayAttribute::try_from);
            let objects = objects.expect("a verified gpu.binary has objects");
            for object in (0..objects.len()).flat_map(|index| objects.element(index)) {
                // SAFETY: each element is a `#gpu.object`, whose bytes live with the context.
                let assembly: &[u8] = unsafe {
                    let text = mlir_sys::mlirGPUObjectAttrGetObject(object.to_raw());
                    slice::from_raw_parts(text.data.cast(), text.length)
                };
                code.extend(assembly.strip_suffix(b"\0").unwrap_or(assembly));
            }
        }
        _ => {
            for block in operation.regions().filter_map(|region| region.first_block()) {
                for nested in successors(block.first_operation(), OperationLike::next_in_block) {
                    collect(nested, code);
                }
            }
        }
    }
}
