local checks = require "bench.scenes.checks"
local harness = require "bench.harness"

-- A run whose samples are these lines of "x y x y ...".
local function run_of(lines, contacts)
  local run = { contacts = contacts }
  function run.samples()
    return lines[1] and harness.positions(table.remove(lines, 1))
  end
  return run
end

describe("the benchmark's checks", function()
  local STACK = "0 10 0 30 0 50"
  for _, case in ipairs {
    { "bin", { "5 5 95 5", "5 5 111 5" }, "body 2 left the bin" },
    { "bin", { "5 5 95 5", "5 -11 95 5" }, "body 1 left the bin" },
    { "bin", { "5 5 95 5", "nan nan 95 5" }, "body 1 left the bin" },
    { "props", { STACK, "0 -10 0 10 0 30" }, "box 1 fell through its shelf" },
    { "props", { STACK, STACK }, "1 balls upset 0 stacks" },
    { "swarm", { "5 5", "6 5" }, "enemy 1 was pushed" },
    { "swarm", { "5 5", "5 5" }, "^0 hits, where %d+ are due" },
    { "platformer", { "50 16", "50 0" }, "actor 1 left its floor" },
    { "platformer", { "50 16", "200 15" }, "actor 1 never jumped" },
    { "platformer", { "50 16", "50 25" }, "actor 1 never walked" },
    { "chains", { "294 0", "0 -297" }, "rope 1 stretched" },
    { "small", { STACK, STACK }, "did not move the box" },
    { "small", { STACK, "0 -10 9 10 0 30" }, "fell through the ground" },
  } do
    local name, lines, fault = table.unpack(case)
    it(("refuses %s: %s"):format(name, table.concat(lines, ", then ")), function()
      assert.matches(fault, checks[name](run_of(lines, 0), 1, 60))
    end)
  end
end)
