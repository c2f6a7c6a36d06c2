module attributes {gpu.container_module} {
  func.func @main(%n: index) -> (i32, index) {
    %one = arith.constant 1 : i32
    %two = arith.addi %one, %one : i32
    %doubled = func.call @double(%n) : (index) -> index
    return %two, %doubled : i32, index
  }
  func.func @double(%n: index) -> index {
    %zero = arith.constant 0 : index
    %sum = arith.addi %n, %n : index
    %same = arith.addi %sum, %zero : index
    return %same : index
  }
  gpu.module @kernels {
    gpu.func @kernel() kernel {
      gpu.barrier
      gpu.return
    }
  }
}
