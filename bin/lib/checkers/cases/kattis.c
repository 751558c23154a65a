#include "checkers/cases/kattis.h"
#include "checkers/cases/metadata.h"
#include "run/exposure.h"
#include "run/step.h"
#include "run/student.h"
#include "score/points.h"

struct problem {
    const char *data; /* absolute */
    struct list flags;
    struct validator *validator; /* NULL for the default one */
    bool own_judge, interactive, legacy;
    bool scoring, validator_scores;
};

/* What the YAML files say at one place in data/. */
struct settings {
    jv own, all;          /* ALL includes what is inherited */
    struct list requires; /* groups that must pass first */
    bool secret;          /* one of those files is */
};

static struct settings with_file(struct settings settings, const char *path)
{
    if (!is_file(path))
        return settings;
    jv more = metadata_parse(file_read(path), path);
    if (same(json_get_text(more, "grading", ""), "custom") || json_has(more, "scoring") ||
        json_has(more, "static_validation_score"))
        die("%s: a custom grader, `scoring` and static validation cannot be graded here", path);
    struct list requires = metadata_words(more, "require_pass");
    list_extend(&requires, settings.requires);
    return (struct settings){jv_object_merge(jv_copy(settings.own), jv_copy(more)),
                             jv_object_merge(jv_copy(settings.all), more), requires,
                             settings.secret || (step_facts()->secret && !file_is_open(path))};
}

static struct settings inside(struct settings settings, const char *folder)
{
    settings.own = jv_object();
    settings = with_file(settings, path_join(folder, "testdata.yaml"));
    return with_file(settings, path_join(folder, "test_group.yaml"));
}

static const char *name_of(const struct problem *problem, const char *path)
{
    return path + strlen(problem->data) + 1;
}

static struct group *read_case(const struct problem *problem, struct listing *listing,
                               const char *stem, struct settings settings)
{
    const char *path = path_join(listing->folder, stem), *name = name_of(problem, path);
    settings = with_file(settings, format("%s.yaml", path));
    /* Beside an answer, NAME.out only illustrates the statement. */
    if (listing_part(listing, stem, ".ans"))
        json_set(&listing->present, format("%s.out", stem), jv_null());
    struct test_case *test = case_read(listing, stem, name);
    test->hidden |= settings.secret;
    test->hint = json_get_text(settings.all, "hint", test->hint);
    list_extend(&test->arguments, metadata_words(settings.all, "args"));
    test->interactive = problem->interactive;
    test->validator = problem->validator;
    list_extend(&test->flags, problem->flags);
    list_extend(&test->flags, metadata_words(settings.all, "output_validator_flags"));
    list_extend(&test->flags, metadata_words(settings.all, "output_validator_args"));
    if (!problem->validator && !problem->own_judge) {
        struct comparison how = metadata_comparison(test->flags, path);
        test->how = memcpy(allocate(sizeof how), &how, sizeof how);
    }
    struct group *check =
        NEW(struct group, .name = name, .hint = "", .weight = 1, .requires = settings.requires);
    if (problem->scoring && path_within(name, "secret"))
        test->top_score = check->weight = points_number(
            json_get_text(settings.all, "accept_score", "1"), format("accept_score for %s", path));
    list_add(&check->cases, test);
    return check;
}

enum aggregation { SUM, AVERAGE, LEAST, ALL_OR_NOTHING };

static enum aggregation aggregation_of(const struct problem *problem, const char *folder,
                                       struct settings settings)
{
    const char *name = name_of(problem, folder);
    if (!problem->scoring || !path_within(name, "secret"))
        return strchr(name, '/') ? ALL_OR_NOTHING : SUM;
    bool is_group = strchr(name, '/') && is_file(path_join(folder, "test_group.yaml"));
    const char *stated = json_get_text(settings.own, "score_aggregation", NULL);
    const char *word = stated ? stated : is_group && !problem->legacy ? "pass-fail" : "sum";
    FOR_EACH (char, flag, metadata_words(settings.all, "grader_flags"))
        if (list_has(LIST("sum", "avg", "min", "max"), flag))
            word = flag;
    const char *const words[] = {"sum", "avg", "min", "pass-fail"};
    for (enum aggregation each = SUM; each <= ALL_OR_NOTHING; each++)
        if (same(word, words[each]))
            return each;
    die("%s: scores cannot be combined by \"%s\" here", folder, word);
}

