// Each kernel takes A, B, C and the output D. Tests also run them with f16 for !T.
!T = f32
!A = !gpu.mma_matrix<16x16xf16, "AOp">
!B = !gpu.mma_matrix<16x16xf16, "BOp">
!C = !gpu.mma_matrix<16x16x!T, "COp">
!Half = !gpu.mma_matrix<16x16xf16, "COp">
!Single = !gpu.mma_matrix<16x16xf32, "COp">
!In = memref<16x16xf16>
!Tall = memref<32x16xf16>
!Out = memref<16x16x!T>
!Tiles = memref<8x16x16x!T>
!View = memref<20x30x!T, strided<[?, 1], offset: ?>>
!Shared = memref<16x24xf16, #gpu.address_space<workgroup>>
!SharedOut = memref<256x!T, #gpu.address_space<workgroup>>

gpu.module @kernels {
  gpu.func @plain(%a: !In, %b: !In, %c: !Out, %d: !Out) kernel {
    %0 = arith.constant 0 : index
    %A = gpu.subgroup_mma_load_matrix %a[%0, %0] {leadDimension = 16 : index} : !In -> !A
    %B = gpu.subgroup_mma_load_matrix %b[%0, %0] {leadDimension = 16 : index} : !In -> !B
    %C = gpu.subgroup_mma_load_matrix %c[%0, %0] {leadDimension = 16 : index} : !Out -> !C
    %D = gpu.subgroup_mma_compute %A, %B, %C : !A, !B -> !C
    gpu.subgroup_mma_store_matrix %D, %d[%0, %0] {leadDimension = 16 : index} : !C, !Out
    gpu.return
  }

  gpu.func @tiled(%a: memref<32x48xf16>, %b: memref<48x64xf16>, %c: memref<32x64x!T>, %d: memref<32x64x!T>) kernel {
    %0 = arith.constant 0 : index
    %16 = arith.constant 16 : index
    %32 = arith.constant 32 : index
    %48 = arith.constant 48 : index
    %64 = arith.constant 64 : index
    scf.for %i = %0 to %32 step %16 {
      scf.for %j = %0 to %64 step %16 {
        %C = gpu.subgroup_mma_load_matrix %c[%i, %j] {leadDimension = 64 : index} : memref<32x64x!T> -> !C
        %D = scf.for %k = %0 to %48 step %16 iter_args(%sum = %C) -> !C {
          %A = gpu.subgroup_mma_load_matrix %a[%i, %k] {leadDimension = 48 : index} : memref<32x48xf16> -> !A
          %B = gpu.subgroup_mma_load_matrix %b[%k, %j] {leadDimension = 64 : index} : memref<48x64xf16> -> !B
          %next = gpu.subgroup_mma_compute %A, %B, %sum : !A, !B -> !C
          scf.yield %next : !C
        }
        gpu.subgroup_mma_store_matrix %D, %d[%i, %j] {leadDimension = 64 : index} : !C, memref<32x64x!T>
      }
    }
    gpu.return
  }

  // No leadDimension here is its memref's row length.
  gpu.func @offsets(%a: memref<3x20x30xf16>, %b: memref<999xf16>, %c: memref<40x50x!T>, %d: memref<99x10x!T>) kernel {
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %3 = arith.constant 3 : index
    %part = memref.subview %c[%3, %2] [20, 30] [1, 1] : memref<40x50x!T> to memref<20x30x!T, strided<[50, 1], offset: ?>>
    %view = memref.cast %part : memref<20x30x!T, strided<[50, 1], offset: ?>> to !View
    %A = gpu.subgroup_mma_load_matrix %a[%1, %2, %3] {leadDimension = 60 : index} : memref<3x20x30xf16> -> !A
    %B = gpu.subgroup_mma_load_matrix %b[%3] {leadDimension = 19 : index} : memref<999xf16> -> !B
    %C = gpu.subgroup_mma_load_matrix %view[%1, %3] {leadDimension = 21 : index} : !View -> !C
    %D = gpu.subgroup_mma_compute %A, %B, %C : !A, !B -> !C
    gpu.subgroup_mma_store_matrix %D, %d[%2, %1] {leadDimension = 37 : index} : !C, memref<99x10x!T>
    gpu.return
  }

  // A leadDimension of 0 repeats one row, or with transpose one column.
  gpu.func @repeated(%a: !In, %b: memref<f16>, %c: !Out, %d: !Out) kernel {
    %0 = arith.constant 0 : index
    %A = gpu.subgroup_mma_load_matrix %a[%0, %0] {leadDimension = 0 : index, transpose} : !In -> !A
    %B = gpu.subgroup_mma_load_matrix %b[] {leadDimension = 1 : index} : memref<f16> -> !B
    %C = gpu.subgroup_mma_load_matrix %c[%0, %0] {leadDimension = 0 : index} : !Out -> !C
    %D = gpu.subgroup_mma_compute %A, %B, %C : !A, !B -> !C
    gpu.subgroup_mma_store_matrix %D, %d[%0, %0] {leadDimension = 16 : index} : !C, !Out
    gpu.return
  }

  gpu.func @transposed(%a: !Tall, %b: !Tall, %c: !Tiles, %d: !Tiles) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %A = gpu.subgroup_mma_load_matrix %a[%0, %0] {leadDimension = 16 : index} : !Tall -> !A
    %B = gpu.subgroup_mma_load_matrix %b[%0, %0] {leadDimension = 16 : index} : !Tall -> !B
    %At = gpu.subgroup_mma_load_matrix %a[%1, %2] {leadDimension = 18 : index, transpose} : !Tall -> !A
    %Bt = gpu.subgroup_mma_load_matrix %b[%2, %1] {leadDimension = 20 : index, transpose} : !Tall -> !B
    %Ct = gpu.subgroup_mma_load_matrix %c[%0, %0, %0] {leadDimension = 17 : index, transpose} : !Tiles -> !C
    %D = gpu.subgroup_mma_compute %At, %B, %Ct {a_transpose} : !A, !B -> !C
    %E = gpu.subgroup_mma_compute %A, %Bt, %D {b_transpose} : !A, !B -> !C
    gpu.subgroup_mma_store_matrix %D, %d[%0, %0, %0] {leadDimension = 16 : index} : !C, !Tiles
    gpu.subgroup_mma_store_matrix %E, %d[%1, %0, %2] {leadDimension = 19 : index, transpose} : !C, !Tiles
    gpu.return
  }

  // A is copied to workgroup memory, and the product is transposed through it.
  gpu.func @shared(%a: !In, %b: !In, %c: !Out, %d: !Out) workgroup(%in: !Shared, %out: !SharedOut) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %16 = arith.constant 16 : index
    %row = gpu.lane_id
    %copies = arith.cmpi ult, %row, %16 : index
    scf.if %copies {
      scf.for %column = %0 to %16 step %1 {
        %value = memref.load %a[%row, %column] : !In
        memref.store %value, %in[%row, %column] : !Shared
      }
    }
    gpu.barrier
    %A = gpu.subgroup_mma_load_matrix %in[%0, %0] {leadDimension = 24 : index} : !Shared -> !A
    %B = gpu.subgroup_mma_load_matrix %b[%0, %0] {leadDimension = 16 : index} : !In -> !B
    %C = gpu.subgroup_mma_load_matrix %c[%0, %0] {leadDimension = 16 : index} : !Out -> !C
    %D = gpu.subgroup_mma_compute %A, %B, %C : !A, !B -> !C
    gpu.subgroup_mma_store_matrix %D, %out[%0] {leadDimension = 16 : index} : !C, !SharedOut
    gpu.barrier
    %E = gpu.subgroup_mma_load_matrix %out[%0] {leadDimension = 16 : index, transpose} : !SharedOut -> !C
    gpu.subgroup_mma_store_matrix %E, %d[%0, %0] {leadDimension = 16 : index} : !C, !Out
    gpu.return
  }

  gpu.func @elementwise(%a: !In, %b: !In, %c: !Out, %d: !Tiles) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %3 = arith.constant 3 : index
    %4 = arith.constant 4 : index
    %5 = arith.constant 5 : index
    %6 = arith.constant 6 : index
    %two = arith.constant 2.0 : f16
    %four = arith.constant 4.0 : !T
    %Two = gpu.subgroup_mma_constant_matrix %two : !B
    %Four = gpu.subgroup_mma_constant_matrix %four : !C
    %A = gpu.subgroup_mma_load_matrix %a[%0, %0] {leadDimension = 16 : index} : !In -> !A
    %B = gpu.subgroup_mma_load_matrix %b[%0, %0] {leadDimension = 16 : index} : !In -> !B
    %C = gpu.subgroup_mma_load_matrix %c[%0, %0] {leadDimension = 16 : index} : !Out -> !C
    %minusA = gpu.subgroup_mma_elementwise negatef %A : (!A) -> !A
    %moreB = gpu.subgroup_mma_elementwise addf %B, %Two : (!B, !B) -> !B
    %D = gpu.subgroup_mma_compute %minusA, %moreB, %Four : !A, !B -> !C
    %add = gpu.subgroup_mma_elementwise addf %D, %C : (!C, !C) -> !C
    %sub = gpu.subgroup_mma_elementwise subf %D, %C : (!C, !C) -> !C
    %mul = gpu.subgroup_mma_elementwise mulf %D, %C : (!C, !C) -> !C
    %div = gpu.subgroup_mma_elementwise divf %D, %Four : (!C, !C) -> !C
    %max = gpu.subgroup_mma_elementwise maxf %D, %C : (!C, !C) -> !C
    %min = gpu.subgroup_mma_elementwise minf %D, %C : (!C, !C) -> !C
    %neg = gpu.subgroup_mma_elementwise negatef %D : (!C) -> !C
    gpu.subgroup_mma_store_matrix %add, %d[%0, %0, %0] {leadDimension = 16 : index} : !C, !Tiles
    gpu.subgroup_mma_store_matrix %sub, %d[%1, %0, %0] {leadDimension = 16 : index} : !C, !Tiles
    gpu.subgroup_mma_store_matrix %mul, %d[%2, %0, %0] {leadDimension = 16 : index} : !C, !Tiles
    gpu.subgroup_mma_store_matrix %div, %d[%3, %0, %0] {leadDimension = 16 : index} : !C, !Tiles
    gpu.subgroup_mma_store_matrix %max, %d[%4, %0, %0] {leadDimension = 16 : index} : !C, !Tiles
    gpu.subgroup_mma_store_matrix %min, %d[%5, %0, %0] {leadDimension = 16 : index} : !C, !Tiles
    gpu.subgroup_mma_store_matrix %neg, %d[%6, %0, %0] {leadDimension = 16 : index} : !C, !Tiles
    gpu.return
  }

  // One product in f16, and a second on top of it in f32.
  gpu.func @extended(%a: !In, %b: !In, %c: !In, %d: memref<16x16xf32>) kernel {
    %0 = arith.constant 0 : index
    %A = gpu.subgroup_mma_load_matrix %a[%0, %0] {leadDimension = 16 : index} : !In -> !A
    %B = gpu.subgroup_mma_load_matrix %b[%0, %0] {leadDimension = 16 : index} : !In -> !B
    %C = gpu.subgroup_mma_load_matrix %c[%0, %0] {leadDimension = 16 : index} : !In -> !Half
    %D = gpu.subgroup_mma_compute %A, %B, %C : !A, !B -> !Half
    %E = gpu.subgroup_mma_elementwise extf %D : (!Half) -> !Single
    %F = gpu.subgroup_mma_compute %A, %B, %E : !A, !B -> !Single
    gpu.subgroup_mma_store_matrix %F, %d[%0, %0] {leadDimension = 16 : index} : !Single, memref<16x16xf32>
    gpu.return
  }

  // Step 0 negates A, step 1 swaps X and Y, and the other two add A * B to X.
  gpu.func @branches(%a: !In, %b: !In, %c: !Tiles, %d: !Tiles) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %4 = arith.constant 4 : index
    %A0 = gpu.subgroup_mma_load_matrix %a[%0, %0] {leadDimension = 16 : index} : !In -> !A
    %B = gpu.subgroup_mma_load_matrix %b[%0, %0] {leadDimension = 16 : index} : !In -> !B
    %X0 = gpu.subgroup_mma_load_matrix %c[%0, %0, %0] {leadDimension = 16 : index} : !Tiles -> !C
    %Y0 = gpu.subgroup_mma_load_matrix %c[%1, %0, %0] {leadDimension = 16 : index} : !Tiles -> !C
    %end:4 = scf.for %step = %0 to %4 step %1 iter_args(%X = %X0, %n = %0, %A = %A0, %Y = %Y0) -> (!C, index, !A, !C) {
      %first = arith.cmpi eq, %step, %0 : index
      %next:3 = scf.if %first -> (!C, !A, !C) {
        %minusA = gpu.subgroup_mma_elementwise negatef %A : (!A) -> !A
        scf.yield %X, %minusA, %Y : !C, !A, !C
      } else {
        %second = arith.cmpi eq, %step, %1 : index
        %pair:2 = scf.if %second -> (!C, !C) {
          scf.yield %Y, %X : !C, !C
        } else {
          %sum = gpu.subgroup_mma_compute %A, %B, %X : !A, !B -> !C
          scf.yield %sum, %Y : !C, !C
        }
        scf.yield %pair#0, %A, %pair#1 : !C, !A, !C
      }
      scf.yield %next#0, %step, %next#1, %next#2 : !C, index, !A, !C
    }
    gpu.subgroup_mma_store_matrix %end#0, %d[%0, %0, %0] {leadDimension = 16 : index} : !C, !Tiles
    gpu.subgroup_mma_store_matrix %end#3, %d[%end#1, %0, %0] {leadDimension = 16 : index} : !C, !Tiles
    gpu.return
  }

  // A matrix is used in a block that is written before the block that defines it.
  gpu.func @backwards(%a: !In, %b: !In, %c: !Out, %d: !Out) kernel {
    %0 = arith.constant 0 : index
    cf.br ^load
  ^store:
    gpu.subgroup_mma_store_matrix %C, %d[%0, %0] {leadDimension = 16 : index} : !C, !Out
    gpu.return
  ^load:
    %C = gpu.subgroup_mma_load_matrix %c[%0, %0] {leadDimension = 16 : index} : !Out -> !C
    cf.br ^store
  }
}
