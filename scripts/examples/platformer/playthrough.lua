-- Plays the level from start to flag, as a task that presses the keys.
return function(game)
  local world, player = game.world, game.player

  local function wait_until(condition)
    repeat
      world:wait(0)
    until condition()
  end

  local function tap(key)
    world:press(key)
    world:wait(0)
    world:release(key)
  end

  local function run_to(x)
    world:press "right"
    wait_until(function()
      return player:position() >= x
    end)
    world:release "right"
  end

  return world:task(function()
    run_to(88)
    tap "space"
    world:wait_for("begin", player, "ledge", 1)
    run_to(146)
    tap "down"
    world:wait_for("begin", player, "rock", 1)

    run_to(196)
    wait_until(function()
      return game.ferry:position() < 230
    end)
    run_to(228)
    wait_until(function()
      return game.ferry:position() > 370
    end)
    tap "space"
    run_to(545)

    local way, other_way = "right", "left"
    world:press(way)
    tap "space"
    for _ = 1, 3 do
      world:wait(0.25)
      wait_until(function()
        return player:contacts("rock")[1]
      end)
      world:release(way)
      way, other_way = other_way, way
      world:press(way)
      tap "space"
    end
    world:wait_for("begin", player, "flag", 3)
    world:release(way)
  end)
end
