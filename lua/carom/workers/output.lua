--- What a worker printed, and what that and its exit status say of why it ended early.
local exit = require "carom.terminal.exit"

local output = {}

--- A worker enforces its own time limit. If it is still running this much later, the parent kills it.
output.GRACE_SECONDS = 30

--- A worker that stops at a limit says so in its last line, which is taken out of its output.
---@param work { output?: string } What it was running.
---@param how integer|string Its exit status, or the signal that ended it.
---@param timeout? number Given if it was killed for its silence.
---@return string cause
---@return boolean? limit
function output.cause(work, how, timeout)
  if timeout then return ("time limit of %g s reached (--timeout)"):format(timeout), true end
  if type(how) == "string" then return "the worker process crashed: " .. how end
  local before, last_words = (work.output or ""):match "^(.*)carom: ([^\n]*)\n$"
  if how ~= exit.LIMIT or not last_words then return "the worker process exited with status " .. how end
  work.output = before ~= "" and before or nil
  return last_words, true
end

local MOST_OUTPUT = 65536

--- Adds to what a worker has printed, of which only the end is kept.
---@param work { output?: string, omitted?: integer }
---@param printed? string Nil once it has ended: until then up to twice as much is held, to save copying.
function output.keep(work, printed)
  work.output = printed and (work.output or "") .. printed or work.output
  local excess = #(work.output or "") - MOST_OUTPUT
  if excess <= (printed and MOST_OUTPUT or 0) then return end
  work.output, work.omitted = work.output:sub(excess + 1), (work.omitted or 0) + excess
end

return output
