#include "suite/data_recipe.h"

#include "suite/random.h"
#include "support/parallel.h"

#include <math.h>

enum { STREAM_VALUES = 1 << 16, NORMAL_CUT = 6 };

value_range data_recipe_range(const data_recipe *recipe) {
    double reach = NORMAL_CUT * recipe->deviation;
    return recipe->distribution == DATA_NORMAL
               ? (value_range){recipe->mean - reach, recipe->mean + reach}
               : (value_range){recipe->low, recipe->high};
}

typedef struct {
    const data_recipe *recipe;
    double *values;
    random_purpose purpose; /* of random values */
    int64_t side;           /* of a grid */
} filling;

static void draw_stream(void *context, int64_t first, int64_t end) {
    const filling *work = context;
    const data_recipe *recipe = work->recipe;
    value_range range = data_recipe_range(recipe);
    g_autoptr(gsl_rng) random = random_stream(recipe->seed, work->purpose, first / STREAM_VALUES);
    for (int64_t i = first; i < end; i++) {
        double value;
        if (recipe->distribution == DATA_NORMAL) {
            value = recipe->mean + gsl_ran_gaussian_ziggurat(random, recipe->deviation);
        } else { /* one draw has only 32 bits */
            double fraction = gsl_rng_uniform(random);
            fraction += gsl_rng_uniform(random) * 0x1p-32;
            value = range.low + fraction * (range.high - range.low);
        }
        work->values[i] = CLAMP(value, range.low, range.high);
    }
}

static void fill_randomly(const data_recipe *recipe, random_purpose purpose, int64_t count,
                          double *values) {
    parallel_for(count, STREAM_VALUES, draw_stream,
                 &(filling){.recipe = recipe, .values = values, .purpose = purpose});
}

static void fill_grid_rows(void *context, int64_t first, int64_t end) {
    const filling *work = context;
    const data_recipe *recipe = work->recipe;
    int64_t side = work->side;
    for (int64_t row = first; row < end; row++)
        for (int64_t variable = 0, rest = row; variable < recipe->variables;
             variable++, rest /= side)
            work->values[row * recipe->variables + variable] =
                recipe->low +
                ((double)(rest % side) + 0.5) / (double)side * (recipe->high - recipe->low);
}

static void fill_grid(const data_recipe *recipe, int64_t rows, double *values) {
    int64_t side = llround(pow((double)rows, 1.0 / (double)recipe->variables));
    side += pow((double)side, (double)recipe->variables) < (double)rows;
    parallel_for(rows, STREAM_VALUES, fill_grid_rows,
                 &(filling){.recipe = recipe, .values = values, .side = side});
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
