--- Finds likely mistakes in a setup and its mods. Each finding says where it is and how to fix it.

local Audit = require "carom.filters.tools.audit"

---@param audit carom.filters.Audit
---@param setup carom.filters.Setup As one of the mods left it.
local function check_mods(audit, setup)
  if setup.previous then check_mods(audit, setup.previous) end
  for _, conflict in ipairs(setup.conflicts) do
    audit:report(
      "mod-conflict",
      conflict.place,
      conflict.layers,
      conflict.message,
      conflict.fix,
      conflict.layers[2]
    )
  end
  for _, idle in ipairs(setup.idle) do
    local fix = "remove it, or check that it names what you meant"
    audit:report(
      "changes-nothing",
      idle.place,
      idle.layers,
      "this changes nothing: " .. idle.fact,
      fix,
      idle.layers[2]
    )
  end
end

---@param setup carom.filters.Setup
---@return carom.filters.Finding[]
return function(setup)
  local audit = Audit.new(setup)
  for _, note in ipairs(setup.project and setup.project.notes or {}) do
    if note.broken then
      audit:report(
        "broken-file",
        audit.place(note.file, note.line),
        {},
        note.message,
        "mend the file, or delete it"
      )
    end
  end
  setup.set.lint(audit)
  check_mods(audit, setup)
  return audit.findings
end
