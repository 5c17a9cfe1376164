/* Operands on which implementations of an operator tend to go wrong. */
#ifndef TESTS_ENGINE_OPERANDS_H
#define TESTS_ENGINE_OPERANDS_H

#include "suite.h"

typedef struct {
    int digits;
    int least_exponent;    /* of the smallest subnormal */
    int overflow_exponent; /* the first power of two that is infinite */
} number_format;

extern const number_format number_formats[2]; /* by we_precision */

enum { SPECIAL_COUNT = 32, KIND_LENGTH = 512 };
double special_value(int index, const number_format *format);

typedef struct {
    GRand *random;
    const number_format *format;
    int kind;    /* a source takes its kinds of operands in turn */
    int index;   /* within the kind, below KIND_LENGTH */
    double a, b; /* the answer, which the caller rounds to the format */
} operand_request;

typedef void operand_source(operand_request *request);

operand_source any_operands, ordinary_operands, cancelling_operands, product_operands,
    quotient_operands, root_operands, power_operands, exponential_operands, logarithm_operands,
    angle_operands, unit_operands, integer_operands, error_function_operands, gamma_operands,
    remainder_operands;

/* These have one kind, with operands between 1/4 and 1. */
operand_source nearly_tied_quotient, nearly_tied_root;

#endif
