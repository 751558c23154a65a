/* The input is a web page in a handout, or else what stands before an answer in one. */
#include "base/xml.h"
#include "fuzz.h"

#define ANSWER "<pre><span class=\"k\">return</span> a &lt; b</pre>"

void examine(struct text input)
{
    assert(html_text(input));

    /* Whatever bytes the prose has, the leak guard still sees the code after it. */
    struct text page = text_of("<html><body><p>");
    for (size_t i = 0; i < input.size; i++)
        if (input.data[i] != '<')
            text_add(&page, input.data + i, 1);
    text_put(&page, "</p>" ANSWER "</body></html>");
    assert(strstr(html_text(page), "return a < b"));
}
