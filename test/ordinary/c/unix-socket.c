#include "ordinary.h"

#include <sys/socket.h>
#include <sys/un.h>

int main(void)
{
    struct sockaddr_un address = {AF_UNIX, "server.sock"};
    int server = socket(AF_UNIX, SOCK_STREAM, 0), client = socket(AF_UNIX, SOCK_STREAM, 0);
    assert(bind(server, (struct sockaddr *)&address, sizeof address) == 0 &&
           listen(server, 1) == 0);
    assert(connect(client, (struct sockaddr *)&address, sizeof address) == 0);
    say(client, "hello");
    hear(accept(server, NULL, NULL), "hello");
    puts("ok");
}
