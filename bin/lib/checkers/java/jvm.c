#include "checkers/java/java.h"
#include "run/meter.h"
#include "run/shown.h"

#include <sodium.h>

enum { COMPILER_MIB = 512, JVM_OWN_MIB = 96, SEAL_SIZE = 64 };
enum { FIRST_JDK_TO_DENY_REFLECTION = 17, FIRST_JDK_WITH_FOREIGN_CALLS = 19 };

static void wire_add(struct text *wire, const char *name, struct text content)
{
    text_printf(wire, "%s\n%zu\n", name, content.size);
    text_add(wire, content.data, content.size);
}

/* The text of the entry NAME, if WIRE starts with it. */
static const char *wire_text(const char *wire, const char *name)
{
    const char *size = starts_with(wire, format("%s\n", name)) ? wire + strlen(name) + 1 : NULL;
    return size && strchr(size, '\n') ? strchr(size, '\n') + 1 : NULL;
}

/* The heap is smaller than the limit, so that a hog meets OutOfMemoryError and fails one test. */
static struct list jvm_command(struct student *student, const struct jdk *jdk)
{
    double heap = fmax(16, (student->limits.memory_mib - JVM_OWN_MIB) * 0.8);
    return LIST(jdk->java, format("-Xmx%.0fm", heap), "-Xms16m", "-XX:+UseSerialGC",
                "-XX:-UsePerfData", "-XX:+DisableAttachMechanism", "-Xlog:disable",
                "-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US",
                "-Duser.timezone=UTC", "-Djava.awt.headless=true",
                format("-Djava.io.tmpdir=%s", student_temporary(student)));
}

struct outcome {
    struct ending ending;
    struct text out;
    const char *printed;
};

/* With SECONDS 0, the JVM may use all the time that the step has left. */
static struct outcome run_jvm(struct student *student, struct list argv, struct text input,
                              double seconds)
{
    struct outcome outcome = {.out = text_of("")};
    struct excerpt printed = {.limit = 2 * NOTE_SIZE};
    /* Stopping just short of the step's limit lets us report the timeout ourselves. */
    double left = step_facts()->seconds > 0
                      ? fmax(0.1, 0.9 * step_facts()->seconds - reaped_seconds() - 0.2)
                      : fmax(seconds, long_run_seconds());
    student->limits.seconds = seconds > 0 ? fmin(seconds, left) : left;
    outcome.ending = student_run(
        student,
        (struct run){.argv = argv,
                     .environment = LIST("LC_ALL=C.UTF-8"),
                     .feed = &input,
                     .out = {.take = sink_to_text, .context = &outcome.out, .protocol = true},
                     .err = {.take = excerpt_add, .context = &printed, .unlimited = true}});
    outcome.printed = excerpt_finish(&printed);
    if (!starts_with(outcome.out.data, "started\n") && outcome.ending.status != 124)
        die("the JVM did not start: it %s\n%s%s", outcome.ending.words, outcome.out.data,
            outcome.printed);
    return outcome;
}

static const char *why_stopped(const struct student *student, struct ending ending)
{
    return ending.status == 124 ? "[Grader timed out]"
                                : format("it %s", student_ending(student, ending));
}

