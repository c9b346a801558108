-- The test inputs are faulty on purpose, and the profiles are declarations.
exclude_files = {"corpus/rules", "corpus/programs", "corpus/libraries", "corpus/bench", "analyze/profile/data/*.lua", "analyze/profile/data/api",
  "**/testdata", "**/node_modules"}
std = "max"
allow_defined_top = true
ignore = {"131"} -- a global that only the host reads
files["corpus/examples"] = {read_globals = {"input", "output", "property", "screen"}}
files["cmd/playground/web/examples"] = {read_globals = {"quaternion", "vector", "Rotator", "Vector"}}
files["golden/internal/expected/sounder"] = {read_globals = {"input", "output", "property", "screen", "map"}}
files["emit/verify/sandbox.lua"] = {read_globals = {"bounded"}, ignore = {"211"}} -- host.lua follows it in one chunk
