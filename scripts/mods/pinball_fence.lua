-- Makes the fence solid: carom diff scripts/examples/suite --mod scripts/mods/pinball_fence.lua
return { target = "pinball", collide = { ball = { "fence" } } }
