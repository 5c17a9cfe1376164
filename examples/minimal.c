#include <stdio.h>
#include <warpeval.h>

int main(void) {
    double x[] = {1, 2, 3, 4}, p[] = {10}, y[2]; /* two rows of two variables */
    we_expressions exprs = {.count = 1, .texts = (const char *[]){"p1 * x1 + x2"}};
    we_error error;
    if (we_evaluate_cpu(NULL, &exprs, &(we_matrix){x, .rows = 2, .variables = 2}, p, y, &error))
        return fprintf(stderr, "%s\n", error.message), 1;
    printf("%g %g\n", y[0], y[1]); /* 12 34 */
}
