/* What macOS lacks: nothing can be confined, and it does not say what a process waits for. */
#include "base/scratch.h"
#include "run/arrivals.h"
#include "run/confine.h"
#include "run/guest.h"
#include "run/oom.h"
#include "run/waiting.h"

enum waiting waiting_for(int device)
{
    return PERHAPS_WAITING;
}

long oom_kills(void)
{
    return 0;
}

const char *confine_refusal(void)
{
    return "only Linux can";
}

char *guest_folder(uid_t guest, const char *parent)
{
    return parent ? folder_make_unique(path_join(parent, ".makegrade-"))
                  : scratch_make(folder_temporary());
}

struct list guest_strays(uid_t guest)
{
    return (struct list){0};
}

bool confine_relies_on_mode(const char *folder)
{
    return false;
}

void take_turn(void)
{
    file_lock(path_join(folder_temporary(), ".makegrade-turn"));
}

struct isolation isolation_begin(bool network)
{
    die("this machine cannot confine: %s", confine_refusal());
}

/* The rest are never reached. */

void sandbox_open(struct sandbox *sandbox)
{
}

const char *sandbox_enter(const struct sandbox *sandbox, int most_tasks)
{
    return "confine it";
}

const char *sandbox_root(const struct sandbox *sandbox)
{
    return "";
}

void sandbox_started(struct sandbox *sandbox)
{
}

void sandbox_serve(const struct sandbox *sandbox)
{
}

void arrivals_hand_over(const struct sandbox *sandbox)
{
}

void sandbox_clear(const struct sandbox *sandbox)
{
}

double sandbox_ipc_mib(const struct sandbox *sandbox)
{
    return 0;
}
