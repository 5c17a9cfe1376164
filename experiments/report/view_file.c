/* Reads descriptions of figures and tables. */
#include "report/view.h"

#include "report/chart_script.h"
#include "report/wording.h"
#include "suite/config.h"
#include "suite/filter.h"
#include "suite/yaml_file.h"
#include "support/names.h"
#include "support/numbers.h"

#include <math.h>

typedef struct {
    yaml_file file;
    const study *from;
    bool is_users;
    GHashTable *names; /* of this file's views, with their kind */
} reader;

static void view_free(void *data) {
    view *self = data;
    g_clear_pointer(&self->filters, g_array_unref);
    g_ptr_array_unref(self->files);
    g_free(self);
}

GPtrArray *views_new(void) {
    return g_ptr_array_new_with_free_func(view_free);
}

/* Gives the error that has just been set its line, and is false. */
static bool failed_at(reader *in, const yaml_node_t *node) {
    yaml_locate(&in->file, node);
    return false;
}

/* ---- Keys ----------------------------------------------------------------------------------- */

static bool parse_keys(const char *text, key_set *keys, GError **error) {
    static const char *const group_names[] = {"file", "tuning", "workload", "none"};
    static const key_set groups[] = {KEY(KEY_SOURCE), TUNING_KEYS, WORKLOAD_KEYS, 0};
    const char *names[AXIS_COUNT + G_N_ELEMENTS(groups) + 1] = {0};
    for (axis_id axis = 0; axis < AXIS_COUNT; axis++) {
        names[axis] = axis_fields[axis].name;
        if (g_ascii_strcasecmp(text, axis_config_key(axis)) == 0)
            text = names[axis];
    }
    memcpy(names + AXIS_COUNT, group_names, sizeof group_names);
    int index = 0;
    if (!parse_name(names, "axis", text, &index, error))
        return false;
    *keys |= index < AXIS_COUNT ? KEY(index) : groups[index - AXIS_COUNT];
    return true;
}

static bool read_keys(reader *in, yaml_node_t *mapping, const char *key, key_set *keys) {
    yaml_node_t *list = yaml_find(&in->file, mapping, key);
    for (int i = 0; list && i < yaml_length(list); i++) {
        const yaml_node_t *item = yaml_item(&in->file, list, i);
        const char *text = yaml_text(&in->file, item, key);
        if (!text)
            return false;
        if (!parse_keys(text, keys, in->file.error))
            return failed_at(in, item);
    }
    return true;
}

static bool is_one_count(key_set keys) {
    int key = g_bit_nth_lsf(keys, -1);
    return key >= 0 && key < AXIS_COUNT && keys == KEY(key) &&
           axis_fields[key].type == FIELD_INTEGER;
}

static bool read_arrangement(reader *in, yaml_node_t *node, view *self) {
    const char *series = self->is_table ? "columns" : "series";
    const char *panels = self->is_table ? "headings" : "panels";
    if (!read_keys(in, node, "x", &self->x) || !read_keys(in, node, series, &self->series) ||
        !read_keys(in, node, panels, &self->panels))
        return false;
    self->has_series = yaml_find(&in->file, node, series) != NULL;
    self->has_panels = yaml_find(&in->file, node, panels) != NULL;
    if (self->draw == ABSENT)
        self->draw = is_one_count(self->x) ? DRAW_CURVES : DRAW_BARS;
    if (self->swept == ABSENT)
        self->swept = self->draw == DRAW_CURVES;
    if (self->draw == DRAW_CURVES && !is_one_count(self->x))
        return YAML_FAIL(&in->file, node, "curves need one `x` that is a count, such as rows");
    if (self->swept && !self->x)
        return YAML_FAIL(&in->file, node, "`swept` needs an `x`");
    if (self->draw == DRAW_BARS && !self->is_table && self->has_series)
        self->draw = DRAW_DOTS;
    if ((self->x & (self->series | self->panels)) || (self->series & self->panels))
        return YAML_FAIL(&in->file, node, "an axis can be in only one of `x`, `%s` and `%s`",
                         series, panels);
    return true;
}

