--- The names of keys: LÖVE's, and "pointer" for the pointer's button.
local core = require "carom.core"

local WORDS = [[
space return escape backspace tab insert delete clear up down left right home end pageup pagedown
lshift rshift lctrl rctrl lalt ralt lgui rgui mode capslock numlock scrolllock
kp. kp, kp/ kp* kp- kp+ kp= kpenter pause printscreen sysreq help menu application power currencyunit undo
www mail calculator computer appsearch apphome appback appforward apprefresh appbookmarks pointer]]
local CHARACTERS = [=[abcdefghijklmnopqrstuvwxyz0123456789!"#$%&'()*+,-./:;<=>?@[\]^_`]=]

--- What other engines and browsers call some of them.
local MEANT = {
  [" "] = "space",
  enter = "return",
  esc = "escape",
  shift = "lshift",
  ctrl = "lctrl",
  control = "lctrl",
  alt = "lalt",
  mouse = "pointer",
  click = "pointer",
}

local keys = {}

---@type string[]
local names = {}
for word in WORDS:gmatch "%S+" do
  names[#names + 1] = word
end
for character in CHARACTERS:gmatch "." do
  names[#names + 1] = character
end
for number = 1, 24 do
  names[#names + 1] = "f" .. number
end
for digit = 0, 9 do
  names[#names + 1] = "kp" .. digit
end

---@type table<any, true?>
keys.known = {}
for _, name in ipairs(names) do
  keys.known[name] = true
end

--- Says why a value is not the name of a key.
---@param name any
---@return string
function keys.refusal(name)
  if type(name) ~= "string" then return 'expected the name of a key, such as "left", got ' .. type(name) end
  local plain = name:lower():gsub("^arrow", "")
  local meant = MEANT[plain] or keys.known[plain] and plain or #plain > 2 and core.suggest(plain, names)
  local hint = meant and ('did you mean "%s"?'):format(meant) or 'names are like "left", "space" and "a"'
  return ('no key is named "%s"; %s'):format(core.terminal_text(name:sub(1, 40)), hint)
end

return keys
