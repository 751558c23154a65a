#include "ordinary.h"

#include <netdb.h>

int main(void)
{
    struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM}, *found;
    assert(getaddrinfo("localhost", "0", &hints, &found) == 0);
    int server = socket(AF_INET, SOCK_DGRAM, found->ai_protocol),
        client = socket(AF_INET, SOCK_DGRAM, 0);
    assert(bind(server, found->ai_addr, found->ai_addrlen) == 0);
    assert(getsockname(server, found->ai_addr, &found->ai_addrlen) == 0);
    assert(sendto(client, "hello", 5, 0, found->ai_addr, found->ai_addrlen) == 5);
    hear(server, "hello");
    puts("ok");
}
