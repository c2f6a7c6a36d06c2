// Names that differ as written, and names from IR in the place of classes.
include "mlir/Pass/PassBase.td"

def Fold : Pass<"fold", "func.func"> { let dependentDialects = ["arith"]; }
def FoldPass : Pass<"fold-again">;
def Dashed : Pass<"two-words">;
def Underscored : Pass<"two_words">;

foreach name = ["Cse", "CSE"] in
  def Loop # name : Pass<"loop-" # !if(!eq(name, "Cse"), "a", "b")>;
