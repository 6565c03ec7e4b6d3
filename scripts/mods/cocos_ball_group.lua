-- In one negative group the balls do not meet.
return {
  target = "cocos",
  layers = { ball1 = { group = -1 }, ball2 = { group = -1 } },
}
