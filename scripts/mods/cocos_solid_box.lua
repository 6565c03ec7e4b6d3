-- Box1 pushes ball1. Cocos needs the change on both sides.
return {
  target = "cocos",
  layers = { box1 = { collision = { 4, 1 } }, ball1 = { collision = { 1, 2 } } },
}
