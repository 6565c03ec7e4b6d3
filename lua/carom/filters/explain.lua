--- Puts a verdict into words: the deciding rule, its values by name, which side refused, and who set it.

local fields = require "carom.filters.fields"
local verdicts = require "carom.filters.verdicts"

--- One explanation as it is written.
---@class carom.filters.Account
---@field setup carom.filters.Setup
---@field outcome carom.filters.Outcome
---@field lines string[]
---@field origins string[] Who set the values named so far.
---@field fields table<string, string[]> The fields that each of those set.
---@field cited table<string, true>
local Account = {}
Account.__index = Account

--- A side and what to call it.
---@class carom.filters.Party
---@field side carom.core.Side
---@field name string

---@alias carom.filters.Wording fun(account: carom.filters.Account, a: carom.filters.Party, b: any)

---@param wording string
function Account:say(wording, ...)
  table.insert(self.lines, wording:format(...))
end

--- Such as "set by the mod pets.lua:3".
---@param at carom.filters.Place
---@param word? string
---@return string
function Account.set_by(at, word)
  return "set by " .. (at.source.mod and "the mod " or "") .. at:where(word)
end

--- The pair table's entry for two parties, if it has one.
---@param a carom.filters.Party
---@param b carom.filters.Party
---@return carom.filters.Setting?
function Account:setting(a, b)
  return verdicts.setting(self.setup, a.side, b.side)
end

--- Who gave a side's slot its value. An object of a project has origins of its own; others have their
--- layer's.
---@param side carom.core.Side
---@param slot carom.filters.Slot
---@param cite? boolean Without it, only a mod is worth a mention.
---@return string?
function Account:origin(side, slot, cite)
  local layer = self.setup.layers[self.setup.index[side.layer]]
  local holder = side.origin and side or layer
  local at = holder and holder.origin[slot]
  if not (holder and (cite or at and at.source.mod)) then return nil end
  if side.own and side.own[slot] then return "set by the script" end
  if at then return self.set_by(at) end
  return "left at the default" .. (self.setup.project and " by " .. holder.place:where() or "")
end

--- Names a field, such as "shot.mask". With `cite`, notes who set it.
---@param party carom.filters.Party
---@param slot carom.filters.Slot
---@param cite? boolean
---@return string
function Account:field(party, slot, cite)
  local name = party.name .. "." .. self.setup.set.field[slot].name
  local origin = not self.cited[name] and self:origin(party.side, slot, cite)
  if origin then
    self.cited[name] = true
    if not self.fields[origin] then table.insert(self.origins, origin) end
    self.fields[origin] = self.fields[origin] or {}
    table.insert(self.fields[origin], name)
  end
  return name
end

--- Bits by name, such as "0x0003 (world, crate)".
---@param slot carom.filters.Slot
---@param value any
---@return string
function Account:show(slot, value)
  return fields.show(self.setup, slot, value)
end

--- Such as "shot.mask 0x0003 (world, crate)", or "zone.monitoring is false".
---@param party carom.filters.Party
---@param slot carom.filters.Slot
---@return string
function Account:value(party, slot)
  local joiner = self.setup.set.field[slot].kind == "bits" and " " or " is "
  return self:field(party, slot, true) .. joiner .. self:show(slot, party.side[slot])
end

--- Whether one party's mask holds a bit of the other's category.
---@param party carom.filters.Party
---@param other carom.filters.Party
---@param slot carom.filters.Slot
---@param against? carom.filters.Slot In place of the category.
---@return boolean
function Account.holds(party, other, slot, against)
  return party.side[slot] & other.side[against or "category"] ~= 0
end

--- What one party's mask says of the other, with both values.
---@param party carom.filters.Party
---@param other carom.filters.Party
---@param slot carom.filters.Slot
---@param against? carom.filters.Slot
---@return string
function Account:one_way(party, other, slot, against)
  local verb = self.holds(party, other, slot, against) and " accepts " or " lacks "
  return self:value(party, slot) .. verb .. self:value(other, against or "category")
end

--- What each party's mask says of the other, the refusal first. Values are shown where they decide.
---@param a carom.filters.Party
---@param b carom.filters.Party
---@param slot carom.filters.Slot
---@param against? carom.filters.Slot
---@return string
function Account:both_ways(a, b, slot, against)
  local forth, back = self.holds(a, b, slot, against), self.holds(b, a, slot, against)
  if forth and not back then return self:both_ways(b, a, slot, against) end
  local first = self:one_way(a, b, slot, against)
  local second = back and not forth and self:field(b, slot) .. " accepts " .. a.name
    or self:one_way(b, a, slot, against)
  return first == second and first or first .. "; " .. second
