/* Numbers and names as the log writes them. */
#include "base/hash.h"
#include "base/number_text.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEXT(literal) ((sim_text){literal, sizeof(literal) - 1})

static uint64_t random_bits(uint64_t index) {
    return sim_hash(1, &index, sizeof index);
}

/* From 1e-10 to 1e16, where nearly all of a log's numbers lie. */
static double random_usual(uint64_t index) {
    uint64_t bits = random_bits(index);
    return ldexp(1 + (double)(bits >> 12) / 0x1p52, (int)(bits % 88) - 34);
}

static const char *written(double value) {
    static char text[SIM_NUMBER_ROOM + 1];
    *sim_put_number(text, value) = '\0';
    return text;
}

static void assert_reads_back(double value) {
    if (strtod(written(value), NULL) != value) fail_msg("%a was written as %s", value, written(value));
}

static void usual_numbers_are_plain_decimals(void **state) {
    (void)state;
    assert_string_equal(written(0), "0");
    assert_string_equal(written(-0.0), "0");
    assert_string_equal(written(-900), "-900");
    assert_string_equal(written(0.05), "0.05");
    assert_string_equal(written(-100.25), "-100.25");
    assert_string_equal(written(0.1 + 0.2), "0.30000000000000004");
    assert_string_equal(written(1.0 / 60), "0.016666666666666666");
    assert_string_equal(written(1e-9), "0.000000001");
    assert_string_equal(written(1e-12), "1e-12");
    assert_string_equal(written(-2.5e20), "-2.5e+20");
    assert_string_equal(written(0x1p-60), "8.6736173798840355e-19");
}

static void random_doubles_read_back_exactly(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 200000; i++) {
        uint64_t bits = random_bits(i);
        double any;
        memcpy(&any, &bits, sizeof any);
        if (isfinite(any)) assert_reads_back(any);
        assert_reads_back(random_usual(i));
    }
}

static void assert_neighbourhood_reads_back(double value) {
    assert_reads_back(value);
    assert_reads_back(-nextafter(value, 0));
    assert_reads_back(nextafter(value, DBL_MAX));
}

static void powers_and_their_neighbours_read_back_exactly(void **state) {
    (void)state;
    for (int exponent = -1074; exponent <= 1023; exponent++)
        assert_neighbourhood_reads_back(ldexp(1, exponent));
    for (int exponent = -323; exponent <= 308; exponent++) assert_neighbourhood_reads_back(pow(10, exponent));
    assert_neighbourhood_reads_back(DBL_MAX);
}

static void no_shorter_decimal_reads_back(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 30000; i++) {
        double value = random_usual(i);
        const char *point = strchr(written(value), '.');
        if (!point || value < 1e-9 || value >= 1e15) continue;
        char shorter[64];
        (void)snprintf(shorter, sizeof shorter, "%.*f", (int)strlen(point) - 2, value);
        if (strtod(shorter, NULL) == value) fail_msg("%s would do for %s", shorter, written(value));
    }
}

static void assert_name(sim_text name, const char *json, const char *terminal, size_t width) {
    char text[256];
    char *end = sim_put_json_text(text, name);
    assert_true((size_t)(end - text) <= SIM_ESCAPE_ROOM * name.length);
    *end = '\0';
    assert_string_equal(text, json);
    *sim_put_terminal_text(text, name) = '\0';
    assert_string_equal(text, terminal);
    assert_int_equal(sim_terminal_width(name), width);
}

static void names_in_any_script_stay_as_they_are(void **state) {
    (void)state;
    assert_name(TEXT(""), "", "", 0);
    assert_name(TEXT("caisse é"), "caisse é", "caisse é", 8);
    assert_name(TEXT("e\xcc\x81"), "e\xcc\x81", "e\xcc\x81", 1);
    assert_name(TEXT("木箱🐦"), "木箱🐦", "木箱🐦", 6);
}

static void quotes_and_controls_are_escaped(void **state) {
    (void)state;
    assert_name(TEXT("\"\\"), "\\\"\\\\", "\"\\", 2);
    assert_name(TEXT("\n\r\t"), "\\n\\r\\t", "\\n\\r\\t", 6);
    assert_name(TEXT("\0\x1b[\x7f"), "\\u0000\\u001b[\\u007f", "\\x00\\x1b[\\x7f", 13);
    assert_name(TEXT("\xc2\x9b"), "\\u009b", "\\xc2\\x9b", 8);
    assert_name(TEXT("\xe2\x80\xa8"), "\\u2028", "\\xe2\\x80\\xa8", 12);
}

static void bad_utf8_is_replaced_byte_by_byte(void **state) {
    (void)state;
    assert_name(TEXT("caf\xe9!"), "caf\\ufffd!", "caf\\xe9!", 8);
    assert_name(TEXT("\xe6\x9c"), "\\ufffd\\ufffd", "\\xe6\\x9c", 8);
    assert_name(TEXT("\xc0\xa2"), "\\ufffd\\ufffd", "\\xc0\\xa2", 8);
    assert_name(TEXT("\xed\xa0\x80"), "\\ufffd\\ufffd\\ufffd", "\\xed\\xa0\\x80", 12);
    assert_name(TEXT("\xf4\x90\x80\x80"), "\\ufffd\\ufffd\\ufffd\\ufffd", "\\xf4\\x90\\x80\\x80", 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_numbers_are_plain_decimals),
        cmocka_unit_test(random_doubles_read_back_exactly),
        cmocka_unit_test(powers_and_their_neighbours_read_back_exactly),
        cmocka_unit_test(no_shorter_decimal_reads_back),
        cmocka_unit_test(names_in_any_script_stay_as_they_are),
        cmocka_unit_test(quotes_and_controls_are_escaped),
        cmocka_unit_test(bad_utf8_is_replaced_byte_by_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
