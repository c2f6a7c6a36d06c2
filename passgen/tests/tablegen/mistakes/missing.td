include "nowhere/Passes.td"
