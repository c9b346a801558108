package lua

// OutwardGlobals are the standard names that reach outside a script. A host that shares its globals with one supplies them.
var OutwardGlobals = []string{"print", "io", "os"}
