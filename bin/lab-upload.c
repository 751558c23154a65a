#include "lab/invocation.h"
#include "lab/key.h"
#include "lab/receipt.h"
#include "lab/secrecy.h"
#include "lab/show.h"
#include "lab/submission.h"
#include "lab/upload.h"

static const char help[] =
    "usage: lab-upload unpack --manifest FILE [-- CHECK-REQUIRED-FILES]\n"
    "       lab-upload grades SETTING...\n"
    "\n"
    "Serves whoever grades an upload, and so needs to read zips. Only lab.mk calls it.\n"
    "\n"
    "Exits 1 if the upload as a whole earns nothing, so that no step runs.\n";

static int unpack_for_steps(const struct lab *lab, struct list command)
{
    lab_close_to_guests(lab, NULL);
    submission_lock(lab);
    upload_unpack(lab, command);
    submission_remove_if_outdated(lab);
    if (receipt_refusal(lab) && !lab->keep_going)
        say("%s", receipt_message(lab));
    return receipt_refusal(lab) != NULL;
}

static void show_uploads_grades(const struct lab *lab)
{
    show_grades(lab, upload_is_current(lab));
}

int main(int argc, char **argv)
{
    struct invocation call = invocation_read(argv, help);
    if (invoked(&call, "unpack", 0))
        return unpack_for_steps(call.lab, call.command);
    return INVOKE(&call, {"grades", show_uploads_grades});
}
