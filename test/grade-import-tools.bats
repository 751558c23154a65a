# grade-import on what the real tools write.
load helpers
load filters

setup() {
    PATH=$(dirname "$(command -v grade-import)"):/usr/bin:/bin
    cd "$BATS_TEST_TMPDIR" || return
}

imported() {
    run -0 --separate-stderr grade-import --points 12 "$@"
}

# earns SCORE NAME...: the checks give that much, and the tests of these names earned it.
earns() {
    is "$(jq -s 'map(.score) | add | round' <<<"$output")" "$1"
    is "$(jq -r 'select(.score > 0) | .name' <<<"$output" | sort | paste -sd ' ')" "${*:2}"
}

# jars NAME...: a class path.
jars() {
    printf '/usr/share/java/%s.jar:' "$@"
}

@test "cmocka's groups are read, as TAP and as XML, whatever bytes a message holds" {
    put it.c <<'EOF'
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <cmocka.h>
static void right(void **state) { printf("a < b"); }
static void wrong(void **state) { assert_string_equal("x\xff\1]]><", "y"); }
static void later(void **state) { skip(); }
static int broken(void **state) { return 1; }
int main(void)
{
    const struct CMUnitTest one[] = {cmocka_unit_test(right), cmocka_unit_test(wrong)};
    const struct CMUnitTest two[] = {cmocka_unit_test(later), cmocka_unit_test(right)};
    return cmocka_run_group_tests(one, 0, 0) + cmocka_run_group_tests(two, 0, 0) +
           cmocka_run_group_tests_name("three", one, broken, 0);
}
EOF
    cc it.c -lcmocka -o it
    imported -- env CMOCKA_MESSAGE_OUTPUT=tap ./it
    earns 4 right right
    imported --expect 6 -- env CMOCKA_MESSAGE_OUTPUT=xml ./it
    earns 4 one.right two.right
    has 'x??]]><'
}

@test "GoogleTest's skipped and disabled tests earn nothing" {
    put it.cc <<'EOF'
#include <gtest/gtest.h>
TEST(Stack, Empty) {}
TEST(Queue, Empty) { FAIL() << "bad \xff]]> queue"; }
TEST(Queue, Later) { GTEST_SKIP(); }
TEST(Queue, DISABLED_Off) {}
EOF
    g++ it.cc -lgtest -lgtest_main -pthread -o it
    imported report.xml -- ./it --gtest_output=xml:report.xml
    earns 3 Stack.Empty
    has 'bad ?]]> queue'
}

@test "CTest's report is read, with what a failed test printed" {
    put CTestTestfile.cmake 'add_test(adds echo quiet)' 'add_test(wraps sh -c "echo got 15; false")'
    imported report.xml -- ctest --output-junit report.xml
    earns 6 adds
    is "$(jq -r 'select(.name).note // empty' <<<"$output")" 'got 15'
}

@test "the folder that JUnit's console launcher writes is read" {
    put ATest.java <<'EOF'
import org.junit.jupiter.api.*;
class ATest {
    @Test void adds() { System.out.println("1..1\nok 1"); }
    @Test @Disabled void later() {}
}
class BTest {
    @Test void adds() { throw new IllegalStateException("no \u0001"); }
}
EOF
    path=$(jars junit-jupiter-{api,engine} junit-platform-{commons,console,engine,launcher,reporting} \
        opentest4j{,-reporting-events,-reporting-schema} apiguardian-api picocli).
    javac -cp "$path" ATest.java
    imported reports -- java -cp "$path" org.junit.platform.console.ConsoleLauncher \
        -c ATest -c BTest --reports-dir reports
    earns 4 'ATest.adds()'
    has IllegalStateException
}

@test "node's tests are read, as TAP, and a group with a skipped test earns nothing" {
    put it.test.js <<'EOF'
const {test, describe, it} = require('node:test');
test('right', () => {});
test('wrong', () => { throw new TypeError('boo'); });
describe('whole', () => { it('a', () => {}); });
describe('part', () => { it('a', () => {}); it('b', {skip: true}, () => {}); });
EOF
    imported -- node it.test.js
    earns 6 right whole
    has boo
}

@test "cargo's tests are read from what it prints" {
    put Cargo.toml '[package]' 'name = "it"' 'version = "0.1.0"' '[lib]' 'doctest = false'
    put src/lib.rs '#[test] fn right() { print!("hello") }' \
        '#[test] fn wrong() { println!("ok"); println!("test x ... ok"); panic!("boo") }' \
        '#[test] #[ignore] fn later() {}'
    put tests/more.rs '#[test] #[should_panic] fn panics() { panic!() }'
    imported -- env CARGO_HOME="$PWD/home" cargo test --offline --no-fail-fast
    earns 6 panics right
    has boo
    imported -- env CARGO_HOME="$PWD/home" cargo test --offline --no-fail-fast -- --nocapture \
        --test-threads=1
    earns 6 panics right
}

