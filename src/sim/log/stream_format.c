#include "sim/log/stream_format.h"

#include "base/number_text.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/* More than any line takes without its names. */
#define LINE_ROOM 1024
/* Limits on the width of a column of labels. A longer label pushes only its own line out of alignment. */
#define NARROWEST_COLUMN 10
#define WIDEST_COLUMN 32

static inline char *put(char *at, const char *words) {
    size_t length = strlen(words);
    return (char *)memcpy(at, words, length) + length; // NOLINT(bugprone-not-null-terminated-result)
}

static sim_text text_of(const sim_name *name) {
    return name ? (sim_text){name->text, name->length} : (sim_text){0};
}

static size_t label_length(const sim_label *label) {
    return text_of(label->body_name).length + text_of(label->shape_name).length +
           text_of(label->layer).length;
}

size_t sim_header_room(sim_text name) {
    return LINE_ROOM + SIM_ESCAPE_ROOM * name.length;
}

size_t sim_event_room(const sim_event *event) {
    return LINE_ROOM + SIM_ESCAPE_ROOM * (label_length(&event->a) + label_length(&event->b));
}

static char *put_body(char *at, const sim_label *label, char *(*put_text)(char *, sim_text)) {
    return label->body_name ? put_text(at, text_of(label->body_name))
                            : sim_put_whole(put(at, "body#"), label->body_id);
}

/* JSON Lines. Each `opening` is a comma, a key, a colon and the value's first character. */

static inline char *put_optional(char *at, const char *opening, sim_text text) {
    return text.text ? put(sim_put_json_text(put(at, opening), text), "\"") : at;
}

static inline char *put_vector(char *at, const char *opening, cpVect vector) {
    at = sim_put_number(put(at, opening), vector.x);
    return put(sim_put_number(put(at, ","), vector.y), "]");
}

char *sim_put_json_header(char *at, const sim_log_source *source, sim_text name) {
    at = sim_put_whole(put(at, "{\"carom\":" SIM_TEXT(SIM_LOG_VERSION) ",\"world\":"), source->number);
    at = put_optional(at, ",\"name\":\"", name);
    at = put(put(at, ",\"rules\":\""), source->rules->name);
    at = sim_put_number(put(at, "\",\"hz\":"), source->hz);
    return put(put_vector(at, ",\"gravity\":[", source->gravity), "}\n");
}

static char *put_json_sides(char *at, const sim_label *a, const sim_label *b) {
    at = put_body(put(at, ",\"a\":\""), a, sim_put_json_text);
    at = put_body(put(at, "\",\"b\":\""), b, sim_put_json_text);
    at = sim_put_whole(put(at, "\",\"a_id\":"), a->body_id);
    at = sim_put_whole(put(at, ",\"b_id\":"), b->body_id);
    at = put_optional(at, ",\"a_shape\":\"", text_of(a->shape_name));
    at = put_optional(at, ",\"b_shape\":\"", text_of(b->shape_name));
    at = sim_put_whole(put(at, ",\"a_shape_id\":"), a->shape_id);
    at = sim_put_whole(put(at, ",\"b_shape_id\":"), b->shape_id);
    at = put_optional(at, ",\"a_layer\":\"", text_of(a->layer));
    return put_optional(at, ",\"b_layer\":\"", text_of(b->layer));
}

char *sim_put_json_event(char *at, const sim_log_source *source, const sim_event *event) {
    at = sim_put_whole(put(at, "{\"world\":"), source->number);
    at = sim_put_whole(put(at, ",\"step\":"), event->step);
    at = sim_put_number(put(at, ",\"time\":"), event->step / source->hz);
    at = put(put(put(at, ",\"event\":\""), sim_kind_names[event->kind]), "\"");
    at = put_json_sides(at, &event->a, &event->b);
    at = event->notify ? put(at, ",\"notify\":true") : put(at, ",\"notify\":false");
    at = put(put(at, ",\"pushes\":\""), sim_pushes_names[event->pushes]);
    at = event->pushes != SIM_PUSHES_NONE ? put(at, "\",\"solid\":true") : put(at, "\",\"solid\":false");
    if (event->kind == SIM_SEPARATE)
        return put(put(put(at, ",\"reason\":\""), sim_reason_names[event->reason]), "\"}\n");
    at = put_vector(at, ",\"point\":[", event->impact.point);
    at = put_vector(at, ",\"normal\":[", event->impact.normal);
    at = sim_put_number(put(at, ",\"speed\":"), event->impact.speed);
    return put(sim_put_number(put(at, ",\"impulse\":"), event->impact.impulse), "}\n");
}

