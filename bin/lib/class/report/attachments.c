#include "class/report/attachments.h"
#include "class/report/page.h"

struct attachments {
    const struct work *work;
    jv files;
    int unlisted;
};

/* The page shows these only through <img>, where even an SVG can run and fetch nothing. */
static const char *picture_type(const char *name)
{
    static const char *const types[][2] = {{".png", "png"}, {".jpg", "jpeg"},  {".jpeg", "jpeg"},
                                           {".gif", "gif"}, {".webp", "webp"}, {".svg", "svg+xml"}};
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < sizeof types / sizeof *types; i++)
        if (strcasecmp(ending, types[i][0]) == 0)
            return types[i][1];
    return NULL;
}

static char *picture_address(const char *path)
{
    struct text bytes = file_read(path);
    SCOPED char *encoded = base64_of(bytes);
    text_free(&bytes);
    return format("data:image/%s;base64,%s", picture_type(path), encoded);
}

/* NULL if it is not text. */
static char *opening_text(const char *path)
{
    char bytes[TEXT_KIB * 1024 + 1];
    int file = file_open(path);
    size_t size = file_read_some(file, bytes, sizeof bytes - 1, path);
    close(file);
    bytes[size] = '\0';
    if (strlen(bytes) < size)
        return NULL;
    struct text plain = text_plain((struct text){bytes, size});
    char *readable = excerpt_of(plain.data, plain.size, sizeof bytes);
    text_free(&plain);
    return readable;
}

static void embed(jv *file, const char *path, long size)
{
    bool picture = size && picture_type(path), too_large = picture && size > PICTURE_KIB * 1024;
    SCOPED char *content = too_large ? NULL : picture ? picture_address(path) : opening_text(path);
    json_set(file, "content", content ? page_store(content) : jv_null());
    if (!json_has(*file, "content"))
        json_set_text(file, "omitted", content ? "room" : too_large ? "large" : "binary");
    else if (picture)
        json_set(file, "picture", jv_true());
    else if (size > TEXT_KIB * 1024)
        json_set(file, "cut", jv_true());
}

static void add_file(struct attachments *attachments, const char *name, bool rerun)
{
    SCOPED char *path = work_path(attachments->work, rerun ? "." : UPLOAD_FOLDER, name);
    long size = regular_size(path);
    /* An output that the step did not write is left empty. */
    bool there = size > 0 || (size == 0 && !rerun);
    if (there && json_count(attachments->files) == MOST_ATTACHMENTS) {
        attachments->unlisted++;
    } else if (there) {
        jv file = JSON_OBJECT({"name", jv_string(name)}, {"size", jv_number((double)size)},
                              {"rerun", ONLY_IF(rerun, jv_true())});
        embed(&file, path, size);
        attachments->files = jv_array_append(attachments->files, file);
    }
}

static bool is_input(const struct work *work, const char *name)
{
    FOR_EACH (struct record, record, work->records)
        if (json_has(record->inputs, name))
            return true;
    return false;
}

static void add_uploads(struct attachments *attachments, bool inputs)
{
    FOR_EACH (char, name, attachments->work->uploads)
        if (is_input(attachments->work, name) == inputs)
            add_file(attachments, name, false);
}

static void add_pictures(struct attachments *attachments, const struct record *record)
{
    jv names = jv_keys(jv_copy(record->outputs));
    JSON_EACH (name, names)
        if (picture_type(jv_string_value(name)))
            add_file(attachments, jv_string_value(name), true);
    jv_free(names);
}

/* The most useful files come first, since the page may run out of room. */
void attachments_add(const struct work *work, jv *row)
{
    struct attachments attachments = {work, jv_array()};
    add_uploads(&attachments, true);
    /* A self-reported step's outputs were uploaded, so the re-run did not make them. */
    FOR_EACH (struct record, record, work->records)
        if (!record->reported)
            add_pictures(&attachments, record);
    add_uploads(&attachments, false);
    *row = jv_object_set(*row, jv_string("files"), attachments.files);
    json_set(row, "unlisted", jv_number(attachments.unlisted));
}
