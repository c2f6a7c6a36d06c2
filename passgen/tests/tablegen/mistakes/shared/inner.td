def Inner : Pass<"inner"> { let summary = "x" }
