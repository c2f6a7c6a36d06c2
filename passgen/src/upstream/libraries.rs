//! The functions that lowered code may call, because a library that goes with it provides them.

/// Of the C library, beside its mathematics.
const C: &str = "abort aligned_alloc free malloc memcpy memmove memset printf puts realloc";

/// Each also exists with an `f` after it, and many with a `c` before it, for complex numbers.
const MATHEMATICS: &str = "\
    abs acos acosh arg asin asinh atan atan2 atanh cbrt ceil conj copysign cos cosh erf erfc exp \
    exp2 expm1 fabs floor fma fmax fmin fmod log log10 log1p log2 pow round roundeven sin sincos \
    sinh sqrt tan tanh trunc";

/// How the names start in the runtime libraries that come with MLIR. One of them lacks an `e`.
const RUNTIMES: &str = "MPI_ memrefCopy mgpu mlirAsyncRuntim print";

/// How the names start that a GPU's driver or device library provides. `_Z` is for mangled names.
const ON_DEVICE: &str = "_Z __assertfail __nv_ __ockl_ __ocml_ free malloc printf vprintf";

pub fn provides(function: &str, is_on_device: bool) -> bool {
    let starts_as = |starts: &str| starts.split(' ').any(|start| function.starts_with(start));
    if function.starts_with("llvm.") || is_on_device {
        return starts_as("llvm.") || starts_as(ON_DEVICE);
    }
    let real = [Some(function), function.strip_prefix('c')].into_iter().flatten();
    let mut stems = real.flat_map(|name| [Some(name), name.strip_suffix('f')]).flatten();
    C.split(' ').any(|name| name == function)
        || stems.any(|stem| MATHEMATICS.split(' ').any(|name| name == stem))
        || starts_as(RUNTIMES)
}
