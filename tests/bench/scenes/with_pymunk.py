"""The six scenes in pymunk: python with_pymunk.py SCENE COUNT STEPS prints the contacts begun.

A scene uses the spatial hash where that is faster than the default tree.
"""

import math
import sys

import pymunk

begun = 0
state = 1


def random():
    global state
    state = state * 16807 % 2147483647
    return state / 2147483647


def count_begin(arbiter, space, data):
    global begun
    begun += 1


def new_space(gravity, **handlers):
    space = pymunk.Space()
    space.gravity = 0, gravity
    space.on_collision(**handlers)
    return space


def advance(space, steps):
    for _ in range(steps):
        space.step(1 / 60)


def add_wall(space, x, y, width, height, friction):
    bounds = pymunk.BB(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    shape = pymunk.Poly.create_box_bb(space.static_body, bounds)
    shape.friction = friction
    space.add(shape)


def circle(x, y, radius, moment=None):
    body = pymunk.Body(1, moment or radius * radius / 2)
    body.position = x, y
    return body, pymunk.Circle(body, radius)


def box(x, y, side):
    body = pymunk.Body(1, side * side / 6)
    body.position = x, y
    return body, pymunk.Poly.create_box(body, (side, side))


def add_rough(space, body, shape):
    shape.friction = 0.6
    space.add(body, shape)


def pile(count, steps, make, size):
    space = new_space(-900, begin=count_begin)
    columns = math.ceil(count / 25)
    width = columns * 10.5
    add_wall(space, width / 2, -10, width + 40, 20, 0.6)
    add_wall(space, -10, 200, 20, 400, 0.6)
    add_wall(space, width + 10, 200, 20, 400, 0.6)
    for i in range(count):
        x, y = 5.05 + i % columns * 10.5 + 0.4 * random(), 5.5 + i // columns * 10.5
        add_rough(space, *make(x, y, size))
    advance(space, steps)


def circles(count, steps):
    pile(count, steps, circle, 5)


def boxes(count, steps):
    pile(count, steps, box, 10)


def swarm(count, steps):
    global begun
    bullet_type = 1
    bullet_filter = pymunk.ShapeFilter(categories=1, mask=2)
    enemy_filter = pymunk.ShapeFilter(categories=2, mask=1)
    spent = {}

    def hit(arbiter, space, data):
        spent[arbiter.shapes[0]] = True

    space = new_space(0, collision_type_a=bullet_type, collision_type_b=0, begin=hit)
    space.use_spatial_hash(12, 6 * count)
    width, height = 800 * math.sqrt(count / 5000), 600 * math.sqrt(count / 5000)
    targets = [(width * random(), height * random()) for _ in range(math.ceil(count / 25))]
    for x, y in targets:
        body, shape = circle(x, y, 8)
        shape.filter = enemy_filter
        space.add(body, shape)

    def fire():
        x, y = width * random(), height * random()
        target_x, target_y = targets[int(len(targets) * random())]
        dx, dy = target_x - x, target_y - y
        scale = 100 / math.sqrt(dx * dx + dy * dy)
        body, shape = circle(x, y, 2)
        body.velocity = dx * scale, dy * scale
        shape.sensor = True
        shape.filter = bullet_filter
        shape.collision_type = bullet_type
        space.add(body, shape)

    for _ in range(count):
        fire()
    for _ in range(steps):
        space.step(1 / 60)
        for shape in spent:
            space.remove(shape, shape.body)
            fire()
        begun += len(spent)
        spent.clear()


class Actor:
    __slots__ = "body", "heading", "beat", "grounded"

    def __init__(self, body, index):
        self.body, self.heading, self.beat, self.grounded = body, index % 2 * 2 - 1, index % 90, False


def platformer(count, steps):
    actor_type = 1
    actor_filter = pymunk.ShapeFilter(categories=2, mask=1)
    actors = {}

    def touch(arbiter, space, data):
        if arbiter.normal.y > 0.7:
            actors[arbiter.shapes[1]].grounded = True

    space = new_space(-900, collision_type_a=0, collision_type_b=actor_type, begin=count_begin, pre_solve=touch)
    space.use_spatial_hash(30, 100 * count)
    for floor in range(math.ceil(count / 3)):
        for column in range(100):
            add_wall(space, column * 16, floor * 64, 16, 16, 0)
    for i in range(count):
        body, shape = circle(16 + 1550 * random(), i // 3 * 64 + 16, 7, math.inf)
        shape.filter = actor_filter
        shape.collision_type = actor_type
        space.add(body, shape)
        actors[shape] = Actor(body, i)
    for step in range(1, steps + 1):
        for actor in actors.values():
            x, y = actor.body.position
            vy = actor.body.velocity.y
            ahead = x + actor.heading * 12
            if space.segment_query_first((ahead, y), (ahead, y - 32), 0, actor_filter) is None:
                actor.heading = -actor.heading
            if actor.grounded and step % 90 == actor.beat:
                vy = 150
            actor.grounded = False
            actor.body.velocity = actor.heading * 80, vy
        space.step(1 / 60)


def chains(count, steps):
    space = new_space(-900, begin=count_begin)
    space.use_spatial_hash(24, 300 * count)
    for chain in range(1, count + 1):
        previous, group, kick = space.static_body, pymunk.ShapeFilter(group=chain), 4 * random()
        for i in range(30):
            x, y = chain * 30 + i * 6, i * -8
            link, shape = circle(x + 6, y - 8, 4)
            link.velocity = kick * i, 0
            shape.filter = group
            space.add(link, shape, pymunk.PivotJoint(previous, link, (x, y)))
            previous = link
    advance(space, steps)


def small(count, steps):
    for _ in range(count):
        space = new_space(-900, begin=count_begin)
        add_wall(space, 0, -10, 2000, 20, 0.6)
        for i in range(3):
            add_rough(space, *box(100, 10 + i * 20, 20))
        ball, shape = circle(0, 40, 8)
        ball.velocity = 250 + 100 * random(), 100
        add_rough(space, ball, shape)
        advance(space, steps)


SCENES = {scene.__name__: scene for scene in (circles, boxes, swarm, platformer, chains, small)}
SCENES[sys.argv[1]](int(sys.argv[2]), int(sys.argv[3]))
print(begun)