/* ---- Quantities ----------------------------------------------------------------------------- */

static const char *const scale_names[] = {"linear", "log", NULL};

typedef struct {
    const char *metric, *baseline, *label;
    int64_t scale;
} quantity_text;

static const field_info quantity_fields[] = {
    TEXT_FIELD(quantity_text, metric), TEXT_FIELD(quantity_text, baseline),
    TEXT_FIELD(quantity_text, label), CHOICE_FIELD(quantity_text, scale, scale_names)};

/* `text` holds what the whole view says, which a mapping may override. */
static bool read_quantity(reader *in, yaml_node_t *node, quantity_text text, quantity *out) {
    yaml_file *file = &in->file;
    if (node->type != YAML_MAPPING_NODE && !(text.metric = yaml_text(file, node, "a metric")))
        return false;
    if (node->type == YAML_MAPPING_NODE &&
        !yaml_record(file, node, quantity_fields, G_N_ELEMENTS(quantity_fields), NULL, &text))
        return false;
    if (!text.metric)
        return YAML_FAIL(file, node, "`metric` is missing");
    if (!metric_find(in->from, text.metric, &out->metric, file->error))
        return failed_at(in, node);
    if (text.baseline && in->is_users &&
        !(text.baseline = study_find_evaluator(in->from, text.baseline, file->error)))
        return failed_at(in, node);
    out->baseline = out->metric.against ? text.baseline : NULL;
    out->label = text.label;
    if (text.scale == 0)
        out->metric.scale = SCALE_LINEAR;
    else if (text.scale == 1 && out->metric.scale == SCALE_LINEAR)
        out->metric.scale = SCALE_LOG;
    return true;
}

static bool read_quantities(reader *in, yaml_node_t *node, view *self) {
    yaml_file *file = &in->file;
    quantity_text shared = {.scale = ABSENT};
    for (size_t i = 0; i < G_N_ELEMENTS(quantity_fields); i++) {
        const field_info *field = &quantity_fields[i];
        const yaml_node_t *value = yaml_find(file, node, field->name);
        if (value && !yaml_field(file, value, field, &shared))
            return false;
    }
    const char *key = self->is_table ? "values" : "y";
    yaml_node_t *list = yaml_find(file, node, key);
    int most = self->is_table ? MOST_QUANTITIES : MOST_BAR_COLUMNS;
    if (!list || yaml_length(list) == 0 || yaml_length(list) > most)
        return YAML_FAIL(file, list ? list : node, "`%s` needs 1 to %d metrics", key, most);
    self->quantity_count = yaml_length(list);
    self->label = shared.label;
    shared.label = self->quantity_count == 1 ? shared.label : NULL;
    for (int i = 0; i < self->quantity_count; i++) {
        quantity *one = &self->quantities[i];
        if (!read_quantity(in, yaml_item(file, list, i), shared, one))
            return false;
        const metric *first = &self->quantities[0].metric;
        if (self->draw == DRAW_CURVES &&
            (g_strcmp0(one->metric.unit, first->unit) != 0 || one->metric.scale != first->scale))
            return YAML_FAIL(file, list,
                             "%s and %s differ in unit or scale, so they cannot share "
                             "an axis: give each a figure",
                             first->name, one->metric.name);
    }
    const yaml_node_t *having = yaml_find(file, node, "having");
    const char *name = having ? yaml_text(file, having, "having") : NULL;
    return !having || (name && (metric_find(in->from, name, &self->having, file->error) ||
                                failed_at(in, having)));
}

