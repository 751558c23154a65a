/* The input is a notebook, or else the text around the secrets of one. */
#include "fuzz.h"
#include "notebook/source.h"
#include "notebook/write.h"

#define SECRET "secret_answer"

struct trial {
    const struct notebook *source;
    struct text template, tests;
};

static void attempt(void *context)
{
    struct trial *trial = context;
    trial->template = notebook_template(trial->source, "the input");
    trial->tests = notebook_tests(trial->source, "the input");
}

static void assert_secret_goes(const char *around, const char *marker, const char *noun)
{
    const char *problem, *source = format("%s\n%s\n### BEGIN %s\n" SECRET "\n### END %s\n%s",
                                          around, marker, noun, noun, around);
    jv cells = JV_ARRAY(cell_json("code", source, jv_object(), jv_null()));
    struct trial trial = {notebook_parse(notebook_text(cells, jv_object(), 4), &problem)};
    assert(trial.source);
    if (!strstr(around, SECRET) && !refuses(attempt, &trial))
        assert(!strstr(trial.template.data, SECRET) &&
               (same(noun, "HIDDEN TESTS") || !strstr(trial.tests.data, SECRET)));
}

void examine(struct text input)
{
    const char *problem;
    struct trial trial = {notebook_parse(input, &problem)};
    assert(trial.source || is_safe_to_show(problem));
    if (notebook_parse_with_outputs(input, &problem))
        assert(trial.source);
    if (!trial.source) {
        /* Short, since each line costs memory that is never freed. */
        const char *around = format("%.100s", input.data);
        if (input.size % 2)
            assert_secret_goes(around, "", "SOLUTION");
        else
            assert_secret_goes(around, "# TEST (1 point): it", "HIDDEN TESTS");
        return;
    }
    struct text essence = notebook_essence(input);
    assert(text_equal(notebook_essence(essence), essence));
    if (refuses(attempt, &trial))
        return;
    assert(notebook_parse(trial.template, &problem)->cells.count == trial.source->cells.count);
    assert(notebook_parse(trial.tests, &problem)->cells.count == trial.source->cells.count);
}