/* Text. */

/* Ends a cell that took `used` columns: up to `width`, and two more. */
static char *pad(char *at, size_t used, size_t width) {
    size_t spaces = 2 + (used < width ? width - used : 0);
    return (char *)memset(at, ' ', spaces) + spaces;
}

static char *put_right(char *at, uint64_t value, int places, size_t width) {
    char digits[SIM_NUMBER_ROOM];
    size_t length = (size_t)(sim_put_fixed(digits, value, places) - digits);
    for (; width > length; width--) *at++ = ' ';
    return mempcpy(at, digits, length);
}

/* Four significant digits or all the whole ones, to at most `places` after the point. */
static char *put_rounded(char *at, double value, int places) {
    double scale = 1;
    for (; places > 0 && fabs(value) * scale < 1000; places--) scale *= 10;
    return sim_put_number(at, round(value * scale) / scale);
}

static char *put_rounded_pair(char *at, cpVect vector, int places) {
    at = put_rounded(put(at, "("), vector.x, places);
    return put(put_rounded(put(at, ", "), vector.y, places), ")");
}

static bool shows_layer(const sim_label *label) {
    return label->layer && label->layer != label->body_name && label->layer != label->shape_name;
}

/* body.shape[layer] */
static char *put_label(char *at, const sim_label *label) {
    at = put_body(at, label, sim_put_terminal_text);
    if (label->shape_name) at = sim_put_terminal_text(put(at, "."), text_of(label->shape_name));
    return shows_layer(label) ? put(sim_put_terminal_text(put(at, "["), text_of(label->layer)), "]") : at;
}

static size_t label_width(const sim_label *label) {
    char unnamed[2 * SIM_NUMBER_ROOM];
    size_t width = label->body_name ? sim_terminal_width(text_of(label->body_name))
                                    : (size_t)(put_body(unnamed, label, NULL) - unnamed);
    if (label->shape_name) width += 1 + sim_terminal_width(text_of(label->shape_name));
    return shows_layer(label) ? width + 2 + sim_terminal_width(text_of(label->layer)) : width;
}

size_t sim_layout_fit(sim_layout *layout, const sim_label *label) {
    if (layout->label_width == 0) layout->label_width = NARROWEST_COLUMN;
    size_t width = label_width(label);
    if (width > layout->label_width && width <= WIDEST_COLUMN) layout->label_width = width;
    return width;
}

static char *put_text_impact(char *at, const sim_event *event) {
    char *cell = at;
    at = event->pushes == SIM_PUSHES_NONE ? put(at, "no push")
                                          : put_rounded(put(at, "impulse "), event->impact.impulse, 6);
    cell = pad(at, (size_t)(at - cell), strlen("impulse 0.1234"));
    at = put_rounded(put(cell, "speed "), event->impact.speed, 3);
    cell = pad(at, (size_t)(at - cell), strlen("speed -1.234"));
    at = put_rounded_pair(put(cell, "at "), event->impact.point, 3);
    at = pad(at, (size_t)(at - cell), strlen("at (123.4, -123.4)"));
    return put_rounded_pair(put(at, "normal "), event->impact.normal, 2);
}

char *sim_put_text_event(char *at, const sim_log_source *source, const sim_event *event, sim_layout *layout) {
    size_t a_width = sim_layout_fit(layout, &event->a), b_width = sim_layout_fit(layout, &event->b);
    if (source->number > 1) at = put(sim_put_whole(put(at, "world "), source->number), "  ");
    at = put_right(put(at, "step "), event->step, 0, 4);
    at = put(put_right(put(at, " "), (uint64_t)round(event->step * 1000.0 / source->hz), 3, 7), "s  ");
    const char *kind = sim_kind_names[event->kind];
    at = pad(put(at, kind), strlen(kind), strlen("separate"));
    at = pad(put_label(at, &event->a), a_width, layout->label_width);
    at = pad(put_label(at, &event->b), b_width, layout->label_width);
    at = event->kind == SIM_SEPARATE ? put(at, sim_reason_names[event->reason]) : put_text_impact(at, event);
    /* Under the other rule sets this would mark every contact with the ground, and tell nothing. */
    if (source->rules->one_sided && (event->pushes == SIM_PUSHES_A || event->pushes == SIM_PUSHES_B))
        at = put(put(at, "  pushes only "), sim_pushes_names[event->pushes]);
    return put(at, event->notify ? "\n" : "  silent\n");
}
