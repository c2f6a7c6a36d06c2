include "base.td"

class Thing<int n> { int number = n; }
multiclass Named { def x : Show<NAME>; }
def : Pass<"first">;
def Uses : Show<!repr([Thing<1>, Thing<2>, Thing<1>])>;
defm : Named;
foreach i = [1, 2] in def : Pass<"loop-" # i>;
defvar value = Pass<"only-a-value">;
