/* The C library picks its maths by CPU, and the last bit differs. Defined here, these functions take its
 * place for Lua, Chipmunk and carom alike. SLEEF's `cinz` forms give the same bits everywhere, within one
 * unit in the last place of the true value. */
#include <sleef.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default"), used))

#define FROM_SLEEF(name)                                                                                     \
    EXPORTED double name(double x) {                                                                         \
        return Sleef_cinz_##name##d1_u10purec(x);                                                            \
    }

FROM_SLEEF(sin)
FROM_SLEEF(cos)
FROM_SLEEF(tan)
FROM_SLEEF(asin)
FROM_SLEEF(acos)
FROM_SLEEF(sinh)
FROM_SLEEF(cosh)
FROM_SLEEF(tanh)
FROM_SLEEF(log)
FROM_SLEEF(log2)
FROM_SLEEF(log10)

EXPORTED double atan2(double y, double x) {
    return Sleef_cinz_atan2d1_u10purec(y, x);
}

/* Only bodies turn by this, not `math`. It may be off by 3.5 units in the last place, and takes half the
 * time. */
EXPORTED void sincos(double x, double *sine, double *cosine) {
    Sleef_double_2 both = Sleef_cinz_sincosd1_u35purec(x);
    *sine = both.x;
    *cosine = both.y;
}

/* Chipmunk calls `pow` and `exp` for every joint in every step, with the same few arguments. */
enum { MEMO_BITS = 6 };
typedef struct {
    uint64_t x, y;
    double result;
    bool filled;
} memo[1 << MEMO_BITS];

static double remembered(memo known, double x, double y, double (*compute)(double, double)) {
    uint64_t x_bits = 0, y_bits = 0;
    memcpy(&x_bits, &x, sizeof x);
    memcpy(&y_bits, &y, sizeof y);
    size_t i = ((x_bits ^ (y_bits >> 1)) * UINT64_C(0x9E3779B97F4A7C15)) >> (64 - MEMO_BITS);
    if (!known[i].filled || known[i].x != x_bits || known[i].y != y_bits) {
        known[i].x = x_bits;
        known[i].y = y_bits;
        known[i].result = compute(x, y);
        known[i].filled = true;
    }
    return known[i].result;
}

/* `x ^ 0.5` is a common way to write a square root, which is exact on every CPU and much quicker. */
EXPORTED double pow(double x, double y) {
    static memo known;
    return y == 0.5 && x > 0 ? __builtin_sqrt(x) : remembered(known, x, y, Sleef_cinz_powd1_u10purec);
}

static double exp_of_first(double x, double unused) {
    (void)unused;
    return Sleef_cinz_expd1_u10purec(x);
}

EXPORTED double exp(double x) {
    static memo known;
    return remembered(known, x, 0, exp_of_first);
}
