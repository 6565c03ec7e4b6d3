local cli = require "support.cli"
local start = require "support.play"

local IDLE = 'local world = require("carom").world {}\nwhile true do world:step() end'

describe("the server of carom play", function()
  local folder, play

  setup(function()
    folder = cli.folder { ["main.lua"] = IDLE }
    play = start(folder, "main.lua")
  end)

  teardown(function()
    play:stop()
    folder:remove()
  end)

  it("prints an address with a token of its own, and serves the page there", function()
    assert.matches("^http://127%.0%.0%.1:%d+/" .. ("%x"):rep(32) .. "/$", play.address)
    local status, page = play:request ""
    assert.equal(200, status)
    assert.matches("^<!doctype html>", page)
    local other <close> = start(folder, "main.lua")
    assert.are_not.equal(play.address:sub(-33), other.address:sub(-33))
  end)

  it("listens on the loopback address alone", function()
    local port, found = ("%04X"):format(play.origin:match "%d+$"), {}
    for _, name in ipairs { "tcp", "tcp6" } do
      for address in (cli.read("/proc/net/" .. name) or ""):gmatch("(%x+):" .. port .. " %x+:0000 0A") do
        found[#found + 1] = address
      end
    end
    assert.same({ "0100007F" }, found)
  end)

  it("refuses every request without the token", function()
    local wrong = "/" .. ("0"):rep(32) .. "/"
    for _, path in ipairs { "/", "/view", wrong, wrong .. "commands", play.address:sub(-34, -3) } do
      assert.equal(403, (play:request(path)))
      assert.equal(403, (play:request(path, '[["step", 1]]')))
    end
  end)

  it("refuses another host or origin, token or not", function()
    local port = play.origin:match "%d+$"
    for _, header in ipairs {
      "Host: example.test:" .. port,
      "Host: 127.0.0.1",
      "Host:",
      "Origin: http://example.test",
      "Origin: http://127.0.0.1:1",
      "Origin: null",
    } do
      assert.equal(403, (play:request("commands", "[]", "--header", header)), header)
    end
    assert.equal(200, (play:request("commands", "[]", "--header", "Origin: " .. play.origin)))
    assert.equal(200, (play:request("", nil, "--header", "Host: localhost:" .. port)))
  end)

  it("serves no files", function()
    for _, path in ipairs { "main.lua", "../main.lua", "%2e%2e/main.lua", "view", "index.html" } do
      assert.equal(404, (play:request(path)))
    end
  end)

  it("refuses a request that is too large, and goes on", function()
    local large = "[" .. (" "):rep(70000) .. "]"
    assert.equal(413, (play:request("commands", large)))
    assert.are_not.equal(200, (play:request("commands", large, "--header", "Transfer-Encoding: chunked")))
    assert.are_not.equal(200, (play:request("", nil, "--header", "Filler: " .. ("x"):rep(40000))))
    assert.equal(200, (play:request("commands", "[" .. (" "):rep(60000) .. "]")))
  end)

  it("carries out none of a list with a bad command in it", function()
    for _, command in ipairs {
      '["load", "main.lua"]',
      '["save", "elsewhere"]',
      '["key", "no such key", true]',
      '["key", "a"]',
      '["pointer", 1e999, 0]',
      '["rewind", -1]',
      '["rewind", 0.5]',
      '["speed", 0]',
      '["param", "a", {}]',
      '["pair", 0, 1]',
      '"step"',
    } do
      assert.equal(400, (play:request("commands", '[["step", 1], ' .. command .. "]")), command)
    end
    for _, body in ipairs { "", "1", "{", ("["):rep(60000), '{"step": {}}', '{"step": "1"}', "[1]" } do
      assert.equal(400, (play:request("view", body)), body)
    end
    assert.equal(2, play:step(2).cursor.step)
  end)

  it("answers a cursor that it never gave", function()
    for _, value in ipairs { -5, 1 << 40, math.maxinteger, math.mininteger } do
      local cursor = {}
      for key, item in pairs(play.cursor) do
        cursor[key] = (key == "run" or key == "world" or key == "output") and item or value
      end
      assert.equal(200, (play:request("view", require("dkjson").encode(cursor))))
    end
    assert.is_nil(play:step(1).status.message)
  end)

  it("names a port that is taken", function()
    local result = folder:run { "play", "main.lua", "--no-open", "--port", play.origin:match "%d+$" }
    assert.equal(2, result.status)
    assert.matches("cannot start the server: port %d+: Address already in use", result.stderr)
  end)
end)

describe("carom play", function()
  it("refuses a script, mod or input file that it cannot read", function()
    local folder <close> = cli.folder { ["main.lua"] = IDLE }
    assert.equal(2, folder:run({ "play", "missing.lua" }).status)
    assert.equal(2, folder:run({ "play", "main.lua", "--mod", "missing.lua" }).status)
    assert.equal(2, folder:run({ "play", "main.lua", "--input", "missing.input" }).status)
  end)

  it("is the only command that loads the HTTP library", function()
    local result = cli.script 'require("carom").world():step() print(io.open("/proc/self/maps"):read "a")'
    assert.matches("libchipmunk", result.stdout)
    assert.not_matches("microhttpd", result.stdout)
  end)

  describe("where there is a desktop", function()
    local CURL =
      "curl --silent --noproxy '*' --location --output /dev/null --write-out '%{http_code} %{url_effective}'"

    -- Returns the address that is printed, the one that is opened, and where that leads a browser.
    local function open(browser)
      local folder <close> =
        cli.folder { ["main.lua"] = IDLE, ["xdg-open"] = '#!/bin/sh\necho "$1" >new && mv new opened' }
      local result = folder:shell([[
        chmod +x xdg-open
        PATH=$PWD:$PATH DISPLAY=:99 "$CAROM" play main.lua >printed &
        for _ in $(seq 600); do [ -e opened ] && break; sleep 0.1; done
        ]] .. browser .. [[ "$(cat opened)"
        kill $! && wait]])
      return folder:read("printed"):match "%S+", folder:read("opened"):match "%S+", result.stdout
    end

    it("opens its page, with no token on the command line", function()
      local printed, opened, reached = open(CURL)
      assert.equal("200 " .. printed, reached)
      assert.not_matches(printed:match "(%x+)/$", opened)
    end)

    -- Only root can act as someone else.
    if cli.shell("id -u").stdout == "0\n" then
      it("lets no other user in by what is on the command line", function()
        local _, opened, reached = open("setpriv --reuid 65534 " .. CURL)
        assert.equal("403 " .. opened, reached)
      end)
    end
  end)

  for signal, status in pairs { INT = 130, TERM = 143, KILL = 137 } do
    it("leaves no process after SIG" .. signal .. ", though its script hangs", function()
      local folder <close> = cli.folder {
        ["main.lua"] = [[
          print(io.open("/proc/self/stat"):read "n")
          require("carom").world():step()
          while true do end]],
      }
      local play <close> = start(folder, "main.lua", "--timeout", "600")
      local pid = play:await_text("output", "%d+")
      play:send { "step", 1 }
      assert.equal(status, play:stop(signal))
      local gone =
        "for _ in $(seq 600); do grep -qs '^State:.[^Z]' /proc/%d/status || exit 0; sleep 0.1; done; exit 1"
      assert.equal(0, cli.shell(gone:format(pid)).status)
    end)
  end
end)
