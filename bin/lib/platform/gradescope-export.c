#include "platform/gradescope-export.h"

#include <yaml.h>

enum { DEEPEST = 200 };

/* submission_<id>/<file> */
static struct ownership owner_of(const char *name)
{
    const char *id = starts_with(name, "submission_") ? name + strlen("submission_") : "";
    const char *end = id + strspn(id, DIGITS);
    if (end == id || *end != '/')
        return (struct ownership){0};
    return (struct ownership){text_between(name, end), text_between(end, end),
                              text_between(name, end), end + 1};
}

const struct platform gradescope = {"gradescope", owner_of, "submission_metadata.yml"};

struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *label;
    jv anchors;
    struct upload_stream stream;
    bool within_line;
};

/* Real exports can hold a stray "..." line between two submissions. Nothing else there starts a
 * line with a dot, so any such line becomes a comment. */
static int feed(void *context, unsigned char *buffer, size_t size, size_t *got)
{
    struct reader *reader = context;
    *got = upload_stream_read(&reader->stream, (char *)buffer, size);
    upload_stream_require_intact(&reader->stream);
    if (reader->stream.problem)
        die("%s", upload_file_fault(reader->stream.file, reader->stream.problem));
    for (size_t i = 0; i < *got; i++) {
        if (!reader->within_line && buffer[i] == '.')
            buffer[i] = '#';
        reader->within_line = buffer[i] != '\n';
    }
    return 1;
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
    static const char *const keys[] = {"submitters", "created_at", "name", "sid", "email", "utc"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (same(keys[i], key))
            return true;
    return depth == 0;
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

static jv read_node(struct reader *reader, bool keep, int depth);

static jv read_collection(struct reader *reader, bool keep, int depth)
{
    yaml_event_type_t type = reader->event.type;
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

/* The node that starts at the current event, or null if it is not to be kept. Ruby writes a value
 * that occurs twice only once, and that may be in a part that we do not want. */
static jv read_node(struct reader *reader, bool keep, int depth)
{
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_SCALAR_EVENT)
        return scalar_of(reader, keep);
    if (event->type == YAML_ALIAS_EVENT)
        return jv_copy(json_get(reader->anchors, (const char *)event->data.alias.anchor));
    const yaml_char_t *given = event->type == YAML_MAPPING_START_EVENT
                                   ? event->data.mapping_start.anchor
                                   : event->data.sequence_start.anchor;
    const char *anchor = given ? format("%s", (const char *)given) : NULL;
    jv node = read_collection(reader, keep || anchor, depth);
    if (anchor)
        json_set(&reader->anchors, anchor, jv_copy(node));
    return node;
}

jv export_read(const struct upload_file *file)
{
    struct reader reader = {.label = file->name, .anchors = jv_object(), .stream = {file}};
    jv all = jv_object();
    if (!yaml_parser_initialize(&reader.parser))
        die("out of memory");
    yaml_parser_set_input(&reader.parser, feed, &reader);
    while (advance(&reader) != YAML_STREAM_END_EVENT)
        if (reader.event.type == YAML_MAPPING_START_EVENT)
            all = jv_object_merge(all, read_node(&reader, true, 0));
    if (!json_count(all))
        die("%s, line 1: it describes no submission", file->name);
    return all;
}

const char *export_submitters(jv submission, struct list *people)
{
    JSON_EACH (each, json_get(submission, "submitters"))
        list_add(people, person_new(json_get_text(each, "sid", ""), json_get_text(each, "name", ""),
                                    json_get_text(each, "email", "")));
    jv time = json_get(submission, "created_at");
    return json_text(time, json_get_text(time, "utc", ""));
}
