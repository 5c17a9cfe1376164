/* Threads gather pieces of a block into row order, as text or as raw values, and the pieces are
 * written in turn. An HDF5 file gets its structure first, with one contiguous
 * dataset left unwritten; the values then stream into that gap like any others. */
#include "commands/eval_output.h"

#include "inputs/buffer.h"
#include "support/hdf5_id.h"
#include "support/numbers.h"
#include "support/parallel.h"

#include <inttypes.h>

enum { PIECES = 64, PIECE_CELLS = 1 << 14, PIECE_BYTES = PIECE_CELLS * NUMBER_BYTES };

/* Without `values`, only the room is set aside. *offset tells where it is. */
static bool add_dataset(hid_t file, const char *name, hid_t type, int rank, const hsize_t *shape,
                        const void *values, haddr_t *offset) {
    g_auto(hdf5_id) space = H5Screate_simple(rank, shape, NULL);
    g_auto(hdf5_id) properties = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_alloc_time(properties, H5D_ALLOC_TIME_EARLY);
    g_auto(hdf5_id) dataset =
        H5Dcreate2(file, name, type, space, H5P_DEFAULT, properties, H5P_DEFAULT);
    *offset = H5Dget_offset(dataset);
    return dataset >= 0 &&
           (!values || H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
}

static bool write_hdf5(task *output, const double *losses, GError **error) {
    hdf5_start();
    const problem *input = output->input;
    const hsize_t shape[] = {input->x.rows, input->expressions.count}, *count = &shape[1];
    hid_t file = H5Fcreate(output->file.temporary, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    hid_t real = output->precision == WE_FLOAT32 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
    haddr_t offset = 0;
    bool written = file >= 0 &&
                   add_dataset(file, "line", H5T_NATIVE_INT64, 1, count, input->lines, &offset) &&
                   (losses ? add_dataset(file, "mse", H5T_NATIVE_DOUBLE, 1, count, losses, &offset)
                           : add_dataset(file, "result", real, 2, shape, NULL, &offset));
    if (!written || H5Fclose(file) < 0)
        return output_failure(&output->file, error);
    return losses || input->x.rows == 0 ||
           fseeko(output->file.stream, (off_t)offset, SEEK_SET) == 0 ||
           output_failure(&output->file, error);
}

bool begin_matrix(task *output, GError **error) {
    if (output->hdf5)
        return write_hdf5(output, NULL, error);
    int64_t count = output->input->expressions.count;
    for (int64_t index = 0; index < count; index++)
        fprintf(output->file.stream, "line_%" PRId64 "%c", output->input->lines[index],
                index + 1 < count ? ',' : '\n');
    return true;
}

/* Cells `first` to `end`, counted along the rows. Returns the bytes made. */
static size_t gather_piece(const task *output, const void *block, int64_t rows, int64_t first,
                           int64_t end, void *piece) {
    bool single = output->precision == WE_FLOAT32;
    const float *floats = block;
    const double *doubles = block;
    int64_t count = output->input->expressions.count, row = first / count, column = first % count;
    char *text = piece;
    for (int64_t cell = 0; cell < end - first; cell++) {
        int64_t at = column * rows + row;
        if (++column == count) {
            column = 0;
            row++;
        }
        if (output->hdf5 && single) {
            ((float *)piece)[cell] = floats[at];
        } else if (output->hdf5) {
            ((double *)piece)[cell] = doubles[at];
        } else {
            text += single ? format_float(text, floats[at]) : format_double(text, doubles[at]);
            *text++ = column == 0 ? '\n' : ',';
        }
    }
    return output->hdf5 ? (end - first) * (single ? sizeof *floats : sizeof *doubles)
                        : (size_t)(text - (char *)piece);
}

/* Up to PIECES pieces of a block, from the cell `first` on. */
typedef struct {
    const task *output;
    const void *block;
    int64_t rows, first;
    char *room; /* PIECE_BYTES for each piece */
    size_t sizes[PIECES];
} piece_group;

static void gather_pieces(void *context, int64_t first, int64_t end) {
    piece_group *group = context;
    int64_t piece = first / PIECE_CELLS;
    group->sizes[piece] =
        gather_piece(group->output, group->block, group->rows, group->first + first,
                     group->first + end, group->room + piece * PIECE_BYTES);
}

bool write_block(task *output, const void *block, int64_t rows, GError **error) {
    int64_t cells = rows * output->input->expressions.count;
    g_autofree char *room = g_try_malloc((MIN(cells, PIECES * PIECE_CELLS) + 1) * NUMBER_BYTES);
    if (!room)
        return OUT_OF_MEMORY(error, output->file.path);
    piece_group group = {.output = output, .block = block, .rows = rows, .room = room};
    for (; group.first < cells; group.first += PIECES * PIECE_CELLS) {
        int64_t count = MIN(cells - group.first, PIECES * PIECE_CELLS);
        parallel_for(count, PIECE_CELLS, gather_pieces, &group);
        for (int64_t piece = 0; piece * PIECE_CELLS < count; piece++)
            if (fwrite(room + piece * PIECE_BYTES, 1, group.sizes[piece], output->file.stream) !=
                group.sizes[piece])
                return output_failure(&output->file, error);
    }
    return true;
}

bool write_losses(task *output, const double *losses, GError **error) {
    if (output->hdf5)
        return write_hdf5(output, losses, error);
    fputs("line,mse\n", output->file.stream);
    for (int64_t index = 0; index < output->input->expressions.count; index++) {
        char text[NUMBER_BYTES];
        format_double(text, losses[index]);
        fprintf(output->file.stream, "%" PRId64 ",%s\n", output->input->lines[index], text);
    }
    return true;
}
