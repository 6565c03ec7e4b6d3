"""The accuracy table's driver for pymunk: python with_pymunk.py FILE STEPS. See init.lua."""

import math
import sys

import pymunk

space = pymunk.Space()
space.gravity = 0, -900
bodies = []


def box(x, y, width, height, mass, ghost, upright):
    moment = math.inf if upright else pymunk.moment_for_box(mass, (width, height))
    body = pymunk.Body(mass, moment) if mass else pymunk.Body(body_type=pymunk.Body.STATIC)
    body.position = x, y
    shape = pymunk.Poly.create_box(body, (width, height))
    shape.friction = 0.6
    shape.filter = pymunk.ShapeFilter(group=int(ghost))
    space.add(body, shape)
    bodies.append(body)


def pivot(a, b, x, y):
    space.add(pymunk.PivotJoint(bodies[int(a)], bodies[int(b)], (x, y)))


def rod(a, b):
    space.add(pymunk.PinJoint(bodies[int(a)], bodies[int(b)]))


with open(sys.argv[1]) as file:
    for kind, *numbers in map(str.split, file):
        {"box": box, "pivot": pivot, "rod": rod}[kind](*map(float, numbers))

for _ in range(int(sys.argv[2])):
    space.step(1 / 60)
    print(" ".join("%.4f %.4f" % body.position for body in bodies))
