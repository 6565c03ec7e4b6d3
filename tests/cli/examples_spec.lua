local cli = require "support.cli"

describe("the example", function()
  local listing = cli.shell "find scripts/examples -maxdepth 1 -name '*.lua' ! -name '*_spec.lua' | sort"
  assert(listing.stdout:find "bouncing_ball", "the examples were not found")

  for path in listing.stdout:gmatch "[^\n]+" do
    it(path .. " runs from any folder, meets its expectations and warns of nothing", function()
      local folder <close> = cli.folder()
      local result = folder:run { "run", cli.root .. "/" .. path }
      assert.same({ 0, "" }, { result.status, result.stderr })
      assert.not_equal("", result.stdout)
    end)
  end
end)