/* What FOLDER is worth in all, or -1 if that follows from its cases. */
static double stated_worth(const struct problem *problem, const char *folder,
                           struct settings settings, struct list checks)
{
    const char *most = json_get_text(settings.own, "max_score", NULL);
    const char *name = name_of(problem, folder);
    struct list range = metadata_words(settings.own, "range");
    if (!problem->scoring || !path_within(name, "secret"))
        return -1;
    if (!most && problem->validator_scores && range.count == 2)
        most = range.items[1];
    if (!most && same(name, "secret") && !problem->legacy &&
        !json_has(settings.all, "accept_score"))
        most = "100";
    /* Where there are groups, each says what it is worth. */
    const struct group *first = checks.items[0];
    if (!most || first->is_weighed)
        return -1;
    return points_number(most, format("the highest score of %s", folder));
}

static void scale(struct list checks, double factor)
{
    FOR_EACH (struct group, check, checks) {
        check->weight *= factor;
        FOR_EACH (struct test_case, test, check->cases)
            test->top_score *= factor;
    }
}

static struct list merged(struct list checks, const char *name, bool takes_least)
{
    struct group *whole =
        NEW(struct group, .name = name, .hint = "", .weight = INFINITY, .takes_least = takes_least);
    FOR_EACH (struct group, check, checks) {
        whole->weight = fmin(whole->weight, check->weight);
        whole->is_weighed |= check->is_weighed;
        list_extend(&whole->cases, check->cases);
        FOR_EACH (char, required, check->requires)
            list_add_new(&whole->requires, required);
    }
    struct list one = {0};
    list_add(&one, whole);
    return one;
}

static struct list read_folder(const struct problem *problem, const char *folder,
                               struct settings settings, bool is_operand)
{
    const char *name = name_of(problem, folder);
    if (list_split(name, "/").count > FOLDER_DEPTH_LIMIT)
        die("%s is nested more than %d deep", folder, FOLDER_DEPTH_LIMIT);
    settings = inside(settings, folder);
    struct listing listing = listing_read(folder);
    struct list checks = {0};
    list_sort_unique(&listing.stems); /* Kattis's order, on which require_pass relies */
    FOR_EACH (char, stem, listing.stems) {
        const char *inner = listing_part(&listing, stem, "");
        if (!inner || listing_part(&listing, stem, ".in"))
            list_add(&checks, read_case(problem, &listing, stem, settings));
        if (inner)
            list_extend(&checks, read_folder(problem, inner, settings, false));
    }
    if (!checks.count)
        return checks;
    enum aggregation aggregation = aggregation_of(problem, folder, settings);
    if (aggregation == AVERAGE)
        scale(checks, 1 / (double)checks.count);
    if (aggregation >= LEAST && (problem->scoring || !is_operand))
        checks = merged(checks, name, aggregation == LEAST);
    double worth = stated_worth(problem, folder, settings, checks), sum = 0;
    FOR_EACH (struct group, check, checks) {
        sum += check->weight;
        check->is_weighed |= worth >= 0;
    }
    if (worth >= 0 && sum > 0)
        scale(checks, worth / sum);
    return checks;
}

static struct validator *find_validator(const char *package, bool is_needed)
{
    FOR_EACH (char, name, LIST("output_validator", "output_validators"))
        if (is_folder(path_join(package, name)))
            return NEW(struct validator, .source = path_join(package, name));
    if (is_needed)
        die("%s has no output_validator/, which its problem.yaml calls for. Add it, or give "
            "--validator",
            package);
    return NULL;
}

