// The checker points at the text that the user wrote, wherever it has been passed.
include "base.td"

class Prefixed<string flag> : Pass<"demo-" # flag>;
def Spaced : Prefixed<"two words">;
def Twice : Pass<"twice"> {
  let options = [Option<"a", "a", "int", "1", "A.">,
                 Option<"a", "a", "int", "1", "A.">];
}