static bool read_range(reader *in, yaml_node_t *node, view *self) {
    yaml_node_t *list = yaml_find(&in->file, node, "range");
    if (!list)
        return true;
    bool valid = yaml_length(list) == 2;
    for (int i = 0; valid && i < 2; i++) {
        const char *text = yaml_text(&in->file, yaml_item(&in->file, list, i), "range");
        if (!text)
            return false;
        valid = parse_double(text, &self->range[i]) && fabs(self->range[i]) <= 1e30;
    }
    if (!valid || self->range[0] >= self->range[1])
        return YAML_FAIL(&in->file, list,
                         "`range` needs two rising numbers up to 1e30, as in [0.5, 2]");
    for (int i = 0; i < self->quantity_count; i++)
        if (self->range[0] < 1e-30 && self->quantities[i].metric.scale != SCALE_LINEAR)
            return YAML_FAIL(&in->file, list,
                             "a logarithmic axis starts above 0: raise it, or add `scale: linear`");
    return true;
}

/* ---- Filters -------------------------------------------------------------------------------- */

static bool add_file_filter(reader *in, view *self, const char *label) {
    g_autoptr(GPtrArray) sources = group_points(in->from->points, KEY(KEY_SOURCE));
    g_autofree const char **names = g_new0(const char *, sources->len + 1);
    for (guint i = 0; i < sources->len; i++)
        names[i] = POINT_AT(GROUP_AT(sources, i), 0)->source;
    int index = 0;
    if (!parse_name(names, "file", label, &index, in->file.error))
        return false;
    g_ptr_array_add(self->files, (void *)names[index]);
    return true;
}

static bool add_filter(reader *in, view *self, const char *key, const char *value) {
    GError **error = in->file.error;
    if (g_ascii_strcasecmp(key, "file") == 0)
        return add_file_filter(in, self, value);
    self->with_fits |= g_str_equal(key, "output") && g_str_equal(value, "fit");
    key_set keys = 0;
    if (in->is_users && parse_keys(key, &keys, NULL) && keys == KEY(AXIS_EVALUATOR) &&
        !(value = study_find_evaluator(in->from, value, error)))
        return false;
    g_autoptr(GArray) one = filters_parse(interned("%s=%s", key, value), error);
    if (one)
        g_array_append_vals(self->filters, one->data, one->len);
    if (one && g_ascii_strcasecmp(key, "sweep") == 0 && self->tunings == ABSENT)
        self->tunings = TUNINGS_ALL;
    return one != NULL;
}

static bool read_filters(reader *in, yaml_node_t *node, view *self) {
    yaml_file *file = &in->file;
    yaml_node_t *only = yaml_find(file, node, "only");
    if (only && only->type != YAML_MAPPING_NODE)
        return YAML_FAIL(file, only, "`only` needs axes with values, as in {set: gp}");
    for (int i = 0; only && i < yaml_pairs(only); i++) {
        const char *key = yaml_text(file, yaml_key(file, only, i), "a key");
        g_autoptr(GPtrArray) values = g_ptr_array_new();
        if (!key || !yaml_texts(file, yaml_value(file, only, i), key, values))
            return false;
        for (guint at = 0; at < values->len; at++)
            if (!add_filter(in, self, key, g_ptr_array_index(values, at)))
                return failed_at(in, yaml_value(file, only, i));
    }
    if (self->tunings == ABSENT)
        self->tunings = self->draw == DRAW_ABLATION ? TUNINGS_ALL : TUNINGS_LISTED;
    return true;
}

/* ---- Views ---------------------------------------------------------------------------------- */

static const char *const drawing_names[] = {"curves", "bars", "dots", "ablation", NULL};
static const char *const tunings_names[] = {"listed", "usual", "other", "all", NULL};
static const char *const rows_names[] = {"every-n", "largest-n", "extreme-n", NULL};

/* Tables have the first six. */
enum { TABLE_FIELDS = 6 };
static const field_info view_fields[] = {TEXT_FIELD(view, name),
                                         TEXT_FIELD(view, caption),
                                         TEXT_FIELD(view, needs),
                                         CHOICE_FIELD(view, tunings, tunings_names),
                                         CHOICE_FIELD(view, at, rows_names),
                                         FIELD_INFO(view, mean, FIELD_CHOICE, NULL, flag_names),
                                         CHOICE_FIELD(view, draw, drawing_names),
                                         CHOICE_FIELD(view, by_quality, flag_names),
                                         CHOICE_FIELD(view, swept, flag_names)};

