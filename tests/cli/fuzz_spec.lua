local cli = require "support.cli"

describe("the API fuzzer", function()
  it("finds no crash, unpaired contact or difference between two plays in a short run", function()
    local result = cli.run { "run", "--quiet", "tests/fuzz/api.lua", 10500 }
    assert.equal(0, result.status, result.stderr)
    local calls, refused, events = result.stdout:match "^(%d+) calls, (%d+) refused, (%d+) events\n$"
    assert.equal("10500", calls)
    assert.is_true(
      tonumber(refused) > 500 and tonumber(refused) < 6000,
      "legal and illegal calls are both common"
    )
    assert.is_true(tonumber(events) > 1000, "bodies meet")
  end)
end)

describe("the readers' fuzzer", function()
  it("gets a result or a refusal that names a file from each reader, in a short run", function()
    local result, formats = cli.run { "run", "--quiet", "tests/fuzz/readers.lua", 150 }, 0
    assert.equal(0, result.status, result.stderr)
    for name, read, refused in result.stdout:gmatch "([^\n]+): (%d+) read, (%d+) refused\n" do
      assert.is_true(tonumber(read) > 10 and tonumber(refused) > 10, name .. " has both outcomes often")
      formats = formats + 1
    end
    assert.equal(10, formats)
  end)
end)
