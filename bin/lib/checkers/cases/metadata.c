#include "checkers/cases/metadata.h"

#include <yaml.h>

/* NULL unless it is a scalar that says something. */
static const char *scalar_at(yaml_document_t *document, int index)
{
    const yaml_node_t *node = yaml_document_get_node(document, index);
    if (node->type != YAML_SCALAR_NODE)
        return NULL;
    const char *text = (const char *)node->data.scalar.value;
    bool is_null = node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                   (!*text || same(text, "~") || same(text, "null"));
    return is_null ? NULL : text;
}

static jv array_of(yaml_document_t *document, const yaml_node_t *node)
{
    jv array = jv_array();
    for (const yaml_node_item_t *item = node->data.sequence.items.start;
         item < node->data.sequence.items.top; item++)
        if (scalar_at(document, *item))
            json_append(&array, jv_string(scalar_at(document, *item)));
    return array;
}

static jv object_of(yaml_document_t *document, const yaml_node_t *node, bool is_top)
{
    jv object = jv_object();
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const char *key = scalar_at(document, pair->key), *text = scalar_at(document, pair->value);
        const yaml_node_t *value = yaml_document_get_node(document, pair->value);
        if (key && text)
            json_set_text(&object, key, text);
        else if (key && is_top && value->type == YAML_SEQUENCE_NODE)
            json_set(&object, key, array_of(document, value));
        else if (key && is_top && value->type == YAML_MAPPING_NODE)
            json_set(&object, key, object_of(document, value, false));
    }
    return object;
}

jv metadata_parse(struct text content, const char *path)
{
    yaml_parser_t parser;
    yaml_document_t document;
    if (!yaml_parser_initialize(&parser))
        die("out of memory");
    yaml_parser_set_input_string(&parser, (const unsigned char *)text_string(&content),
                                 content.size);
    if (!yaml_parser_load(&parser, &document))
        die("%s, line %zu: %s", path, parser.problem_mark.line + 1,
            parser.problem ? parser.problem : "out of memory");
    const yaml_node_t *root = yaml_document_get_root_node(&document);
    bool is_mapping = root && root->type == YAML_MAPPING_NODE;
    if (root && !is_mapping && (root->type != YAML_SCALAR_NODE || scalar_at(&document, 1)))
        die("%s must hold lines of the form `key: value`", path);
    jv metadata = is_mapping ? object_of(&document, root, true) : jv_object();
    yaml_document_delete(&document);
    yaml_parser_delete(&parser);
    return metadata;
}

struct list metadata_words(jv metadata, const char *key)
{
    jv value = json_get(metadata, key);
    if (json_is(value, JV_KIND_ARRAY))
        return json_to_list(jv_copy(value));
    /* The legacy format may give a validator's flags beside its name. */
    return list_words(json_text(value, json_get_text(value, "flags", "")));
}

struct comparison metadata_comparison(struct list flags, const char *where)
{
    struct comparison how = {.tokens = true, .plain_words = true, .ignore_case = true};
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i], *next = flags.items[i + 1];
        bool both = same(flag, "float_tolerance");
        bool absolute = both || same(flag, "float_absolute_tolerance");
        bool relative = both || same(flag, "float_relative_tolerance");
        double tolerance;
        if (same(flag, "case_sensitive")) {
            how.ignore_case = false;
        } else if (same(flag, "space_change_sensitive")) {
            how.gaps_count = true;
        } else if (!absolute && !relative) {
            die("%s: Kattis's default validator has no flag \"%s\"", where, flag);
        } else if (!next || !number_parse(next, &tolerance) || tolerance < 0) {
            die("%s: %s must be followed by a number, 0 or more", where, flag);
        } else {
            how.numeric = true;
            how.absolute = absolute ? tolerance : how.absolute;
            how.relative = relative ? tolerance : how.relative;
            i++;
        }
    }
    return how;
}
