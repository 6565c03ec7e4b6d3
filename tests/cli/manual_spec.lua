-- Follows each page of the manual from top to bottom, in a scratch folder that holds a copy of scripts/.
--
-- lua      is run, by `carom test` if it is a spec. If its first line is a comment that is a file's name, it
--          is saved under that name instead, for the commands that follow.
-- console  has commands after "$ ", each followed by what it prints. A line "..." stands for any lines.
-- sh       has commands, of which carom's own must succeed. Those that build or install are left to .ci/.
local cli = require "support.cli"
local start_play = require "support.play"

local Reader = {}
Reader.__index = Reader

-- Runs a command where the last one left off.
function Reader:type(command)
  local setup = 'PATH=${CAROM%/*}:$PATH; top=$PWD; cd "$(cat .cwd)" || exit; '
  local typed = command:gsub("scripts/run%.sh", "carom")
  local result =
    self.folder:shell(setup .. "{ " .. typed .. '\n} 2>&1; status=$?; pwd >"$top/.cwd"; exit $status')
  return result.stdout, result.status
end

function Reader:succeed(command)
  local output, status = self:type(command)
  local has_findings = status == 1 and (command:find "carom diff " or command:find "carom lint ")
  assert(status == 0 or has_findings, ("`%s` ended with status %d:\n%s"):format(command, status, output))
end

function Reader:lua(source)
  local name = source:match "^%-%- (%S+%.lua)\n"
  local is_spec = source:find "%f[%w]describe%(" or source:find "%f[%w]it%("
  local path = name or is_spec and "sample_spec.lua" or "sample.lua"
  local folder = self.folder:read(".cwd"):match("[^\n]*"):sub(#self.folder.path + 2)
  self.folder:write(folder .. "/" .. path, source)
  if name then return assert(load(source)) end
  self:succeed((is_spec and "carom test " or "carom run ") .. path)
  self:succeed("rm " .. path)
end

function Reader:console(session)
  for command, shown in ("\n" .. session):gsub("\n%$ ", "\n\0"):gmatch "\0([^\n]*)\n([^\0]*)" do
    local output = self:type(command)
    local pattern = ("\n" .. shown):gsub("%p", "%%%0"):gsub("\n%%%.%%%.%%%.%f[\n]", ".-")
    if not ("\n" .. output):find("^" .. pattern .. "$") then assert.equal(shown, output, command) end
  end
end

function Reader:play(arguments)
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
    local reader, text = setmetatable({ folder = folder }, Reader), cli.read(page)
    for language, block in text:gmatch "\n```(%l*)\n(.-\n)```" do
      if language == "lua" or language == "console" or language == "sh" then
        reader[language](reader, block)
      end
    end
    for path, anchor in text:gsub("\n```.-\n```", ""):gmatch "%]%(([^):#]*)#?([^):]*)%)" do
      local target = path == "" and text or cli.read((page:match "^.*/" or "") .. path)
      assert(target and anchors_of(target)[anchor], ("a link leads nowhere: %s#%s"):format(path, anchor))
    end
  end)
end
