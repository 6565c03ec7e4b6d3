-- LÖVE reads this before main.lua: only physics is switched on.
function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "physics"
  end
end

-- The usual handler shows the error in a window, and waits.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end
