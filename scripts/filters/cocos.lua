-- Two balls and two boxes, with the values of ContactFilterScene.cpp in ChipmunkCommunityCN/RockChipmunk2D.
return {
  name = "cocos",
  rules = "cocos",
  layers = {
    ball1 = { category = 1, contact_test = 1, collision = 1 },
    ball2 = { category = 1, contact_test = 1, collision = 1 },
    box1 = { category = 2, contact_test = 0, collision = 4, group = 2 },
    box2 = { category = "all", contact_test = 0, collision = "all", group = 2 },
  },
}
