#include "base/text.h"

#include <stdbool.h>
#include <stdint.h>

#define BAD_UTF8 UINT32_MAX

typedef struct {
    uint32_t code;
    size_t size;
} character;

typedef struct {
    uint32_t first, last;
} code_range;

/* Each list is in order, and ends in zeros. The widths cover the main blocks. */
static const code_range controls[] = {{0x00, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {0}};
static const code_range no_width[] = {{0x0300, 0x036F}, {0x0483, 0x0489},
                                      {0x0591, 0x05BD}, {0x0610, 0x061A},
                                      {0x064B, 0x065F}, {0x0900, 0x0902},
                                      {0x093C, 0x093C}, {0x0941, 0x0948},
                                      {0x094D, 0x094D}, {0x0E31, 0x0E31},
                                      {0x0E34, 0x0E3A}, {0x0E47, 0x0E4E},
                                      {0x1160, 0x11FF}, {0x1AB0, 0x1AFF},
                                      {0x1DC0, 0x1DFF}, {0x200B, 0x200F},
                                      {0x20D0, 0x20FF}, {0x3099, 0x309A},
                                      {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F},
                                      {0xFEFF, 0xFEFF}, {0}};
static const code_range double_width[] = {{0x1100, 0x115F},
                                          {0x2E80, 0x303E},
                                          {0x3041, 0xA4CF},
                                          {0xAC00, 0xD7A3},
                                          {0xF900, 0xFAFF},
                                          {0xFE30, 0xFE6F},
                                          {0xFF01, 0xFF60},
                                          {0xFFE0, 0xFFE6},
                                          {0x1F300, 0x1F64F},
                                          {0x1F680, 0x1F6FF},
                                          {0x1F900, 0x1FAFF},
                                          {0x20000, 0x3FFFD},
                                          {0}};

static bool holds(const code_range *ranges, uint32_t code) {
    for (; ranges->last != 0; ranges++)
        if (code <= ranges->last) return code >= ranges->first;
    return false;
}

/* Overlong forms, surrogates and codes past U+10FFFF are bad, one byte at a time. */
static inline character character_at(sim_text text, size_t index) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const character bad = {BAD_UTF8, 1};
    const unsigned char *bytes = (const unsigned char *)text.text + index;
    if (bytes[0] < 0x80) return (character){bytes[0], 1};
    size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || size > text.length - index) return bad;
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return bad;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool valid = code >= least[size] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return valid ? (character){code, size} : bad;
}

static inline bool is_harmless(uint32_t code) {
    if (code >= ' ' && code <= '~') return true;
    return code != BAD_UTF8 && !holds(controls, code);
}

/* What follows the backslash, for the characters that both JSON and Lua have a letter for. Else 0. */
static char escape_letter(uint32_t code) {
    return (char)(code == '\n' ? 'n' : code == '\r' ? 'r' : code == '\t' ? 't' : 0);
}

static char *put_escape(char *at, char letter, uint32_t code, int hex_digits) {
    *at++ = '\\';
    *at++ = letter;
    while (hex_digits-- > 0) *at++ = "0123456789abcdef"[code >> 4 * hex_digits & 15];
    return at;
}

static char *put_bytes(char *at, const char *bytes, size_t size) {
    while (size-- > 0) *at++ = *bytes++;
    return at;
}

char *sim_put_json_text(char *at, sim_text text) {
    for (size_t i = 0; i < text.length;) {
        character next = character_at(text, i);
        if (next.code == '"' || next.code == '\\')
            at = put_escape(at, (char)next.code, 0, 0);
        else if (is_harmless(next.code))
            at = put_bytes(at, text.text + i, next.size);
        else if (escape_letter(next.code))
            at = put_escape(at, escape_letter(next.code), 0, 0);
        else
            at = put_escape(at, 'u', next.code == BAD_UTF8 ? 0xFFFD : next.code, 4);
        i += next.size;
    }
    return at;
}

char *sim_put_terminal_text(char *at, sim_text text) {
    for (size_t i = 0; i < text.length;) {
        character next = character_at(text, i);
        if (is_harmless(next.code))
            at = put_bytes(at, text.text + i, next.size);
        else if (escape_letter(next.code))
            at = put_escape(at, escape_letter(next.code), 0, 0);
        else
            for (size_t j = i; j < i + next.size; j++)
                at = put_escape(at, 'x', (unsigned char)text.text[j], 2);
        i += next.size;
    }
    return at;
}

size_t sim_terminal_width(sim_text text) {
    size_t width = 0;
    for (size_t i = 0; i < text.length;) {
        character next = character_at(text, i);
        if (is_harmless(next.code))
            width += holds(no_width, next.code) ? 0 : holds(double_width, next.code) ? 2 : 1;
        else
            width += escape_letter(next.code) ? 2 : 4 * next.size;
        i += next.size;
    }
    return width;
}
