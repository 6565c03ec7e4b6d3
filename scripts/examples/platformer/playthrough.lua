-- Plays the level from start to flag, as a task that presses the buttons.
return function(game)
  local world, player = game.world, game.player

  local function wait_until(condition)
    repeat
      world:wait(0)
    until condition()
  end

  local function run_to(x)
    game:move(1)
    wait_until(function()
      return player:position() >= x
    end)
    game:move(0)
  end

  return world:task(function()
    run_to(82)
    game:jump()
    world:wait_for("begin", player, "ledge", 1)
    run_to(140)
    game:drop()
    world:wait_for("begin", player, "rock", 1)

    run_to(190)
    wait_until(function()
      return game.ferry:position() < 230
    end)
    run_to(228)
    wait_until(function()
      return game.ferry:position() > 370
    end)
    game:jump()
    run_to(545)

    game:move(1)
    game:jump()
    for _ = 1, 3 do
      world:wait(0.25)
      wait_until(function()
        return game:wall()
      end)
      game:move(-game:wall())
      game:jump()
    end
    world:wait_for("begin", player, "flag", 3)
    game:move(0)
  end)
end
