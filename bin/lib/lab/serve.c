#include "lab/serve.h"
#include "platform/policy.h"

static jv policy_settings(const struct lab *lab)
{
    jv settings = jv_object();
    struct list names = LIST("LATE_PENALTY", "LATE_GRACE", "DAILY_LIMIT");
    double number;
    FOR_EACH (char, name, names)
        if (number_parse(lab_setting(lab, name), &number))
            json_set(&settings, name, jv_number(number));
    return settings;
}

bool lab_has_policies(const struct lab *lab)
{
    return json_count(policy_settings(lab)) || *lab_setting(lab, "POLICY");
}

jv lab_apply_policies(const struct lab *lab, jv results, jv metadata)
{
    return policies_apply(results, metadata, policy_settings(lab), lab_setting(lab, "POLICY"));
}
