#include "suite/evaluators.h"

#include "suite/field.h"
#include "support/names.h"

const char *const device_names[] = {[DEVICE_CPU] = "cpu", [DEVICE_GPU] = "gpu", NULL};

const char *known_evaluators[MAX_EVALUATORS + 1] = {
    [WE_CPU] = "cpu", [WE_INTERPRETER] = "interpreter", [WE_TRANSPILER] = "transpiler"};

bool evaluator_admit(const char *name, GError **error) {
    if (find_name(known_evaluators, name) >= 0)
        return true;
    guint count = g_strv_length((char **)known_evaluators);
    if (count == MAX_EVALUATORS)
        return FAIL(error, "one command can handle at most %d evaluators", MAX_EVALUATORS);
    known_evaluators[count] = g_intern_string(name);
    return true;
}

bool evaluator_is_built_in(int64_t evaluator) {
    return evaluator < BUILT_IN_EVALUATORS;
}

int64_t built_in_device(int64_t evaluator) {
    static const device_kind devices[BUILT_IN_EVALUATORS] = {
        [WE_CPU] = DEVICE_CPU, [WE_INTERPRETER] = DEVICE_GPU, [WE_TRANSPILER] = DEVICE_GPU};
    return evaluator_is_built_in(evaluator) ? (int64_t)devices[evaluator] : ABSENT;
}
