--- Puts a verdict into words: the deciding rule, its values by name, which side refused, and who set it.

local bits = require "carom.filters.bits"
local verdicts = require "carom.filters.verdicts"

--- One explanation as it is written.
---@class carom.filters.Account
---@field setup carom.filters.Setup
---@field outcome carom.filters.Outcome
---@field lines string[]
---@field origins string[] Who set the values named so far.
---@field fields table<string, string[]> The fields that each of those set.
---@field cited table<string, true>

--- A side and what to call it.
---@class carom.filters.Party
---@field side carom.core.Side
---@field name string

---@param account carom.filters.Account
---@param wording string
local function say(account, wording, ...)
  table.insert(account.lines, wording:format(...))
end

---@param at carom.filters.Place
---@param word? string
---@return string
local function set_by(at, word)
  return "set by " .. (at.source.mod and "the mod " or "") .. at:where(word)
end

--- Names a field, such as "shot.mask". With `cite`, notes who set it.
---@param account carom.filters.Account
---@param party carom.filters.Party
---@param slot carom.filters.Slot
---@param cite? boolean
---@return string
local function field(account, party, slot, cite)
  local setup, side = account.setup, party.side
  local name = party.name .. "." .. setup.set.field[slot]
  local layer = setup.layers[setup.index[side.layer]]
  local at = layer and layer.origin[slot]
  if layer and not account.cited[name] and (cite or at and at.source.mod) then
    local own = side.own and side.own[slot]
    account.cited[name] = true
    local origin = own and "set by the script" or at and set_by(at) or "left at the default"
    if not account.fields[origin] then table.insert(account.origins, origin) end
    account.fields[origin] = account.fields[origin] or {}
    table.insert(account.fields[origin], name)
  end
  return name
end

--- Such as "shot.mask 0x0003 (world, crate)".
---@param account carom.filters.Account
---@param party carom.filters.Party
---@param slot carom.filters.Slot
---@return string
local function value(account, party, slot)
  return field(account, party, slot, true) .. " " .. bits.describe(account.setup, party.side[slot])
end

---@param party carom.filters.Party
---@param other carom.filters.Party
---@param slot carom.filters.Slot
---@return boolean
local function holds(party, other, slot)
  return party.side[slot] & other.side.category ~= 0
end

--- What each side's mask says of the other, the refusal first. Values are shown where they decide.
---@param account carom.filters.Account
---@param a carom.filters.Party
---@param b carom.filters.Party
---@param slot carom.filters.Slot
---@return string
local function both_ways(account, a, b, slot)
  if holds(a, b, slot) and not holds(b, a, slot) then
    a, b = b, a
  end
  local function one_way(party, other)
    local accepted = holds(party, other, slot)
    if accepted and not holds(other, party, slot) then
      return field(account, party, slot) .. " accepts " .. other.name
    end
    local mask = value(account, party, slot)
    return mask .. (accepted and " accepts " or " lacks ") .. value(account, other, "category")
  end
  local first, second = one_way(a, b), one_way(b, a)
  return first == second and first or first .. "; " .. second
end

---@param account carom.filters.Account
---@param a carom.filters.Party
---@param b carom.filters.Party
local function say_notification(account, a, b)
  local need = account.setup.rules == "cocos" and "both sides" or "either side"
  local told = account.outcome.notify and "the game is told" or "the game is not told"
  say(account, "%s (%s must ask): %s", told, need, both_ways(account, a, b, "contact_test"))
end

---@param account carom.filters.Account
---@param a carom.filters.Party
---@param b carom.filters.Party
---@param effect string
local function say_group(account, a, b, effect)
  local first, second = field(account, a, "group", true), field(account, b, "group", true)
  local subject = first == second and first .. " is" or first .. " and " .. second .. " are both"
  say(account, "%s %d, and %s", subject, a.side.group, effect)
end

---@alias carom.filters.Wording fun(account: carom.filters.Account, a: carom.filters.Party, b: any)

--- The wording of each rule that can decide.
---@type table<carom.core.Rule, carom.filters.Wording>
local RULES = {}

function RULES.same_body(account, a, b)
  say(account, "%s and %s are shapes of one body, and those never meet", a.name, b.name)
end

function RULES.ignore(account, a, b)
  say(account, "one of the bodies of %s and %s has the other in its `ignore`", a.name, b.name)
