#include "run/quota.h"
#include "run/guest.h"
#include "run/step.h"

enum { ENTRIES_A_MIB = 80, FEWEST_ENTRIES = 20000 };

struct survey {
    struct quota *quota;
    bool (*visit)(const struct found *found, struct survey *survey); /* says whether to go inside */
    double mib, entries, most_entries;
    bool too_deep;
};

static uid_t guest_of(const struct quota *quota)
{
    return quota->sandbox ? quota->sandbox->isolation.guest : 0;
}

static bool measure(const struct found *found, void *context)
{
    struct survey *survey = context;
    if (S_ISREG(found->about.st_mode)) /* each of its names bears a share */
        survey->mib += (double)found->about.st_size / MIB / fmax(1, (double)found->about.st_nlink);
    survey->entries++;
    return survey->visit(found, survey);
}

static struct survey survey_all(struct survey survey)
{
    const struct sandbox *sandbox = survey.quota->sandbox;
    struct list strays = sandbox && !sandbox->isolation.namespaces
                             ? guest_strays(sandbox->isolation.guest)
                             : (struct list){0};
    FOR_EACH (char, path, survey.quota->folders)
        survey.too_deep |= !walk_live(path, measure, &survey);
    FOR_EACH (char, path, strays)
        survey.too_deep |= !walk_live(path, measure, &survey);
    list_free(&strays);
    return survey;
}

static bool hand_over(const struct found *found, struct survey *survey)
{
    uid_t guest = guest_of(survey->quota);
    json_set(&survey->quota->before, found->path, jv_number((double)found->about.st_size));
    links_rearm(&survey->quota->links, found);
    if (guest && found->about.st_uid != guest &&
        fchownat(found->folder, found->name, guest, guest, AT_SYMLINK_NOFOLLOW) != 0 &&
        errno != ENOENT)
        die_errno("cannot hand %s to student code", found->path);
    return true;
}

struct quota quota_begin(struct list folders, const struct sandbox *sandbox)
{
    const char *work = step_facts()->work;
    bool shared = work && same(work, folders.items[0]);
    struct quota quota = {folders, sandbox, jv_object(),
                          links_begin(shared ? path_folder(work) : NULL)};
    struct survey survey = survey_all((struct survey){&quota, hand_over});
    if (survey.too_deep)
        die("%s has folders nested more than %d deep", (char *)folders.items[0],
            FOLDER_DEPTH_LIMIT);
    links_share(&quota.links);
    quota.mib = survey.mib;
    quota.entries = survey.entries;
    return quota;
}

static bool count(const struct found *found, struct survey *survey)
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

static void unlock(const struct found *found, bool last_run)
{
    mode_t mode = found->about.st_mode, needed = S_ISDIR(mode) ? S_IRWXU : S_IRUSR;
    /* A server that is still running needs its folders' set-group-id bit: see arrivals.h. */
    mode_t unwanted = S_ISREG(mode) ? S_ISUID | S_ISGID : last_run ? S_ISGID : 0;
    if ((S_ISDIR(mode) || S_ISREG(mode)) && ((mode & needed) != needed || (mode & unwanted)))
        fchmodat(found->folder, found->name, (mode & 07777 & ~unwanted) | needed,
                 AT_SYMLINK_NOFOLLOW);
}

static bool make_safe(const struct found *found, struct survey *survey)
{
    uid_t guest = guest_of(survey->quota);
    /* Some kernels allow a hard link to a file that one cannot read, which we would then hand over.
     */
    if (guest && S_ISREG(found->about.st_mode) && found->about.st_nlink > 1 &&
        found->about.st_uid != guest)
        unlinkat(found->folder, found->name, 0);
    unlock(found, survey->quota->links.last);
    links_disarm(&survey->quota->links, found);
    return count(found, survey);
}

static bool take_back(const struct found *found, struct survey *survey)
{
    jv before = json_get(survey->quota->before, found->path);
    if (json_is(before, JV_KIND_NULL)) {
        folder_remove_at(found->folder, found->name);
        return false;
    }
    off_t size = (off_t)jv_number_value(before);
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
    links_leave(&quota->links);
    bool exceeded = exceeds((struct survey){quota, make_safe}, limit_mib);
    if (exceeded)
        survey_all((struct survey){quota, take_back});
    links_end(&quota->links);
    jv_free(quota->before);
    return exceeded;
}
