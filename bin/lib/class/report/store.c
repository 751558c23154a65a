#include "class/report/store.h"
#include "base/digest.h"
#include "class/report/page.h"

/* Each item is charged this much extra, so that the budget also limits how many there are. */
enum { OVERHEAD = 256 };

static size_t unspent = STORE_MIB * MIB, allowance;
static jv numbers; /* by digest */

void store_next_student(size_t waiting)
{
    if (!json_is(numbers, JV_KIND_OBJECT))
        numbers = jv_object();
    allowance = unspent / waiting < STUDENT_MIB * MIB ? unspent / waiting : STUDENT_MIB * MIB;
}

static jv add_new(const char *content, const char *digest)
{
    static int count;
    struct text encoded = page_encode(jv_string(content));
    size_t cost = encoded.size + OVERHEAD;
    jv number = jv_null();
    if (cost <= allowance) {
        allowance -= cost;
        unspent -= cost;
        number = jv_number(count++);
        json_set(&numbers, digest, number);
        page_add("content", encoded);
    }
    text_free(&encoded);
    return number;
}

jv store_add(const char *content)
{
    char *digest = digest_of((struct text){(char *)content, strlen(content)});
    jv number = json_has(numbers, digest) ? json_get(numbers, digest) : add_new(content, digest);
    free(digest);
    return number;
}
