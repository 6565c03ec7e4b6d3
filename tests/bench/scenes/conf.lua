-- LÖVE reads this before main.lua: only physics is switched on.
function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "physics"
  end
end
