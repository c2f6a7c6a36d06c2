func.func private @double(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}

func.func @answer() -> i32 {
  %half = arith.constant 21 : i32
  %answer = call @double(%half) : (i32) -> i32
  return %answer : i32
}
