#include "reading.h"

#include <string.h>

enum { MOST_EXPRESSIONS = 8 };

static const double primes[VARIABLES] = {2, 3, 5, 7, 11, 13};
static const double hundreds[] = {100, 200, 300, 400, 500, 600, 700, 800};

const we_matrix row_of_primes = {.values = primes, .rows = 1, .variables = VARIABLES};

static const char *label_of(const we_expressions *expressions) {
    return expressions->texts && expressions->texts[0] ? expressions->texts[0] : "an array";
}

double value_of(we_expressions expressions, int variables) {
    we_error error;
    we_matrix row = {.values = primes, .rows = 1, .variables = variables};
    double results[MOST_EXPRESSIONS];
    assert_in_range(expressions.count, 1, MOST_EXPRESSIONS);
    OK(we_evaluate_cpu(subject.engine, &expressions, &row, hundreds, results, &error));
    return results[0];
}

void assert_value(we_expressions expressions, int variables, double expected) {
    double result = value_of(expressions, variables);
    if (!same_bits(result, expected))
        fail_msg("%s gave %.17g, not %.17g", label_of(&expressions), result, expected);
}

we_error error_of(we_expressions expressions, const char *mention) {
    we_error error;
    if (we_explain(&expressions, VARIABLES, 0, &error) == WE_OK)
        fail_msg("%s was accepted", label_of(&expressions));
    g_autofree char *cause = g_strndup(error.message, strcspn(error.message, "\n"));
    if (!strstr(cause, mention))
        fail_msg("the error for %s does not mention %s: %s", label_of(&expressions), mention,
                 cause);
    return error;
}
