/* Each meaning follows the source file that is named beside it. A definition copies an argument
 * wherever it uses it, so these use each as seldom as they can. */
#include "language/dialects.h"

#include <stdio.h>
#include <string.h>

prelude common_prelude = {
    "+ add plus", "- sub", "* mul mult", "^ pow", "min Min", "max Max", "mod Mod", "abs Abs ABS",
    "sqrt √ Sqrt SQRT safe_sqrt", "cbrt ∛ Cbrt cuberoot CUBEROOT", "inv Recip",
    "square abs2 sqr Square SQR", "cube Cube CUBE", "ceil ceiling", "exp Exp EXP", "log ln Log LOG",
    "sin Sin SIN", "cos Cos COS", "tan Tan TAN", "sinh Sinh", "cosh Cosh", "tanh Tanh TANH",
    "asin ASin arcsin safe_asin", "acos ACos arccos safe_acos", "atan ATan arctan", "atan2 arctan2",
    "asinh ASinh arcsinh", "acosh ACosh arccosh safe_acosh", "atanh ATanh arctanh safe_atanh",
    "erf ERF", "gamma GAMMA", "digamma PSI",
    /* Julia */
    "exp2(a) = 2^a", "exp10(a) = 10^a", "trunc(a) = sign(a) * floor(abs(a))",
    "rem(a, b) = sign(a) * mod(abs(a), abs(b))",
    /* Operon, and srtree's Data/SRTree/Eval.hs */
    "aq(a, b) = a / sqrt(1 + b^2)", "aq AQ", "logabs(a) = log(abs(a))", "logabs log_abs LogAbs",
    "sqrtabs(a) = sqrt(abs(a))", "sqrtabs sqrt_abs SqrtAbs", "powabs(a, b) = abs(a)^b",
    "powabs pow_abs", "Id(a) = a",
    /* PySR's export_sympy.py */
    "log2_abs(a) = log2(abs(a))", "log10_abs(a) = log10(abs(a))", "log1p_abs(a) = log1p(abs(a))",
    "acosh_abs(a) = acosh(abs(a) + 1)", "atanh_clip(a) = atanh(mod(a + 1, 2) - 1)",
    /* SymbolicRegression.jl's Operators.jl. Dividing by a comparison gives NaN where it fails. */
    "relu(a) = cond(a, a)", "less(a, b) = greater(b, a)",
    "greater_equal(a, b) = (1 - greater(b, a)) * greater(abs(a) + abs(b), -1)",
    "less_equal(a, b) = greater_equal(b, a)",
    "logical_or(a, b) = max(greater(a, 0), greater(b, 0))",
    "logical_and(a, b) = min(greater(a, 0), greater(b, 0))", "safe_log(a) = log(a / greater(a, 0))",
    "safe_log2(a) = log2(a / greater(a, 0))", "safe_log10(a) = log10(a / greater(a, 0))",
    "safe_log1p(a) = log1p(a / greater(a, -1))",
    "safe_pow(a, b) = a^b - 0 / max(greater(abs(a), 0), 1 - greater(0, b))", NULL};

/* Julia's `div` truncates, and no tool means that, so only the tools' dialects have one. */
static prelude julia = {NULL}, srtree = {"/ div", NULL};

/* interpreter/backend/, whose minimum and maximum ignore a second operand that is NaN. */
static prelude operon = {
    "/ div", "min(a, b) = min(a, cond(greater(Inf, b), b) - (1 - inv(greater(Inf, b))))",
    "max(a, b) = max(a, cond(greater(b, -Inf), b) - (inv(greater(b, -Inf)) - 1))", NULL};

/* SymbolicRegression.jl's Operators.jl: it prints its safe operators under the plain names. */
static prelude symbolic_regression = {"/ div",
                                      "safe_log log",
                                      "safe_log2 log2",
                                      "safe_log10 log10",
                                      "safe_log1p log1p",
                                      "safe_pow ^ pow",
                                      "gamma(a) = gamma(a) + 0 * gamma(a)",
                                      NULL};

/* fitting/sympy_symbols.py, as fitting/likelihood.py applies it */
static prelude esr = {"/ div", "sqrtabs sqrt", "logabs log", "powabs pow", "exp10 tenexp", NULL};

/* functions.py. Adding 0.0 takes the sign off a zero. */
static prelude gplearn = {
    "div(a, b) = cond(greater(abs(b), 0.001), a / b) - (greater(abs(b), 0.001) - 1)",
    "log(a) = cond(greater(abs(a), 0.001), log(abs(a))) + 0.0",
    "inv(a) = cond(greater(abs(a), 0.001), inv(a)) + 0.0", "sqrtabs sqrt", NULL};

/* SymbolicDataAnalysisExpressionTreeLinearInterpreter.cs. True is 1 and false is -1. */
static prelude heuristiclab = {"/ div",
                               "POW(a, b) = a^round(b)",
                               "ROOT(a, b) = a^(1 / round(b))",
                               "NORM(a) = erfc(-a / sqrt(2)) / 2",
                               "IF(c, a, b) = cond(c, a) + cond(1 - greater(c, 0), b)",
                               "GT(a, b) = 2 * greater(a, b) - 1",
                               "LT(a, b) = GT(b, a)",
                               "NOT(a) = 1 - 2 * greater(a, 0)",
                               "POW ^ pow",
                               "ROOT root",
                               "NORM norm",
                               "IF if",
                               "GT gt",
                               "LT lt",
                               "NOT not",
                               "PSI psi",
                               NULL};

const dialect dialects[DIALECT_COUNT] = {
    {{"julia", 'x', 'p', 1, false}, .prelude = julia},
    {{"operon", 'X', 'p', 1, false}, .prelude = operon},
    {{"pysr", 'x', 'p', 0, false},
     symbolic_regression,
     .bare_negatives = true,
     .names_result = true},
    {{"srtree", 'x', 't', 0, true}, srtree, .bare_negatives = true},
    {{"esr", 'x', 'a', 0, false}, .prelude = esr},
    {{"gplearn", 'X', 'p', 0, false}, .prelude = gplearn},
    {{"heuristiclab", 'x', 'p', 1, false}, heuristiclab, .bare_negatives = true},
    {{"symbolicregression", 'x', 'p', 1, false},
     symbolic_regression,
     .bare_negatives = true,
     .names_result = true},
};

const we_dialect *we_dialect_at(int index) {
    return index >= 0 && index < DIALECT_COUNT ? &dialects[index].public : NULL;
}

const dialect *find_dialect_named(const char *name, we_error *error) {
    for (int i = 0; i < DIALECT_COUNT; i++)
        if (!name || strcmp(name, dialects[i].public.name) == 0)
            return &dialects[i];
    char known[256];
    for (int i = 0, used = 0; i < DIALECT_COUNT; i++)
        used += snprintf(known + used, sizeof known - used, " %s", dialects[i].public.name);
    set_error(error, WE_ERROR_ARGUMENT, "unknown dialect '%.80s'; there are:%s", name, known);
    return NULL;
}
