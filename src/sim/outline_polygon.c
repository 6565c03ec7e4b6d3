#include "sim/outline_mesh.h"

#include <string.h>

static const char CROSSES[] =
    "its outline crosses or touches itself; list the corners in order round the edge";

static cpVect point(const sim_path *path, size_t index) {
    return path->at[index % path->count];
}

static bool is_before(cpVect a, cpVect b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

static void reverse(cpVect *points, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        cpVect kept = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = kept;
    }
}

/* Anticlockwise from the leftmost corner, as Chipmunk orders a hull, however the points were listed. */
static void put_in_order(sim_path *path) {
    size_t first = 0;
    for (size_t i = 1; i < path->count; i++)
        if (is_before(path->at[i], path->at[first])) first = i;
    reverse(path->at, first);
    reverse(path->at + first, path->count - first);
    reverse(path->at, path->count);
    if (!sim_path_seam(path, 0).convex) reverse(path->at + 1, path->count - 1);
}

/* A pentagram also turns left at every corner, but it goes to and fro more than once. */
static bool is_convex(const sim_path *path) {
    size_t far_ends = 0;
    for (size_t i = 0; i < path->count; i++) {
        cpVect a = point(path, i);
        cpVect b = point(path, i + 1);
        cpVect c = point(path, i + 2);
        if (sim_path_turn(path, a, b, c) <= 0) return false;
        far_ends += is_before(a, b) && is_before(c, b);
    }
    return far_ends == 1;
}

/* The corner farthest from each edge moves round with the edge. */
static double convex_width(const sim_path *path) {
    double width = INFINITY;
    size_t far = 1;
    for (size_t i = 0; i < path->count; i++) {
        cpVect along = cpvnormalize(cpvsub(point(path, i + 1), point(path, i)));
        if (far <= i) far = i + 1;
        while (cpvcross(along, cpvsub(point(path, far + 1), point(path, far))) > 0) far++;
        width = cpfmin(width, cpvcross(along, cpvsub(point(path, far), point(path, i))));
    }
    return width;
}

/* As in Chipmunk, the rounding adds to the area but not to the moment. The sum goes by triangles, which stays
 * exact far from the origin. Returns the width of a disc or square with this area and perimeter. */
static double weigh(sim_outline *outline, const sim_path *path) {
    sim_mass_sum sum = {0};
    for (uint32_t i = 0; i < outline->piece_count; i++) {
        const cpVect *corners = outline->corners + outline->pieces[i].first;
        for (uint32_t k = 2; k < outline->pieces[i].count; k++) {
            cpVect u = cpvsub(corners[k - 1], corners[0]);
            cpVect v = cpvsub(corners[k], corners[0]);
            sim_mass_add(&sum, cpvcross(u, v) / 2, cpvadd(corners[0], cpvmult(cpvadd(u, v), 1.0 / 3)),
                         (cpvlengthsq(u) + cpvlengthsq(v) + cpvdistsq(u, v)) / 36);
        }
    }
    double perimeter = 0;
    for (size_t i = 0; i < path->count; i++) perimeter += cpvdist(point(path, i), point(path, i + 1));
    outline->area = sum.weight + outline->radius * (CP_PI * outline->radius + perimeter);
    outline->centroid = sum.centroid;
    outline->unit_moment = sum.moment / sum.weight;
    return 4 * sum.weight / perimeter;
}

/* Copies each face out of the mesh, and uses the mesh up. False if a face is too flat for Chipmunk, which
 * happens where the outline all but touches itself. */
static bool take_faces(sim_outline *outline, sim_mesh *mesh) {
    sim_mesh_side *sides = mesh->sides.at;
    sim_piece *piece = outline->pieces;
    uint32_t corner = 0;
    for (uint32_t first = 0; first < mesh->sides.count; first++) {
        if (sides[first].next == SIM_NO_SIDE) continue;
        piece->first = corner;
        for (uint32_t side = first, next; (next = sides[side].next) != SIM_NO_SIDE; side = next, corner++) {
            cpVect here = outline->corners[corner] = sim_mesh_start(mesh, side);
            cpVect back = cpvsub(sim_mesh_start(mesh, sides[side].prev), here);
            if (cpvcross(cpvsub(sim_mesh_start(mesh, next), here), back) <= 0) return false;
            outline->seams[corner] = sim_path_seam(mesh->path, sides[side].from);
            if (sides[side].twin != SIM_NO_SIDE) outline->seams[corner].edge = SIM_EDGE_INNER;
            sides[side].next = SIM_NO_SIDE;
        }
        piece->count = corner - piece->first;
        piece++;
    }
    return true;
}

/* Leaves the thickness of the thinnest limb in `width`. */
static sim_outline *in_pieces(sim_memory *memory, const sim_path *path, const char **problem) {
    sim_mesh mesh = {.path = path};
    sim_outline *outline = NULL;
    bool crossed = false;
    if (sim_mesh_sweep(memory, &mesh, &crossed) && sim_mesh_improve(memory, &mesh)) {
        double thinnest = sim_mesh_thinnest(&mesh);
        if (sim_mesh_merge(memory, &mesh))
            outline = sim_outline_new(memory, SIM_POLYGON, mesh.face_count,
                                      path->count + 2 * (mesh.face_count - 1), path->count);
        if (outline) outline->width = thinnest;
    }
    if (outline && !take_faces(outline, &mesh)) {
        sim_outline_release(memory, outline);
        outline = NULL;
        crossed = true;
    }
    if (outline) memcpy(outline->points, path->at, path->count * sizeof *path->at);
    if (crossed) *problem = CROSSES;
    SIM_ARRAY_FREE(memory, mesh.sides);
    return outline;
}

static sim_outline *from_path(sim_memory *memory, sim_path *path, double rounding, const char **problem) {
    put_in_order(path);
    bool convex = is_convex(path);
    sim_outline *outline = convex && path->count <= SIM_MAX_PIECE_CORNERS
                               ? sim_outline_whole(memory, SIM_POLYGON, path->at, path->count, rounding)
                               : in_pieces(memory, path, problem);
    if (!outline) return NULL;
    outline->radius = rounding;
    double girth = weigh(outline, path);
    double width = convex ? convex_width(path) : cpfmin(outline->width, girth);
    outline->width = outline->size = width + 2 * rounding;
    return outline;
}

sim_outline *sim_outline_polygon(sim_memory *memory, const cpVect *points, size_t count, double rounding,
                                 const char **problem) {
    sim_path path;
    if (!sim_path_init(memory, &path, points, count, SIM_PATH_SOLID, problem)) return NULL;
    sim_outline *outline = NULL;
    if (path.count < 3)
        *problem = "it has no area; give at least three points that are not on one line, or use a segment";
    else
        outline = from_path(memory, &path, rounding, problem);
    sim_path_free(memory, &path);
    return outline;
}
