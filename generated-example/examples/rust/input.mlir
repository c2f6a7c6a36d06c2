func.func private @log(i32)

func.func @square(%x: i32) -> i32 {
  %line = arith.constant 4 : i32
  call @log(%line) : (i32) -> ()
  %square = arith.muli %x, %x : i32
  return %square : i32
}
