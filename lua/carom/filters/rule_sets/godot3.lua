--- Godot 3, where either side's mask is enough.

return require("carom.filters.rule_sets.godot").version_3