/* A name becomes that of files, which stand beside the report's own and its continued figures. */
static bool check_name(reader *in, const yaml_node_t *node, const view *self) {
    static const char *const documents[] = {"index", "chapter", "macros", NULL};
    if (!self->name)
        return YAML_FAIL(&in->file, node, "`name` is missing");
    if (!g_regex_match_simple("^[A-Za-z0-9][A-Za-z0-9_-]{0,59}\\z", self->name, 0, 0))
        return YAML_FAIL(&in->file, node, "a name is up to 60 letters, digits, '-' and '_'");
    if (g_regex_match_simple("-[0-9]$", self->name, 0, 0))
        return YAML_FAIL(&in->file, node,
                         "a name cannot end in a hyphen and one digit, as continued figures do");
    if (find_name(documents, self->name) >= 0 ||
        (!self->is_table && chart_is_shared_script(self->name)))
        return YAML_FAIL(&in->file, node, "the name '%s' is that of one of the report's own files",
                         self->name);
    if (!g_hash_table_add(in->names, (void *)interned("%d %s", self->is_table, self->name)))
        return YAML_FAIL(&in->file, node, "the name '%s' is given twice", self->name);
    return true;
}

static bool read_view(reader *in, yaml_node_t *node, bool is_table, GPtrArray *views) {
    static const char *const figure_keys[] = {"x",        "y",      "series", "panels",
                                              "only",     "having", "label",  "scale",
                                              "baseline", "range",  NULL};
    static const char *const table_keys[] = {"values", "columns",  "headings", "only",
                                             "having", "baseline", NULL};
    view *self = g_new(view, 1);
    *self = (view){.is_table = is_table,
                   .with_fits = in->is_users,
                   .draw = ABSENT,
                   .tunings = ABSENT,
                   .swept = ABSENT,
                   .at = ABSENT,
                   .filters = filters_parse("", NULL),
                   .files = g_ptr_array_new(),
                   .range = {NAN, NAN}};
    g_ptr_array_add(views, self);
    if (!yaml_record(&in->file, node, view_fields,
                     is_table ? TABLE_FIELDS : G_N_ELEMENTS(view_fields),
                     is_table ? table_keys : figure_keys, self) ||
        !check_name(in, node, self) || !read_arrangement(in, node, self) ||
        !read_quantities(in, node, self) || !read_range(in, node, self) ||
        !read_filters(in, node, self))
        return false;
    if (!self->needs && in->is_users)
        self->needs =
            interned("cells that pass its filters and have %s%s", self->quantities[0].metric.name,
                     self->swept ? " at two or more values of its `x`" : "");
    for (guint i = 0; i + 1 < views->len; i++) {
        const view *earlier = g_ptr_array_index(views, i);
        if (earlier->name == self->name && earlier->is_table == is_table)
            g_ptr_array_remove_index(views, i);
    }
    return true;
}

bool views_read(GPtrArray *views, const char *path, bool is_users, const study *from,
                GError **error) {
    static const char *const lists[] = {"figures", "tables", NULL};
    const char *text = config_load_text(path, error);
    if (!text)
        return false;
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    reader in = {.from = from, .is_users = is_users, .names = names};
    yaml_node_t *root = yaml_open(&in.file, path, text, error);
    bool read = root && yaml_record(&in.file, root, NULL, 0, lists, NULL);
    for (int kind = 0; read && lists[kind]; kind++) {
        yaml_node_t *list = yaml_find(&in.file, root, lists[kind]);
        for (int i = 0; read && list && i < yaml_length(list); i++)
            read = read_view(&in, yaml_item(&in.file, list, i), kind == 1, views);
    }
    yaml_close(&in.file);
    return read;
}
