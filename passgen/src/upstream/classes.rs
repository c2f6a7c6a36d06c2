//! The C++ classes of dialects and anchors: MLIR's are built in, and a project's own come first.

use std::sync::LazyLock;

use crate::cpp_text;
use crate::model::{Anchor, CppSpelling, Model, Pass};

/// Each line has a name, its class within `::mlir`, and the header within `mlir/` that a test
/// holds it against.
const DIALECTS: &str = "\
    acc acc::OpenACCDialect Dialect/OpenACC/OpenACC.h
    affine affine::AffineDialect Dialect/Affine/IR/AffineOps.h
    amdgpu amdgpu::AMDGPUDialect Dialect/AMDGPU/IR/AMDGPUDialect.h
    amx amx::AMXDialect Dialect/AMX/AMXDialect.h
    arith arith::ArithDialect Dialect/Arith/IR/Arith.h
    arm_neon arm_neon::ArmNeonDialect Dialect/ArmNeon/ArmNeonDialect.h
    arm_sme arm_sme::ArmSMEDialect Dialect/ArmSME/IR/ArmSME.h
    arm_sve arm_sve::ArmSVEDialect Dialect/ArmSVE/IR/ArmSVEDialect.h
    async async::AsyncDialect Dialect/Async/IR/Async.h
    bufferization bufferization::BufferizationDialect Dialect/Bufferization/IR/Bufferization.h
    builtin BuiltinDialect IR/BuiltinDialect.h
    cf cf::ControlFlowDialect Dialect/ControlFlow/IR/ControlFlow.h
    complex complex::ComplexDialect Dialect/Complex/IR/Complex.h
    dlti DLTIDialect Dialect/DLTI/DLTI.h
    emitc emitc::EmitCDialect Dialect/EmitC/IR/EmitC.h
    func func::FuncDialect Dialect/Func/IR/FuncOps.h
    gpu gpu::GPUDialect Dialect/GPU/IR/GPUDialect.h
    index index::IndexDialect Dialect/Index/IR/IndexDialect.h
    irdl irdl::IRDLDialect Dialect/IRDL/IR/IRDL.h
    linalg linalg::LinalgDialect Dialect/Linalg/IR/Linalg.h
    llvm LLVM::LLVMDialect Dialect/LLVMIR/LLVMDialect.h
    math math::MathDialect Dialect/Math/IR/Math.h
    memref memref::MemRefDialect Dialect/MemRef/IR/MemRef.h
    ml_program ml_program::MLProgramDialect Dialect/MLProgram/IR/MLProgram.h
    mpi mpi::MPIDialect Dialect/MPI/IR/MPI.h
    nvgpu nvgpu::NVGPUDialect Dialect/NVGPU/IR/NVGPUDialect.h
    nvvm NVVM::NVVMDialect Dialect/LLVMIR/NVVMDialect.h
    omp omp::OpenMPDialect Dialect/OpenMP/OpenMPDialect.h
    pdl pdl::PDLDialect Dialect/PDL/IR/PDL.h
    pdl_interp pdl_interp::PDLInterpDialect Dialect/PDLInterp/IR/PDLInterp.h
    ptr ptr::PtrDialect Dialect/Ptr/IR/PtrDialect.h
    quant quant::QuantDialect Dialect/Quant/IR/Quant.h
    rocdl ROCDL::ROCDLDialect Dialect/LLVMIR/ROCDLDialect.h
    scf scf::SCFDialect Dialect/SCF/IR/SCF.h
    shape shape::ShapeDialect Dialect/Shape/IR/Shape.h
    shard shard::ShardDialect Dialect/Shard/IR/ShardDialect.h
    smt smt::SMTDialect Dialect/SMT/IR/SMTDialect.h
    sparse_tensor sparse_tensor::SparseTensorDialect Dialect/SparseTensor/IR/SparseTensor.h
    spirv spirv::SPIRVDialect Dialect/SPIRV/IR/SPIRVDialect.h
    tensor tensor::TensorDialect Dialect/Tensor/IR/Tensor.h
    tosa tosa::TosaDialect Dialect/Tosa/IR/TosaOps.h
    transform transform::TransformDialect Dialect/Transform/IR/TransformDialect.h
    ub ub::UBDialect Dialect/UB/IR/UBOps.h
    vcix vcix::VCIXDialect Dialect/LLVMIR/VCIXDialect.h
    vector vector::VectorDialect Dialect/Vector/IR/VectorOps.h
    wasmssa wasmssa::WasmSSADialect Dialect/WasmSSA/IR/WasmSSA.h
    x86vector x86vector::X86VectorDialect Dialect/X86Vector/X86VectorDialect.h
    xegpu xegpu::XeGPUDialect Dialect/XeGPU/IR/XeGPU.h
    xevm xevm::XeVMDialect Dialect/LLVMIR/XeVMDialect.h";

