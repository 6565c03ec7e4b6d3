local carom = require "carom"
local file = require "carom.input.file"

local SAMPLE = [[
carom input 1
2     press   left
2     pointer 0.1 -8
4     release left
4     press   #
6     end
]]

describe("an input file", function()
  local path

  local function saved(content)
    local handle <close> = assert(io.open(path, "wb"))
    handle:write(content)
    return path
  end

  before_each(function()
    path = os.tmpname()
  end)

  after_each(function()
    os.remove(path)
  end)

  it("feeds a world by step, and tells where it ends", function()
    local world, seen = carom.world(), {}
    world:on("step", function(step)
      seen[step] = ("%s %s %s"):format(world:key "left", world:pressed "#", world:pointer())
    end)
    world:step(world:input(saved(SAMPLE)))
    assert.same({
      "false false 0.0",
      "true false 0.1",
      "true false 0.1",
      "false true 0.1",
      "false false 0.1",
      "false false 0.1",
    }, seen)
  end)

  it("brings a world that has already stepped up to date, without old presses", function()
    local world = carom.world()
    world:step(2)
    world:input(saved(SAMPLE))
    world:step()
    assert.same({ true, false }, { world:key "left", world:pressed "left" })
  end)

  it("reads the same however an editor saved it", function()
    local clean = assert(file.read(saved(SAMPLE)))
    for _, variant in ipairs {
      SAMPLE:gsub("\n", "\r\n") .. "",
      SAMPLE:gsub("\n", "\r") .. "",
      "\xef\xbb\xbf" .. SAMPLE,
      SAMPLE:sub(1, -2),
      SAMPLE:gsub(" +", "\t") .. "",
      "# a jump\n\n" .. SAMPLE:gsub("\n", "  \n\n  # next\n "),
    } do
      assert.same(clean, file.read(saved(variant)))
    end
  end)

  it("is written as it is read, with every digit and every world", function()
    local text = SAMPLE .. "world 3\n1     pointer 0.30000000000000004 0.0000001\n"
    assert.equal(text, file.format(assert(file.parse(text, "a.input"))))
  end)

  it("is refused with the line and the cause", function()
    for content, message in pairs {
      [""] = "a: it is empty",
      ["1 press a"] = 'a:1: an input file starts with "carom input 1"',
      ["carom input 2"] = "a:1: this carom reads input files of version 1, not 2",
      ["carom input 1\n\n1 hold a"] = "a:3: expected a step and then press, release, pointer or end",
      ["carom input 1\n1.5 press a"] = "a:2: expected a step",
      ["carom input 1\n0 press a"] = "a:2: steps count from 1",
      ["carom input 1\n99999999999999999999 end"] = "a:2: steps count from 1",
      ["carom input 1\n1 press Left"] = 'a:2: no key is named "Left"; did you mean "left"?',
      ["carom input 1\n1 pointer 1,5 2"] = "a:2: expected x and y",
      ["carom input 1\n1 pointer 1e999 2"] = "a:2: expected x and y",
      ["carom input 1\n5 press a\n4 release a"] = "a:3: step 4 follows step 5",
      ["carom input 1\n5 end\n6 press a"] = "a:3: this world's input ended at step 5",
      ["carom input 1\nworld 2\nworld 1"] = "a:3: worlds count from 1",
    } do
      assert.equal(message, select(2, file.parse(content, "a")):sub(1, #message))
    end
  end)

  it("cannot give one world the input of several", function()
    assert.error_matches(function()
      carom.world():input(saved(SAMPLE .. "world 2\n1 press a"))
    end, "is of several worlds")
  end)

  it("gives a recording or a refusal after any damage", function()
    math.randomseed(1)
    local pieces, read = { "", " ", "\n", "\0", "\xff", "9", "-", "e", "world 2\n", "end", "0x", "#" }, 0
    for _ = 1, 2000 do
      local at = math.random(#SAMPLE)
      local damaged = SAMPLE:sub(1, at - 1)
        .. pieces[math.random(#pieces)]
        .. SAMPLE:sub(at + math.random(0, 3))
      local recording, problem = file.parse(damaged, "a")
      if recording then
        read = read + 1
        assert.equal(file.format(recording), file.format(assert(file.parse(file.format(recording), "a"))))
      else
        assert.matches("^a:%d+: ", problem)
      end
    end
    assert.is_true(read > 100 and read < 1900)
  end)
end)
