#include "ordinary.h"

#include <arpa/inet.h>

int main(void)
{
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_ANY)}};
    socklen_t size = sizeof address;
    int server = socket(AF_INET, SOCK_STREAM, 0), client = socket(AF_INET, SOCK_STREAM, 0), on = 1;
    assert(setsockopt(server, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0);
    assert(bind(server, (struct sockaddr *)&address, size) == 0 && listen(server, 1) == 0);
    assert(getsockname(server, (struct sockaddr *)&address, &size) == 0);
    address.sin_addr.s_addr = inet_addr("127.0.0.1");
    assert(connect(client, (struct sockaddr *)&address, size) == 0);
    say(client, "hello");
    hear(accept(server, NULL, NULL), "hello");
    puts("ok");
}
