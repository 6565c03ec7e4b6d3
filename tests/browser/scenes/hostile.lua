-- Every text that reaches the page or the picture tries to be markup.
local carom = require "carom"

local attack = [[</script><img src=x onerror="document.title='hacked'"><!--]]
local layer = "<b>$&%1"
local world = carom.world {
  name = attack,
  filters = { layers = { layer }, collide = { [layer] = { layer } } },
}
world:body { name = attack, layer = layer, circle = 10 }
world:body { name = "\27\255]]>\u{FFFF}", layer = layer, position = { 15, 0 }, circle = 10 }
world:step()
world:picture "hostile.svg"
carom.world():step()
error(attack, 0)
