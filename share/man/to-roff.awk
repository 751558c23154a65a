# Turns the little Markdown that the guides use, or a program's --help, into the body of a man page.

function escaped(text,    parts, count, i) {
    count = split(text, parts, "\\")
    text = parts[1]
    for (i = 2; i <= count; i++)
        text = text "\\e" parts[i]
    gsub(/-/, "\\-", text)
    return "\\&" text
}

function inline(text,    parts, count, i) {
    gsub(/\]\([^)]*\)/, "\001", text)
    while (match(text, /\[[^[\001]*\001/))
        text = substr(text, 1, RSTART - 1) substr(text, RSTART + 1, RLENGTH - 2) \
            substr(text, RSTART + RLENGTH)
    count = split(escaped(text), parts, /`|\*\*/)
    text = parts[1]
    for (i = 2; i <= count; i++)
        text = text (i % 2 ? "\\fR" : "\\fB") parts[i]
    return text
}

# Starts a block of this KIND with REQUEST, unless one is open.
function block(kind, request) {
    if (kind == open)
        return
    if (open == "literal")
        print ".fi\n.RE"
    if (request != "" && !(request == ".PP" && open == "heading"))
        print request
    open = kind
}

function entry(term, meaning) {
    block("")
    block("entry", ".TP")
    print inline(term) "\n" inline(meaning)
}

function literal(text) {
    if (open != "literal") {
        block("literal", ".PP")
        print ".RS 4\n.nf"
    }
    print escaped(text)
}

/^```/ { fenced = !fenced; next }
fenced { literal($0); next }
/^$/ { if (open != "heading") block(""); next }
/^# / { next }
/^#/ {
    block("heading")
    print (sub(/^## /, "") ? ".SH " escaped(toupper($0)) : ".SS " escaped(substr($0, 5)))
    next
}
/^\|-/ { next }
/^\|/ {
    count = split(substr($0, 3, length($0) - 4) " ", cells, / ?\| /)
    if (open != "entry") {
        split(substr($0, 3, length($0) - 4), headings, / \| /)
        block("entry")
        next
    }
    meaning = cells[2]
    for (i = 3; i <= count; i++)
        if (cells[i] ~ /[^ ]/)
            meaning = meaning (meaning ~ /\.$/ ? " " : ". ") headings[i] ": " cells[i]
    entry(cells[1], meaning)
    next
}
/^- / { block(""); block("entry", ".IP \\(bu 2"); print inline(substr($0, 3)); next }
/^  [^ ]/ && match($0, /[^ ]  +/) {
    entry("`" substr($0, 3, RSTART - 2) "`", substr($0, RSTART + RLENGTH))
    next
}
/^ / && open == "entry" { sub(/^ +/, ""); print inline($0); next }
/^    / { literal(substr($0, 5)); next }
{ block("text", ".PP"); print inline($0) }
END { block("") }
