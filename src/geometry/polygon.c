/* The outlines of polygons. A concave one is cut into convex pieces. */
#include "geometry/mesh.h"
#include "geometry/outline_builder.h"

#include <string.h>

static const char CROSSES[] =
    "its outline crosses or touches itself; list the corners in order round the edge";

static cpVect point(const sim_contour *contour, size_t index) {
    return contour->at[index % contour->count];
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
static void put_in_order(sim_contour *contour) {
    size_t first = 0;
    for (size_t i = 1; i < contour->count; i++)
        if (is_before(contour->at[i], contour->at[first])) first = i;
    reverse(contour->at, first);
    reverse(contour->at + first, contour->count - first);
    reverse(contour->at, contour->count);
    sim_corner_edges edges = sim_contour_edges(contour, 0);
    if (cpvcross(edges.forth, edges.back) <= 0) reverse(contour->at + 1, contour->count - 1);
}

/* A pentagram also turns left at every corner, but it goes to and fro more than once. */
static bool is_convex(const sim_contour *contour) {
    size_t far_ends = 0;
    for (size_t i = 0; i < contour->count; i++) {
        cpVect a = point(contour, i);
        cpVect b = point(contour, i + 1);
        cpVect c = point(contour, i + 2);
        if (sim_contour_turn(contour, a, b, c) <= 0) return false;
        far_ends += is_before(a, b) && is_before(c, b);
    }
    return far_ends == 1;
}

/* The corner farthest from each edge moves round with the edge. */
static double convex_width(const sim_contour *contour) {
    double width = INFINITY;
    size_t far = 1;
    for (size_t i = 0; i < contour->count; i++) {
        cpVect along = cpvnormalize(cpvsub(point(contour, i + 1), point(contour, i)));
        if (far <= i) far = i + 1;
        while (cpvcross(along, cpvsub(point(contour, far + 1), point(contour, far))) > 0) far++;
        width = cpfmin(width, cpvcross(along, cpvsub(point(contour, far), point(contour, i))));
    }
    return width;
}

/* As in Chipmunk, the rounding adds to the area but not to the moment. The sum goes by triangles, which stays
 * exact far from the origin. Returns the width of a disc or square with this area and perimeter. */
static double set_mass(sim_outline *outline, const sim_contour *contour) {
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
    for (size_t i = 0; i < contour->count; i++)
        perimeter += cpvdist(point(contour, i), point(contour, i + 1));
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
            sides[side].next = SIM_NO_SIDE;
        }
        piece->count = corner - piece->first;
        piece++;
    }
    return true;
}

/* Leaves the thickness of the thinnest limb in `width`. */
static sim_outline *in_pieces(sim_memory *memory, const sim_contour *contour, const char **problem) {
    sim_mesh mesh = {.contour = contour};
    sim_outline *outline = NULL;
    bool crossed = false;
    if (sim_mesh_triangulate(memory, &mesh, &crossed) && sim_mesh_improve(memory, &mesh)) {
        double thinnest = sim_mesh_thinnest(&mesh);
        if (sim_mesh_merge(memory, &mesh))
            outline = sim_outline_new(memory, SIM_POLYGON, mesh.face_count,
                                      contour->count + 2 * (mesh.face_count - 1), contour->count);
        if (outline) outline->width = thinnest;
    }
    if (outline && !take_faces(outline, &mesh)) {
        sim_outline_release(memory, outline);
        outline = NULL;
        crossed = true;
    }
    if (outline) memcpy(outline->points, contour->at, contour->count * sizeof *contour->at);
    if (crossed) *problem = CROSSES;
    SIM_ARRAY_FREE(memory, mesh.sides);
    return outline;
}

static sim_outline *from_contour(sim_memory *memory, sim_contour *contour, double rounding,
                                 const char **problem) {
    put_in_order(contour);
    bool convex = is_convex(contour);
    sim_outline *outline = convex && contour->count <= SIM_MAX_PIECE_CORNERS
                               ? sim_outline_whole(memory, SIM_POLYGON, contour->at, contour->count, rounding)
                               : in_pieces(memory, contour, problem);
    if (!outline) return NULL;
    outline->radius = rounding;
    double mean_width = set_mass(outline, contour);
    double width = convex ? convex_width(contour) : cpfmin(outline->width, mean_width);
    outline->width = outline->size = width + 2 * rounding;
    return outline;
}

sim_outline *sim_outline_polygon(sim_memory *memory, const cpVect *points, size_t count, double rounding,
                                 const char **problem) {
    sim_contour contour;
    if (!sim_contour_init(memory, &contour, points, count, SIM_CONTOUR_SOLID, problem)) return NULL;
    sim_outline *outline = NULL;
    if (contour.count < 3)
        *problem = "it has no area; give at least three points that are not on one line, or use a segment";
    else
        outline = from_contour(memory, &contour, rounding, problem);
    sim_contour_free(memory, &contour);
    return outline;
}
