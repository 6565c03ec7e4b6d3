-- Small game projects in scratch folders, and what carom says of them.
local assert = require "luassert"
local cli = require "support.cli"
local dkjson = require "dkjson"

local projects = {}

-- A scratch folder that holds the files of each table under "game/". A later table's file replaces an earlier
-- one's.
function projects.folder(...)
  local folder = cli.folder()
  for _, files in ipairs { ... } do
    for name, content in pairs(files) do
      folder:write("game/" .. name, content)
    end
  end
  return folder
end

local function json_of(folder, words)
  table.move({ "--format", "json" }, 1, 2, #words + 1, words)
  local result = folder:run(words)
  return assert(dkjson.decode(result.stdout), result.stderr)
end

function projects.why(folder, a, b, ...)
  return json_of(folder, { "why", "game", a, b, ... })
end

-- An object's filter, with its `sensor` and `type`.
function projects.filter(folder, object)
  return projects.why(folder, object, object).a_filter
end

function projects.matrix(folder, path)
  return json_of(folder, { "matrix", path or "game" })
end

-- The findings, each as "file:line kind", and all their words.
function projects.lint(folder, path)
  local found, words = {}, {}
  for i, finding in ipairs(json_of(folder, { "lint", path or "game" }).findings) do
    found[i] = ("%s:%d %s"):format(finding.file, finding.line, finding.kind)
    words[i] = finding.message .. " | " .. finding.fix
  end
  return found, table.concat(words, "\n")
end

-- Checks that both forms of `carom import` give a file with the project's own matrix.
function projects.check_import(folder)
  for _, format in ipairs { "lua", "json" } do
    local result = folder:run { "import", "game", "--format", format }
    assert.same({ 0, "" }, { result.status, result.stderr })
    folder:write("out." .. format, result.stdout)
    assert.same(projects.matrix(folder), projects.matrix(folder, "out." .. format))
  end
end

return projects