/// The operations that are isolated from above, and the interfaces that a pass can run on, in the same
/// form. After the header come the facts of an operation:
///
/// - `function`: it has `FunctionOpInterface`.
/// - `symbol`: it always defines a symbol, and so stands only in a `table` of symbols.
/// - `in=PARENT`: it stands in `PARENT`, and not directly in a `builtin.module`.
pub(super) const ANCHORS: &str = "\
    acc.firstprivate.recipe acc::FirstprivateRecipeOp Dialect/OpenACC/OpenACC.h symbol
    acc.global_ctor acc::GlobalConstructorOp Dialect/OpenACC/OpenACC.h symbol
    acc.global_dtor acc::GlobalDestructorOp Dialect/OpenACC/OpenACC.h symbol
    acc.private.recipe acc::PrivateRecipeOp Dialect/OpenACC/OpenACC.h symbol
    acc.reduction.recipe acc::ReductionRecipeOp Dialect/OpenACC/OpenACC.h symbol
    acc.routine acc::RoutineOp Dialect/OpenACC/OpenACC.h
    async.func async::FuncOp Dialect/Async/IR/Async.h function symbol
    builtin.module ModuleOp IR/BuiltinOps.h table
    emitc.class emitc::ClassOp Dialect/EmitC/IR/EmitC.h symbol table
    emitc.expression emitc::ExpressionOp Dialect/EmitC/IR/EmitC.h
    emitc.file emitc::FileOp Dialect/EmitC/IR/EmitC.h table
    emitc.func emitc::FuncOp Dialect/EmitC/IR/EmitC.h function symbol
    func.func func::FuncOp Dialect/Func/IR/FuncOps.h function symbol
    gpu.all_reduce gpu::AllReduceOp Dialect/GPU/IR/GPUDialect.h
    gpu.func gpu::GPUFuncOp Dialect/GPU/IR/GPUDialect.h function symbol in=gpu.module
    gpu.module gpu::GPUModuleOp Dialect/GPU/IR/GPUDialect.h symbol table
    irdl.dialect irdl::DialectOp Dialect/IRDL/IR/IRDL.h symbol table
    llvm.func LLVM::LLVMFuncOp Dialect/LLVMIR/LLVMDialect.h function symbol
    llvm.mlir.alias LLVM::AliasOp Dialect/LLVMIR/LLVMDialect.h symbol
    llvm.mlir.global LLVM::GlobalOp Dialect/LLVMIR/LLVMDialect.h symbol
    llvm.mlir.ifunc LLVM::IFuncOp Dialect/LLVMIR/LLVMDialect.h symbol
    ml_program.func ml_program::FuncOp Dialect/MLProgram/IR/MLProgram.h function symbol
    ml_program.subgraph ml_program::SubgraphOp Dialect/MLProgram/IR/MLProgram.h function symbol
    omp.declare_mapper omp::DeclareMapperOp Dialect/OpenMP/OpenMPDialect.h symbol
    omp.declare_reduction omp::DeclareReductionOp Dialect/OpenMP/OpenMPDialect.h symbol
    omp.private omp::PrivateClauseOp Dialect/OpenMP/OpenMPDialect.h
    omp.target omp::TargetOp Dialect/OpenMP/OpenMPDialect.h
    pdl.pattern pdl::PatternOp Dialect/PDL/IR/PDLOps.h
    pdl_interp.func pdl_interp::FuncOp Dialect/PDLInterp/IR/PDLInterp.h function symbol
    shape.func shape::FuncOp Dialect/Shape/IR/Shape.h function symbol
    shape.function_library shape::FunctionLibraryOp Dialect/Shape/IR/Shape.h symbol table
    smt.solver smt::SolverOp Dialect/SMT/IR/SMTOps.h
    spirv.ARM.Graph spirv::GraphARMOp Dialect/SPIRV/IR/SPIRVOps.h function symbol in=spirv.module
    spirv.func spirv::FuncOp Dialect/SPIRV/IR/SPIRVOps.h function symbol in=spirv.module
    spirv.module spirv::ModuleOp Dialect/SPIRV/IR/SPIRVOps.h table
    transform.alternatives transform::AlternativesOp Dialect/Transform/IR/TransformOps.h
    transform.named_sequence transform::NamedSequenceOp Dialect/Transform/IR/TransformOps.h function symbol
    transform.structured.replace transform::ReplaceOp Dialect/Linalg/TransformOps/LinalgTransformOps.h
    wasmssa.func wasmssa::FuncOp Dialect/WasmSSA/IR/WasmSSA.h function symbol
    wasmssa.global wasmssa::GlobalOp Dialect/WasmSSA/IR/WasmSSA.h symbol
    CallableOpInterface CallableOpInterface Interfaces/CallInterfaces.h
    DataLayoutOpInterface DataLayoutOpInterface Interfaces/DataLayoutInterfaces.h
    FunctionOpInterface FunctionOpInterface Interfaces/FunctionInterfaces.h
    SymbolOpInterface SymbolOpInterface IR/SymbolTable.h";

