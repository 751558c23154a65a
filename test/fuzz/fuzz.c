#include "fuzz.h"
#include "base/file.h"

#include <locale.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <wchar.h>

static jmp_buf refusal;

static void crash(const char *message)
{
    abort();
}

static void return_to_harness(const char *message)
{
    longjmp(refusal, 1);
}

bool refuses(void (*attempt)(void *), void *context)
{
    die_hook = return_to_harness;
    if (setjmp(refusal)) {
        die_hook = crash;
        return true;
    }
    attempt(context);
    die_hook = crash;
    return false;
}

struct text take_until(struct text *input, const char *separator)
{
    const char *found = memmem(input->data, input->size, separator, strlen(separator));
    struct text part = {0};
    text_add(&part, input->data, found ? (size_t)(found - input->data) : input->size);
    size_t used = part.size + (found ? strlen(separator) : 0);
    *input = (struct text){input->data + used, input->size - used};
    return part;
}

struct text as_on_windows(struct text text)
{
    struct text saved = text_of(starts_with(text.data, BYTE_ORDER_MARK) ? "" : BYTE_ORDER_MARK);
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '\n' && !(i && text.data[i - 1] == '\r'))
            text_put(&saved, "\r");
        text_add(&saved, text.data + i, 1);
    }
    return saved;
}

bool is_safe_to_show(const char *string)
{
    wchar_t letter;
    for (size_t left = strlen(string), size; left; left -= size, string += size) {
        size = mbrtowc(&letter, string, left, &(mbstate_t){0});
        if (size > 4 || letter > 0x10FFFF || (letter >= 0x7F && letter < 0xA0) ||
            (letter < ' ' && letter != '\n' && letter != '\t'))
            return false;
    }
    return true;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    die_hook = crash;
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        die("the locale C.UTF-8 is missing");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct text input = {0};
    text_add(&input, (const char *)data, size);
    examine(input);
    text_free(&input);
    return 0;
}

const char *as_file(struct text input)
{
    static int file = -1;
    if (file >= 0)
        close(file);
    file = memfd_create("input", 0);
    assert(file_write_all(file, input.data, input.size));
    return format("/proc/self/fd/%d", file);
}
