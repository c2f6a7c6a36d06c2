include "base.td"

class Op; class Sub : Op;
def op : Op; def other : Sub; def loose;

def Arithmetic : Show<!repr([!add(1, 2, 3), !sub(1, 5), !mul(2, 3, -4), !div(-7, 2), !logtwo(1025),
                             !add(0x7fffffffffffffff, 1)])>;
def Bitwise : Show<!repr([!and(12, 10, 8), !or(1, 4), !xor(5, 1, 2), !not(7), !not(0), !shl(1, 62),
                          !sra(-8, 1), !srl(-8, 60)])>;
def Compare : Show<"" # !eq(1, 0b1) # !ne("a", "b") # !lt("B", "a") # !le(2, 2) # !gt(-1, 0) # !ge("a", "ab")
                   # !eq(op, other) # !ne(op, op)>;
class Guarded<list<int> l> {
  int a = !if(!empty(l), -1, !head(l));
  int b = !cond(!eq(!size(l), 0): 0, !eq(!size(l), 1): 10, true: 20);
}
def Choice : Show<Guarded<[]>.a # Guarded<[]>.b # Guarded<[4]>.a # Guarded<[4, 5]>.b>;

def Strings : Show<!strconcat("a", "b", [{c}]) # !toupper("é-x") # !tolower("ÉY") # !size("é") # !empty("")>;
def Substrings : Show<!substr("abcdef", 2) # !substr("abcdef", 1, 2) # !substr("ab", 2) # !substr("ab", 0, 9)>;
def Finds : Show<!repr([!find("abab", "b"), !find("abab", "b", 2), !find("a", "z"), !find("ab", "", 2)])>;
def Substitute : Show<!subst("aa", "a", "aaaaa") # !subst("x", "y", "abc") # !subst(op, other, op)
                      # !subst(other, op, loose)>;
def Interleave : Show<!interleave([1, 2], "-") # !interleave([]<string>, "x") # !interleave(["", ""], ",")
                      # !interleave([0b11, 0b01], "")>;
def Matches : Show<!interleave(!foreach(pattern, ["b+c", "^b", "^(a|z)b{2}", "[[:upper:]]", "\\.$", "\\d",
                                                  "[\\]", "[]x]", "[^]a-d.]"], !match("abbcd.", pattern)), "")>;

defvar five = [10, 11, 12, 13, 14];
def Slices : Show<!repr([five[1...2], five[3-1], five[0,], five[4, 0, 0], five[[1, 3], 2], [five[!add(1, 1)]]])>;
def Lists : Show<!repr([!tail(five), !listconcat([1], [], [2]), five # [1] # five, !listsplat(7, 2),
                        !listremove([1, 2, 1, 3], [1]), !listflatten([[1], [2, 3]]), !listflatten([4])])>;
def Ranges : Show<!repr([!range(3), !range(1, 3), !range(5, 0, -2), !range(0, 5, -1), !range(five), !range(0, 7, 3)])>;
def Loops : Show<!repr(!foreach(x, !filter(x, five, !and(x, 1)), !foreach(y, [1, 2], !mul(x, y))))
                 # !foldl("", five, text, x, x # text)>;

def Casts : Show<!cast<string>(op) # !cast<string>(-3) # !cast<Op>("other") # !cast<int>(0b101)
                 # !repr(!cast<bits<3>>(5)) # !cast<Sub>(!cast<Op>(other))>;
def Types : Show<"" # !isa<Op>(other) # !isa<Sub>(op) # !isa<string>(1) # !isa<int>(0b1) # !isa<dag>((op))
                 # !isa<list<Op>>([other]) # !isa<list<string>>(five) # !exists<Sub>("op") # !exists<Op>("other")
                 # !initialized(?) # !initialized([?]<int>) # !repr(!instances<Op>())>;

defvar tree = (op:$root 1:$a, "two", $c, (other op):$d);
def Dags : Show<!repr(tree) # !size(tree) # !empty((op)) # !repr(!con(tree, (op:$x 5), (op)))
                # !repr(!dag(op, [1, ?], ["p", ?])) # !repr(!dag(other, ?, ["q"])) # !repr(!con((? 1), (op 2)))>;
def DagParts : Show<"" # !getdagarg<int>(tree, "a") # !getdagarg<string>(tree, 1) # !repr(!getdagarg<int>(tree, 1))
                    # !getdagname(tree, 3) # !repr(!getdagname(tree, 1)) # !getdagop<Op>(tree) # !getdagopname(tree)>;
def DagEdits : Show<!repr([!setdagop((op 1), other), !setdagopname(tree, "n"), !setdagarg(tree, "c", 3),
                           !setdagname(tree, 1, "b"), !dag(!getdagop(tree), [1], ["z"])])>;
def DagLoop : Show<!repr(!foreach(part, (op op:$a, (op loose)), !subst(op, other, part)))>;
def DroppedName : Show<!repr(!setdagop(tree, other))>;
