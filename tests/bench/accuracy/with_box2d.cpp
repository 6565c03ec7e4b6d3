// The accuracy table's driver for Box2D 2.4: bench_box2d FILE STEPS. See init.lua.
#include <box2d/box2d.h>

#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

static const float METRE = 20;
static const int VELOCITY_PASSES = 8, POSITION_PASSES = 3;

static b2Vec2 read_vector(std::istream &file) {
    float x, y;
    file >> x >> y;
    return {x / METRE, y / METRE};
}

static b2Body *read_box(std::istream &file, b2World &world) {
    b2BodyDef definition;
    definition.position = read_vector(file);
    b2Vec2 size = read_vector(file);
    float mass;
    int16 ghost;
    file >> mass >> ghost >> definition.fixedRotation;
    definition.type = mass > 0 ? b2_dynamicBody : b2_staticBody;

    b2PolygonShape shape;
    shape.SetAsBox(size.x / 2, size.y / 2);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = mass / (size.x * size.y);
    fixture.friction = 0.36f;
    fixture.filter.groupIndex = -ghost;
    b2Body *body = world.CreateBody(&definition);
    body->CreateFixture(&fixture);
    return body;
}

static void read_joint(std::istream &file, b2World &world, const std::vector<b2Body *> &bodies,
                       bool is_pivot) {
    size_t first, second;
    file >> first >> second;
    b2Body *a = bodies.at(first), *b = bodies.at(second);
    if (is_pivot) {
        b2RevoluteJointDef pivot;
        pivot.Initialize(a, b, read_vector(file));
        world.CreateJoint(&pivot);
    } else {
        b2DistanceJointDef rod;
        rod.Initialize(a, b, a->GetPosition(), b->GetPosition());
        world.CreateJoint(&rod);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        std::fputs("usage: bench_box2d FILE STEPS\n", stderr);
        return 2;
    }
    b2World world({0, -900 / METRE});
    std::vector<b2Body *> bodies;
    std::ifstream file(argv[1]);
    for (std::string kind; file >> kind;) {
        if (kind == "box")
            bodies.push_back(read_box(file, world));
        else
            read_joint(file, world, bodies, kind == "pivot");
    }
    for (int steps = std::stoi(argv[2]); steps > 0; steps--) {
        world.Step(1.0f / 60, VELOCITY_PASSES, POSITION_PASSES);
        for (b2Body *body : bodies) {
            std::printf("%.4f %.4f ", body->GetPosition().x * METRE, body->GetPosition().y * METRE);
        }
        std::puts("");
    }
}
