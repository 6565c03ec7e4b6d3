-- Random damage to a text. Most of it keeps the syntax whole, and so reaches the code behind the parser.
local random = math.random

-- stylua: ignore
local VALUES = {
  "", "0", "1", "-1", "0.5", "31", "32", "64", "1e9", "1e-300", "1e999", "nan", "0x10", "99999999",
  "4294967295", "9223372036854775807", "-9223372036854775808", "99999999999999999999", "true", "false",
  "null", "~", "{}", "[]", "()", '""', '"x"', '"."', '".."', '"/"', '"*"', '"all"',
  '"default"', '"%s%"', '"a,b"', '"a/../a"',
  '"\\u0000"', '"\\ud800"', '"\\377"', "&a", "*a", "{a: 1}", "[1, 2]", "? [a]", "|", "é", "\255", "\27[2J",
}
local MARKS = "{}[]()<>\"'\\/:;,.=#%&*-_ \t\n\r\0"
-- What is replaced, copied or repeated.
-- stylua: ignore
local PIECES = {
  "%d[%d.]*", "%d[%d.]*", "%f[%w_][%a_][%w_]*", "%f[%w_][%a_][%w_]*", '"[^"\n]*"', '"[^"\n]*"',
  "%b{}", "%b[]", "%b()", "%b<>", "\n[^\n]*", "\n[^\n]*", "\n[^\n]*\n[^\n]*\n[^\n]*", "%p", "%s", ".",
}
-- Long enough for work that grows with its square to show.
local LONG = 100000

local function pick(list)
  return list[random(#list)]
end

--- Where a match of the pattern lies, from some random place on; or an empty stretch at the end.
local function find(text, pattern)
  local from, to = text:find(pattern, random(#text + 1))
  if not from then
    from, to = text:find(pattern)
  end
  return from or #text + 1, to or #text
end

local function mark()
  local at = random(#MARKS)
  return MARKS:sub(at, at)
end

local function change(text, donor)
  local pattern = pick(PIECES)
  local from, to = find(text, pattern)
  local old, roll = text:sub(from, to), random(100)
  if roll <= 3 then return text:sub(1, to) end
  local new = roll <= 35 and pick(VALUES)
    or roll <= 60 and text:sub(find(text, pattern))
    or roll <= 72 and donor:sub(find(donor, pattern))
    or roll <= 80 and old .. text:sub(find(text, pattern))
    or roll <= 88 and ""
    or roll <= 98 and mark() .. old
    or roll <= 99 and old:rep(LONG // (#old + 1))
    or mark():rep(LONG) .. old
  return text:sub(1, from - 1) .. new .. text:sub(to + 1)
end

--- The text with a few changes, some of them taken from the text of another file. Nil if it is to be lost.
return function(text, donor)
  if random(100) == 1 then return nil end
  for _ = 1, pick { 1, 1, 2, 4 } do
    if #text < LONG then text = change(text, donor) end
  end
  return text
end
