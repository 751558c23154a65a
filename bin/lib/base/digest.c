#include "base/digest.h"

#include <sodium.h>

static char *in_hexadecimal(const unsigned char *sum)
{
    size_t size = 2 * crypto_hash_sha256_BYTES + 1;
    return sodium_bin2hex(allocate(size), size, sum, crypto_hash_sha256_BYTES);
}

char *digest_of(struct text content)
{
    unsigned char sum[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(sum, (const unsigned char *)text_string(&content), content.size);
    return in_hexadecimal(sum);
}

char *digest_file(const char *path)
{
    unsigned char sum[crypto_hash_sha256_BYTES];
    char buffer[65536];
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    int file = file_open(path);
    for (size_t got; (got = file_read_some(file, buffer, sizeof buffer, path));)
        crypto_hash_sha256_update(&state, (const unsigned char *)buffer, got);
    close(file);
    crypto_hash_sha256_final(&state, sum);
    return in_hexadecimal(sum);
}
