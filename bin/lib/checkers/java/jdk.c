/* The runner is compiled once for each JDK, into the user's cache folder. */
#include "base/scratch.h"
#include "checkers/java/java.h"
#include "run/tree.h"

#define DEBIANS_JUNIT "/usr/share/java/junit4.jar:/usr/share/java/hamcrest-core.jar"
#define DEBIANS_JUPITER                                                                            \
    "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons "          \
    "junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers"

enum { OLDEST_JDK = 11 };

/* Returns whether ARGV succeeded. Filling the cache must cost the student no time, so SIGCHLD is
 * ignored, which drops the child's CPU time from the step's once it ends. While it runs its time
 * does count, so it is killed before the step would time out and record a zero. */
static bool run_uncharged(struct list argv, const char *output)
{
    const char *done = format("%s.done", output);
    int nothing = file_open("/dev/null");
    struct spawn spawn = {
        .program = "/bin/sh",
        .argv = LIST("sh", "-c", "\"$@\" >\"$0\" 2>&1 && : >\"$0.done\"", output),
        .environment = environment_without_make(),
        .streams = {nothing, STDERR_FILENO, STDERR_FILENO},
    };
    list_extend(&spawn.argv, argv);
    tree_begin(0);
    signal(SIGCHLD, SIG_IGN);
    for (pid_t child = spawn_start(&spawn); child > 0 && waitpid(child, NULL, WNOHANG) == 0;) {
        usleep(50 * 1000);
        if (step_facts()->seconds > 0 &&
            tree_usage(0, false).seconds > 0.9 * step_facts()->seconds - 0.2) {
            tree_kill();
            file_replace(output, text_of("it needs more time once: raise the step's `timeout`"),
                         false);
        }
    }
    signal(SIGCHLD, SIG_DFL);
    close(nothing);
    return unlink(done) == 0;
}

static void run_tool(struct list argv, const char *folder, const char *output)
{
    if (run_uncharged(argv, path_join(folder, output)))
        return;
    const char *said = file_read(path_join(folder, output)).data;
    folder_remove(folder);
    die("cannot prepare the test runner, which takes JDK %d and JUnit 4.12 or later, and for "
        "JUnit 5 its engine, params and launcher of 5.9 or later:\n%s",
        OLDEST_JDK, said);
}

static int version_in(const char *cache)
{
    const char *base = strstr(file_read(path_join(cache, "modules")).data, "java.base@");
    return base ? (int)strtol(base + strlen("java.base@"), NULL, 10) : 0;
}

static void compile_runner(const struct jdk *jdk, const char *folder)
{
    const char *sources = home_path("share/java");
    struct list argv = LIST(
        jdk->java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "com.sun.tools.javac.Main",
        "-proc:none", "-XDstringConcat=inline", "-d", path_join(folder, "runner"), "--patch-module",
        format("makegrade=%s", jdk->junit), "--add-modules", "jdk.compiler,java.management",
        "--add-reads", "makegrade=java.compiler,jdk.compiler,java.management",
        path_join(sources, "module-info.java"), path_join(sources, "EachTestNotifier.java"),
        path_join(sources, "FailOnTimeout.java"));
    FOR_EACH (char, name, folder_names(path_join(sources, "makegrade")))
        if (jdk->jupiter || !same(name, "Jupiter.java"))
            list_add(&argv, format("%s/makegrade/%s", sources, name));
    run_tool(argv, folder, "log");
    run_tool(LIST(jdk->java, "--list-modules"), folder, "modules");
    const char *classes = path_join(folder, "runner");
    run_tool(LIST(jdk->java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
                  format("-XX:DumpLoadedClassList=%s/class-list", folder), "-cp", classes,
                  "makegrade.Pack", classes, jdk->junit, path_join(folder, "runner.jar")),
             folder, "log");
    if (version_in(folder) < FIRST_JDK_TO_DENY_NATIVE_CODE)
        run_tool(LIST(jdk->java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classes,
                      "makegrade.Patch", path_join(sources, "base"), path_join(folder, "patch")),
                 folder, "log");
    folder_remove(classes);
}

static char *cache_name(const struct jdk *jdk, struct list jars)
{
    struct text key = {0};
    struct list tools = LIST(jdk->java);
    struct stat about;
    text_printf(&key, "%d\n", jdk->jupiter);
    FOR_EACH (struct entry, source, entries_from_folder(home_path("share/java")))
        text_add(&key, source->content.data, source->content.size);
    list_extend(&tools, jars);
    FOR_EACH (char, tool, tools)
        if (stat(tool, &about) == 0)
            text_printf(&key, "%s %lld %lld\n", tool, (long long)about.st_size,
                        (long long)about.st_mtime);
    return format("java-%.16s", digest_of(key));
}

static const char *cache_folder(void)
{
    const char *chosen = variable_or("XDG_CACHE_HOME", ""), *home = variable_or("HOME", "");
    const char *parent = *chosen == '/' ? chosen : *home == '/' ? path_join(home, ".cache") : NULL;
    if (!parent)
        return NULL;
    const char *folder = path_join(parent, "makegrade");
    struct stat about;
    mkdir(parent, 0700);
    mkdir(folder, 0700);
    return stat(folder, &about) == 0 && about.st_uid == geteuid() && access(folder, W_OK) == 0
               ? folder
               : NULL;
}

