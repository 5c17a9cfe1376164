#include "entrants/greeting.h"

#include "entrants/postfix.h"
#include "suite/axes.h"
#include "support/names.h"

static void add_choices(GString *line, const char *key, const char *const *names, unsigned bits) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; names[i]; i++)
        if (bits & 1U << i)
            g_string_append_printf(list, "%s%s", list->len ? "," : "", names[i]);
    line_add(line, key, "%s", list->str);
}

void greeting_write(GString *line, const we_entrant *interface) {
    g_autofree char *operators = g_strjoinv(",", (char **)interface->operators);
    g_string_append(line, "ready");
    line_add(line, "interface", "%d", interface->interface);
    line_add(line, "version", "%s", interface->version ? interface->version : "");
    line_add(line, "device", "%s", device_names[interface->on_gpu ? DEVICE_GPU : DEVICE_CPU]);
    add_choices(line, "precisions", precision_names, interface->precisions);
    add_choices(line, "outputs", cell_output_names, interface->outputs);
    line_add(line, "operators", "%s", operators);
}

static bool read_list(char *const *line, const char *key, GStrv *items, GError **error) {
    const char *list = line_field(line, key);
    if (list)
        split_names(list, items);
    return (list && **items) || FAIL(error, "it does not say its `%s`", key);
}

static bool read_choices(char *const *line, const char *key, const char *const *names,
                         unsigned *bits, GError **error) {
    g_auto(GStrv) items = NULL;
    if (!read_list(line, key, &items, error))
        return false;
    for (char **item = items; *item; item++) {
        int index;
        if (!parse_name(names, key, *item, &index, error))
            return false;
        *bits |= 1U << index;
    }
    return true;
}

bool greeting_read(char *const *line, we_entrant *interface, GError **error) {
    const char *number = line_field(line, "interface"), *version = line_field(line, "version");
    if (strcmp(line[0], "ready") != 0)
        return FAIL(error, "its first line starts with '%.40s', not with `ready` and a tab",
                    line[0]);
    if (!number || g_ascii_strtoll(number, NULL, 10) != WE_ENTRANT_INTERFACE)
        return FAIL(error, "its first line needs interface=%d", WE_ENTRANT_INTERFACE);
    unsigned devices = 0;
    if (!read_choices(line, "device", device_names, &devices, error) ||
        !read_choices(line, "precisions", precision_names, &interface->precisions, error) ||
        !read_choices(line, "outputs", cell_output_names, &interface->outputs, error) ||
        !read_list(line, "operators", (GStrv *)&interface->operators, error))
        return false;
    interface->interface = WE_ENTRANT_INTERFACE;
    interface->version = version && *version ? g_intern_string(version) : NULL;
    interface->on_gpu = devices & 1U << DEVICE_GPU;
    for (const char *const *name = interface->operators; *name; name++)
        if (!find_operator(*name))
            return FAIL(error, "it lists '%s', which is no operator of warpeval's", *name);
    return true;
}
