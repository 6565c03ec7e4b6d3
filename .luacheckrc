std = "lua54"
max_line_length = 110
exclude_files = { "build/" }

files["**/*_spec.lua"] = { std = "+busted" }
files["tests/support/"] = { std = "+busted" }
-- Annotation files declare functions without bodies.
files["lua/meta/"] = { ignore = { "21", "241" } }
-- The scenes that run in LÖVE.
files["tests/bench/"] = { globals = { "love" } }