/* Two steps may build the cache at once, so each builds a copy and renames it into place. */
static void build_cache(const struct jdk *jdk, const char *cache)
{
    scratch_sweep_in(path_folder(cache));
    const char *partial = scratch_make(path_folder(cache));
    compile_runner(jdk, partial);
    if (rename(partial, cache) != 0)
        folder_remove(partial);
}

/* The class archive only speeds up the compiler's start, so a failure to make it is ignored. */
static void make_archive(const struct jdk *jdk, const char *cache)
{
    const char *partial = scratch_make(path_folder(cache));
    const char *archive = path_join(partial, "compiler.jsa");
    if (run_uncharged(LIST(jdk->java, "-XX:+UseSerialGC", "-Xshare:dump",
                           format("-XX:SharedClassListFile=%s/class-list", cache),
                           format("-XX:SharedArchiveFile=%s", archive)),
                      path_join(partial, "log")))
        rename(archive, path_join(cache, "compiler.jsa"));
    folder_remove(partial);
}

/* Tests get only the listed modules, since some others give raw memory or a heap dump. */
static void read_modules(struct jdk *jdk, const char *cache)
{
    struct list allowed = {0};
    struct list wanted =
        list_words("java.base java.desktop java.logging java.management java.net.http java.sql "
                   "java.xml jdk.charsets jdk.crypto.ec jdk.localedata jdk.random jdk.zipfs");
    FOR_EACH (char, module, list_words(file_read(path_join(cache, "modules")).data)) {
        const char *name = substring(module, strcspn(module, "@"));
        if (list_has(wanted, name))
            list_add(&allowed, name);
    }
    jdk->modules = list_join(allowed, ",");
}

/* Confined code may be unable to reach the user's cache folder, so it gets links or copies. */
static bool copy_readable(const char *name, const char *path, const struct stat *about, void *to)
{
    const char *copy = path_join(to, name);
    if (S_ISDIR(about->st_mode))
        folder_make(copy);
    else if (link(path, copy) != 0)
        file_copy(path, copy);
    chmod(copy, S_ISDIR(about->st_mode) ? 0755 : 0444);
    return true;
}

static bool uses_jupiter(struct list graders)
{
    FOR_EACH (char, grader, graders)
        FOR_EACH (char, line, list_split(file_read_typed(grader).data, "\n")) {
            const char *use = strstr(line, "org.junit.jupiter."), *comment = strstr(line, "//");
            if (use && !(comment && comment < use) && line[strspn(line, " \t/")] != '*')
                return true;
        }
    return false;
}

static struct list junit_jars(bool jupiter)
{
    struct list jars = {0}, wanted = list_split(variable_or("JUNIT_CLASSPATH", DEBIANS_JUNIT), ":");
    if (jupiter && !*variable_or("JUNIT_CLASSPATH", ""))
        FOR_EACH (char, name, list_words(DEBIANS_JUPITER))
            list_add(&wanted, format("/usr/share/java/%s.jar", name));
    FOR_EACH (char, jar, wanted) {
        if (!is_file(jar))
            die("%s is missing. Install %s, or set JUNIT_CLASSPATH to the jars of JUnit 4%s and "
                "Hamcrest",
                jar, jupiter ? "junit5" : "junit4", jupiter ? ", JUnit 5" : "");
        list_add(&jars, path_absolute(jar));
    }
    return jars;
}

/* The lab's jars, and makegrade itself, may lie where confined code cannot read. */
static char *readable_copy(const char *path, const char *readable, const char *name)
{
    char *copy = path_join(readable, name);
    file_create(copy, file_read(path), false);
    chmod(copy, 0444);
    return copy;
}

static struct list readable_copies(struct list jars, const char *readable)
{
    struct list copies = {0};
    FOR_EACH (char, jar, jars)
        list_add(&copies,
                 readable_copy(jar, readable, format("library-%zu.jar", (size_t)copies.count)));
    return copies;
}

struct jdk jdk_prepare(struct student *student, struct list graders, struct list libraries)
{
    const char *javac = path_find_program("javac", path_search());
    if (!javac)
        die("javac is not installed, or is not on PATH. Install a JDK, such as "
            "default-jdk-headless");
    bool jupiter = uses_jupiter(graders);
    struct list jars = junit_jars(jupiter);
    const char *programs = path_folder(path_absolute(javac)), *kept = cache_folder(),
               *readable = student_readable_folder(student);
    struct jdk jdk = {.java = path_join(programs, "java"),
                      .junit = list_join(jars, ":"),
                      .jupiter = jupiter,
                      .libraries = readable_copies(libraries, readable)};
    const char *cache =
        path_join(kept ? kept : student_closed_folder(student), cache_name(&jdk, jars));
    if (!is_folder(cache))
        build_cache(&jdk, cache);
    if (kept && !exists(path_join(cache, "compiler.jsa")))
        make_archive(&jdk, cache);
    read_modules(&jdk, cache);
    jdk.version = version_in(cache);
    folder_walk(cache, copy_readable, (void *)readable);
    jdk.runner = path_join(readable, "runner.jar");
    jdk.patch = path_join(readable, "patch");
    if (student->confined)
        jdk.agent = readable_copy(home_helper("jvm-agent.so"), readable, "agent.so");
    const char *archive = path_join(readable, "compiler.jsa");
    jdk.archive = exists(archive) ? archive : NULL;
    list_extend(&student->sandbox.reads, jars);
    list_extend(&student->sandbox.reads, LIST(programs, path_join(path_folder(programs), "lib"),
                                              path_join(path_folder(programs), "conf")));
    return jdk;
}
