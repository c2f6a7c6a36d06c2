include "base.td"
include "shared/outer.td"