end

function RULES.joint(account, a, b)
  say(account, "a joint with collide = false joins the bodies of %s and %s", a.name, b.name)
end

function RULES.body_types(account, a, b)
  local unless = account.setup.rules == "box2d3" and ", unless one is a sensor" or ""
  say(
    account,
    "%s is %s and %s is %s, and such bodies never meet%s",
    a.name,
    a.side.type,
    b.name,
    b.side.type,
    unless
  )
end

function RULES.excluding_group(account, a, b)
  local kind = a.side.group < 0 and "negative " or ""
  say_group(account, a, b, "shapes that share a " .. kind .. "group never meet")
end

function RULES.forcing_group(account, a, b)
  say_group(
    account,
    a,
    b,
    "a shared positive group overrides their " .. account.setup.set.field.mask .. " fields"
  )
  if account.setup.set.field.contact_test then say_notification(account, a, b) end
end

function RULES.masks(account, a, b)
  say(account, "%s", both_ways(account, a, b, "mask"))
  if account.setup.set.field.contact_test then say_notification(account, a, b) end
end

function RULES.layer_bits(account, a, b)
  local shared = a.side.category & b.side.category
  local words = shared == 0 and "no bit" or bits.describe(account.setup, shared)
  say(account, "%s and %s share %s", value(account, a, "category"), value(account, b, "category"), words)
end

function RULES.no_category(account, a, b)
  local wording = "%s and %s are both 0, and even a positive group cannot make such shapes meet"
  say(account, wording, field(account, a, "category", true), field(account, b, "category", true))
end

function RULES.sensor_mask(account, a, b)
  say(account, "a sensor finds only what its own mask accepts, even in a positive group")
  for _, pair in ipairs { { a, b }, { b, a } } do
    if pair[1].side.sensor then
      say(account, "%s lacks %s", value(account, pair[1], "mask"), value(account, pair[2], "category"))
    end
  end
end

function RULES.pair_table(account, a, b)
  local setting = verdicts.setting(account.setup, a.side, b.side)
  local first, second = a.side.layer or "(none)", b.side.layer or "(none)"
  if setting then
    local origin = set_by(setting.place, setting.owner == first and second or first)
    say(account, "layers %s and %s are under `%s`, %s", first, second, setting.kind, origin)
  else
    local declared = account.setup.source and " in " .. account.setup.source or ""
    say(account, "layers %s and %s are under neither `collide` nor `sense`%s", first, second, declared)
  end
end

--- Says why a side that the filters alone would push is not pushed.
---@param account carom.filters.Account
---@param a carom.filters.Party
---@param b carom.filters.Party
local function say_unpushed(account, a, b)
  if a.side.sensor or b.side.sensor then
    say(account, "%s is a sensor, so nothing is pushed", a.side.sensor and a.name or b.name)
    return
  end
  for _, party in ipairs { a, b } do
    local kind = party.side.type or "dynamic"
    if kind ~= "dynamic" then say(account, "%s is %s, so it is not pushed", party.name, kind) end
  end
end

---@param side carom.core.Side
---@return carom.core.Side
local function solid_and_dynamic(side)
  local category, mask, contact_test = side.category, side.mask, side.contact_test
  return {
    category = category,
    mask = mask,
    contact_test = contact_test,
    group = side.group,
    layer = side.layer,
  }
end

local FILTERS_DECIDE = { masks = true, forcing_group = true, layer_bits = true, pair_table = true }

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
  local a, b = { side = side_a, name = name_a }, { side = side_b, name = name_b }
  RULES[rule](account, a, b)
  local plain = verdicts.judge(setup, solid_and_dynamic(side_a), solid_and_dynamic(side_b))
  if FILTERS_DECIDE[rule] and plain.pushes ~= outcome.pushes then say_unpushed(account, a, b) end
  for _, origin in ipairs(account.origins) do
    local names = account.fields[origin]
    say(account, "%s %s %s", table.concat(names, ", "), #names > 1 and "are" or "is", origin)
  end
  local lines = account.lines
  local reason = "rule set " .. setup.rules .. ": " .. table.concat(lines, "; ")
  return { notify = outcome.notify, pushes = outcome.pushes, solid = outcome.solid, reason = reason }, lines
end
