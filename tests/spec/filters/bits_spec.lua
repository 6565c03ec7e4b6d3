local carom = require "carom"
local filters = require "support.filters"

local function filter_of(rules, filter)
  local world <close> =
    carom.world { filters = { rules = rules, categories = { "world", "crate", "enemy" } } }
  return world:body({}):shape({ circle = 1, filter = filter }):filter()
end

local function refused(rules, filter, ...)
  filters.refused(function()
    filter_of(rules, filter)
  end, "bits_spec.lua:", ...)
end

describe("a bit field", function()
  it("takes every spelling", function()
    for _, case in ipairs {
      { 4, 4 },
      { 2 ^ 3, 8 },
      { "0x0004", 4 },
      { "0X00000000fF", 255 },
      { "0b0100", 4 },
      { "all", 0xffff },
      { "none", 0 },
      { "enemy", 4 },
      { {}, 0 },
      { { "world", 0x10, "0b10" }, 0x13 },
      { { except = "crate" }, 0xfffd },
      { { except = { "world", "enemy" } }, 0xfffa },
      { ~4, 0xfffb },
      { ~0x8000, 0x7fff },
      { -1, 0xffff },
    } do
      assert.equal(case[2], filter_of("box2d", { mask = case[1] }).mask)
    end
  end)

  it("is as wide as its rule set", function()
    assert.equal(0xffffffff, filter_of("chipmunk", { mask = -1 }).mask)
    assert.equal(1 << 63, filter_of("box2d3", { category = "0x8000000000000000" }).category)
    refused("box2d", { category = 65536 }, "filter.category", "65536 does not fit the 16 bits")
    refused("box2d", { mask = ~0x10000 }, "does not fit")
    refused("box2d", { mask = { 1, "0x10000" } }, '"0x10000" does not fit')
    refused("cocos", { collision = 1 << 32 }, "does not fit the 32 bits")
    refused("box2d3", { mask = "0x10000000000000000" }, "does not fit the 64 bits")
    refused("box2d3", { mask = "0b1" .. ("0"):rep(64) }, "does not fit the 64 bits")
  end)

  it("refuses what is not exactly bits", function()
    local loop = {}
    loop[1] = loop
    refused("box2d", { mask = 1.5 }, "whole number")
    refused("box2d", { mask = 0 / 0 }, "whole number")
    refused("box2d3", { mask = 2 ^ 63 }, "write it as a string")
    refused("box2d", { mask = true }, "got true")
    refused("box2d", { mask = "enemey" }, 'did you mean "enemy"')
    refused("box2d", { mask = "12" }, '"0x0004"')
    refused("box2d", { mask = { "world", except = "crate" } }, "either a list")
    refused("box2d", { mask = { [2] = "world" } }, "either a list")
    refused("box2d", { mask = loop }, "nested too deeply")
  end)
end)

describe("a filter", function()
  it("starts from its engine's defaults, under its engine's names", function()
    local all = 0xffffffff
    assert.same({ category = all, mask = all, group = 0 }, filter_of("chipmunk", {}))
    assert.same({ layers = all, group = 0 }, filter_of("chipmunk6", {}))
    assert.same({ category = 1, mask = 0xffff, group = 0 }, filter_of("box2d", {}))
    assert.same({ category = 1, mask = -1, group = 0 }, filter_of("box2d3", {}))
    assert.same({ category = all, collision = all, contact_test = 0, group = 0 }, filter_of("cocos", {}))
    assert.same(filter_of("cocos", {}), filter_of("spritekit", {}))
  end)

  it("has a group in its engine's range", function()
    assert.equal(-32768, filter_of("box2d", { group = -32768 }).group)
    assert.equal(32768, filter_of("box2d3", { group = 32768 }).group)
    refused("box2d", { group = 32768 }, "filter.group", "-32768 to 32767")
    refused("chipmunk", { group = -1 }, "from 0 to")
    refused("cocos", { group = "1" }, "whole number")
  end)

  it("answers an engine's own spelling, or another rule set's, with ours", function()
    refused("box2d", { maskBits = 1 }, 'write "mask"')
    refused("box2d", { groupIndex = 1 }, 'write "group"')
    refused("chipmunk", { categories = 1 }, 'write "category"')
    refused("cocos", { contactTestBitmask = 1 }, 'write "contact_test"')
    refused("spritekit", { collisionBitMask = 1 }, 'write "collision"')
    refused("cocos", { mask = 1 }, 'write "collision"')
    refused("box2d", { contact_test = 1 }, "it has category, mask, group")
    refused("box2d", { catgory = 1 }, 'did you mean "category"')
  end)
end)
