/* nvJitLink compiles every function of a module, called or not, and the whole frame takes it as
 * long as thirty expressions. So the frame is cut into its functions, as nvcc lays them out, and
 * only those that the cases reach are kept. */
#include "transpiler/frame.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FUNCTIONS = 128, MAX_NAME = 160 };

typedef struct {
    const char *start, *end;
    char call[MAX_NAME]; /* its name and a comma, as a call has them */
    bool reached;
} function;

typedef struct {
    function items[MAX_FUNCTIONS];
    int count;
} functions;

/* A definition ends with a brace in the first column, and a declaration with a semicolon there. */
static const char *end_of(const char *at) {
    while ((at = strchr(at, '\n')) && *++at != '}' && *at != ';')
        ;
    return at ? at + 1 : NULL;
}

static void list_functions(const char *frame, functions *found) {
    found->count = 0;
    for (const char *at = frame; found->count < MAX_FUNCTIONS && (at = strstr(at, "\n.func "));) {
        const char *name = strchr(at, ')'), *end = end_of(at + 1);
        if (!name || !end)
            return;
        name += 2;
        function *each = &found->items[found->count++];
        *each = (function){.start = at, .end = end};
        snprintf(each->call, sizeof each->call, "%.*s,", (int)strcspn(name, "(\n"), name);
        at = end;
    }
}

static void reach_from(functions *all, const char *code, size_t length) {
    for (function *each = all->items; each < all->items + all->count; each++)
        if (!each->reached && memmem(code, length, each->call, strlen(each->call))) {
            each->reached = true;
            reach_from(all, each->start, (size_t)(each->end - each->start));
        }
}

static void write_between(text *out, const functions *all, const char *from, const char *to) {
    for (const function *each = all->items; each < all->items + all->count; each++)
        if (!each->reached && each->start >= from && each->end <= to) {
            emit(out, "%.*s", (int)(each->start - from), from);
            from = each->end;
        }
    emit(out, "%.*s", (int)(to - from), from);
}

void write_framed(text *out, const char *frame, const char *cases) {
    static const char mark[] = "EXPRESSIONS_GO_HERE;";
    functions all;
    list_functions(frame, &all);
    reach_from(&all, cases, strlen(cases));
    const char *middle = strstr(frame, mark), *kernel = strstr(frame, "\n.visible .entry");
    reach_from(&all, kernel, (size_t)(end_of(kernel + 1) - kernel));
    write_between(out, &all, frame, middle);
    emit(out, "%s", cases);
    write_between(out, &all, middle + strlen(mark), middle + strlen(middle));
}
