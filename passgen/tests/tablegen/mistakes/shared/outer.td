// Found beside this file.
include "inner.td"
