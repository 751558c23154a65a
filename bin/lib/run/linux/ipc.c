#include "run/linux/ipc.h"
#include "run/linux/jail.h"

#include <sys/msg.h>
#include <sys/prctl.h>
#include <sys/sem.h>
#include <sys/shm.h>

/* The columns of each table in /proc/sysvipc. */
static const struct table {
    const char *path;
    size_t creator;
    double bytes_each; /* of what the SIZE column counts */
} tables[] = {
    {"/proc/sysvipc/shm", 9, 1}, {"/proc/sysvipc/msg", 9, 1}, {"/proc/sysvipc/sem", 6, 64}};
enum { SHARED_MEMORY, QUEUES, SEMAPHORES, ID = 1, SIZE = 3 };

/* Root in a container may not remove another uid's object, but that uid itself may. */
static void remove_object(int kind, int id, uid_t creator)
{
    uid_t own = geteuid();
    int on_parents_death = 0; /* a change of uid clears it */
    prctl(PR_GET_PDEATHSIG, &on_parents_death);
    if (seteuid(creator) != 0)
        return;
    if (kind == SHARED_MEMORY)
        shmctl(id, IPC_RMID, NULL);
    else if (kind == QUEUES)
        msgctl(id, IPC_RMID, NULL);
    else
        semctl(id, 0, IPC_RMID);
    if (seteuid(own) != 0)
        abort();
    prctl(PR_SET_PDEATHSIG, on_parents_death);
}

/* Three calls, where reading the tables takes twenty. */
static bool are_tables_empty(void)
{
    struct shm_info memory;
    struct msginfo queues;
    struct seminfo semaphores;
    return shmctl(0, SHM_INFO, (void *)&memory) >= 0 && !memory.used_ids &&
           msgctl(0, MSG_INFO, (void *)&queues) >= 0 && !queues.msgpool &&
           semctl(0, 0, SEM_INFO, &semaphores) >= 0 && !semaphores.semusz;
}

static double visit(uid_t creator, bool removing)
{
    double bytes = 0;
    if (are_tables_empty())
        return 0;
    for (int kind = SHARED_MEMORY; kind <= SEMAPHORES; kind++) {
        const struct table *table = &tables[kind];
        struct text text = exists(table->path) ? file_read(table->path) : text_of("");
        char *rest = text.data;
        for (strsep(&rest, "\n"); rest && *rest;) {
            struct list row = list_words(strsep(&rest, "\n"));
            if (row.count > table->creator &&
                strtoul(row.items[table->creator], NULL, 10) == creator) {
                bytes += strtod(row.items[SIZE], NULL) * table->bytes_each;
                if (removing)
                    remove_object(kind, (int)strtol(row.items[ID], NULL, 10), creator);
            }
            list_free(&row);
        }
        text_free(&text);
    }
    return bytes / MIB;
}

double ipc_mib(uid_t creator)
{
    return visit(creator, false);
}

void ipc_remove(uid_t creator)
{
    visit(creator, true);
    FOR_EACH (char, name, folder_names(JAIL_QUEUES))
        file_remove(path_join(JAIL_QUEUES, name));
}
