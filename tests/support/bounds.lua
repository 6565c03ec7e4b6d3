-- Checks of a measured number against a bound, which show both when they fail. NaN fails them.
local bounds = {}

function bounds.at_most(limit, value, what)
  if value <= limit then return end
  error(("%s: expected at most %g, got %g"):format(what, limit, value), 2)
end

function bounds.at_least(limit, value, what)
  if value >= limit then return end
  error(("%s: expected at least %g, got %g"):format(what, limit, value), 2)
end

return bounds
