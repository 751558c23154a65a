#include "run/quota.h"
#include "run/guest.h"
#include "run/links.h"
#include "run/vacant.h"

enum { ENTRIES_A_MIB = 80, FEWEST_ENTRIES = 20000 };

struct found {
    int folder;
    const char *name, *path, *root;
    int depth; /* of its folder beneath ROOT; -1 for ROOT itself */
    struct stat about;
};

struct survey {
    struct quota *quota;
    bool (*visit)(struct found *found, struct survey *survey); /* says whether to go inside */
    double mib, entries, most_entries;
    bool too_deep, last_run;
};

static void walk(struct found found, struct survey *survey)
{
    if (fstatat(found.folder, found.name, &found.about, AT_SYMLINK_NOFOLLOW) != 0)
        return;
    if (S_ISREG(found.about.st_mode)) /* each of its names bears a share */
        survey->mib += (double)found.about.st_size / MIB / fmax(1, (double)found.about.st_nlink);
    survey->entries++;
    if (!survey->visit(&found, survey) || !S_ISDIR(found.about.st_mode))
        return;
    survey->too_deep |= found.depth + 1 >= FOLDER_DEPTH_LIMIT;
    int inner =
        found.depth + 1 >= FOLDER_DEPTH_LIMIT || is_vacant(&found.about)
            ? -1
            : openat(found.folder, found.name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *listing = inner < 0 ? NULL : fdopendir(inner);
    if (!listing)
        return;
    struct list names = names_or_vacancy(listing);
    FOR_EACH (char, name, names) {
        char *path = path_join(found.path, name);
        walk((struct found){inner, name, path, found.root, found.depth + 1}, survey);
        free(path);
    }
    list_free(&names);
    closedir(listing);
}

static struct survey survey_all(struct survey survey)
{
    const struct sandbox *sandbox = survey.quota->sandbox;
    struct list strays = sandbox && !sandbox->isolation.namespaces
                             ? guest_strays(sandbox->isolation.guest)
                             : (struct list){0};
    FOR_EACH (char, path, survey.quota->folders)
        walk((struct found){AT_FDCWD, path, path, path, -1}, &survey);
    FOR_EACH (char, path, strays)
        walk((struct found){AT_FDCWD, path, path, path, -1}, &survey);
    list_free(&strays);
    return survey;
}

static jv description_of(const struct found *found)
{
    if (S_ISREG(found->about.st_mode) || S_ISDIR(found->about.st_mode))
        return jv_number((double)found->about.st_size);
    return jv_string(link_target(found->folder, found->name));
}

static bool hand_over(struct found *found, struct survey *survey)
{
    const struct sandbox *sandbox = survey->quota->sandbox;
    uid_t guest = sandbox ? sandbox->isolation.guest : 0;
    json_set(&survey->quota->before, found->path, description_of(found));
    if (S_ISLNK(found->about.st_mode) || S_ISFIFO(found->about.st_mode))
        json_set(&survey->quota->checkers, found->path, description_of(found));
    if (sandbox && S_ISLNK(found->about.st_mode))
        link_rearm(found->folder, found->name, &found->about);
    if (guest && found->about.st_uid != guest &&
        fchownat(found->folder, found->name, guest, guest, AT_SYMLINK_NOFOLLOW) != 0 &&
        errno != ENOENT)
        die_errno("cannot hand %s to student code", found->path);
    return true;
}

/* Runs may overlap, and one must not take another's links for the checker's. So the first writes
 * down what it found, and that holds until the last has made the folders safe. */
static const char *shared_list(const struct quota *quota)
{
    return path_join(quota->sandbox->temporary, "checkers-links.json");
}

static void offer_list(const struct quota *quota)
{
    struct text list = json_line(quota->checkers);
    int file = open(shared_list(quota), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0 ? errno != EEXIST : !file_write_all(file, list.data, list.size) || close(file))
        die_errno("cannot write %s", shared_list(quota));
}

struct quota quota_begin(struct list folders, const struct sandbox *sandbox)
{
    struct quota quota = {folders, sandbox, jv_object(), jv_object(), .presence = -1};
    if (sandbox && !sandbox->alone && (quota.presence = file_open(sandbox->temporary)))
        flock(quota.presence, LOCK_SH);
    struct survey survey = survey_all((struct survey){&quota, hand_over});
    if (survey.too_deep)
        die("%s has folders nested more than %d deep", (char *)folders.items[0],
            FOLDER_DEPTH_LIMIT);
    if (quota.presence >= 0)
        offer_list(&quota);
    quota.mib = survey.mib;
    quota.entries = survey.entries;
    return quota;
}

static bool count(struct found *found, struct survey *survey)
{
    return survey->entries <= survey->most_entries;
}

static bool exceeds(struct survey survey, double limit_mib)
{
    survey.most_entries = survey.quota->entries + fmax(FEWEST_ENTRIES, ENTRIES_A_MIB * limit_mib);
    survey = survey_all(survey);
    return survey.too_deep || survey.entries > survey.most_entries ||
           survey.mib - survey.quota->mib >= limit_mib;
}

bool quota_exceeded(const struct quota *quota, double limit_mib)
{
    return exceeds((struct survey){(struct quota *)quota, count}, limit_mib);
}

static void unlock(const struct found *found)
{
    mode_t mode = found->about.st_mode, needed = S_ISDIR(mode)   ? S_IRWXU
                                                 : S_ISREG(mode) ? S_IRUSR
                                                                 : 0;
    if ((mode & needed) != needed || (S_ISREG(mode) && (mode & (S_ISUID | S_ISGID))))
        fchmodat(found->folder, found->name, (mode & 0777) | needed, AT_SYMLINK_NOFOLLOW);
}

static bool make_safe(struct found *found, struct survey *survey)
{
    const struct sandbox *sandbox = survey->quota->sandbox;
    mode_t mode = found->about.st_mode;
    uid_t guest = sandbox ? sandbox->isolation.guest : 0;
    /* Some kernels allow a hard link to a file that one cannot read, which we would then hand over.
     */
    if (guest && S_ISREG(mode) && found->about.st_nlink > 1 && found->about.st_uid != guest)
        unlinkat(found->folder, found->name, 0);
    unlock(found);
    if (sandbox && survey->last_run && (S_ISLNK(mode) || S_ISFIFO(mode))) {
        jv now = description_of(found);
        if (!json_equal(json_get(survey->quota->checkers, found->path), now) &&
            (S_ISFIFO(mode) || link_leads_out(jv_string_value(now), found->root, found->depth)))
            link_disarm(found->folder, found->name, &found->about);
    }
    return count(found, survey);
}

static bool take_back(struct found *found, struct survey *survey)
{
    jv before = json_get(survey->quota->before, found->path);
    if (json_is(before, JV_KIND_NULL)) {
        folder_remove_at(found->folder, found->name);
        return false;
    }
    off_t size = json_is(before, JV_KIND_NUMBER) ? (off_t)jv_number_value(before) : 0;
    if (S_ISREG(found->about.st_mode) && found->about.st_size > size + MIB) {
        int file =
            openat(found->folder, found->name, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (ftruncate(file, size) != 0)
            unlinkat(found->folder, found->name, 0);
        close(file);
    }
    make_safe(found, survey);
    return true;
}

bool quota_end(struct quota *quota, double limit_mib)
{
    /* Another run may still be using a link or a pipe, so they are left to the last. */
    bool last = quota->presence < 0 || flock(quota->presence, LOCK_EX | LOCK_NB) == 0;
    if (last && quota->presence >= 0)
        quota->checkers = exists(shared_list(quota)) ? json_load(shared_list(quota)) : jv_object();
    bool exceeded = exceeds((struct survey){quota, make_safe, .last_run = last}, limit_mib);
    if (exceeded)
        survey_all((struct survey){quota, take_back, .last_run = last});
    if (last && quota->presence >= 0)
        file_remove(shared_list(quota));
    if (quota->presence >= 0)
        close(quota->presence);
    jv_free(quota->before);
    jv_free(quota->checkers);
    return exceeded;
}