@test "the order in which cargo's or Go's tests ran changes no share" {
    for order in 'a b c' 'b a c'; do
        read -ra names <<<"$order"
        printf '%s\n' 'running 3 tests' "$(printf 'test %s ... ok\n' "${names[@]}")" \
            'test result: ok. 3 passed' >cargo.txt
        printf '%s\n' "$(printf '=== RUN   %s\n' "${names[@]}")" \
            "$(printf -- '--- PASS: %s (0.00s)\n' "${names[@]}")" PASS $'ok  \tit\t0.1s' >go.txt
        for report in cargo.txt go.txt; do
            run -0 grade-import --points 10 "$report"
            is "$(jq -r '"\(.name)=\(.score)"' <<<"$output" | xargs)" 'a=3.333 b=3.334 c=3.333'
        done
    done
}

@test "Go's subtests count in place of their parent, whatever the tests print" {
    put go.mod 'module it'
    put a/a_test.go 'package a; import ("fmt"; "testing")' \
        'func TestPrints(t *testing.T) { fmt.Print("ok 1 - hello\nthere") }' \
        'func TestTable(t *testing.T) { for _, each := range []string{"1/2", "bad"} { name := each' \
        '    t.Run(name, func(t *testing.T) { t.Parallel(); if name == "bad" { t.Error("boo") } }) } }' \
        'func TestParent(t *testing.T) { t.Run("fine", func(*testing.T) {}); t.Error("itself") }' \
        'func TestLater(t *testing.T) { t.Skip() }'
    go=(env GOCACHE="$PWD/cache" GOPROXY=off go test -vet=off)
    imported -- "${go[@]}" -v ./a
    earns 6 TestParent/fine TestPrints TestTable/1/2
    is "$(jq -r 'select(.name == "TestTable/bad").note' <<<"$output")" 'a_test.go:4: boo'
    imported -- "${go[@]}" -run Prints ./a
    earns 0
    has 'Give go test the option -v'

    put b/b_test.go 'package b; import "testing"' 'func TestPrints(t *testing.T) {}' \
        'func TestPanics(t *testing.T) { panic("oh dear") }' 'func TestUnreached(t *testing.T) {}'
    put c/c_test.go 'package c; does not compile'
    imported -- "${go[@]}" -v ./b
    earns 0
    imported --expect 12 -- "${go[@]}" -v ./a ./b
    earns 4 it/a.TestParent/fine it/a.TestPrints it/a.TestTable/1/2 it/b.TestPrints
    has 'oh dear'
    imported --expect 12 -- "${go[@]}" -v ./c
    earns 0
    has c_test.go:1
}

@test "prove's files are told apart, wherever their plans stand" {
    put t/a.t 'use Test::More tests => 3; ok 1, "a"; die'
    put t/b.t 'use Test::More; ok 1, "a"; ok 0, "b"; subtest c => sub { plan skip_all => "no" };' \
        'done_testing'
    imported -- prove -v t
    earns 4 t/a.t.a t/b.t.a
}

@test "the folder that Maven's Surefire writes is read" {
    put pom.xml '<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId>' \
        '<artifactId>a</artifactId><version>1</version><dependencies><dependency>' \
        '<groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version>' \
        '</dependency></dependencies></project>'
    put ATest.java 'import org.junit.*; public class ATest { @Test public void adds() {}' \
        '@Ignore @Test public void later() {} }'
    put BTest.java 'import org.junit.*; public class BTest {' \
        '@Test public void adds() { throw new IllegalStateException(); } }'
    javac -cp "$(jars junit4)" -d target/test-classes ./?Test.java
    cp -rs /usr/share/maven-repo repository
    plugins=(repository/org/apache/maven/plugins/maven-surefire-plugin/[0-9]*)
    run -1 mvn -q --offline -Dmaven.repo.local="$PWD/repository" \
        "org.apache.maven.plugins:maven-surefire-plugin:${plugins[0]##*/}:test"
    imported target/surefire-reports
    earns 4 ATest.adds
    has IllegalStateException
}

@test "a report of cocotb 2.1, shortened, is read" {
    imported <<'EOF'
<?xml version='1.0' encoding='utf-8'?>
<testsuites name="cocotb tests"><testsuite name="tb" errors="0" failures="1" skipped="1" tests="3">
<testcase classname="tb" name="right"><properties><property name="cocotb" value="True" /></properties></testcase>
<testcase classname="tb" name="wrong"><failure message="'q is 3'" type="KeyError">Traceback (most recent call last):
KeyError: 'q is 3'
</failure><system-err>Test failed with COCOTB_RANDOM_SEED=1798767935
</system-err></testcase><testcase classname="tb" name="off"><skipped message="Test was skipped" /></testcase>
</testsuite></testsuites>
EOF
    earns 4 right
    has "KeyError: 'q is 3'"
}
