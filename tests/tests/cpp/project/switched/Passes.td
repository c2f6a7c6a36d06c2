include "mlir/IR/EnumAttr.td"
include "mlir/Pass/PassBase.td"
include "Greeting.td"

def Tone : I32EnumAttr<"Tone", "How loud", [I32EnumAttrCase<"Calm", 0, "calm">]>;

def Greet : Pass<"greet"> {
  let options = [Option<"word", "word", "std::string", greeting, "What to say.">];
}
