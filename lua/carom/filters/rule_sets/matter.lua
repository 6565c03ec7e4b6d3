--- Matter.js.

---@type carom.filters.Engine
return {
  lint = function(audit)
    audit:masks_and_groups()
  end,
}
