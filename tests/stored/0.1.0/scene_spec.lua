local carom = require "carom"
local scene = require "scene"

describe("the scene", function()
  it("keeps two logs", function()
    carom.expect(scene.arena()):golden()
    carom.expect(scene.silent()):golden()
  end)

  it("keeps named logs", function()
    carom.expect(scene.arena()):golden "arena"
    carom.expect(scene.silent()):golden "Not plain!"
  end)
end)