struct text java_compile(struct student *student, const struct jdk *jdk, struct list sources,
                         const char **failure)
{
    struct text wire = {0};
    double memory = student->limits.memory_mib;
    student->limits.memory_mib = fmax(memory, COMPILER_MIB);
    struct list argv = jvm_command(student, jdk);
    if (jdk->archive)
        list_add(&argv, format("-XX:SharedArchiveFile=%s", jdk->archive));
    struct list class_path = LIST(jdk->junit);
    list_extend(&class_path, jdk->libraries);
    list_extend(&argv, LIST("-XX:TieredStopAtLevel=1", "-cp", jdk->runner, "makegrade.Compile",
                            list_join(class_path, ":")));
    FOR_EACH (struct entry, source, sources)
        wire_add(&wire, source->name, source->content);
    struct outcome outcome = run_jvm(student, argv, wire, 0);
    student->limits.memory_mib = memory;

    struct student view = student_before_input(student);
    const char *rest = outcome.ending.status == 0 ? wire_text(outcome.out.data, "started") : NULL;
    const char *errors = rest ? wire_text(rest, "errors") : NULL;
    if (rest && wire_text(rest, "fault"))
        die("the grader does not compile:\n%s", wire_text(rest, "fault"));
    if (!rest)
        *failure = format("the compiler did not finish: %s", why_stopped(student, outcome.ending));
    else if (errors)
        *failure = student_explain(&view, "it does not compile",
                                   excerpt_of(errors, strlen(errors), NOTE_SIZE));
    return outcome.out;
}

static bool is_sealed(const char *line, const char *key)
{
    if (strlen(line) <= SEAL_SIZE || line[SEAL_SIZE] != ' ')
        return false;
    struct text sealed = {0};
    text_printf(&sealed, "%s%s%s", key, line + SEAL_SIZE + 1, key);
    bool genuine = starts_with(line, digest_of(sealed));
    text_free(&sealed);
    return genuine;
}

/* Merges into REPORT the lines that the runner sealed. Student code wrote the other lines, to
 * FileDescriptor.out, and they go to PRINTED. */
static jv add_sealed(jv report, struct text out, const char *key, struct excerpt *printed)
{
    const char *error;
    jv part;
    char *stop = out.data + out.size;
    for (char *line = out.data + strlen("started\n"), *end; line < stop; line = end + 1) {
        end = memchr(line, '\n', (size_t)(stop - line));
        end = end ? end : stop;
        *end = '\0';
        if (line == end)
            continue;
        if (!is_sealed(line, key)) {
            excerpt_add(printed, line, (size_t)(end - line));
            excerpt_add(printed, "\n", 1);
        } else if (json_parse(line + SEAL_SIZE, strlen(line + SEAL_SIZE), &part, &error)) {
            report = jv_object_merge_recursive(report, part);
        }
    }
    return report;
}

static struct list runner_command(struct student *student, const struct jdk *jdk)
{
    struct list argv = jvm_command(student, jdk);
    if (jdk->agent)
        list_add(&argv, format("-agentpath:%s", jdk->agent));
    if (jdk->version < FIRST_JDK_TO_DENY_REFLECTION)
        list_add(&argv, "--illegal-access=deny");
    if (jdk->version >= FIRST_JDK_TO_DENY_NATIVE_CODE)
        list_add(&argv, "--illegal-native-access=deny");
    else
        list_extend(&argv, LIST("--patch-module", format("java.base=%s", jdk->patch)));
    if (jdk->version >= FIRST_JDK_WITH_FOREIGN_CALLS) /* naming any module denies the others */
        list_add(&argv, "--enable-native-access=java.base");
    list_extend(&argv, LIST("-cp", "/dev/null")); /* the user's CLASSPATH may hold stale classes */
    list_add(&argv, "-Djava.system.class.loader=makegrade.Resources");
    list_extend(&argv,
                LIST("--limit-modules", format("makegrade,%s", jdk->modules), "--add-modules",
                     jdk->modules, "--module-path", jdk->runner, "--add-opens",
                     "java.base/java.io=makegrade", "-m", "makegrade/makegrade.Runner"));
    list_extend(&argv, jdk->libraries);
    return argv;
}

static struct list done_tests(jv report)
{
    struct list ids = {0};
    jv tests = json_get(report, "tests");
    jv_object_foreach(tests, id, test) if (json_get_flag(test, "done"))
        list_add(&ids, jv_string_value(id));
    return ids;
}

static const char *why_ended(jv report)
{
    if (json_get_flag(report, "exited"))
        return "your code called System.exit. Return, or throw an exception, instead";
    return json_get_text(report, "stopped",
                         "your code called Runtime.halt or otherwise stopped the JVM");
}

