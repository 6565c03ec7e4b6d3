--- Keeps the folders above a project out of a page, since pages are passed around.
local files = require "carom.util.files"
local json = require "carom.util.json"
local lfs = require "carom.util.lfs"

--- The current folder if the script lies under it. Otherwise the top of the script's repository or, without
--- one, its own folder.
---@param script? string
---@return string? absolute
local function project_folder(script)
  local current = lfs.currentdir()
  if
    not script
    or script:sub(1, 1) ~= "/"
    or script:sub(1, #(current or "") + 1) == (current or "?") .. "/"
  then
    return current
  end
  local folder = files.folder(script)
  while #folder > 1 and not files.kind(folder .. "/.git") do
    folder = files.folder(folder)
  end
  return #folder > 1 and folder or files.folder(script)
end

--- Replaces a folder wherever a path in some JSON starts with it.
---@param encoded string
---@param folder? string
---@param replacement string
---@return string
local function replace(encoded, folder, replacement)
  local prefix = folder and #folder > 1 and json.string(folder .. "/"):sub(2, -2)
  if not prefix or not encoded:find(prefix, 1, true) then return encoded end
  return (
    encoded:gsub("(.?.?)" .. prefix:gsub("%p", "%%%0"), function(before)
      local inside_a_path = before:find "[%w_./~-]$" and not before:find "\\[nt]$"
      return not inside_a_path and before .. replacement or nil
    end)
  )
end

--- Gives a function that rewrites the paths in some JSON: from the project where they lie in it, and
--- otherwise from the home folder.
---@param script? string
---@return fun(encoded: string): string
return function(script)
  local project = project_folder(script)
  return function(encoded)
    return replace(replace(encoded, project, ""), os.getenv "HOME", "~/")
  end
end
