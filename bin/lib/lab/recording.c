#include "lab/recording.h"
#include "lab/proof.h"
#include "lab/records.h"
#include "lab/rules.h"
#include "run/proposal.h"
#include "score/render.h"

void recording_begin(const struct lab *lab)
{
    if (lab->copy)
        die("this is a copy of the lab. Record in the staff's own");
    if (!is_folder("solution"))
        die("there is no solution/ to record the answers from");
    folder_remove(lab_out(lab, "eval/.record"));
    entries_write(proof_upload(lab), lab_out(lab, "eval/.record/solution"));
}

/* Did the step get it from the lab just so, and not from its checker or from work/? */
static bool is_labs_own(const struct entry *source)
{
    return source->name[0] != '/' && !path_within(source->name, "work") && is_file(source->name) &&
           same(digest_file(source->name), source->content.data);
}

static bool is_made_by_rule(const struct lab *lab, const struct proposal *proposal)
{
    struct list goals = {0};
    FOR_EACH (struct entry, source, proposal->sources)
        for (const char *path = source->name; !same(path, "."); path = path_folder(path))
            if (rules_may_build(lab, path))
                list_add_new(&goals, path);
    struct list made = rules_targets(lab, goals);
    FOR_EACH (struct entry, source, proposal->sources)
        if (path_within_any(source->name, made))
            return true;
    return false;
}

/* An answer beside a case that is made anew each time would be lost, or go out of date. */
static const char *why_not_ours(const struct lab *lab, const struct proposal *proposal)
{
    FOR_EACH (struct entry, source, proposal->sources)
        if (!is_labs_own(source))
            return "the checker makes or changes this case, so it must make the answer too";
    FOR_EACH (struct entry, file, proposal->files)
        if (exists(file->name) && !entry_find(proposal->sources, file->name))
            return format("the step is not given %s", file->name);
    return is_made_by_rule(lab, proposal)
               ? "a rule makes this case, so a rule must make the answer too"
               : NULL;
}

/* While recording, cases earn their points whatever they print. So such a step fell short some
 * other way, perhaps before it reached them. */
static bool every_step_got_there(const struct lab *lab)
{
    struct report failures = {0};
    bool all = true;
    FOR_EACH (struct step, step, lab->steps) {
        struct record *record = step_record(lab, step);
        if (!step->evaluate || (record && record_passed(record)))
            continue;
        if (record)
            report_add_record(&failures, record);
        printf("solution/ does not pass %s, so any cases there may not have been run.\n",
               step->name);
        all = false;
    }
    render_text(&failures, false);
    return all;
}

bool recording_finish(const struct lab *lab, bool overwrite)
{
    struct list proposals = proposals_load(lab_out(lab, PROPOSALS));
    FOR_EACH (struct proposal, proposal, proposals)
        if (proposal->files.count)
            proposal->problem = why_not_ours(lab, proposal);
    bool complete = every_step_got_there(lab);
    return proposals_apply(proposals, overwrite, "run `make record OVERWRITE=yes`") && complete;
}
