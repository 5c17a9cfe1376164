#include "suite/data_recipe.h"

#include "suite/random.h"

#include <math.h>

enum { STREAM_VALUES = 1 << 16, NORMAL_CUT = 6 };

value_range data_recipe_range(const data_recipe *recipe) {
    double reach = NORMAL_CUT * recipe->deviation;
    return recipe->distribution == DATA_NORMAL
               ? (value_range){recipe->mean - reach, recipe->mean + reach}
               : (value_range){recipe->low, recipe->high};
}

static void fill_randomly(const data_recipe *recipe, random_purpose purpose, int64_t count,
                          double *values) {
    value_range range = data_recipe_range(recipe);
#pragma omp parallel for if (count > STREAM_VALUES)
    for (int64_t first = 0; first < count; first += STREAM_VALUES) {
        g_autoptr(gsl_rng) random = random_stream(recipe->seed, purpose, first / STREAM_VALUES);
        for (int64_t i = first; i < MIN(count, first + STREAM_VALUES); i++) {
            double value;
            if (recipe->distribution == DATA_NORMAL) {
                value = recipe->mean + gsl_ran_gaussian_ziggurat(random, recipe->deviation);
            } else { /* one draw has only 32 bits */
                double fraction = gsl_rng_uniform(random);
                fraction += gsl_rng_uniform(random) * 0x1p-32;
                value = range.low + fraction * (range.high - range.low);
            }
            values[i] = CLAMP(value, range.low, range.high);
        }
    }
}

static void fill_grid(const data_recipe *recipe, int64_t rows, double *values) {
    int64_t side = llround(pow((double)rows, 1.0 / (double)recipe->variables));
    side += pow((double)side, (double)recipe->variables) < (double)rows;
#pragma omp parallel for if (rows > STREAM_VALUES)
    for (int64_t row = 0; row < rows; row++)
        for (int64_t variable = 0, rest = row; variable < recipe->variables;
             variable++, rest /= side)
            values[row * recipe->variables + variable] =
                recipe->low +
                ((double)(rest % side) + 0.5) / (double)side * (recipe->high - recipe->low);
}

void generate_variables(const data_recipe *recipe, int64_t rows, double *values) {
    if (recipe->distribution == DATA_GRID)
        fill_grid(recipe, rows, values);
    else
        fill_randomly(recipe, STREAM_VARIABLES, rows * recipe->variables, values);
}

void generate_target(const data_recipe *recipe, int64_t rows, double *target) {
    data_recipe noise = {.distribution = DATA_NORMAL, .deviation = 1, .seed = recipe->seed};
    if (isnan(recipe->target))
        fill_randomly(&noise, STREAM_TARGET, rows, target);
    else
        for (int64_t row = 0; row < rows; row++)
            target[row] = recipe->target;
}
