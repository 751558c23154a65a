#include "platform/moodle-comment.h"

#include <libxml/entities.h>

/* In words, since Moodle strips the tags from a comment that it exports. */
#define OPENING "[Grading report]"
#define CLOSING "[End of grading report]"

/* In ASCII, so that it suits a worksheet of any encoding, and with nothing that starts a formula.
 */
static char *as_html(struct text text)
{
    const char *shown = excerpt_of(text_string(&text), text.size, 2 * text.size + 2);
    char *html = (char *)xmlEncodeEntitiesReentrant(NULL, (const xmlChar *)shown);
    if (!html)
        die("out of memory");
    for (const char *sign = "=+-@\"\\"; *sign; sign++)
        html = replaced(html, substring(sign, 1), format("&#%d;", *sign));
    return html;
}

char *moodle_comment(const char *present, struct text feedback)
{
    const char *end = present + strlen(present), *start = strstr(present, OPENING), *rest = NULL;
    /* The last, since feedback quotes what student code printed. */
    for (const char *at = start; at && (at = strstr(at, CLOSING));)
        rest = at += strlen(CLOSING);
    char *before = substring(present, (size_t)((rest ? start : end) - present));
    if (ends_with(before, "<pre>"))
        before[strlen(before) - strlen("<pre>")] = '\0';
    rest = !rest ? "" : starts_with(rest, "</pre>") ? rest + strlen("</pre>") : rest;
    return format("%s<pre>" OPENING "\n%s\n" CLOSING "</pre>%s", before, as_html(feedback), rest);
}