static struct problem read_problem(const char *data, bool own_judge)
{
    const char *package = path_folder(data), *path = path_join(package, "problem.yaml");
    jv about = is_file(path) ? metadata_parse(file_read(path), path) : jv_object();
    struct list kinds = metadata_words(about, "type");
    list_extend(&kinds, metadata_words(about, "validation"));
    FOR_EACH (char, kind, kinds)
        if (!list_has(list_words("pass-fail scoring interactive default custom score"), kind))
            die("%s: a problem of the kind \"%s\" cannot be graded here", path, kind);
    if (same(json_get_text(json_get(about, "scoring"), "objective", ""), "min") ||
        same(json_get_text(json_get(about, "grading"), "objective", ""), "min"))
        die("%s: a score that is to be low cannot be turned into points", path);
    struct problem problem = {
        .data = data,
        .flags = metadata_words(about, "validator_flags"),
        .own_judge = own_judge,
        .interactive = list_has(kinds, "interactive"),
        .legacy = starts_with(json_get_text(about, "problem_format_version", "legacy"), "legacy"),
        .scoring = list_has(kinds, "scoring"),
        .validator_scores = list_has(kinds, "score"),
    };
    bool is_needed = problem.interactive || list_has(kinds, "custom");
    if (!own_judge && (is_needed || !problem.legacy))
        problem.validator = find_validator(package, is_needed);
    if (problem.validator && is_in_steps_work(problem.validator->source))
        die("%s would run unconfined, but lies in work/, where a student could have put it. Keep "
            "the problem in the lab's own folders",
            problem.validator->source);
    return problem;
}

static bool holds_answers(const char *folder)
{
    FOR_EACH (char, name, folder_files(folder))
        if (ends_with(name, ".ans"))
            return true;
    return false;
}

/* The problem's data/ that the absolute PATH is, holds or lies in; or NULL. */
static const char *find_data(const char *path)
{
    if (is_file(path_join(path, "problem.yaml")) && is_folder(path_join(path, "data")))
        return path_absolute(path_join(path, "data"));
    for (const char *at = path, *below = NULL; !same(at, "/"); at = path_folder(at)) {
        if (same(path_base(at), "data") &&
            (below ? same(below, "secret") || same(below, "sample")
                   : is_folder(path_join(at, "secret")) || is_folder(path_join(at, "sample"))) &&
            (is_file(path_join(path_folder(at), "problem.yaml")) || holds_answers(at)))
            return at;
        below = path_base(at);
    }
    return NULL;
}

bool kattis_is_problem(const char *folder)
{
    return find_data(path_absolute(folder)) != NULL;
}

struct list kattis_read(const char *folder, bool own_judge)
{
    const char *path = path_absolute(folder), *data = find_data(path);
    struct list checks = {0};
    if (!data)
        return checks;
    struct problem problem = read_problem(data, own_judge);
    /* A link may lead out of hidden/. */
    struct settings settings = {jv_object(), jv_object(),
                                .secret = strstr(format("/%s/", folder), "/hidden/")};
    if (path_within(path, data) && !same(path, data)) {
        const char *above = data;
        FOR_EACH (char, part, list_split(name_of(&problem, path), "/")) {
            settings = inside(settings, above);
            above = path_join(above, part);
        }
        checks = read_folder(&problem, path, settings, true);
    } else {
        settings = inside(settings, data);
        checks = read_folder(&problem, path_join(data, "sample"), settings, false);
        struct list secret = read_folder(&problem, path_join(data, "secret"), settings, false);
        if (problem.scoring && secret.count)
            scale(checks, 0);
        list_extend(&checks, secret);
    }
    if (!checks.count)
        die("%s holds no cases. Each is a pair of files, NAME.in and NAME.ans", folder);
    return checks;
}