/// The classes of one kind of thing.
#[derive(Clone, Copy)]
pub struct Classes<'a> {
    own: &'a [CppSpelling],
    catalog: &'a [CppSpelling],
    /// Each name with its class.
    upstream: &'static [[&'static str; 2]],
}

impl<'a> Classes<'a> {
    /// By namespace, such as `gpu`.
    pub fn of_dialects(model: &'a Model) -> Self {
        static ROWS: LazyLock<Vec<[&str; 2]>> = LazyLock::new(|| rows(DIALECTS));
        Self { own: &model.dialects, catalog: &model.catalog.dialects, upstream: &ROWS }
    }

    /// By operation or interface, such as `gpu.module` or `FunctionOpInterface`.
    pub fn of_anchors(model: &'a Model) -> Self {
        static ROWS: LazyLock<Vec<[&str; 2]>> = LazyLock::new(|| rows(ANCHORS));
        Self { own: &model.anchors, catalog: &model.catalog.anchors, upstream: &ROWS }
    }

    /// The class for `name`: the project's as it was written, or MLIR's in full.
    pub fn class(self, name: &str) -> Option<String> {
        let found = self.own.iter().chain(self.catalog).find(|known| known.name.value == name);
        found.map(|known| known.class.to_string()).or_else(|| {
            let [_, class] = self.upstream.iter().find(|[known, _]| *known == name)?;
            Some(format!("::mlir::{class}"))
        })
    }

    /// The name for `class`, which may be written as seen from inside the namespace `mlir`.
    pub fn name(self, class: &str) -> Option<&'a str> {
        let inner = within_mlir(class);
        let of_mlir = || {
            let [name, _] = *self.upstream.iter().find(|[_, known]| *known == inner)?;
            Some(name).filter(|name| !self.is_own(name))
        };
        let own = self.own.iter().find(|known| known.class.value == class);
        own.map(|known| known.name.as_str())
            .or_else(of_mlir)
            .or_else(|| self.name_in_catalog(class))
    }

    /// A pass file leaves out the namespaces that it is included in. `None` if several classes fit.
    fn name_in_catalog(self, class: &str) -> Option<&'a str> {
        let fitting = self.catalog.iter().filter(|known| {
            let whole = known.class.trim_start_matches("::");
            class
                .strip_prefix("::")
                .map_or_else(|| cpp_text::abbreviates(class, whole), |path| path == whole)
        });
        let mut names = fitting.map(|known| known.name.as_str());
        let first = names.next()?;
        names.all(|name| name == first).then_some(first)
    }

    /// Every name that has a class.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        let upstream = self.upstream.iter().map(|[name, _]| *name);
        let own = self.own.iter().chain(self.catalog).map(|spelling| spelling.name.as_str());
        own.chain(upstream.filter(move |name| !self.is_own(name)))
    }

    fn is_own(self, name: &str) -> bool {
        self.own.iter().any(|known| known.name.value == name)
    }
}

/// All that is known of an anchor that has no name in IR.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unnamed<'a> {
    /// The C++ class of the operation or interface.
    Class(&'a str),
    /// A base class of the project, which decides where the pass runs.
    Base(&'a str),
}

impl<'a> Unnamed<'a> {
    /// `None` if the anchor of `pass` has a name, or really is any operation.
    pub fn anchor_of(pass: &'a Pass) -> Option<Self> {
        let base = pass.cpp.base.as_ref().filter(|_| pass.anchor == Anchor::Any)?;
        match cpp_text::base_class(base) {
            Some((_, "" | "void")) => None,
            Some((_, class)) => Some(Self::Class(class)),
            None => Some(Self::Base(base.trim())),
        }
    }
}

/// Whether `operation`, such as `scf.for`, is in a dialect of MLIR that the project leaves alone.
pub fn is_in_mlir_dialect(model: &Model, operation: &str) -> bool {
    let dialects = Classes::of_dialects(model);
    operation.split_once('.').is_some_and(|(dialect, _)| {
        !dialects.is_own(dialect) && dialects.upstream.iter().any(|[name, _]| *name == dialect)
    })
}

/// The same for the `class` of an operation, such as `scf::ForOp`.
pub fn is_in_mlir_namespace(model: &Model, class: &str) -> bool {
    let Some((namespace, _)) = within_mlir(class).rsplit_once("::") else { return false };
    let dialects = Classes::of_dialects(model);
    dialects.upstream.iter().any(|[name, dialect]| {
        dialect.rsplit_once("::").is_some_and(|(known, _)| known == namespace)
            && !dialects.is_own(name)
    })
}

fn within_mlir(class: &str) -> &str {
    class.strip_prefix("::mlir::").or(class.strip_prefix("mlir::")).unwrap_or(class)
}

fn rows(table: &str) -> Vec<[&str; 2]> {
    let lines = table.lines().map(str::split_ascii_whitespace);
    lines.filter_map(|mut words| Some([words.next()?, words.next()?])).collect()
}