/* As " in NAME", if just one test was running. What follows a bracket may be a hidden input. */
static const char *running_test(jv report)
{
    struct list ids = json_to_list(json_get(report, "at_stake"));
    if (ids.count != 1)
        return "";
    const char *name = json_get_text(json_get(json_get(report, "tests"), ids.items[0]), "name", "");
    return *name ? format(" in %.*s", (int)strcspn(name, "["), name) : "";
}

/* Fails the tests during which the JVM ended, and forgets how it did. */
static jv charge_ending(jv report)
{
    jv lost =
        JV_OBJECT(jv_string("done"), jv_true(), jv_string("failure"), jv_string(why_ended(report)));
    jv ids = jv_copy(json_get(report, "at_stake")), tests = jv_object();
    JSON_EACH (id, ids)
        tests = jv_object_set(tests, jv_copy(id), jv_copy(lost));
    FOR_EACH (char, name, LIST("exited", "stopped"))
        report = jv_object_delete(report, jv_string(name));
    return jv_object_merge_recursive(
        report, JV_OBJECT(jv_string("tests"), tests, jv_string("at_stake"), jv_array()));
}

/* Lists the tests, in place of a method its rows. A JVM that ended before a method's rows were
 * listed leaves a total that is no fault of the lab. */
static jv with_test_list(jv report, bool restarted)
{
    jv tests = json_get(report, "tests"), list = jv_array();
    jv_object_foreach(tests, id, test)
    {
        if (!json_get_flag(test, "has_rows"))
            list = jv_array_append(list, test);
        if (restarted && (strstr(jv_string_value(id), "[test-template:")))
            report = jv_object_set(report, jv_string("students_rows"), jv_true());
    }
    return jv_object_set(report, jv_string("tests"), list);
}

jv java_test(struct student *student, const struct jdk *jdk, struct text classes, points due,
             double seconds, const char **failure)
{
    char noise[32];
    randombytes_buf(noise, sizeof noise);
    const char *key = digest_of((struct text){noise, sizeof noise});
    wire_add(&classes, "key", text_of(key));
    wire_add(&classes, "due", text_of(points_text(due)));
    if (jdk->jupiter)
        wire_add(&classes, "jupiter", text_of(""));
    jv report = JV_OBJECT(jv_string("tests"), jv_object(), jv_string("at_stake"), jv_array());
    struct excerpt printed = {.limit = 2 * NOTE_SIZE};
    double start = reaped_seconds();
    int runs = 0;
    if (seconds <= 0 && step_facts()->seconds <= 0)
        seconds = long_run_seconds();
    for (; !*failure && !json_get_flag(report, "complete"); runs++) {
        struct list done = done_tests(report);
        struct text input = {0};
        text_add(&input, classes.data, classes.size);
        wire_add(&input, "done", text_of(list_join(done, "\n")));
        struct outcome outcome =
            run_jvm(student, runner_command(student, jdk), input,
                    seconds > 0 ? fmax(0.1, seconds - (reaped_seconds() - start)) : 0);
        text_free(&input);
        excerpt_add(&printed, outcome.printed, strlen(outcome.printed));
        excerpt_add(&printed, "\n", *outcome.printed ? 1 : 0);
        if (starts_with(outcome.out.data, "started\n"))
            report = add_sealed(report, outcome.out, key, &printed);
        const char *why = format("%s", why_ended(report)), *where = running_test(report);
        report = charge_ending(report);
        if (outcome.ending.kind != EXITED || outcome.ending.crashed || outcome.ending.signalled)
            *failure = format("%s%s", why_stopped(student, outcome.ending), where);
        else if (!json_get_flag(report, "complete") && done_tests(report).count == done.count)
            *failure = why;
    }
    if (json_get_flag(report, "timed_out"))
        event_send(EVENT_CUT_SHORT, "");
    student_note(student, excerpt_finish(&printed));
    return *failure ? jv_null() : with_test_list(report, runs > 1);
}
