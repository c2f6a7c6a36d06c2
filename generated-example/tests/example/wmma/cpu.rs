//! Compiles the pass's output for this machine. Only the lane ID, barriers and `amdgpu.wmma` are
//! exchanged, for calls into [`wave`]; every address and shuffle is the pass's own.

use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use passgen_mlir::melior::ExecutionEngine;
use passgen_mlir::melior::ir::Module;

use super::{Setup, context, run, wave};

const TO_LLVM: &str = "expand-strided-metadata,lower-affine,convert-scf-to-cf,\
    convert-func-to-llvm{use-bare-ptr-memref-call-conv},convert-to-llvm,reconcile-unrealized-casts";

/// A, B, C, D, and two buffers of workgroup memory.
pub type Buffers = [Vec<u32>; 6];
type Kernel = extern "C" fn(*mut u32, *mut u32, *mut u32, *mut u32, *mut u32, *mut u32);

pub struct Program {
    engine: ExecutionEngine,
    lanes: usize,
}

impl Program {
    pub fn compile(setup: Setup) -> Self {
        let context = context();
        let mut lowered = Module::parse(&context, &setup.kernels()).unwrap();
        run(&context, &mut lowered, &format!("gpu.module({})", setup.pass())).unwrap();

        let text = lowered.as_operation().to_string();
        let mut lines: Vec<_> = text.lines().map(|line| for_cpu(line.trim())).collect();
        // The kernels move up from their gpu.module into the module around it.
        lines.retain(|line| !line.starts_with("gpu.module"));
        lines.truncate(lines.len() - 2);
        let text = lines.join("\n") + &instructions(setup.lanes) + "}";
        let mut module = Module::parse(&context, &text).unwrap_or_else(|| panic!("{text}"));
        run(&context, &mut module, TO_LLVM).unwrap();

        let engine = ExecutionEngine::new(&module, 0, &[], false, true);
        // SAFETY: these functions have the types that `instructions` declares.
        unsafe {
            engine.register_symbol("lane_id", wave::lane_id as *mut ());
            engine.register_symbol("barrier", wave::barrier as *mut ());
            engine.register_symbol("wmma", wave::wmma as *mut ());
        }
        Self { engine, lanes: setup.lanes }
    }

    pub fn launch(&self, kernel: &str, buffers: &mut Buffers) {
        let address = self.engine.lookup(kernel);
        assert!(!address.is_null(), "no kernel is called {kernel}");
        // SAFETY: `for_cpu` gives every kernel six memrefs, each passed as a bare pointer.
        let kernel = unsafe { std::mem::transmute::<*mut (), Kernel>(address) };
        let pointers = buffers.each_mut().map(|buffer| AtomicPtr::new(buffer.as_mut_ptr()));
        wave::launch(self.lanes, || {
            let [a, b, c, d, first, second] =
                pointers.each_ref().map(|pointer| pointer.load(Relaxed));
            kernel(a, b, c, d, first, second);
        });
    }
}

fn for_cpu(line: &str) -> String {
    let line = line.replace("#gpu.address_space<workgroup>", "3");
    let words: Vec<_> = line.split(' ').collect();
    match words[..] {
        ["gpu.func", ..] => {
            let arguments = match line.split_once(") workgroup(") {
                Some((own, workgroup)) => format!("{own}, {workgroup}"),
                None => line.replace(") kernel", ", %x: memref<f16>, %y: memref<f16>) kernel"),
            };
            arguments.replace("gpu.func", "func.func").replace(" kernel {", " {")
        }
        ["gpu.return"] => "return".to_owned(),
        ["gpu.barrier"] => "func.call @barrier() : () -> ()".to_owned(),
        [id, "=", "gpu.lane_id", ..] => format!("{id} = func.call @lane_id() : () -> index"),
        [d, "=", "amdgpu.wmma", "16x16x16", a, "*", b, "+", c, .., vector] => {
            let bits = if vector.ends_with("f16>") { 16 } else { 32 };
            let half = u8::from(line.contains("subwordOffset = 1"));
            let (_, types) = line.rsplit_once(" : ").unwrap();
            format!("{d} = func.call @wmma_{bits}_{half}({a}, {b}, {c}) : ({types}) -> {vector}")
        }
        _ => line,
    }
}

/// A function for each form of the instruction. Calling one with other vectors fails to verify.
fn instructions(lanes: usize) -> String {
    let forms = [(16, 0), (16, 1), (32, 0)].map(|(bits, half)| {
        let (input, output) =
            ("vector<16xf16>", format!("vector<{}xf{bits}>", 8192 / lanes / bits));
        format!(
            "func.func @wmma_{bits}_{half}(%a: {input}, %b: {input}, %c: {output}) -> {output} {{
              %one = arith.constant 1 : i32
              %bits = arith.constant {bits} : i32
              %half = arith.constant {half} : i32
              %at_a = llvm.alloca %one x {input} : (i32) -> !llvm.ptr
              %at_b = llvm.alloca %one x {input} : (i32) -> !llvm.ptr
              %at_c = llvm.alloca %one x {output} : (i32) -> !llvm.ptr
              llvm.store %a, %at_a : {input}, !llvm.ptr
              llvm.store %b, %at_b : {input}, !llvm.ptr
              llvm.store %c, %at_c : {output}, !llvm.ptr
              call @wmma(%at_a, %at_b, %at_c, %bits, %half)
                : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, i32) -> ()
              %d = llvm.load %at_c : !llvm.ptr -> {output}
              return %d : {output}
            }}\n"
        )
    });
    "
    func.func private @lane_id() -> index
    func.func private @barrier()
    func.func private @wmma(!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, i32)\n"
        .to_owned()
        + &forms.concat()
}
