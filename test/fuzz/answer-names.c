/* The input is the Python of a notebook's answer, a form feed, and that of its tests. */
#include "fuzz.h"
#include "notebook/binds.h"

void examine(struct text input)
{
    /* Cells come out of JSON, and so are UTF-8. */
    struct text rest = text_of(jv_string_value(jv_string(input.data)));
    struct text solution = take_until(&rest, "\f");
    struct answer_names names = answer_names(text_string(&solution), rest.data);

    /* Students get BINDS, so it may hold only what the tests already show. */
    FOR_EACH (char, name, json_to_list(names.binds))
        assert(list_has(json_to_list(names.mentions), name));
    FOR_EACH (char, name, json_to_list(names.globals))
        assert(list_has(json_to_list(names.binds), name));
    FOR_EACH (char, name, json_to_list(names.mentions))
        assert(strstr(text_string(&solution), name) && strstr(rest.data, name));
    FOR_EACH (char, line, json_to_list(names.imports))
        assert(strstr(text_string(&solution), line) && !strchr(line, '\n'));
}
