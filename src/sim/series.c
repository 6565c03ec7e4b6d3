#include "sim/series.h"

#include "sim/world.h"

#include <string.h>

double sim_outline_radius(const sim_outline *outline) {
    double furthest = 0;
    for (uint32_t i = 0; i < outline->corner_count; i++)
        furthest = cpfmax(furthest, cpvlength(outline->corners[i]));
    return furthest + outline->radius;
}

double sim_body_radius(const sim_body *body) {
    double radius = 0;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        if (shape->outline) radius = cpfmax(radius, sim_outline_radius(shape->outline));
    }
    return radius;
}

sim_problem sim_series_watch(sim_world *world, sim_body *body, int tag) {
    sim_track track = {.body = body,
                       .body_id = body ? body->object.id : 0,
                       .tag = tag,
                       .columns = body ? SIM_BODY_COLUMNS : 1};
    return SIM_PUSH(&world->memory, world->series.tracks, track) ? NULL : SIM_NO_MEMORY;
}

static void add_row(sim_world *world, sim_track *track, const double *row) {
    if (!SIM_RESERVE(&world->memory, track->values, track->values.count + track->columns)) {
        sim_world_fail(world, SIM_NO_MEMORY);
        return;
    }
    if (track->rows++ == 0) track->first = world->steps;
    memcpy(track->values.at + track->values.count, row, track->columns * sizeof *row);
    track->values.count += track->columns;
}

/* A body has a row in the step that destroyed it, but none if it was reaped before the step. */
static void record_body(sim_world *world, sim_track *track) {
    const sim_body *body = track->body;
    if (body->object.destroyed) track->body = NULL;
    if (body->object.reaped) return;
    sim_place place = sim_body_place(body);
    sim_velocity velocity = sim_body_velocity(body);
    const double row[SIM_BODY_COLUMNS] = {
        [SIM_X] = place.position.x,
        [SIM_Y] = place.position.y,
        [SIM_VX] = velocity.linear.x,
        [SIM_VY] = velocity.linear.y,
        [SIM_SPEED] = cpvlength(velocity.linear),
        [SIM_ANGLE] = place.angle,
        [SIM_SPIN] = velocity.angular,
    };
    if (track->rows == 0) track->radius = sim_body_radius(body);
    add_row(world, track, row);
}

void sim_series_record(sim_world *world, double (*measure)(void *user, int tag), void *user) {
    sim_series *series = &world->series;
    if (series->step == world->steps) return; /* a step handler failed, and no step was taken */
    world->phase = SIM_BETWEEN;
    for (size_t i = 0; i < series->tracks.count && !world->failure; i++) {
        if (series->tracks.at[i].body) {
            record_body(world, &series->tracks.at[i]);
        } else if (series->tracks.at[i].body_id == 0) {
            double value = measure(user, series->tracks.at[i].tag); /* it may add tracks, and so move them */
            add_row(world, &series->tracks.at[i], &value);
        }
    }
    if (!world->failure) series->step = world->steps;
    world->phase = SIM_IDLE;
}

void sim_series_free(sim_memory *memory, sim_series *series) {
    for (size_t i = 0; i < series->tracks.count; i++) SIM_ARRAY_FREE(memory, series->tracks.at[i].values);
    SIM_ARRAY_FREE(memory, series->tracks);
    sim_multimap_free(memory, &series->index.spans);
    sim_multimap_free(memory, &series->index.tracks);
    sim_multimap_free(memory, &series->index.keyframes);
}

static void keep_first(uint32_t *first, uint32_t step) {
    if (*first == 0) *first = step;
}

sim_series_survey sim_track_survey(const sim_track *track, uint32_t column, uint32_t from, uint32_t to,
                                   double min, double max) {
    sim_series_survey survey = {0};
    double most = 0, least = 0;
    for (uint32_t step = from; step <= to; step++) {
        const double *row = sim_track_row(track, step);
        if (!row || isnan(row[column])) {
            keep_first(&survey.first_missing, step);
            continue;
        }
        double excess = cpfmax(min - row[column], row[column] - max);
        if (excess <= 0) {
            keep_first(&survey.first_inside, step);
            continue;
        }
        keep_first(&survey.first_outside, step);
        if (excess > most) most = excess, survey.furthest = step;
        if (survey.outside++ == 0 || excess < least) least = excess, survey.nearest = step;
    }
    return survey;
}
