# usage: awk -f compare.awk -v nsamp=N -v reference=FILE <SAMPLES
# Prints the fraction of the N samples that match the reference, a space, and what is wrong.

# Adds a line's sample to the list and returns the new count. Text such as "x" or "1e2" is kept
# as text, so that it equals no number.
function add(list, count, line) {
    gsub(/^[ \t\r]+|[ \t\r]+$/, "", line)
    if (line == "")
        return count
    if (line ~ /^[0-9]+$/)
        sub(/^0+/, "", line)
    list[count + 0] = line == "" ? "0" : line
    return count + 1
}

function different_values(list, start, size,    i, seen, found) {
    for (i = start; i < start + size; i++)
        if (!seen[list[i]]++)
            found++
    return found
}

# The rule of stream.py.
function is_stuck(list, count,    start) {
    for (start = 0; start + 100 <= count; start += 100)
        if (different_values(list, start, 100) < 50)
            return 1
    return count < 100
}

function verdict(fraction, note) {
    printf "%.9f %s\n", fraction, note
    exit
}

function is_header(line) {
    return line ~ /^x[ \t\r]*$/
}

NR > 1 || !is_header($0) {
    written = add(got, written, $0)
}

END {
    while ((getline line <reference) > 0)
        if (!is_header(line))
            wanted = add(want, wanted, line)
    if (is_stuck(want, wanted))
        verdict(0, "the Python stream is empty or stuck, so agreeing with it shows nothing. " \
            "Finish make pysim first.")
    if (!written)
        verdict(0, "the simulation wrote no samples")
    if (different_values(got, 0, written) == 1)
        verdict(0, "every simulated sample is " substr(got[0], 1, 20))

    for (i = 0; i < written && i < wanted; i++)
        if (got[i] "" == want[i] "")
            matched++
        else if (!fault)
            fault = "; sample " i " is " substr(got[i], 1, 20) " but should be " want[i]
    if (written != nsamp)
        fault = fault "; the simulation wrote " written
    if (wanted != nsamp)
        fault = fault "; the Python model gave " wanted
    verdict(matched / (written > nsamp ? written : nsamp),
        matched + 0 " of " nsamp " samples match" fault)
}
