-- Follows each page of the manual from top to bottom, in a scratch folder that holds a copy of scripts/.
--
-- lua      is run, by `carom test` if it is a spec, and prints what its "-->" comments say, up to any colon.
--          If its first line is a comment that is a file's name, it is saved under that name instead, and a
--          later block must use it.
-- console  has commands after "$ ", each followed by what it prints. A line "..." stands for any lines.
-- sh       has commands, of which carom's own must succeed. Those that build or install are left to .ci/.
-- text     is played back if it is an input file.
local cli = require "support.cli"
local start_play = require "support.play"

local Reader = {}
Reader.__index = Reader

-- Ticks off the saved files that a command or a script names, by path, by folder or as a module.
function Reader:use(text)
  for name in pairs(self.unused) do
    local module = ('require "%s"'):format(name:sub(1, -#".lua" - 1))
    if text:find(name, 1, true) or text:find(module, 1, true) or text == name:match "^.*/" then
      self.unused[name] = nil
    end
  end
end

-- Runs a command where the last one left off.
function Reader:type(command)
  local setup = 'PATH=${CAROM%/*}:$PATH; top=$PWD; cd "$(cat .cwd)" || exit; '
  self:use(command:gsub("^carom test$", "spec/"))
  local typed = command:gsub("scripts/run%.sh", "carom")
  local result =
    self.folder:shell(setup .. "{ " .. typed .. '\n} 2>&1; status=$?; pwd >"$top/.cwd"; exit $status')
  return result.stdout, result.status
end

function Reader:succeed(command)
  local output, status = self:type(command)
  local has_findings = status == 1 and (command:find "carom diff " or command:find "carom lint ")
  assert(status == 0 or has_findings, ("`%s` ended with status %d:\n%s"):format(command, status, output))
  return output
end

local function check_printed(source, output)
  local printed = "\n" .. output:gsub("\t", " ")
  for shown in source:gmatch "%-%-> ([^:\n]+)" do
    assert(printed:find("\n" .. shown .. "\n", 1, true), ("%q is not in:%s"):format(shown, printed))
  end
end

function Reader:lua(source)
  local name = source:match "^%-%- (%S+%.lua)\n"
  local is_spec = source:find "%f[%w]describe%(" or source:find "%f[%w]it%("
  local path = name or is_spec and "sample_spec.lua" or "sample.lua"
  local folder = self.folder:read(".cwd"):match("[^\n]*"):sub(#self.folder.path + 2)
  self.folder:write(folder .. "/" .. path, source)
  self:use(source:match "\n.*")
  if name then
    self.unused[name] = true
    return
  end
  assert(not source:find "^return {", "a filter file needs a name, and a command that reads it:\n" .. source)
  check_printed(source, self:succeed((is_spec and "carom test " or "carom run ") .. path))
  self:succeed("rm " .. path)
end

function Reader.text(_, text)
  if not text:find "^carom input " then return end
  local files = { ["shown.input"] = text, ["main.lua"] = 'require("carom").world():run(60)' }
  local folder <close> = cli.folder(files)
  local run = folder:run { "run", "main.lua", "--input", "shown.input" }
  assert.equal(0, run.status, run.stderr)
end

-- Only a CI service can run this.
function Reader.yaml() end

function Reader:console(session)
  for command, shown in ("\n" .. session):gsub("\n%$ ", "\n\0"):gmatch "\0([^\n]*)\n([^\0]*)" do
    local output = self:type(command)
    local pattern = ("\n" .. shown):gsub("%p", "%%%0"):gsub("\n%%%.%%%.%%%.%f[\n]", ".-")
    if not ("\n" .. output):find("^" .. pattern .. "$") then assert.equal(shown, output, command) end
  end
end

function Reader:play(arguments)
  self:use(arguments)
  local play <close> = start_play(self.folder, table.unpack(require("pl.utils").split(arguments)))
  assert.is_nil(play:step(2).status.message)
end

function Reader:sh(commands)
  for command in commands:gmatch "[^\n]+" do
    if command:find "^carom play " then
      self:play(command:match "play (.*)")
    elseif command:find "^carom " or command:find "^scripts/run%.sh " then
      self:succeed(command)
    end
  end
end

-- The anchors that GitHub gives a page's headings.
local function anchors_of(text)
  local anchors = { [""] = true }
  for heading in ("\n" .. text):gmatch "\n#+ ([^\n]+)" do
    anchors[heading:lower():gsub("[^%w_ -]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

for page in cli.shell("ls README.md docs/*.md").stdout:gmatch "[^\n]+" do
  it(page .. " works as written", function()
    local folder <close> = cli.folder()
    assert.equal(0, folder:shell("pwd >.cwd && cp -r " .. cli.quote(cli.root .. "/scripts") .. " .").status)
    local reader, text = setmetatable({ folder = folder, unused = {} }, Reader), cli.read(page)
    for language, block in text:gmatch "\n```(%l*)\n(.-\n)```" do
      assert(Reader[language], ("a block in the language %q is not checked"):format(language))(reader, block)
    end
    assert.same({}, reader.unused)
    for path, anchor in text:gsub("\n```.-\n```", ""):gmatch "%]%(([^):#]*)#?([^):]*)%)" do
      local target = path == "" and text or cli.read((page:match "^.*/" or "") .. path)
      assert(target and anchors_of(target)[anchor], ("a link leads nowhere: %s#%s"):format(path, anchor))
    end
  end)
end

it("the tutorial's game plays as its five steps say", function()
  local source = cli.read("docs/tutorial.md"):match "%-%- hop%.lua\n[^`]*"
  local folder <close> = cli.folder { ["hop.lua"] = source }
  local play <close> = start_play(folder, "hop.lua")
  local function save(number)
    play:send { "save" }
    play:await_text("notice", "^Saved hop_" .. number)
    return folder:read(("hop_%d_spec.world1.golden"):format(number))
  end

  play:send { "key", "right", true }
  play:step(49):send { "key", "space", true }
  play:step(80)
  local too_low = save(1)
  assert.matches("begin +player wall", too_low)
  assert.not_matches("separate +player wall", too_low)

  play:rerun(function()
    play:send { "param", "jump", 400 }
  end)
  assert.not_matches("player wall[^\n]*\n$", save(2))

  play:rerun(function()
    play:send { "rewind", 40 }
  end)
  assert.not_matches("wall", save(3))

  assert.equal(0, folder:run({ "test", "hop_1_spec.lua" }).status)
  folder:write("hop.lua", (source:gsub('"jump", 300', '"jump", 400')))
  assert.equal(1, folder:run({ "test", "hop_1_spec.lua" }).status)
end)
