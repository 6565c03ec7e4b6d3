-- The files of a small Defold project, and what writes more of them.

-- A text as a string field, with one literal for each line.
local function embedded(text)
  return '"' .. text:gsub('["\\]', "\\%0"):gsub("\n", '\\n"\n  "') .. '"'
end

local function collision(kind, group, masks, more)
  local lines = ('type: COLLISION_OBJECT_TYPE_%s\nmass: 1.0e-3\ngroup: "%s"\n'):format(kind, group)
  for _, mask in ipairs(masks) do
    lines = lines .. ('mask: "%s"\n'):format(mask)
  end
  return lines .. (more or "")
end

local function game_object(data, kind)
  return ('embedded_components {\n  id: "co"\n  type: "%s"\n  data: %s\n}\n'):format(
    kind or "collisionobject",
    embedded(data)
  )
end

local GAME = {
  ["game.project"] = "[project]\ntitle = Pond\n",
  ["frog.go"] = game_object(collision("DYNAMIC", "frog", { "bank", "fly" })),
  ["fly.go"] = 'components {\n  id: "hit"\n  component: "/fly.collisionobject"\n}\n',
  ["fly.collisionobject"] = collision(
    "TRIGGER",
    "fly",
    { "frog" },
    "event_collision: false\nevent_trigger: false\n"
  ),
  ["main.collection"] = 'name: "main"\nembedded_instances {\n  id: "level"\n  data: ' .. embedded(
    game_object('collision_shape: "/pond.tilemap"\n' .. collision("STATIC", "unused", { "frog" }))
  ) .. "\n}\n",
  ["pond.tilemap"] = 'tile_set: "/pond.tilesource"\nlayers {\n  cell { x: -1 y: 0 tile: 1 }\n}\n',
  ["pond.tilesource"] = 'convex_hulls {\n  collision_group: ""\n}\n'
    .. 'convex_hulls {\n  collision_group: "bank"\n}\n'
    .. 'convex_hulls {\n  collision_group: "r\\303\\266hricht"\n}\n',
  ["build/default/frog.go"] = "\0",
}

return { files = GAME, collision = collision, game_object = game_object }
