include "base.td"
/* Comments /* nest */ and hide "quotes" and [{ code. */
def Escapes : Show<"a\tb\\c\"d\'e" "joined" /* here */ "twice">;
def Code : Show<[{raw \n "text" /* kept */ // too } ] é}]>;
def Numbers : Show<!repr([0x7f, -12, +3, 007, 0xFFFFFFFFFFFFFFFF, 18446744073709551615, -9223372036854775808])>;
def Binary : Show<!repr(0b0101) # 0b11 # true # false>;
defvar 2d = "digits first";
defvar 0xyz = 1;
def DigitNames : Show<2d # !add(0xyz, 1)>;
def TrailingComma : Show<!repr([1, 2,])>;

#define FIRST // A comment may follow.
#ifdef FIRST
  #ifndef FIRST
    Not TableGen at all: @ " [{
    #ifdef ANYTHING
    #else
    #endif
  #else /* one */ /* two */
    def Taken : Show<"inner else">;
  #endif
#else
#define SKIPPED
include "nowhere.td"
#endif
/* before */ #ifndef SKIPPED
def NotSkipped : Show<"a skipped define defines nothing">;
#endif

def Inside : Show<!interleave(["a",
#ifdef MLIR
  "given",
#else
  "not given",
#endif
  include "language/items.inc"
  ], " ")>;
defvar ifdefined = "pasted";
def PasteAtLineStart : Show<"x"
#ifdefined>;

def Order10 : Show<"">;
def Order9 : Show<"">;
def Order09b : Show<"">;
def OrderZ : Show<"">;
def Ordera : Show<"">;
