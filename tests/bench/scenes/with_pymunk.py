"""The eight scenes in pymunk: python with_pymunk.py SCENE COUNT STEPS EVERY SUB_STEPS prints as with_carom.lua does.

A scene uses the spatial hash where that is faster than the default tree.
"""

import math
import sys

import pymunk

COUNT, STEPS, EVERY, SUB_STEPS = map(int, sys.argv[2:])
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
    space.sleep_time_threshold = 0.5
    space.on_collision(**handlers)
    return space


def print_positions(bodies):
    print(" ".join("%.3f %.3f" % body.position for body in bodies))


def advance(space, steps, checked, before_step=None):
    if EVERY:
        print_positions(checked)
    dt, sub_steps = 1 / 60 / SUB_STEPS, range(SUB_STEPS)
    for step in range(1, steps + 1):
        if before_step:
            before_step(step)
        for _ in sub_steps:
            space.step(dt)
        if EVERY and step % EVERY == 0:
            print_positions(checked)


def add_wall(space, x, y, width, height, friction=0.6):
    bounds = pymunk.BB(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    shape = pymunk.Poly.create_box_bb(space.static_body, bounds)
    shape.friction = friction
    space.add(shape)


def circle(x, y, radius, moment=None):
    body = pymunk.Body(1, moment or radius * radius / 2)
    body.position = x, y
    return body, pymunk.Circle(body, radius)


def box(x, y, width, height):
    body = pymunk.Body(1, (width * width + height * height) / 12)
    body.position = x, y
    return body, pymunk.Poly.create_box(body, (width, height))


def add_rough(space, body, shape):
    shape.friction = 0.6
    space.add(body, shape)
    return body


def add_bin(space, width, height):
    add_wall(space, width / 2, -10, width + 40, 20)
    add_wall(space, -10, height / 2, 20, height)
    add_wall(space, width + 10, height / 2, 20, height)


def add_grid(space, count, columns, bottom, make, *size):
    places = ((5.05 + i % columns * 10.5 + 0.4 * random(), bottom + 5.5 + i // columns * 10.5) for i in range(count))
    return [add_rough(space, *make(x, y, *size)) for x, y in places]


def add_stack(space, x, ground):
    return [add_rough(space, *box(x, ground + 10 + i * 20, 20, 20)) for i in range(3)]


def throw_ball(space, x, y, vx, vy):
    ball, shape = circle(x, y, 8)
    ball.velocity = vx, vy
    return add_rough(space, ball, shape)


def pile(count, steps, make, *size):
    space = new_space(-900, begin=count_begin)
    space.use_spatial_hash(12, 10 * count)
    columns = math.ceil(count / 25)
    add_bin(space, columns * 10.5, 400)
    advance(space, steps, add_grid(space, count, columns, 0, make, *size))


def circles(count, steps):
    pile(count, steps, circle, 5)


def boxes(count, steps):
    pile(count, steps, box, 10, 10)


def stirred(count, steps):
    space = new_space(-900, begin=count_begin)
    columns = math.ceil(math.sqrt(count * 2.4))
    width = columns * 10.5
    axle = 0.2 * width + 20
    add_bin(space, width, 2 * width)
    paddle = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    paddle.position = width / 2, axle
    paddle.angular_velocity = 1.5
    add_rough(space, paddle, pymunk.Poly.create_box(paddle, (0.4 * width, 10)))
    advance(space, steps, add_grid(space, count, columns, axle + 10, box, 10, 10))


def props(count, steps):
    space, stacked = new_space(-900, begin=count_begin), []

    def place(stack):
        return stack % 50 * 100, stack // 50 * 200

    def throw(step):
        if step % 60 == 30:
            x, y = place(step // 60 * 379 % count)
            throw_ball(space, x - 40, y + 35, 300, 0)

    for x, y in map(place, range(count)):
        if x == 0:
            add_wall(space, 2450, y - 10, 6000, 20)
        stacked += add_stack(space, x, y)
    advance(space, steps, stacked, throw)


def swarm(count, steps):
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
    enemies = []
    for x, y in targets:
        body, shape = circle(x, y, 8)
        shape.filter = enemy_filter
        space.add(body, shape)
        enemies.append(body)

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

    def respawn(step):
        global begun
        for shape in spent:
            space.remove(shape, shape.body)
            fire()
        begun += len(spent)
        spent.clear()

    for _ in range(count):
        fire()
    advance(space, steps, enemies, respawn)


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

    def steer(step):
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

    advance(space, steps, [actor.body for actor in actors.values()], steer)


def chains(count, steps):
    space, ends = new_space(-600, begin=count_begin), []
    space.use_spatial_hash(24, 300 * count)
    for rope in range(count):
        previous, group = space.static_body, pymunk.ShapeFilter(group=rope + 1)
        for i in range(25):
            x, y = rope % 10 * 640 + i * 12, rope // 10 * 400
            link, shape = box(x + 6, y, 12, 3)
            shape.filter = group
            space.add(link, shape, pymunk.PivotJoint(previous, link, (x, y)))
            previous = link
        ends.append(previous)
    advance(space, steps, ends)


def small(count, steps):
    for _ in range(count):
        space = new_space(-900, begin=count_begin)
        add_wall(space, 0, -10, 2000, 20)
        advance(space, steps, add_stack(space, 100, 0) + [throw_ball(space, 0, 40, 250 + 100 * random(), 100)])


SCENES = {scene.__name__: scene for scene in (circles, boxes, stirred, props, swarm, platformer, chains, small)}
SCENES[sys.argv[1]](COUNT, STEPS)
print(begun)
