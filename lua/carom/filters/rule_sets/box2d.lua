--- Box2D 2.4, and LÖVE.

---@type carom.filters.Engine
return {
  lint = function(audit)
    audit:masks_and_groups()
  end,
}
