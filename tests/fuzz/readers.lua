-- The readers' fuzzer: damages one file of a good sample at random, and reads the sample.
--
--   carom run --quiet tests/fuzz/readers.lua ROUNDS [SEED [SECONDS]]
--
-- A round tries each format once. Any input must give a result, or a refusal that names a file; and it must
-- take no more than SECONDS, if that is given. A failure names its seed, and leaves the files where they are.
package.path = "tests/?.lua;" .. package.path
local cli = require "support.cli"
local damage = require "readers.damage"
local formats = require "readers.formats"

local rounds = assert(math.tointeger(tonumber(arg[1])), "give the number of rounds")
local first_seed, most_seconds = math.tointeger(tonumber(arg[2] or 1)), tonumber(arg[3] or "") or math.huge

local function check_words(words, folder)
  assert(words:find(folder.path, 1, true), "no file is named: " .. words)
  -- A map in Lua may have mistakes of its own.
  words = words:gsub("cave%.lua: line %d+: .*", "")
  for _, sign in ipairs { "[carom]", "attempt to", "bad argument", "stack overflow", "table: 0x" } do
    assert(not words:find(sign, 1, true), "a fault inside carom: " .. words)
  end
end

--- Returns whether the reader refused the sample or left some of it out.
local function try(format, folder)
  local start = os.clock()
  local complaints = format.read(folder.path)
  local seconds = os.clock() - start
  assert(seconds <= most_seconds, ("it took %.1f s"):format(seconds))
  for _, words in ipairs(complaints) do
    check_words(words, folder)
  end
  return complaints[1] ~= nil
end

--- A new file is far quicker than one that is written over, which some file systems flush to the disk.
local function replace(folder, name, text)
  os.remove(folder.path .. "/" .. name)
  if text then folder:write(name, text) end
end

local function fuzz(format)
  local folder, names, refused = cli.folder(format.files), {}, 0
  for name in pairs(format.files) do
    names[#names + 1] = name
  end
  table.sort(names)
  assert(not try(format, folder), format.name .. ": the sample is refused as it is")
  for seed = first_seed, first_seed + rounds - 1 do
    math.randomseed(seed)
    local name, donor = names[math.random(#names)], names[math.random(#names)]
    local text = damage(format.files[name], format.files[donor])
    replace(folder, name, text)
    local ok, result = xpcall(try, debug.traceback, format, folder)
    if not ok then
      error(("%s, seed %d, %s/%s: %s"):format(format.name, seed, folder.path, name, result), 0)
    end
    refused = refused + (result and 1 or 0)
    replace(folder, name, format.files[name])
  end
  folder:remove()
  print(("%s: %d read, %d refused"):format(format.name, rounds - refused, refused))
end

for _, format in ipairs(formats) do
  fuzz(format)
end
