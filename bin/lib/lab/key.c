#include "lab/key.h"

enum { BEFORE_ANY_PRODUCT = 315705600 }; /* January 1980, which every file system can store */

static char *key_path(const struct lab *lab, const char *name)
{
    return lab_out(lab, format("eval/%s.key", name));
}

struct text key_begin(void)
{
    return text_of("makegrade " MAKEGRADE_VERSION "\n");
}

void key_add_file(struct text *key, const char *label, const char *path)
{
    text_printf(key, "%s %s\n", is_file(path) ? digest_file(path) : "no", label);
}

bool key_exists(const struct lab *lab, const char *name)
{
    return is_file(key_path(lab, name));
}

bool key_holds(const struct lab *lab, const char *name, struct text key)
{
    return file_holds(key_path(lab, name), key);
}

void key_write(const struct lab *lab, const char *name, struct text key)
{
    file_replace(key_path(lab, name), key, false);
    key_keep(lab, name);
}

/* If this fails, make merely asks for a product that then turns out to be current. */
void key_keep(const struct lab *lab, const char *name)
{
    struct timespec long_ago = {.tv_sec = BEFORE_ANY_PRODUCT};
    utimensat(AT_FDCWD, key_path(lab, name), (struct timespec[]){long_ago, long_ago}, 0);
}

void key_remove(const struct lab *lab, const char *name)
{
    file_remove(key_path(lab, name));
}

void submission_lock(const struct lab *lab)
{
    file_lock(lab_out(lab, "eval/.prepare"));
}

void submission_remove(const struct lab *lab)
{
    file_remove(lab_out(lab, ZIP_PATH));
    file_remove(lab_out(lab, "submission/" RESULTS_NAME));
    key_remove(lab, ZIP_KEY);
    key_remove(lab, RESULTS_KEY);
}
