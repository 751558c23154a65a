#include "ordinary.h"

#include <sys/socket.h>
#include <sys/un.h>

int main(void)
{
    struct sockaddr_un address = {AF_UNIX};
    sprintf(address.sun_path + 1, "ordinary-%d", getpid());
    int server = socket(AF_UNIX, SOCK_DGRAM, 0), client = socket(AF_UNIX, SOCK_DGRAM, 0);
    assert(bind(server, (struct sockaddr *)&address, sizeof address) == 0);
    assert(connect(client, (struct sockaddr *)&address, sizeof address) == 0);
    say(client, "hello");
    hear(server, "hello");
    puts("ok");
}
