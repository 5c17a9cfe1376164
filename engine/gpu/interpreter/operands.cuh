/* How the machine reads programs and columns on the GPU. The includer first defines a `memory` with
 * `words` and `columns`. */
#ifndef GPU_INTERPRETER_OPERANDS_CUH
#define GPU_INTERPRETER_OPERANDS_CUH

typedef struct {
    const word *words, *instructions;
} program;

INLINE void prefetch_words(const word *words, uint32_t length) {
    if (lane_number() * 4 < length + 3) /* a 32-byte sector for each lane */
        asm volatile("prefetch.global.L1 [%0];" ::"l"(words + lane_number() * 4));
}

INLINE instruction opaque(instruction code) {
    instruction same = {opaque_number(code.head), opaque_number(code.index)};
    return same;
}

INLINE instruction load_instruction(const word *address) {
    uint2 loaded = __ldg((const uint2 *)address);
    instruction code = {loaded.x, loaded.y};
    return code;
}
INLINE real load_constant(const memory *at, uint32_t index) {
    return __ldg(&at->words[index].BY_PRECISION(float64, float32));
}
INLINE rows load_column(const memory *at, uint32_t index) {
    return load_packs((const pack *)(at->columns + (size_t)index * STRIP_BYTES));
}

#endif
