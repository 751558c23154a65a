#include "lab/claim.h"
#include "lab/fresh.h"
#include "score/render.h"

/* The server cannot make what a self-reported step would have uploaded. */
static bool can_be_proved(const struct lab *lab, const struct step *step)
{
    FOR_EACH (struct step, earlier, step->upstream)
        if (earlier->self_reported ? !claim_outputs(lab, earlier).count
                                   : !can_be_proved(lab, earlier))
            return false;
    return true;
}

int main(int argc, char **argv)
{
    const struct lab *lab = lab_from_command_line(
        argv, "Exits 1 unless every step that the server runs got full marks.", NULL);
    struct report failures = {0};
    bool proved = true;
    FOR_EACH (struct step, step, lab->steps) {
        if (!step->evaluate || step->self_reported)
            continue;
        const struct record *record = step_record(lab, step);
        if (!can_be_proved(lab, step)) {
            say("%s is not proved: solution/ lacks the self-reported output that it reads",
                step->name);
        } else if (!record || !record_passed(record)) {
            proved = false;
            say("solution/ does not get full marks for %s on this machine", step->name);
            if (record)
                report_add_record(&failures, record);
        }
    }
    render_text(&failures, false);
    return !proved;
}
