#include "class/gradescope.h"

#include <string.h>
#include <yaml.h>

enum { DEEPEST = 200 };

struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *label;
    jv anchors;
};

/* Real exports can hold a stray end-of-document line between two submissions. */
static void blank_document_ends(struct text yaml)
{
    for (char *at = yaml.data; (at = strstr(at, "\n...")); at++)
        if (!at[4] || at[4] == '\n' || at[4] == '\r')
            memcpy(at + 1, "#  ", 3);
}

static yaml_event_type_t advance(struct reader *reader)
{
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        die("%s, line %zu: %s", reader->label, reader->parser.problem_mark.line + 1,
            reader->parser.problem);
    return reader->event.type;
}

static bool is_wanted(const char *key, int depth)
{
    /* "utc" is where Ruby keeps a time that it wrote as an object. */
    return depth == 0 || strstr(" submitters created_at name sid email utc ", format(" %s ", key));
}

static jv scalar_of(struct reader *reader, bool keep)
{
    const char *anchor = (const char *)reader->event.data.scalar.anchor;
    const char *text = (const char *)reader->event.data.scalar.value;
    bool is_null =
        reader->event.data.scalar.plain_implicit && (same(text, "~") || same(text, "null"));
    jv value = (keep || anchor) && !is_null ? jv_string(text) : jv_null();
    if (anchor)
        json_set(&reader->anchors, anchor, value);
    return value;
}

/* The node that starts at the current event, or null if it is not to be kept. */
static jv read_node(struct reader *reader, bool keep, int depth)
{
    yaml_event_type_t type = reader->event.type;
    if (type == YAML_SCALAR_EVENT)
        return scalar_of(reader, keep);
    if (type == YAML_ALIAS_EVENT)
        return jv_copy(json_get(reader->anchors, (const char *)reader->event.data.alias.anchor));
    if (depth > DEEPEST)
        die("%s, line %zu: nested more than %d deep", reader->label,
            reader->event.start_mark.line + 1, DEEPEST);
    jv node = !keep ? jv_null() : type == YAML_MAPPING_START_EVENT ? jv_object() : jv_array();
    while (advance(reader) != YAML_MAPPING_END_EVENT &&
           reader->event.type != YAML_SEQUENCE_END_EVENT) {
        jv first = read_node(reader, keep, depth + 1);
        if (type == YAML_SEQUENCE_START_EVENT) {
            node = keep ? jv_array_append(node, first) : node;
            continue;
        }
        const char *key = json_text(first, "");
        key += *key == ':';
        bool wanted = keep && is_wanted(key, depth);
        advance(reader);
        jv value = read_node(reader, wanted, depth + 1);
        if (wanted)
            json_set(&node, key, value);
        jv_free(first);
    }
    return node;
}

jv gradescope_metadata(struct text yaml, const char *label)
{
    struct reader reader = {.label = label, .anchors = jv_object()};
    jv all = jv_object();
    blank_document_ends(yaml);
    if (!yaml_parser_initialize(&reader.parser))
        die("out of memory");
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)yaml.data, yaml.size);
    while (advance(&reader) != YAML_STREAM_END_EVENT)
        if (reader.event.type == YAML_MAPPING_START_EVENT)
            all = jv_object_merge(all, read_node(&reader, true, 0));
    if (!json_count(all))
        die("%s, line 1: it describes no submission", label);
    return all;
}