end

--- Such as "wall is static and lift is kinematic".
---@param a carom.filters.Party
---@param b carom.filters.Party
---@return string
function Account.types(a, b)
  return ("%s is %s and %s is %s"):format(a.name, a.side.type or "dynamic", b.name, b.side.type or "dynamic")
end

---@param a carom.filters.Party
---@param b carom.filters.Party
---@param effect string
local function say_group(account, a, b, effect)
  local first, second = account:field(a, "group", true), account:field(b, "group", true)
  local subject = first == second and first .. " is" or first .. " and " .. second .. " are both"
  account:say("%s %d, and %s", subject, a.side.group, effect)
end

--- The wording of the rules that several rule sets share. A rule set's own wording can call these.
---@type table<carom.core.Rule, carom.filters.Wording>
Account.common = {}

function Account.common.same_body(account, a, b)
  account:say("%s and %s are shapes of one body, and those never meet", a.name, b.name)
end

function Account.common.ignore(account, a, b)
  account:say("one of the bodies of %s and %s has the other in its `ignore`", a.name, b.name)
end

function Account.common.joint(account, a, b)
  account:say("a joint with collide = false joins the bodies of %s and %s", a.name, b.name)
end

function Account.common.body_types(account, a, b)
  account:say("%s, and such bodies never meet", account.types(a, b))
end

function Account.common.excluding_group(account, a, b)
  say_group(
    account,
    a,
    b,
    "shapes that share a " .. (a.side.group < 0 and "negative " or "") .. "group never meet"
  )
end

function Account.common.forcing_group(account, a, b)
  say_group(
    account,
    a,
    b,
    "a shared positive group overrides their " .. account.setup.set.field.mask.name .. " fields"
  )
end

function Account.common.masks(account, a, b)
  account:say("%s", account:both_ways(a, b, "mask"))
end

--- Says why a side that the filters alone would push is not pushed.
---@param account carom.filters.Account
---@param a carom.filters.Party
---@param b carom.filters.Party
local function say_unpushed(account, a, b)
  if a.side.sensor or b.side.sensor then
    account:say("%s is a sensor, so nothing is pushed", a.side.sensor and a.name or b.name)
    return
  end
  for _, party in ipairs { a, b } do
    local kind = party.side.type or "dynamic"
    if kind ~= "dynamic" then account:say("%s is %s, so it is not pushed", party.name, kind) end
  end
end

---@param side carom.core.Side
---@return carom.core.Side
local function solid_and_dynamic(side)
  return setmetatable({ sensor = false, type = "dynamic" }, { __index = side })
end

--- The verdict on two sides, and its reason line by line. Names are used as they are given.
---@param setup carom.filters.Setup
---@param side_a carom.core.Side
---@param side_b carom.core.Side
---@param link? carom.core.Link
---@param name_a string
---@param name_b string
---@return carom.Verdict, string[]
return function(setup, side_a, side_b, link, name_a, name_b)
  local outcome, rule = verdicts.judge(setup, side_a, side_b, link)
  local account = { setup = setup, outcome = outcome, lines = {}, origins = {}, fields = {}, cited = {} }
  setmetatable(account, Account)
  local a, b = { side = side_a, name = name_a }, { side = side_b, name = name_b }
  local word = (setup.set.reasons or {})[rule] or Account.common[rule]
  word(account, a, b)
  local plain, plain_rule = verdicts.judge(setup, solid_and_dynamic(side_a), solid_and_dynamic(side_b))
  if plain_rule == rule and plain.pushes ~= outcome.pushes then say_unpushed(account, a, b) end
  for _, origin in ipairs(account.origins) do
    local names = account.fields[origin]
    account:say("%s %s %s", table.concat(names, ", "), #names > 1 and "are" or "is", origin)
  end
  local reason = "rule set " .. setup.rules .. ": " .. table.concat(account.lines, "; ")
  return {
    notify = outcome.notify,
    told = outcome.told,
    pushes = outcome.pushes,
    solid = outcome.solid,
    reason = reason,
  },
    account.lines
end
