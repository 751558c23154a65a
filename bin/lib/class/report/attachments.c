#include "class/report/attachments.h"
#include "class/report/cells.h"
#include "class/report/page.h"
#include "notebook/notebook.h"

#include <fnmatch.h>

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
    if (is_notebook_name(path) && cells_embed(file, path, !json_has(*file, "superseded"))) {
        json_set_text(file, "kind", "notebook");
        if (!json_has(*file, "content"))
            json_set_text(file, "omitted", "room");
        return;
    }
    bool picture = size && picture_type(path), too_large = picture && size > PICTURE_KIB * 1024;
    SCOPED char *content = too_large ? NULL : picture ? picture_address(path) : opening_text(path);
    json_set(file, "content", content ? page_store(content) : jv_null());
    json_set_text(file, "kind", picture ? "picture" : "text");
    if (!json_has(*file, "content"))
        json_set_text(file, "omitted", content ? "room" : too_large ? "large" : "binary");
    else if (!picture && size > TEXT_KIB * 1024)
        json_set(file, "cut", jv_true());
}

/* FOLDER is within the regrade's. Takes over FILE, which has what else there is to say of it. */
static void add_file(struct attachments *attachments, const char *folder, const char *name, jv file)
{
    SCOPED char *path = format("%s/%s/%s", attachments->work->regrade->folder, folder, name);
    long size = regular_size(path);
    /* An output that the step did not write is left empty. */
    bool there = size > 0 || (size == 0 && !json_has(file, "rerun"));
    if (there && json_count(attachments->files) == MOST_ATTACHMENTS) {
        attachments->unlisted++;
    } else if (there) {
        json_set_text(&file, "folder", folder);
        json_set_text(&file, "name", name);
        json_set(&file, "size", jv_number((double)size));
        embed(&file, path, size);
        json_append(&attachments->files, file);
    }
    jv_free(file);
}

enum reader { MARKER, CHECKER, NOBODY };

static enum reader reader_of(const struct work *work, const char *name)
{
    FOR_EACH (struct graded_step, step, work->regrade->steps)
        FOR_EACH (char, pattern, step->files)
            if (same(pattern, name) || fnmatch(pattern, name, FNM_PATHNAME | FNM_LEADING_DIR) == 0)
                return MARKER;
    FOR_EACH (struct record, record, work->records)
        if (json_has(record->inputs, name))
            return CHECKER;
    return NOBODY;
}

static bool was_executed(const struct attachments *attachments, const char *name)
{
    JSON_EACH (file, attachments->files)
        if (json_has(file, "rerun") && same(json_get_text(file, "name", ""), name))
            return true;
    return false;
}

static void add_uploads(struct attachments *attachments, enum reader reader)
{
    SCOPED char *folder = format("graded/%s/" UPLOAD_FOLDER, attachments->work->member->key);
    FOR_EACH (char, name, attachments->work->uploads)
        if (reader_of(attachments->work, name) == reader)
            add_file(
                attachments, folder, name,
                JSON_OBJECT({"superseded", ONLY_IF(was_executed(attachments, name), jv_true())}));
}

static jv made_by(const struct graded_step *step)
{
    return JSON_OBJECT({"rerun", jv_true()},
                       {"secret", jv_bool(step->secret || step->hides_cells)});
}

/* A self-reported step's outputs were uploaded, so the re-run did not make them. */
static void add_pictures(struct attachments *attachments, const struct graded_step *step)
{
    const struct record *record = record_find(attachments->work->records, step->name);
    if (!record || record->reported)
        return;
    SCOPED char *folder = format("graded/%s", attachments->work->member->key);
    jv names = jv_keys(jv_copy(record->outputs));
    JSON_EACH (name, names)
        if (picture_type(jv_string_value(name)))
            add_file(attachments, folder, jv_string_value(name), made_by(step));
    jv_free(names);
}

static void add_executed(struct attachments *attachments, const struct graded_step *step)
{
    const struct work *work = attachments->work;
    SCOPED char *folder =
        format("graded/%s/eval/%s/" EXECUTED_NOTEBOOKS, work->member->key, step->name);
    FOR_EACH (char, name, work->uploads)
        if (is_notebook_name(name) && record_find(work->records, step->name))
            add_file(attachments, folder, name, made_by(step));
}

static bool add_as_sent(const char *name, const char *path, const struct stat *about, void *context)
{
    struct attachments *attachments = context;
    SCOPED char *folder = format("class/%s", attachments->work->member->key);
    if (!list_has(attachments->work->uploads, name) || attachments->work->scores.status == REFUSED)
        add_file(attachments, folder, name, jv_object());
    return true;
}

/* Those of the download, for where the lab did not find what it needs. */
static void add_untaken(struct attachments *attachments, jv *row)
{
    const struct work *work = attachments->work;
    SCOPED char *folder = format("%s/class/%s", work->regrade->folder, work->member->key);
    folder_walk(folder, add_as_sent, attachments);
    jv names = jv_array();
    JSON_EACH (name, json_get(work->receipt, "arrived"))
        if (json_count(names) < MOST_ATTACHMENTS)
            json_append(&names, name);
    *row = jv_object_set(*row, jv_string("arrived"), names);
}

/* The marker can read an essay that came under another name, or as a PDF. */
static bool lacks_work_to_mark(const struct work *work)
{
    FOR_EACH (struct graded_step, step, work->regrade->steps)
        if (work_lacks(work, step).count)
            return true;
    return false;
}

/* The most useful files come first, since the page may run out of room. */
void attachments_add(const struct work *work, jv *row)
{
    struct attachments attachments = {work, jv_array()};
    if (work->scores.status == REFUSED || !work->uploads.count) {
        add_untaken(&attachments, row);
    } else {
        FOR_EACH (struct graded_step, step, work->regrade->steps)
            add_executed(&attachments, step);
        add_uploads(&attachments, MARKER);
        add_uploads(&attachments, CHECKER);
        FOR_EACH (struct graded_step, step, work->regrade->steps)
            add_pictures(&attachments, step);
        add_uploads(&attachments, NOBODY);
        if (lacks_work_to_mark(work))
            add_untaken(&attachments, row);
    }
    *row = jv_object_set(*row, jv_string("files"), attachments.files);
    json_set(row, "unlisted", jv_number(attachments.unlisted));
}
