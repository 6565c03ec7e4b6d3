/* A simple polygon cut into faces along diagonals between its own corners: triangles first, then larger
 * convex pieces. */
#ifndef GEOMETRY_MESH_H
#define GEOMETRY_MESH_H

#include "geometry/contour.h"

#define SIM_NO_SIDE UINT32_MAX

/* One side of a face, which lies to its left. */
typedef struct {
    uint32_t from;       /* index into the contour */
    uint32_t next, prev; /* round the face; `next` is SIM_NO_SIDE once the side is gone */
    uint32_t twin;       /* the same diagonal from the other face; SIM_NO_SIDE on the surface */
} sim_mesh_side;

typedef struct {
    const sim_contour *contour; /* anticlockwise */
    SIM_ARRAY(sim_mesh_side) sides;
    size_t face_count;
} sim_mesh;

static inline cpVect sim_mesh_start(const sim_mesh *mesh, uint32_t side) {
    return mesh->contour->at[mesh->sides.at[side].from];
}

static inline cpVect sim_mesh_end(const sim_mesh *mesh, uint32_t side) {
    return sim_mesh_start(mesh, mesh->sides.at[side].next);
}

/* Fills an empty mesh with triangles, without twins. Each function here fails if out of memory; this one
 * also, and then sets *crossed, where the contour crosses or touches itself. */
bool sim_mesh_triangulate(sim_memory *memory, sim_mesh *mesh, bool *crossed);

/* Finds the twins, and swaps diagonals to make the triangles as far from slivers as they can be (Delaunay).
 */
bool sim_mesh_improve(sim_memory *memory, sim_mesh *mesh);

/* The thickness of the thinnest limb or neck between the triangles; infinite where there is none. */
double sim_mesh_thinnest(const sim_mesh *mesh);

/* Removes diagonals while the faces stay strictly convex and within SIM_MAX_PIECE_CORNERS. */
bool sim_mesh_merge(sim_memory *memory, sim_mesh *mesh);

#endif
