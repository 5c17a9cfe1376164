/* Rows are written a group at a time, so that only one group's texts are ever in memory. */
#include "commands/fit_output.h"

#include "inputs/buffer.h"
#include "support/csv_field.h"
#include "support/numbers.h"
#include "support/parallel.h"

#include <inttypes.h>
#include <stdlib.h>

enum { GROUP_ROWS = 1 << 13, PIECE_ROWS = 128 };

/* Consecutive rows of the output, by column. */
typedef struct {
    int64_t count;
    int64_t lines[GROUP_ROWS];
    double losses[GROUP_ROWS];
    const char *statuses[GROUP_ROWS];
    int32_t iterations[GROUP_ROWS];
    hvl_t parameters[GROUP_ROWS], standard_errors[GROUP_ROWS]; /* a length and a pointer */
    char *texts[GROUP_ROWS];                                   /* with the values written in */
} row_group;

static void row_group_free(row_group *group) {
    for (int64_t row = 0; row < group->count; row++)
        free(group->texts[row]);
    g_free(group);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(row_group, row_group_free)

static bool gather_group(const fit_output *output, row_group *group, GError **error) {
    const problem *input = output->task->input;
    const we_fit_result *found = &output->found;
    g_autofree const char **texts = g_new(const char *, group->count);
    g_autofree int64_t *counts = g_new(int64_t, group->count);
    g_auto(buffer) values = {0};
    for (int64_t row = 0; row < group->count; row++) {
        int64_t index = output->order[output->written + row], offset = output->offsets[index];
        texts[row] = input->expressions.texts[index];
        counts[row] = input->expressions.parameter_counts[index];
        group->lines[row] = input->lines[index];
        group->losses[row] = found->losses[index];
        group->statuses[row] = we_fit_status_name(found->statuses[index]);
        group->iterations[row] = found->iterations[index];
        group->parameters[row] = (hvl_t){counts[row], found->parameters + offset};
        if (found->standard_errors)
            group->standard_errors[row] = (hvl_t){counts[row], found->standard_errors + offset};
        if (!buffer_append(&values, found->parameters + offset, counts[row] * sizeof(double)))
            return OUT_OF_MEMORY(error, output->task->file.path);
    }
    we_expressions chosen = input->expressions;
    chosen.count = group->count;
    chosen.texts = texts;
    chosen.parameter_counts = counts;
    we_error failure;
    return we_format(&chosen, input->x.variables, values.data, true, group->texts, &failure) ==
               WE_OK ||
           FAIL(error, "%s", failure.message);
}

static void append_vector(GString *out, const hvl_t *vector) {
    g_string_append(out, ",\"[");
    for (size_t i = 0; i < vector->len; i++) {
        if (i > 0)
            g_string_append(out, ", ");
        append_number(out, ((const double *)vector->p)[i]);
    }
    g_string_append(out, "]\"");
}

static GString *format_row(const row_group *group, int64_t row, bool standard_errors) {
    GString *out = g_string_new(NULL);
    char loss[NUMBER_BYTES];
    format_double(loss, group->losses[row]);
    g_string_printf(out, "%" PRId64 ",%s,%s,%" PRId32, group->lines[row], loss,
                    group->statuses[row], group->iterations[row]);
    append_vector(out, &group->parameters[row]);
    g_string_append_c(out, ',');
    append_csv_text(out, group->texts[row]);
    if (standard_errors)
        append_vector(out, &group->standard_errors[row]);
    return g_string_append_c(out, '\n');
}

typedef struct {
    const row_group *group;
    bool standard_errors;
    GString **rows;
} csv_rows;

static void format_rows(void *context, int64_t first, int64_t end) {
    const csv_rows *self = context;
    for (int64_t row = first; row < end; row++)
        self->rows[row] = format_row(self->group, row, self->standard_errors);
}

static bool write_csv(const fit_output *output, const row_group *group, GError **error) {
    output_file *file = &output->task->file;
    bool standard_errors = output->found.standard_errors;
    if (output->written == 0)
        fprintf(file->stream, "line,mse,status,iterations,parameters,expression%s\n",
                standard_errors ? ",standard_errors" : "");
    g_autofree GString **rows = g_new(GString *, group->count);
    parallel_for(group->count, PIECE_ROWS, format_rows, &(csv_rows){group, standard_errors, rows});
    for (int64_t row = 0; row < group->count; row++) {
        fwrite(rows[row]->str, 1, rows[row]->len, file->stream);
        g_string_free(rows[row], true);
    }
    return (fflush(file->stream) == 0 && !ferror(file->stream)) || output_failure(file, error);
}

/* The first group makes the dataset, with room for all rows. */
static bool write_column(const fit_output *output, const char *name, hid_t type, hsize_t count,
                         const void *values) {
    hsize_t rows = output->rows, first = output->written;
    g_auto(hdf5_id) whole = H5Screate_simple(1, &rows, NULL);
    g_auto(hdf5_id) part = H5Screate_simple(1, &count, NULL);
    g_auto(hdf5_id) dataset = first == 0 ? H5Dcreate2(output->hdf5_file, name, type, whole,
                                                      H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)
                                         : H5Dopen2(output->hdf5_file, name, H5P_DEFAULT);
    return dataset >= 0 &&
           H5Sselect_hyperslab(whole, H5S_SELECT_SET, &first, NULL, &count, NULL) >= 0 &&
           H5Dwrite(dataset, type, part, whole, H5P_DEFAULT, values) >= 0;
}

static bool write_hdf5(fit_output *output, const row_group *group, GError **error) {
    hdf5_start();
    output_file *file = &output->task->file;
    if (output->written == 0)
        output->hdf5_file = H5Fcreate(file->temporary, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    g_auto(hdf5_id) vector = H5Tvlen_create(H5T_NATIVE_DOUBLE);
    g_auto(hdf5_id) text = H5Tcopy(H5T_C_S1);
    H5Tset_size(text, H5T_VARIABLE);
    H5Tset_cset(text, H5T_CSET_UTF8);
    hsize_t count = group->count;
    bool written = write_column(output, "line", H5T_NATIVE_INT64, count, group->lines) &&
                   write_column(output, "mse", H5T_NATIVE_DOUBLE, count, group->losses) &&
                   write_column(output, "status", text, count, group->statuses) &&
                   write_column(output, "iterations", H5T_NATIVE_INT32, count, group->iterations) &&
                   write_column(output, "parameters", vector, count, group->parameters) &&
                   write_column(output, "expression", text, count, group->texts) &&
                   (!output->found.standard_errors ||
                    write_column(output, "standard_errors", vector, count, group->standard_errors));
    if (!written || output->written + group->count == output->rows) {
        written &= H5Fclose(output->hdf5_file) >= 0;
        output->hdf5_file = H5I_INVALID_HID;
    }
    return written || output_failure(file, error);
}

bool write_fits(fit_output *output, int64_t end, GError **error) {
    while (output->written < end) {
        g_autoptr(row_group) group = g_new0(row_group, 1);
        group->count = MIN(end - output->written, GROUP_ROWS);
        if (!gather_group(output, group, error) ||
            !(output->task->hdf5 ? write_hdf5(output, group, error)
                                 : write_csv(output, group, error)))
            return false;
        output->written += group->count;
    }
    return output->written < output->rows || output_commit(&output->task->file, error);
}
