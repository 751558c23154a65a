#include "class/report/similar.h"
#include "class/compare50.h"
#include "class/report/page.h"

void similar_add(const struct regrade *regrade)
{
    const char *path = path_join(regrade->folder, SIMILAR_NAME);
    const char *why_not = compare50_python()
                              ? "Submissions were not compared. The next regrade does, or says why."
                              : COMPARE50_ADVICE;
    page_add("similar",
             is_file(path) ? class_file_load(path) : JSON_OBJECT({"summary", jv_string(why_not)}));
}
