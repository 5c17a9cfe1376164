/* Lists the costly, parameter-free subtrees of a sample, sorts them to count how many different
 * expressions hold each, and keeps those that save most. Copies of one expression count once.
 * The choice changes only speed, never a result, so a sample is enough. */
#include "program/common.h"

enum { SAMPLE_EXPRESSIONS = 512, SAMPLE_NODES = 50000, COSTLY_WORK = 7 };

/* A column pays for its memory traffic if about this many expressions, and this share, use it. */
enum { MIN_USERS = 8, MIN_SAMPLED_USERS = 3, MIN_USERS_PER_THOUSAND = 8 };

typedef struct {
    subtree key;
    uint64_t origin; /* a hash of the expression's tree */
    int64_t saving;
} candidate;

typedef ARRAY_OF(candidate) candidates;

static bool is_costly(const node *root) {
    if (arity_of(root->op) == 0)
        return false;
    return is_small_power(root) ? root[-1].value < 0 : operator_table[root->op].work >= COSTLY_WORK;
}

static bool qualifies(const node *root, bool is_base) {
    int size = subtree_size(root);
    if (size > MAX_COMMON_NODES || !(is_base || is_costly(root)))
        return false;
    bool varies = false;
    for (const node *each = root - size + 1; each <= root; each++) {
        if (each->op == OP_PARAMETER)
            return false;
        varies |= each->op == OP_VARIABLE;
    }
    return varies;
}

static bool matches(const subtree *key, const node *root, bool is_base) {
    return key->count == subtree_size(root) && key->is_base == is_base &&
           key->nodes[key->count - 1].op == root->op &&
           memcmp(key->nodes, root - key->count + 1, key->count * sizeof(node)) == 0;
}

static uint32_t next_bucket(uint32_t bucket) {
    return (bucket + 1) % (1 << COMMON_TABLE_BITS);
}

int search_common(const common_subtrees *common, const node *root, bool is_base) {
    for (uint32_t at = common_bucket(root, is_base); common->table[at]; at = next_bucket(at))
        if (matches(&common->subtrees[common->table[at] - 1], root, is_base))
            return common->first_columns[common->table[at] - 1];
    return NOT_COMMON;
}

static void add_common(common_subtrees *common, const subtree *key) {
    uint32_t at = common_bucket(&key->nodes[key->count - 1], key->is_base);
    while (common->table[at])
        at = next_bucket(at);
    common->table[at] = (uint8_t)(common->count + 1);
    common->first_columns[common->count] = (uint8_t)common->columns;
    common->subtrees[common->count++] = *key;
    common->columns += 1 + key->is_base;
}

static bool consider(candidates *found, const node *root, bool is_base, uint64_t origin) {
    if (!qualifies(root, is_base))
        return true;
    if (!RESERVE(*found, found->count + 1))
        return false;
    int size = subtree_size(root);
    candidate *added = &found->items[found->count++];
    *added = (candidate){.key = {.count = size, .is_base = is_base}, .origin = origin};
    memcpy(added->key.nodes, root - size + 1, size * sizeof(node));
    return true;
}

static bool collect(candidates *found, const tree *expression) {
    uint64_t origin = 0;
    for (int64_t i = 0; i < expression->nodes.count; i++) {
        uint64_t halves[2];
        memcpy(halves, &expression->nodes.items[i], sizeof halves);
        origin = hash_of(origin ^ origin >> 29 ^ halves[0], 64) + halves[1];
    }
    for (int64_t i = 0; i < smaller(expression->nodes.count, SAMPLE_NODES); i++) {
        const node *root = &expression->nodes.items[i];
        if (!consider(found, root, false, origin) ||
            (root->op == OP_POWER && !is_small_power(root) &&
             !consider(found, first_operand(root), true, origin)))
            return false;
    }
    return true;
}

static int compare_keys(const candidate *a, const candidate *b) {
    return memcmp((const char *)&a->key, (const char *)&b->key, sizeof a->key);
}

static int by_key_and_origin(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    int order = compare_keys(a, b);
    return order ? order : (a->origin > b->origin) - (a->origin < b->origin);
}

static int by_saving(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return a->saving != b->saving ? (a->saving < b->saving ? 1 : -1) : compare_keys(a, b);
}

/* Leaves one candidate for each subtree that has enough users, with its saving per column. */
static void count_users(candidates *found, int64_t sampled, int64_t expressions) {
    qsort(found->items, (size_t)found->count, sizeof(candidate), by_key_and_origin);
    int64_t kept = 0;
    for (int64_t first = 0, next = 0; first < found->count; first = next) {
        candidate chosen = found->items[first];
        int64_t users = 1;
        for (next++; next < found->count && compare_keys(&chosen, &found->items[next]) == 0; next++)
            users += found->items[next].origin != found->items[next - 1].origin;
        if (users < MIN_SAMPLED_USERS || users * expressions < MIN_USERS * sampled ||
            users * 1000 < MIN_USERS_PER_THOUSAND * sampled)
            continue;
        const subtree *key = &chosen.key;
        chosen.saving =
            users * operator_table[key->is_base ? OP_EXP : key->nodes[key->count - 1].op].work;
        found->items[kept++] = chosen;
    }
    found->count = kept;
    qsort(found->items, (size_t)found->count, sizeof(candidate), by_saving);
}

bool choose_common(const source *input, int max_columns, common_subtrees *common, we_error *error) {
    *common = (common_subtrees){0};
    int64_t expressions = input->expressions.count;
    if (expressions < MIN_USERS || max_columns == 0)
        return true;
    int64_t wanted = smaller(expressions, SAMPLE_EXPRESSIONS), sampled = 0;
    candidates found = {0};
    tree expression = {0};
    bool ok = true;
    for (int64_t nodes = 0; ok && sampled < wanted && nodes < SAMPLE_NODES; sampled++) {
        int64_t index = sampled * expressions / wanted;
        if (parse_expression(input, index, &expression, error))
            ok = collect(&found, &expression);
        else if (error->status == WE_ERROR_AMBIGUOUS)
            break; /* lowering will report it */
        else
            ok = error->status != WE_ERROR_MEMORY;
        nodes += expression.nodes.count;
    }
    if (ok && found.count > 0)
        count_users(&found, sampled, expressions);
    for (int64_t i = 0; ok && i < found.count; i++) {
        const subtree *key = &found.items[i].key;
        if (common->columns + 1 + key->is_base <= smaller(max_columns, MAX_COMMON_COLUMNS))
            add_common(common, key);
    }
    free(found.items);
    free(expression.nodes.items);
    return ok || OUT_OF_MEMORY(error);
}
