#include "ordinary.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>

int main(void)
{
    int plain = socket(AF_INET, SOCK_STREAM, 0), on = 1;
    int flagged = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, IPPROTO_TCP);
    assert(plain >= 0 && flagged == plain + 1);
    assert(!(fcntl(plain, F_GETFL) & O_NONBLOCK) && fcntl(plain, F_GETFD) == 0);
    assert(fcntl(flagged, F_GETFL) & O_NONBLOCK && fcntl(flagged, F_GETFD) == FD_CLOEXEC);
    assert(setsockopt(plain, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0);
    puts("ok");
}
