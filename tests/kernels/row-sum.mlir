// A kernel with a loop and a memref view, which must be lowered before the GPU conversions.
func.func @row_sum(%matrix: memref<64x?xf32>, %sums: memref<64xf32>, %columns: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %row = memref.subview %matrix[%tx, 0] [1, %columns] [1, 1]
        : memref<64x?xf32> to memref<?xf32, strided<[1], offset: ?>>
    %zero = arith.constant 0.0 : f32
    %total = scf.for %j = %c0 to %columns step %c1 iter_args(%sum = %zero) -> f32 {
      %value = memref.load %row[%j] : memref<?xf32, strided<[1], offset: ?>>
      %next = arith.addf %sum, %value : f32
      scf.yield %next : f32
    }
    memref.store %total, %sums[%tx] : memref<64xf32>
    gpu.terminator
  }
  return
}
