/* Reading XML through libxml2, with no entities and no network. */
#pragma once

#include "base/base.h"

#include <libxml/tree.h>

/* The root element; on failure NULL, with ERROR set to the cause and its line. */
xmlNode *xml_parse(struct text content, const char **error);

/* Without its tags, and with its characters spelled out. */
char *html_text(struct text page);

bool xml_is(const xmlNode *node, const char *name);
char *xml_text(const xmlNode *node);                              /* trimmed */
const char *xml_attribute(const xmlNode *node, const char *name); /* "" if it has none */
