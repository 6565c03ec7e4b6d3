--- Finds the physics worlds of a Defold project, and the group names that each must hold.

---@class carom.projects.defold.World
---@field title string
---@field groups carom.projects.Named[] The first use of each name.

--- What one file brings into a world.
---@class carom.projects.defold.Share
---@field groups carom.projects.Named[]
---@field instances { path: string, line: integer }[] The collections that it always holds.
---@field brings string[] Those, and every other file that it holds or can spawn.

--- The groups of these files, and of all that they bring.
---@param shares table<string, carom.projects.defold.Share>
---@param queue string[]
---@return carom.projects.Named[]
local function groups_of(shares, queue)
  local groups, seen_files, seen_names = {}, {}, {}
  for _, path in ipairs(queue) do
    local share = not seen_files[path] and shares[path]
    seen_files[path] = true
    if share then table.move(share.brings, 1, #share.brings, #queue + 1, queue) end
    for _, group in ipairs(share and share.groups or {}) do
      if not seen_names[group.name] then groups[#groups + 1] = group end
      seen_names[group.name] = true
    end
  end
  return groups
end

--- Each collection that no file brings in is a world: the first one, or one behind a proxy. Files that belong
--- to no world may be spawned by other means, so they count in all.
---@param paths string[]
---@param shares table<string, carom.projects.defold.Share>
---@return carom.projects.defold.World[]
return function(paths, shares)
  local brought, strays, roots, worlds = {}, {}, {}, {}
  for _, path in ipairs(paths) do
    for _, other in ipairs(shares[path].brings) do
      brought[other] = true
    end
  end
  for _, path in ipairs(paths) do
    if not brought[path] then table.insert(path:find "%.collection$" and roots or strays, path) end
  end
  local stray_groups = groups_of(shares, strays)
  local with_strays = setmetatable({ [""] = { groups = stray_groups, brings = {} } }, { __index = shares })
  for i, root in ipairs(roots) do
    worlds[i] = { title = root, groups = groups_of(with_strays, { root, "" }) }
  end
  return worlds[1] and worlds or { { title = "the project", groups = stray_groups } }
end
