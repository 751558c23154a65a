#include "platform/config.h"
#include "base/xml.h"

static void require_element(const xmlNode *node, const char *name, const char *label)
{
    if (!xml_is(node, name))
        die("%s, line %ld: expected <%s>, found <%s>", label, xmlGetLineNo(node), name,
            (const char *)node->name);
}

static void add_files(struct list *required, xmlNode *parent, const char *label)
{
    for (xmlNode *file = parent->children; file; file = file->next) {
        if (file->type != XML_ELEMENT_NODE && file->type != XML_COMMENT_NODE && *xml_text(file))
            die("%s, line %ld: put each name in <required_files> between <file> and </file>", label,
                xmlGetLineNo(file));
        if (file->type != XML_ELEMENT_NODE)
            continue;
        require_element(file, "file", label);
        const char *name = path_inside(xml_text(file));
        if (!name)
            die("%s, line %ld: \"%s\" is not the name of a file inside a submission", label,
                xmlGetLineNo(file), xml_text(file));
        list_add_new(required, name);
    }
}

struct list config_read(const char *path)
{
    const char *error, *label = file_label(path);
    struct list required = {0};
    bool listed = false;
    xmlNode *root = xml_parse(file_read(path), &error);
    if (!root)
        die("%s, %s", label, error);
    require_element(root, "autograder", label);
    for (xmlNode *part = xmlFirstElementChild(root); part; part = xmlNextElementSibling(part)) {
        if (xml_is(part, "required_files")) {
            add_files(&required, part, label);
            listed = true;
        }
    }
    if (!listed)
        die("%s, line %ld: <autograder> has no <required_files>", label, xmlGetLineNo(root));
    return required;
}

struct text config_text(struct list required)
{
    struct text text = text_of("<autograder>\n    <required_files>\n");
    FOR_EACH (char, name, required)
        text_printf(&text, "        <file>%s</file>\n",
                    (char *)xmlEncodeSpecialChars(NULL, (const xmlChar *)name));
    text_put(&text, "    </required_files>\n</autograder>\n");
    return text;
}
