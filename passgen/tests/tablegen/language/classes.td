include "base.td"

class Node;
class Holder<Node n> { Node node = n; }
class Node<string l = "leaf", list<Node> c = []> {
  string label = l;
  int count = !foldl(1, c, total, child, !add(total, child.count));
}
def Forward : Show<Holder<Node<"root", [Node<>, Node<c = [Node<>]>]>>.node.count # "">;

class Defaults<int a, int b = !add(a, 1), string c = a # "-" # b> { string all = a # b # c; }
def Positional : Show<Defaults<1>.all>;
def Named : Show<Defaults<1, c = "x">.all # Defaults<b = 7, a = 2>.all>;

class Late { int base = 1; int twice = !mul(base, 2); string text = "n" # twice; }
def late : Late { let base = 21; }
let base = 4 in def outer : Late;
let base = 4 in let base = 5, twice = 0 in { def inner : Late { let twice = !add(base, 1); } }
let base = 8 in class LateToo : Late;
def viaClass : LateToo;
def LateFields : Show<!strconcat(late.text, outer.text, inner.text, viaClass.text)>;

class Left : Late { let base = 2; }
class Right : Late { string extra = "r"; }
def diamond : Left, Right;
def flipped : Right, Left;
def redeclared : Left { int base = 9; string extra; }
def Parents : Show<!repr(diamond) # !repr(flipped) # !repr(redeclared)>;

// A field hides a parameter or a global only once it is declared.
defvar shadow = "global";
class Early<string word> { string before = shadow; string argument = word; }
class Later<string before> : Early<before> { string shadow = "field"; string after = shadow # before; }
def later : Later<"parameter">;
def Hiding : Show<!strconcat(later.before, later.argument, later.after)>;

class Locals<int n> {
  defvar square = !mul(n, n);
  defvar shadow = square # "!";
  string text = shadow;
  assert !ge(square, n), "never";
}
def BodyVariables : Show<Locals<5>.text>;

class Own { string own = NAME; }
class Derived : Own { string also = NAME # "2"; }
def named : Derived;
def Names : Show<!strconcat(named.own, named.also)>;
def selfish : Node<"me"> { Node me = selfish; }
def SelfReference : Show<selfish.me.me.label>;

class Fib<int n> { int v = !if(!lt(n, 2), n, !add(Fib<!sub(n, 1)>.v, Fib<!sub(n, 2)>.v)); }
def Recursion : Show<Fib<70>.v # "">;
def Identity : Show<!repr([!eq(Node<"a">, Node<"a">), !eq(Node<"a">, Node<"b">)])>;

class Encoding<bits<3> r> {
  bits<8> word;
  let word{7-5} = r;
  let word{0...1} = 0b10;
  let word{4} = r{0};
  bit flag = 1;
  bits<4> mixed = { flag, r{2-1}, ? };
  int number = r;
  field bits<2> open;
}
let word<3, 2> = 2 in def encoded : Encoding<6>;
def Bits : Show<!repr(encoded.word) # !repr(encoded.mixed) # !repr(encoded.number) # !repr(!add(5, 0){2...0})>;

deftype Words = list<string>;
deftype Text = string;
class Typed<Words w, Text t> { Text joined = !if(!initialized(t), t, !interleave(w, "+")); }
def Aliases : Show<Typed<["a", "b"], ?>.joined # Typed<[], "t">.joined>;

// What cannot be computed is no mistake until it is read.
class Either<bit first, string a, string b> { string it = !if(first, a, b); string both = a # b; }
class Maybe<Node n, list<string> l> { string it = Either<!initialized(n), n.label, l[0]>.it; }
def Unread : Show<Maybe<selfish, []>.it>;

def Knobs : Pass<"knobs"> {
  defvar shared = Option<"same", "same", "int", "1", "Twice.">;
  let options = !listremove([shared, Option<"other", "other", "bool", desc = "D.", default = "true">],
                            [Option<"same", "same", "int", "1", "Twice.">]);
  let summary = options[0].argument # !size(options);
}
