local scene = require "scene"

scene.arena()
scene.silent()
