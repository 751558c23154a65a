#include "lab/receipt.h"
#include "lab/claim.h"
#include "upload/names.h"

#define RECEIPT "eval/.upload.json"

static jv receipt_of(const struct unpacked *unpacked, struct list missing)
{
    struct list notes = {0};
    FOR_EACH (struct note, note, unpacked->notes)
        list_add(&notes, note->text);
    return JSON_OBJECT({"refusal", ONLY_IF(unpacked->refusal, jv_string(unpacked->refusal))},
                       {"notes", json_from_list(notes)}, {"missing", json_from_list(missing)},
                       {"arrived", json_from_list(unpacked->arrived)});
}

void receipt_store(const struct lab *lab, const struct unpacked *unpacked, struct list missing)
{
    entry_write(entry_new(RECEIPT, json_pretty(receipt_of(unpacked, missing)), false), lab->out);
}

bool receipt_exists(const struct lab *lab)
{
    return !lab->from || is_file(lab_out(lab, RECEIPT));
}

void receipt_remove(const struct lab *lab)
{
    file_remove(lab_out(lab, RECEIPT));
}

static jv receipt(const struct lab *lab)
{
    return lab->from && is_file(lab_out(lab, RECEIPT)) ? json_load(lab_out(lab, RECEIPT))
                                                       : jv_null();
}

struct list lab_required(const struct lab *lab)
{
    struct list names = {0};
    FOR_EACH (char, path, lab->bundle) {
        const struct step *producer = lab_producer(lab, path);
        if (!producer || !list_has(producer->folder_outputs, path))
            list_add(&names, bundled_name(lab, path));
    }
    return names;
}

bool receipt_describes(const struct lab *lab, const struct unpacked *unpacked)
{
    jv stored = receipt(lab);
    return json_equal(stored, receipt_of(unpacked, json_to_list(json_get(stored, "missing"))));
}

/* An output that the server makes again is no loss. */
static struct list costly_gaps(const struct lab *lab, jv found)
{
    struct list missing = json_to_list(json_get(found, "missing")), remade = {0}, gaps = {0};
    bool claims = false;
    FOR_EACH (char, path, lab->bundle)
        if (lab_producer(lab, path) && !step_takes_claim(lab, lab_producer(lab, path)))
            list_add(&remade, bundled_name(lab, path));
    FOR_EACH (struct step, step, lab->steps)
        claims |= step_takes_claim(lab, step);
    FOR_EACH (char, name, missing)
        if (same(name, RESULTS_NAME) ? claims : !list_has(remade, name))
            list_add(&gaps, name);
    return gaps;
}

static const char *refusal_in(const struct lab *lab, jv found)
{
    bool only_claims = lab_only_passes_through(lab);
    if (json_is(found, JV_KIND_NULL))
        return NULL;
    if (json_has(found, "refusal"))
        return format("%s.", json_get_text(found, "refusal", ""));
    FOR_EACH (struct step, step, lab->steps)
        only_claims &= !step_takes_mark(step) && (!step->evaluate || step_takes_claim(lab, step));
    struct list gaps = costly_gaps(lab, found);
    bool nothing_of_ours = gaps.count && !files_to_hand_in(lab, lab_answers(lab)).count;
    if (claim_other_lab(lab) && (only_claims || nothing_of_ours))
        return "It is for another lab.";
    if (gaps.count && (only_claims || (nothing_of_ours && lab->as_server && !lab->own_work)))
        return "It lacks files that the lab requires.";
    return NULL;
}

const char *receipt_refusal(const struct lab *lab)
{
    return refusal_in(lab, receipt(lab));
}

char *receipt_message(const struct lab *lab)
{
    jv found = receipt(lab);
    struct list lines = {0}, gaps = costly_gaps(lab, found);
    struct list arrived = json_to_list(json_get(found, "arrived"));
    if (refusal_in(lab, found))
        list_add(&lines, format("This upload was not graded. %s", refusal_in(lab, found)));
    if (claim_other_lab(lab))
        list_add(&lines, format("This upload was made by another lab, %s; this assignment is %s.",
                                claim_other_lab(lab), lab->name));
    if (gaps.count)
        list_add(&lines, names_missing_message(gaps, &arrived));
    list_extend(&lines, json_to_list(json_get(found, "notes")));
    return list_join(lines, "\n");
}
