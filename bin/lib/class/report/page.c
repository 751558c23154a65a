#include "class/report/page.h"

#include <sodium.h>

/* Each stored item is charged this much extra, so that the budget also limits how many there are.
 */
enum { OVERHEAD = 256 };

static struct {
    FILE *stream;
    const char *path, *partial;
    const char *rest; /* of page.html */
    const char *script;
    size_t unspent, allowance; /* of the store: in all, and for the current student */
    jv numbers;                /* of what is stored, by digest */
} page;

char *base64_of(struct text bytes)
{
    size_t size = sodium_base64_ENCODED_LEN(bytes.size, sodium_base64_VARIANT_ORIGINAL);
    return sodium_bin2base64(allocate(size), size, (const unsigned char *)bytes.data, bytes.size,
                             sodium_base64_VARIANT_ORIGINAL);
}

static char *read_parts(const char *names)
{
    struct text joined = {0};
    FOR_EACH (char, name, list_words(names))
        text_put(&joined, file_read_typed(home_path(path_join("share/report", name))).data);
    return joined.data;
}

/* How a Content-Security-Policy names the one script or style sheet that it allows. */
static char *policy_hash(const char *source)
{
    unsigned char sum[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(sum, (const unsigned char *)source, strlen(source));
    return base64_of((struct text){(char *)sum, sizeof sum});
}

/* Copies page.html as far as MARKER, and writes CONTENT in the marker's place. */
static void fill(const char *marker, const char *content)
{
    const char *found = strstr(page.rest, marker);
    if (!found)
        die("%s lacks %s; install makegrade again", home_path("share/report/page.html"), marker);
    fprintf(page.stream, "%.*s%s", (int)(found - page.rest), page.rest, content);
    page.rest = found + strlen(marker);
}

static void discard_partial(void *unused)
{
    unlink(page.partial);
}

static FILE *open_beside(const char *path)
{
    folder_make(path_folder(path));
    page.partial = format("%s/.makegrade-%d-report.tmp", path_folder(path), (int)getpid());
    FILE *stream = fopen(page.partial, "wx");
    if (!stream)
        die_errno("cannot write %s", path);
    at_end(discard_partial, NULL);
    return stream;
}

void page_open(const char *path)
{
    const char *style = read_parts("page.css");
    page.script =
        read_parts("parts.js table.js data.js views.js search.js notebook.js files.js student.js "
                   "marksheet.js marks.js marking.js "
                   "roll.js scores.js similar.js findings.js omissions.js page.js");
    page.rest = read_parts("page.html");
    page.path = path;
    page.unspent = STORE_MIB * MIB;
    page.numbers = jv_object();
    page.stream = !path ? stdout : is_stream(path) ? fopen(path, "a") : open_beside(path);
    if (!page.stream)
        die_errno("cannot write %s", path);
    fill("{{style-hash}}", policy_hash(style));
    fill("{{script-hash}}", policy_hash(page.script));
    fill("{{style}}", style);
    fill("{{data}}", "");
}

void page_close(void)
{
    fill("{{script}}", page.script);
    fputs(page.rest, page.stream);
    if (page.path && (ferror(page.stream) || fclose(page.stream) != 0 ||
                      (page.partial && rename(page.partial, page.path) != 0)))
        die_errno("cannot write %s", page.path);
}

/* VALUE, which it frees, as JSON that cannot end the element around it. */
static char *encode(jv value)
{
    jv dumped = jv_dump_string(value, 0);
    char *inert = replaced(jv_string_value(dumped), "<", "\\u003c");
    jv_free(dumped);
    return inert;
}

static void add_block(const char *kind, const char *json)
{
    fprintf(page.stream, "<script type=\"application/json\" data-kind=\"%s\">%s</script>\n", kind,
            json);
}

void page_add(const char *kind, jv value)
{
    SCOPED char *json = encode(value);
    add_block(kind, json);
}

void page_next_student(size_t waiting)
{
    size_t share = page.unspent / waiting;
    page.allowance = share < STUDENT_MIB * MIB ? share : STUDENT_MIB * MIB;
}

jv page_store(const char *content)
{
    SCOPED char *digest = digest_of((struct text){(char *)content, strlen(content)});
    if (json_has(page.numbers, digest))
        return json_get(page.numbers, digest);
    SCOPED char *json = encode(jv_string(content));
    size_t cost = strlen(json) + OVERHEAD;
    if (cost > page.allowance)
        return jv_null();
    page.allowance -= cost;
    page.unspent -= cost;
    add_block("content", json);
    json_set(&page.numbers, digest, jv_number(json_count(page.numbers)));
    return json_get(page.numbers, digest);
}
