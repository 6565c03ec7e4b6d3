#include "base/number_text.h"

#include <locale.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define STB_SPRINTF_IMPLEMENTATION
#define STB_SPRINTF_STATIC
#define STB_SPRINTF_NOUNALIGNED
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_sprintf.h>

__extension__ typedef unsigned __int128 wide;

/* The last `count` digits of the value, with leading zeros. Returns the digits above them. */
static inline uint64_t fill_digits(char *at, uint64_t value, int count) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324252627282930313233"
                                "34353637383940414243444546474849505152535455565758596061626364656667"
                                "6869707172737475767778798081828384858687888990919293949596979899";
    for (; count >= 2; count -= 2, value /= 100) memcpy(at + count - 2, pairs + value % 100 * 2, 2);
    if (count == 0) return value;
    *at = (char)('0' + value % 10);
    return value / 10;
}

static inline int count_digits(uint64_t value) {
    int count = 1;
    for (; value >= 10000; value /= 10000) count += 4;
    return count + (value >= 10) + (value >= 100) + (value >= 1000);
}

char *sim_put_whole(char *at, uint64_t value) {
    int count = count_digits(value);
    fill_digits(at, value, count);
    return at + count;
}

char *sim_put_fixed(char *at, uint64_t value, int places) {
    if (places == 0) return sim_put_whole(at, value);
    int count = count_digits(value), whole = count > places ? count - places : 1;
    fill_digits(at, fill_digits(at + whole + 1, value, places), whole);
    at[whole] = '.';
    return at + whole + 1 + places;
}

static uint64_t power_of_five(int exponent) {
    uint64_t power = 1;
    for (uint64_t square = 5; exponent > 0; exponent /= 2, square *= square)
        if (exponent % 2) power *= square;
    return power;
}

/* The fewest digits that read back as `value`, which is from 1e-9 to 1e15. In that range, the value and the
 * points halfway to its two neighbours can be scaled to 17 digits exactly in 128 bits. Any decimal between
 * those points will do, so digits are dropped while one is left. */
static char *put_shortest(char *at, double value) {
    const uint64_t leading_bit = UINT64_C(1) << 52;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int exponent = (int)(bits >> 52) - 1023;
    uint64_t fraction = bits % leading_bit;
    int places = 16 - ((int)(exponent * 0.30102999566398120 + 100) - 100); /* floor(exponent * log10(2)) */
    int shift = 54 - exponent - places;
    wide quarter = power_of_five(places); /* of the gap to the next double */
    wide scaled = quarter * 4 * (leading_bit + fraction);

    uint64_t below = (uint64_t)((scaled - quarter * (fraction == 0 ? 1 : 2)) >> shift);
    uint64_t highest = (uint64_t)((scaled + quarter * 2 - 1) >> shift);
    uint64_t digits = (uint64_t)(scaled >> shift);
    bool round_up = (scaled >> (shift - 1)) & 1;
    for (; places > 0 && highest / 10 > below / 10; places--) {
        round_up = digits % 10 >= 5;
        digits /= 10, below /= 10, highest /= 10;
    }
    if (digits == below || (round_up && digits < highest)) digits++;
    return sim_put_fixed(at, digits, places);
}

static bool reads_back(const char *text, double value) {
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    if (!plain) return false;
    bool same = strtod_l(text, NULL, plain) == value;
    freelocale(plain);
    return same;
}

/* 17 digits always read back. A number that someone typed, such as 1e-12, does so in 15, and then the two
 * digits after those are near 00 or 99. */
static char *put_with_exponent(char *at, double value) {
    char exact[SIM_NUMBER_ROOM], brief[SIM_NUMBER_ROOM], *text = exact;
    stbsp_sprintf(exact, "%.16e", value);
    if (strchr("0189", exact[16])) {
        stbsp_sprintf(brief, "%.14e", value);
        if (reads_back(brief, value)) text = brief;
    }
    const char *exponent = strchr(text, 'e'), *end = exponent;
    while (end[-1] == '0') end--;
    if (end[-1] == '.') end--;
    return mempcpy(mempcpy(at, text, (size_t)(end - text)), exponent, strlen(exponent));
}

char *sim_put_number(char *at, double value) {
    if (value < 0) *at++ = '-';
    value = fabs(value);
    if (value < 1e15 && value == (double)(uint64_t)value) return sim_put_whole(at, (uint64_t)value);
    if (value < 1e15 && value >= 1e-9) return put_shortest(at, value);
    return put_with_exponent(at, value);
}
