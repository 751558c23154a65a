#include "lab/devcontainer.h"
#include "base/archive.h"
#include "lab/autograder.h"

#define FOLDER ".devcontainer"
#define USUAL_IMAGE "debian:12"

/* NULL for no container. */
static const char *base_image(const struct lab *lab)
{
    const char *wanted = trimmed(lab_setting(lab, "DEVCONTAINER"));
    if (!*wanted || same(wanted, "no"))
        return NULL;
    if (same(wanted, "yes"))
        return USUAL_IMAGE;
    if (!strchr(wanted, ':') || strpbrk(wanted, " \t\n"))
        die("DEVCONTAINER must be yes, no, or an image and its tag, such as ubuntu:22.04, not "
            "\"%s\"",
            wanted);
    return wanted;
}

/* One zip, so that students see one file, and Git changes no script's line ends. It has our own
 * setup.sh, since one from SHARED may hold the course's keys. */
static struct text setup_zip(const struct lab *lab)
{
    struct list entries = {0};
    list_add(&entries, entry_from_file("setup.sh", home_path("gradescope/setup.sh")));
    list_add(&entries, entry_new("packages.txt", autograder_packages(lab), false));
    list_add(&entries, entry_new("requirements.txt", autograder_requirements(), false));
    autograder_add_makegrade(&entries);
    return archive_bytes(entries);
}

struct list devcontainer_files(const struct lab *lab, struct list handed_out)
{
    struct list entries = {0};
    const char *image = base_image(lab);
    if (!image)
        return entries;
    if (entries_reach(handed_out, FOLDER))
        die("DEVCONTAINER would replace the " FOLDER "/ that the lab hands out. Keep one of them");
    struct list files = entries_from_folder(home_path("share/devcontainer"));
    FOR_EACH (struct entry, file, files)
        file->content = text_of(replaced(file->content.data, "@IMAGE@", image));
    list_add(&files, entry_new("setup.zip", setup_zip(lab), false));
    entries_add_under(&entries, FOLDER, files);
    return entries;
}
