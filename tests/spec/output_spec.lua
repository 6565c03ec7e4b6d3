-- The helpers through which all of carom's text, JSON and files pass.
require "carom"
local cli = require "support.cli"
local dkjson = require "dkjson"
local files = require "carom.util.files"
local json = require "carom.util.json"
local text = require "carom.util.text"

describe("terminal text", function()
  it("spells out whatever could steer a terminal", function()
    assert.equal("é\\n\\x1b\\xff\\xc2\\x9b\\xe2\\x80\\xae", text.safe "é\n\27\255\u{9b}\u{202e}")
    assert.equal("a\n\tb\\r", text.safe_lines "a\n\tb\r")
  end)

  it("pads by columns", function()
    assert.same({ "敵  ", "e\u{301}   " }, { text.pad("敵", 4), text.pad("e\u{301}", 4) })
  end)
end)

describe("JSON output", function()
  it("orders keys, and tells objects from arrays", function()
    local value = json.object({ a = {}, b = json.object {}, c = json.null, z = { 1, true } }, { "z", "none" })
    assert.equal('{"z":[1,true],"a":[],"b":{},"c":null}', json.encode(value))
  end)

  it("writes numbers that read back exactly", function()
    assert.equal(
      "[0.1,0,null,null,9223372036854775807]",
      json.encode { 0.1, -0.0, 0 / 0, 1 / 0, math.maxinteger }
    )
    for _ = 1, 2000 do
      local number = (math.random() - 0.5) * 10 ^ math.random(-300, 300)
      assert.equal(number, tonumber(json.number(number)) + 0.0)
    end
  end)

  it("keeps any name as text", function()
    local name = '"\\\0\27</script>\u{2028}\u{9b}敵'
    assert.equal(name .. "\u{fffd}", dkjson.decode(json.string(name .. "\255")))
    assert.is_nil(json.string(name):find "[%c<]")
  end)
end)

describe("files", function()
  it("keep their old content when a write fails", function()
    local folder <close> = cli.folder { kept = "old", ["kept.part"] = "mine" }
    assert.has_error(function()
      files.write(folder.path .. "/kept", { "new", {} })
    end)
    assert.equal("old", folder:read "kept")
    assert.is_true(files.write(folder.path .. "/kept", { "n", "ew" }))
    assert.same({ "new", "mine" }, { folder:read "kept", folder:read "kept.part" })
    assert.same({ nil, "cannot write /dev/full: No space left on device" }, { files.write("/dev/full", "x") })
  end)

  it("are refused past a limit, even without an end", function()
    assert.same({ nil, "cannot read /dev/zero: it is over 10 bytes" }, { files.read("/dev/zero", 10) })
  end)

  it("are found beside the script that names them", function()
    assert.equal("a/b/map", files.beside("@a/b/main.lua", "map"))
    assert.equal("map", files.beside("@main.lua", "map"))
    assert.equal("/map", files.beside("@/main.lua", "map"))
    assert.equal("/maps/one", files.beside("@a/main.lua", "/maps/one"))
    assert.equal("map", files.beside("=stdin", "map"))
  end)
end)
