#include "run/proposal.h"
#include "base/scratch.h"

#define ABOUT "about.json"

static const char *relative(const char *path, const char *root)
{
    const char *whole = path_absolute(path);
    return path_within(whole, root) && !same(whole, root) ? whole + strlen(root) + 1 : whole;
}

/* A name or a content need not be text, so each is a file of its own. */
static void store_entries(struct list entries, const char *folder, const char *root)
{
    for (size_t i = 0; i < entries.count; i++) {
        const struct entry *entry = entries.items[i];
        file_create(format("%s/%zu.name", folder, i), text_of(relative(entry->name, root)), false);
        file_create(format("%s/%zu", folder, i), entry->content, false);
    }
}

static struct list load_entries(const char *folder)
{
    struct list entries = {0};
    for (const char *path; is_file(path = format("%s/%zu", folder, entries.count));)
        list_add(&entries,
                 entry_new(file_read(format("%s.name", path)).data, file_read(path), false));
    return entries;
}

void proposal_store(const struct proposal *proposal, const char *folder, const char *root)
{
    folder_make(folder);
    const char *own = folder_make_unique(path_join(folder, "case-"));
    store_entries(proposal->sources, path_join(own, "sources"), root);
    store_entries(proposal->files, path_join(own, "files"), root);
    jv about = JSON_OBJECT({"name", jv_string(relative(proposal->name, root))},
                           {"doubt", ONLY_IF(proposal->doubt, jv_string(proposal->doubt))},
                           {"problem", ONLY_IF(proposal->problem, jv_string(proposal->problem))});
    file_replace(path_join(own, ABOUT), json_line(about), false);
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(const struct proposal *const *)a)->name,
                  (*(const struct proposal *const *)b)->name);
}

struct list proposals_load(const char *folder)
{
    struct list proposals = {0};
    FOR_EACH (char, name, folder_names(folder)) {
        const char *own = path_join(folder, name);
        if (!is_file(path_join(own, ABOUT)))
            continue;
        jv about = json_load(path_join(own, ABOUT));
        list_add(&proposals,
                 NEW(struct proposal, json_get_text(about, "name", ""),
                     load_entries(path_join(own, "sources")), load_entries(path_join(own, "files")),
                     json_get_text(about, "doubt", NULL), json_get_text(about, "problem", NULL)));
    }
    list_sort(proposals, by_name);
    return proposals;
}

static void show_change(const struct entry *file)
{
    static const char *scratch;
    if (!scratch)
        folder_remove_at_end(scratch = scratch_make(folder_temporary()));
    const char *new = path_join(scratch, "new"),
               *old = exists(file->name) ? file->name : "/dev/null";
    file_replace(new, file->content, false);
    if (!file->content.size && !exists(file->name))
        printf("--- /dev/null\n+++ %s\n", file->name);
    fflush(stdout);
    if (spawn_wait(LIST("diff", "-u", "-L", old, "-L", file->name, "--", old, new),
                   (int[]){0, 1, 2}) > 1)
        die("diff could not show the change to %s", file->name);
}

static bool agree(const struct proposal *a, const struct proposal *b)
{
    FOR_EACH (struct entry, file, a->files) {
        const struct entry *other = entry_find(b->files, file->name);
        if (!other || !text_equal(file->content, other->content))
            return false;
    }
    return a->files.count == b->files.count;
}

/* One for each case, though several commands may have run it. */
static struct list merged(struct list proposals)
{
    struct list kept = {0};
    struct proposal *last = NULL;
    FOR_EACH (struct proposal, each, proposals) {
        if (!last || !same(last->name, each->name))
            list_add(&kept, last = each);
        else if (!last->problem && (each->problem || !agree(last, each)))
            last->problem = each->problem ? each->problem
                                          : "two commands run it, and they need different answers";
    }
    return kept;
}

bool proposals_apply(struct list proposals, bool overwrite, const char *consent)
{
    size_t right = 0, recorded = 0, doubted = 0, failed = 0;
    FOR_EACH (struct proposal, proposal, merged(proposals)) {
        if (proposal->problem) {
            printf("%s cannot be recorded: %s\n", proposal->name,
                   replaced(proposal->problem, "\n", "\n    "));
            failed++;
            continue;
        }
        bool waits = proposal->doubt && !overwrite;
        if (proposal->files.count)
            printf("%s %s%s%s\n", proposal->name, waits ? "would change" : "is recorded",
                   proposal->doubt ? ": " : "",
                   proposal->doubt ? replaced(proposal->doubt, "\n", "\n    ") : "");
        FOR_EACH (struct entry, file, proposal->files) {
            show_change(file);
            /* Through a link, which may be how two labs share a case. */
            if (!waits)
                file_replace(path_absolute(file->name), file->content, false);
        }
        *(!proposal->files.count ? &right : waits ? &doubted : &recorded) += 1;
    }
    printf("%zu recorded, %zu already right", recorded, right);
    if (failed)
        printf(", %zu cannot be recorded", failed);
    if (doubted)
        printf(", %zu would change. If the changes above are right, %s", doubted, consent);
    puts(".");
    return !doubted && !failed;
}
