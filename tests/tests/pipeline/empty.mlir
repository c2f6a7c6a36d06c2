gpu.module @kernels {}
