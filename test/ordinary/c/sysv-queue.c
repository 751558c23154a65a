#include "ordinary.h"

#include <sys/msg.h>

int main(void)
{
    struct {
        long type;
        char text[8];
    } sent = {7, "hello"}, got;
    int id = msgget(IPC_PRIVATE, 0600);
    assert(msgsnd(id, &sent, sizeof sent.text, 0) == 0);
    assert(msgrcv(id, &got, sizeof got.text, 7, 0) > 0 && strcmp(got.text, "hello") == 0);
    assert(msgctl(id, IPC_RMID, NULL) == 0);
    puts("ok");
}
