#include "base/xml.h"

#include <libxml/HTMLparser.h>
#include <libxml/parser.h>

enum { MOST_TAGS = 500000, MOST_ATTRIBUTES = 200 };

/* Stopping here means that no entity is ever declared, let alone expanded or fetched. */
static void refuse_doctype(void *context, const xmlChar *name, const xmlChar *public_id,
                           const xmlChar *system_id)
{
    xmlParserCtxt *parser = context;
    parser->_private =
        format("line %d: a DOCTYPE or entity is not allowed; remove it", parser->input->line);
    xmlStopParser(parser);
}

/* libxml2 reads on after a mistake, and its later complaints point far from the cause. */
static void keep_first_error(void *context, const xmlError *cause)
{
    xmlParserCtxt *parser = context;
    if (!parser->_private && cause->level == XML_ERR_FATAL && cause->message)
        parser->_private = format("line %d: %s", cause->line, trimmed(cause->message));
}

/* Counted before parsing: a tag takes some hundreds of bytes of memory, and libxml2 compares each
 * of its attributes with every other. */
static const char *excess(struct text content)
{
    size_t tags = 0, attributes = 0, line = 1;
    bool in_tag = false;
    char quote = 0, previous = 0;
    for (size_t i = 0; i < content.size; i++) {
        char byte = content.data[i];
        line += byte == '\n';
        if (byte == '<') {
            if (++tags > MOST_TAGS)
                return format("line 1: it holds more than %d tags", MOST_TAGS);
            in_tag = content.data[i + 1] != '!';
            attributes = 0;
            quote = 0;
        } else if (quote) {
            quote = (char)(byte == quote ? 0 : quote);
        } else if (in_tag && previous == '=' && (byte == '"' || byte == '\'')) {
            if (++attributes > MOST_ATTRIBUTES)
                return format("line %zu: a tag has more than %d attributes", line, MOST_ATTRIBUTES);
            quote = byte;
        } else if (byte == '>') {
            in_tag = false;
        }
        if (!isspace((unsigned char)byte))
            previous = byte;
    }
    return NULL;
}

xmlNode *xml_parse(struct text content, const char **error)
{
    const char *too_much = excess(content);
    if (too_much) {
        *error = too_much;
        return NULL;
    }
    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (!parser)
        die("out of memory");
    parser->sax->internalSubset = refuse_doctype;
    parser->sax->serror = (xmlStructuredErrorFunc)keep_first_error; /* const only from 2.12 */
    xmlDoc *document = xmlCtxtReadMemory(parser, text_string(&content), (int)content.size, NULL,
                                         NULL, XML_PARSE_NONET);
    if (document && !parser->_private)
        return xmlDocGetRootElement(document);
    *error = parser->_private ? parser->_private : "line 1: the document is empty";
    return NULL;
}

char *html_text(struct text page)
{
    page = text_without_nuls(page); /* libxml2 takes one for the end */
    htmlDocPtr document = htmlReadMemory(page.data, (int)page.size, NULL, "UTF-8",
                                         HTML_PARSE_NONET | HTML_PARSE_NOERROR |
                                             HTML_PARSE_NOWARNING | XML_PARSE_HUGE);
    const xmlNode *root = xmlDocGetRootElement(document);
    return root ? xml_text(root) : "";
}

bool xml_is(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && same((const char *)node->name, name);
}

char *xml_text(const xmlNode *node)
{
    const char *content = (const char *)xmlNodeGetContent(node);
    return trimmed(content ? content : "");
}

const char *xml_attribute(const xmlNode *node, const char *name)
{
    const char *value = (const char *)xmlGetProp(node, (const xmlChar *)name);
    return value ? value : "";
}
