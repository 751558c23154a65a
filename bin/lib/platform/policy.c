#include "platform/policy.h"
#include "platform/gradescope-results.h"

#include <jq.h>

static void keep_error(void *errors, jv message)
{
    text_printf(errors, "\n%s", json_text(jq_format_error(message), ""));
}

static jv policy_apply(const char *path, jv results, jv metadata, jv settings)
{
    struct text errors = {0};
    jv variables = JSON_OBJECT({"metadata", jv_copy(metadata)}, {"settings", jv_copy(settings)});
    jq_state *jq = jq_init();
    if (!jq)
        die("out of memory");
    jq_set_error_cb(jq, keep_error, &errors);
    jq_set_attr(jq, jv_string("JQ_LIBRARY_PATH"), json_from_list(LIST(home_path("share/policy"))));
    jq_set_attr(jq, jv_string("JQ_ORIGIN"), jv_string("."));
    jq_set_attr(jq, jv_string("PROGRAM_ORIGIN"), jv_string("."));
    if (!jq_compile_args(jq, file_read_typed(path).data, variables))
        die("%s is not a valid jq program:%s", path, text_string(&errors));
    jq_start(jq, jv_copy(results), 0);
    jv first = jq_next(jq), last = jv_is_valid(first) ? jq_next(jq) : first;
    if (!jv_is_valid(last) && jv_invalid_has_msg(jv_copy(last))) {
        jv cause = jv_invalid_get_msg(last);
        die("%s failed: %s", path, json_text(cause, json_line(cause).data));
    }
    if (!jv_is_valid(first) || jv_is_valid(last))
        die("%s must give exactly one value, the results", path);
    results_require_whole(first, format("what %s gives", path));
    return first;
}

jv policies_apply(jv results, jv metadata, jv settings, const char *own)
{
    if (json_has(settings, "LATE_PENALTY"))
        results = policy_apply(home_path("share/policy/late.jq"), results, metadata, settings);
    if (*own)
        results = policy_apply(own, results, metadata, settings);
    if (json_has(settings, "DAILY_LIMIT"))
        results = policy_apply(home_path("share/policy/daily.jq"), results, metadata, settings);
    return results;
}
