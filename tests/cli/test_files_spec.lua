local cli = require "support.cli"
local dkjson = require "dkjson"
local suites = require "support.suites"

local holds = suites.holds

local function xpath(folder, query)
  local result = folder:shell(("xmllint --xpath %s out/r.xml"):format(cli.quote(query)))
  assert.same({ 0, "" }, { result.status, result.stderr })
  return (result.stdout:gsub("\n$", ""))
end

describe("carom test --junit", function()
  it("keeps any name as text", function()
    local name = "\"q\" 'a' <b> & ]]> #tag\nnaïve 雪"
    local folder <close> = cli.folder(suites.with {
      ["<a&>_spec.lua"] = ([[local name = %q
        it(name, function()
          local world = drop(name)
          world:run(1)
          print "\0\27\xff\u{ffff}"
          carom.expect(world):no_contact(name, "ground")
        end)
        it("passes", function() end)
        pending "waits"]]):format(name),
    })
    assert.equal(1, folder:run({ "test", "--junit", "out/r.xml" }).status)
    assert.equal(name, xpath(folder, "string(//testcase[failure]/@name)"))
    assert.equal("<a&>_spec.lua", xpath(folder, "string(//testcase/@classname)"))
    holds(xpath(folder, "string(//failure)"), "naïve 雪")
    assert.equal("3 1 1", xpath(folder, "concat(/*/@tests, ' ', /*/*/@failures, ' ', count(//skipped))"))
  end)

  it("has only what the schema of Jenkins' xUnit plugin allows", function()
    local folder <close> = cli.folder { ["a_spec.lua"] = "it('t', function() end) pending 'p'" }
    folder:run { "test", "--junit", "out/r.xml" }
    for element, allowed in pairs {
      testsuites = " name tests failures errors time ",
      testsuite = " name file tests failures errors skipped time ",
      testcase = " name classname time ",
    } do
      local strangers = ("count(//%s/@*[not(contains('%s', concat(' ', name(), ' ')))])"):format(
        element,
        allowed
      )
      assert.equal("0", xpath(folder, strangers))
    end
    assert.matches("^%d+%.%d%d%d$", xpath(folder, "string(//testsuite/@time)"))
  end)

  it("gives distinct names that survive moved lines", function()
    local spec = "describe('d', function() it('t', function() end) it('t', function() end) end)"
    local folder <close> = cli.folder {}
    for _, lead in ipairs { "", "\n\n\n" } do
      folder:write("a_spec.lua", lead .. spec)
      folder:run { "test", "--junit", "out/r.xml" }
      assert.equal(' name="d t"\n name="d t (2)"', xpath(folder, "//testcase/@name"))
    end
  end)

  it("exits 2 if the file cannot be written, and overwrites no input", function()
    local spec = "it('t', function() end)"
    local folder <close> = cli.folder { ["a_spec.lua"] = spec, ["b_spec.lua"] = spec }
    for _, path in ipairs { "a_spec.lua/r.xml", "/dev/full", "b_spec.lua" } do
      assert.equal(2, folder:run({ "test", "--junit", path, "a_spec.lua" }).status)
    end
    assert.equal(spec, folder:read "b_spec.lua")
  end)
end)

describe("carom test --artifacts", function()
  it("writes a replay and a log for each failed test, and names them", function()
    local folder <close> = cli.folder(suites.with {
      ["a_spec.lua"] = [[
        it("passes", function() drop():run(1) end)
        for _, closes in ipairs { true, false } do
          it("../fails", function()
            local world = drop()
            local _ <close> = closes and world
            world:run(1)
            drop():step()
            print("[[ATTACHMENT|mine.png]" .. "]")
            carom.expect(world):no_contact("ball", "ground")
          end)
        end]],
    })
    local stdout = folder:run({ "test", "--artifacts", "out", "--junit", "out/r.xml" }).stdout
    local step = tonumber(stdout:match "events around step (%d+)")
    local pages = suites.names(folder.path .. "/out", "%.html$")
    assert.equal(2, #pages)
    for _, page in ipairs(pages) do
      local log = "out/" .. page:gsub("html$", "jsonl")
      holds(stdout, ("replay: out/%s\n  log: %s\n"):format(page, log))
      holds(folder:read "out/r.xml", ("[[ATTACHMENT|out/%s]]"):format(page))
      assert.matches("^%[%[ATTACHMENT|out/[^\n]*html%]%]", xpath(folder, "string(//system-out)"))
      local index = dkjson.decode(folder:read("out/" .. page):match 'id="index"[^>]*>([^<]*)')
      assert.same({ 1, step }, { index.world, index.step })
      local event = dkjson.decode(folder:read(log):match "\n([^\n]*)")
      assert.same({ step, "begin", "ball" }, { event.step, event.event, event.b })
    end
  end)
end)
