---@meta carom.playback

---A run to repeat. Paths are relative to the calling spec.
---@class carom.PlaybackOptions
---@field script string
---@field input string an input file
---@field args? string[] the script's arguments
---@field seed? integer as `--seed`
---@field set? table<string, number | string | boolean> as `--set`
---@field filters? string as `--filters`
---@field mods? string[] as `--mod`

---Runs a script with recorded input, to the recording's end. Only the executable has this module.
---@param run carom.PlaybackOptions
---@param check fun(world: carom.World, number: integer) called for each recorded world, at its end
return function(run, check) end
