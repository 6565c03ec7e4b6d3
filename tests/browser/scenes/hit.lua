return { collide = { shot = { "enemy" } } }
