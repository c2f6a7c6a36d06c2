include "base.td"

class Tagged { string tag = "none"; }
class Extra<int n> { int extra = n; }
multiclass Pair<string what, int size = 2> {
  def A : Show<what # size>;
  def Pre # NAME : Show<NAME>;
  defvar derived = NAME # "Via";
  def derived # Var : Show<derived>;
  def "" : Show<!cast<Show>(NAME # "A").summary>;
  if !gt(size, 2) then def Big : Show<"big">; else { def Small : Show<"small">; }
  assert !gt(size, 0), "positive";
}
defm One : Pair<"one">;
defm Two : Pair<size = 3, what = "two">;

multiclass Outer<list<string> words> : Pair<words[0]> {
  foreach word = words in defm X # word : Pair<word, !size(word)>;
  defm NAME # Own : Pair<"own">;
}
multiclass Both : Outer<["p", "qrs"]>;
defm Deep : Both;

let tag = "around" in multiclass Lets {
  def a : Tagged;
  def b : Tagged { let tag = "body"; }
  let tag = "inside" in def c : Tagged;
}
multiclass Wrap { defm w : Lets, Extra<1>; }
defm plain : Lets;
let tag = "defm" in defm over : Lets;
let extra = 5 in defm nested : Wrap;
def LetOrder : Show<!strconcat(plaina.tag, plainb.tag, plainc.tag, overb.tag, !repr(nestedwb))>;

foreach i = 1...2 in foreach j = {5, 8-7} in def Loop # i # x # j : Show<i # j>;
foreach i = 3-4 in { defvar square = !mul(i, i); def Square # i : Show<square # "">; }
foreach record = [plaina, plainb] in def Of # record : Show<record.tag>;
foreach nothing = []<int> in def Never : Show<"">;
defvar limit = 2;
foreach i = 1...limit in if !eq(i, 1) then if false then def No; else def Dangling : Show<"else">;
def Global # limit : Show<"a global is text after #: " # limit>;
def Trailing # : Show<"t">;

defvar scoped = "outer";
if true then { defvar scoped = "inner"; def Inner : Show<scoped>; }
def Outside : Show<scoped>;

defset list<Tagged> all = {
  def first : Tagged;
  defset list<Tagged> some = { defm set : Lets; }
  foreach i = [1] in def last # i : Tagged;
}
def Sets : Show<!repr(all) # !repr(some)>;

// Lookups by name see the records defined before the one that asks.
class Probe<string name> { bit found = !exists<Tagged>(name); int count = !size(!instances<Tagged>()); }
def tooEarly : Probe<"afterwards">;
defvar postponed = !cast<Tagged>("afterwards");
defvar soFar = !instances<Tagged>("^(set|last)[a-b[:digit:]]$");
def afterwards : Tagged;
def last2 : Tagged;
def inTime : Probe<"afterwards">;
def Time : Show<!repr([tooEarly.found, tooEarly.count, inTime.found, inTime.count]) # !repr(soFar)>;
def Postponed : Show<!cast<string>(postponed)>;
assert !exists<Probe>("inTime"), "top level";
