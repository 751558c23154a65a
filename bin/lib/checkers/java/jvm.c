#include "checkers/java/java.h"
#include "run/meter.h"

#include <sodium.h>

enum { COMPILER_MIB = 512, JVM_OWN_MIB = 96, SEAL_SIZE = 64 };
enum { FIRST_JDK_TO_DENY_REFLECTION = 17, FIRST_JDK_TO_DENY_NATIVE_CODE = 24 };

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
    list_extend(&argv, LIST("-XX:TieredStopAtLevel=1", "-cp", jdk->runner, "makegrade.Compile",
                            jdk->junit));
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

/* Merges the lines that the runner signed, since System.exit can come before or after the report.
 * Student code wrote the other lines, to FileDescriptor.out, and they go to PRINTED. */
static jv sealed_report(struct text out, const char *key, struct excerpt *printed)
{
    const char *error;
    jv report = jv_object(), part;
    char *stop = out.data + out.size;
    for (char *line = out.data + strlen("started\n"), *end; line < stop; line = end + 1) {
        end = memchr(line, '\n', (size_t)(stop - line));
        end = end ? end : stop;
        *end = '\0';
        if (!is_sealed(line, key)) {
            excerpt_add(printed, line, (size_t)(end - line));
            excerpt_add(printed, "\n", 1);
        } else if (json_parse(line + SEAL_SIZE, strlen(line + SEAL_SIZE), &part, &error)) {
            report = jv_object_merge(report, part);
        }
    }
    return report;
}

jv java_test(struct student *student, const struct jdk *jdk, struct text classes,
             struct list graders, points due, double seconds, const char **failure)
{
    char noise[32];
    randombytes_buf(noise, sizeof noise);
    const char *key = digest_of((struct text){noise, sizeof noise});
    struct list argv = jvm_command(student, jdk);
    wire_add(&classes, "key", text_of(key));
    wire_add(&classes, "due", text_of(points_text(due)));
    if (jdk->version < FIRST_JDK_TO_DENY_REFLECTION)
        list_add(&argv, "--illegal-access=deny");
    if (jdk->version >= FIRST_JDK_TO_DENY_NATIVE_CODE)
        list_add(&argv, "--illegal-native-access=deny");
    list_extend(&argv, LIST("-cp", "/dev/null")); /* the user's CLASSPATH may hold stale classes */
    list_add(&argv, "-Djava.system.class.loader=makegrade.Resources");
    list_extend(&argv,
                LIST("--limit-modules", format("makegrade,%s", jdk->modules), "--add-modules",
                     jdk->modules, "--module-path", jdk->runner, "--patch-module",
                     format("makegrade=%s", jdk->patch), "--add-reads",
                     format("makegrade=%s", jdk->modules), "-m", "makegrade/makegrade.Runner"));
    list_extend(&argv, graders);
    struct outcome outcome = run_jvm(student, argv, classes, seconds);
    struct excerpt unsealed = {0};
    jv report = sealed_report(outcome.out, key, &unsealed);
    bool exited = json_get_flag(report, "exited");
    if (json_get_flag(report, "timed_out"))
        event_send(EVENT_CUT_SHORT, "");
    student_note(student, outcome.printed);
    student_note(student, excerpt_finish(&unsealed));
    if (outcome.ending.kind != EXITED || outcome.ending.crashed || outcome.ending.signalled)
        *failure = why_stopped(student, outcome.ending);
    else if (exited || !json_is(json_get(report, "tests"), JV_KIND_ARRAY))
        *failure = format(
            "your code called %s, which ends every test. Return, or throw an exception, instead",
            exited ? "System.exit" : "Runtime.halt or otherwise stopped the JVM");
    return *failure ? jv_null() : report;
}
