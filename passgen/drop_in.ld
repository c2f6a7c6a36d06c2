/* Gathers the code that a drop-in call runs, since each page of the program costs time to map.
   The patterns match mangled names. One that no longer matches costs only that time. */
SECTIONS {
  .text.drop_in : {
    *(.text.*cli4main* .text.*tblgen* .text.*terminal*)
    *(.text.*passgen*source* .text.*read4read* .text.*prose* .text.*tablegen* .text.*cpp_text*)
    *(.text.*passgen*names* .text.*passgen*model* .text.*passgen_runtime*)
    *(.text.*check6values* .text.*check*checked*)
    *(.text.*markdown* .text.*pulldown_cmark* .text.*unicase*)
    *(.text.*writer* .text.*cpp* .text.*c_header* .text.*c_api*)
    *(.text.*memchr* .text.*hashbrown* .text.*core*hash* .text.*core*fmt*)
    *(.text.*core3str* .text.*core3num* .text.*alloc3str* .text.*alloc6string*)
    *(.text.*raw_vec* .text.*drop_slow*)
    *(.text.*std2fs* .text.*std2io* .text.*std3env* .text.*std3sys* .text.*std4path* .text.*std4sync*)
  }
} INSERT BEFORE .text;
