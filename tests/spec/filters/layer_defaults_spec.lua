-- A layer's `sensor` and `type`.
local carom = require "carom"
local filters = require "support.filters"

local SETUPS = {
  ["a pair table"] = {
    layers = { "hero", wall = { type = "static" }, coin = { sensor = true, type = "static" } },
    collide = { hero = { "wall", "coin" }, wall = "wall" },
  },
  masks = {
    rules = "box2d",
    layers = { hero = {}, wall = { type = "static" }, coin = { sensor = true, type = "static" } },
  },
}

for form, setup in pairs(SETUPS) do
  describe("a layer's sensor and type, under " .. form .. ",", function()
    it("are the defaults of its shapes and bodies", function()
      local world = carom.world { filters = setup }
      local coin = world:body { circle = 1, layer = "coin" }
      assert.same({ "static", true }, { coin:type(), coin:shapes()[1]:sensor() })
      local own = world:body { circle = 1, layer = "coin", type = "dynamic", sensor = false }
      assert.same({ "dynamic", false }, { own:type(), own:shapes()[1]:sensor() })
      assert.is_true(own:shape({ circle = 1, layer = "coin" }):sensor())
      assert.equal("dynamic", own:type())
    end)

    it("count in the verdicts of layers", function()
      local world = carom.world { filters = setup }
      assert.same({ notify = true, pushes = "none" }, filters.outcome(world:verdict("hero", "coin")))
      assert.equal("a", world:verdict("hero", "wall").pushes)
      filters.holds(world:verdict("wall", "wall").reason, "wall is static and wall is static")
    end)

    it("follow a new layer and a mod, unless the script set the sensor", function()
      local world = carom.world { filters = setup }
      local plain = world:body({}):shape { circle = 1, layer = "hero" }
      local own = world:body({}):shape { circle = 1, layer = "hero", sensor = true }
      plain:set_layer "coin"
      own:set_layer "coin"
      assert.is_true(plain:sensor())
      world:apply_mod { layers = { coin = { sensor = false } } }
      assert.same({ false, true }, { plain:sensor(), own:sensor() })
    end)

    it("are checked", function()
      local world = carom.world { filters = setup }
      filters.refused(function()
        world:apply_mod { layers = { coin = { type = "statik" } } }
      end, "layers.coin.type", 'did you mean "static"')
      filters.refused(function()
        world:apply_mod { layers = { coin = { sensor = 1 } } }
      end, "layers.coin.sensor: expected true or false")
    end)
  end)
end
