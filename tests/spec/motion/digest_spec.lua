local scene = require "support.scene"
local terrain = require "support.terrain"

describe("a digest changes, before the next step shows it, with", function()
  local function digest_after(method, ...)
    local world <close>, crate = scene.rest()
    world:step(5)
    if method then crate[method](crate, ...) end
    return world:digest()
  end

  for what, call in
    terrain.each {
      ["a mass"] = { "set_mass", 1 + 1e-12 },
      ["a moment"] = { "set_moment", 5 },
      ["a pending force along x"] = { "apply_force", 1e-9, 0 },
      ["a pending force along y"] = { "apply_force", 0, 1e-9 },
      ["a pending torque"] = { "apply_torque", 1e-9 },
      ["a gravity scale"] = { "set_gravity_scale", 0.5 },
      ["a fixed rotation"] = { "set_fixed_rotation", true },
    }
  do
    it(what, function()
      assert.not_equal(digest_after(), digest_after(table.unpack(call)))
      assert.equal(digest_after(table.unpack(call)), digest_after(table.unpack(call)))
    end)
  end
end)
