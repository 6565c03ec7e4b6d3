--- A setup for Godot: the layer names for project.godot, and a scene with one node for each layer.

local bits = require "carom.filters.bits"
local text = require "carom.util.text"

local SCENE = "collision_layers.tscn"

---@param value string
---@return string
local function quote(value)
  return '"' .. text.safe(value):gsub('["\\]', "\\%0") .. '"'
end

---@param layer carom.filters.Layer
---@param old boolean Whether it is for Godot 3.
---@return string class
---@return string[] properties Beside the layer and the mask.
local function node_of(layer, old)
  if layer.sensor then
    return "Area2D",
      { "monitoring = " .. tostring(layer.monitoring), "monitorable = " .. tostring(layer.monitorable) }
  end
  if layer.type == "static" then return "StaticBody2D", {} end
  if layer.type == "kinematic" then
    return old and "RigidBody2D" or "AnimatableBody2D", { old and "mode = 3" or nil }
  end
  if layer.character then return old and "KinematicBody2D" or "CharacterBody2D", {} end
  local monitor =
    { "contact_monitor = true", (old and "contacts_reported" or "max_contacts_reported") .. " = 8" }
  return "RigidBody2D", layer.contact_monitor and monitor or {}
end

---@param setup carom.filters.Setup
---@param heading string
---@return string
local function write(setup, heading)
  local old, lines, taken = setup.rules == "godot3", {}, {}
  local function add(wording, ...)
    lines[#lines + 1] = wording:format(...)
  end
  add("; %s\n; ==> project.godot <==\nconfig_version=%d\n\n[layer_names]\n", heading, old and 4 or 5)
  for number = 1, setup.set.bits do
    local name = bits.names(setup, 1 << number - 1)[1]
    if name then add("2d_physics/layer_%d=%s", number, quote(name)) end
  end
  add(
    '\n; ==> %s <==\n[gd_scene format=%d]\n\n[node name="CollisionLayers" type="Node2D"]',
    SCENE,
    old and 2 or 3
  )
  for _, layer in ipairs(setup.layers) do
    local name, class, properties = layer.name:gsub('[.:@/"%%]', "_"), node_of(layer, old)
    while taken[name] do
      name = name .. "_"
    end
    taken[name] = true
    add('\n[node name=%s type="%s" parent="."]', quote(name), class)
    add("collision_layer = %d\ncollision_mask = %d", layer.category, layer.mask)
    table.move(properties, 1, #properties, #lines + 1, lines)
  end
  return table.concat(lines, "\n") .. "\n"
end

---@type carom.export.Form
return {
  rules = function(setup)
    return setup.rules == "godot3" and "godot3" or "godot"
  end,
  write = write,
}
