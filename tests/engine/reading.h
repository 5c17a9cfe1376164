/* What the tests of the language share: one row of data, one vector of parameters, and checks of
 * what an expression gives on them. */
#ifndef TESTS_ENGINE_READING_H
#define TESTS_ENGINE_READING_H

#include "suite.h"

enum { VARIABLES = 6 };

/* The variables are 2, 3, 5, 7, 11, 13, and the parameters 100, 200, 300 and so on. */
extern const we_matrix row_of_primes;

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define TEXT(text, ...) ((we_expressions){.count = 1, .texts = (const char *[]){text}, __VA_ARGS__})
#define JULIA(text) TEXT(text, .dialect = NULL)

/* Of the first expression, on the first `variables` primes. */
double value_of(we_expressions expressions, int variables);
void assert_value(we_expressions expressions, int variables, double expected);

/* The first expression must be refused, with `mention` in the first line of the message. */
we_error error_of(we_expressions expressions, const char *mention);

#endif
