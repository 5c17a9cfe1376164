/* The values of all a thread's rows, as one. Include a header of lanes first. */
#ifndef KERNEL_BUNDLE_H
#define KERNEL_BUNDLE_H

typedef struct {
    real row[ROWS];
} rows;

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define EACH_ROW(i) UNROLLED for (int i = 0; i < ROWS; i++)

INLINE rows on_every_row(real value) {
    rows all;
    EACH_ROW (i)
        all.row[i] = value;
    return all;
}

#endif
