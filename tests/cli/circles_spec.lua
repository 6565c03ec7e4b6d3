local cli = require "support.cli"

local function check(files)
  local folder <close> = cli.folder(files)
  return folder:shell(
    ("lua5.4 %s $(find * -type f | sort)"):format(cli.quote(cli.root .. "/.ci/circles.lua"))
  )
end

local function assert_circle(circle, files)
  local run = check(files)
  assert.equal(1, run.status)
  assert.matches("a circle: " .. circle .. "\n", run.stdout, 1, true)
  return run.stdout
end

describe("the check for circles between folders", function()
  it("passes imports that run one way, by two routes, and any within a folder", function()
    local run = check {
      ["src/a/a.c"] = '#include "b/b.h"\n#include "c/c.h"\nint a_run(void) {\n    return c_run();\n}\n',
      ["src/b/b.h"] = '#include "c/c.h"\n',
      ["src/c/c.h"] = '#include "c/d.h"\n',
      ["src/c/d.h"] = '#include "c/c.h"\n',
      ["src/c/c.c"] = 'int c_run(void) {\n    return puts("a_run"); /* a_run() */\n}\n',
      ["lua/carom/init.lua"] = 'require "carom.a.x"',
      ["lua/carom/a/x.lua"] = '-- require "carom"\nprint(\'require "carom"\', "carom", [[require "carom"]])',
    }
    assert.same({ status = 0, stdout = "", stderr = "" }, run)
  end)

  it("finds a circle of includes through three folders, and gives a reason for each step", function()
    local report = assert_circle("src/a -> src/b -> src/c -> src/a", {
      ["src/a/a.h"] = '#include "b/b.h"\n',
      ["src/b/b.h"] = '#include "c/c.h"\n',
      ["src/c/c.h"] = "",
      ["src/c/c.c"] = '#include "a/a.h"\n',
    })
    assert.matches("src/c/c.c uses a/a.h", report, 1, true)
  end)

  it("finds a call or a variable that leads back by way of a declaration below", function()
    for _, definition in ipairs {
      "static int x;\nint *a_thing(int n,\n  int m) {\n}\n",
      "const int a_thing[] = {1};",
    } do
      assert_circle("src/a -> src/a/b -> src/a", {
        ["src/a/a.c"] = '#include "a/b/b.h"\n' .. definition,
        ["src/a/b/b.h"] = "",
        ["src/a/b/b.c"] = "void *b_get(void) {\n    return a_thing;\n}\n",
      })
    end
  end)

  it("finds a circle in Lua, however the module is loaded", function()
    for _, load in ipairs {
      'require "carom.a"',
      "require('carom.a').run()",
      'lazy "carom.a"',
      'require("carom.a." .. name)',
    } do
      assert_circle("lua/carom/a -> lua/carom/b -> lua/carom/a", {
        ["lua/carom/a/init.lua"] = 'local x = require "carom.b.x"',
        ["lua/carom/b/x.lua"] = 'print "it\'s \\" --"; ' .. load,
      })
    end
  end)
end)
