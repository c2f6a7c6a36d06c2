include "base.td"

def Misspelt : Pass<"misspelt"> { let sumary = "x"; }
def WrongField : Pass<"wrong-field"> { let dependentDialects = "arith"; }
def WrongArgument : Pass<"wrong-argument"> { let options = [Option<"n", "n", "int", 3, "N.">]; }
def TooFew : Pass<"too-few"> { let options = [Option<"n", "n", "int", "N.">]; }
def NoSuchClass : Pass<"no-such-class"> { let options = [Optoin<"n">]; }
def NoSuchParameter : Pass<"no-such"> { let statistics = [Statistic<"a", "b", dd = "c">]; }
def Extends : Pass<"extends"> { let summary = summary # "more"; }
def Early : Show<Later.summary>;
def Later : Show<"">;

class Sized<int size> { assert !gt(size, 0), "the size is " # size; }
def Empty : Sized<0>;
class Unused<string prefix> { string text = prefx # "x"; int count = "three"; }
def NotAPass { int last = [1, 2][2]; int half = !div(1, 0); }
defvar choice = !cond(false: 1);
dump [Later.argument];
