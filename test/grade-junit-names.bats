#!/usr/bin/env bats
# Whose class a grader gets when the student's is named like one of the JDK's.
load helpers
load junit

# stack_lab [SETTING]...: a grader of a Stack, which java.util has too, and a broken one in src/.
stack_lab() {
    java_lab 1 "$@"
    grader <<<'@Test public void t() { assertTrue(new Stack<Integer>().isEmpty()); }'
    sed -i '1i import java.util.*;' checks/Grader.java
    put src/Stack.java 'public class Stack<T> { boolean isEmpty() { return false; } }'
}

@test "a lab that leaves open whose Stack is tested stops, whether or not the student has one" {
    stack_lab
    run -2 make j j.starts_from=src
    has "add its file to \`starts_from\`"
    mv src/Stack.java src/notes.txt
    run -2 make j j.starts_from=src
    has "import java.util.Stack;"
    sed -i '1i import java.util.Stack;' checks/Grader.java
    run -0 make j j.starts_from=src
    is "$(scored)" "t=1/1"
}

@test "a Stack that starts_from names is the one tested, and the JDK's never stands in for it" {
    stack_lab 'j.starts_from = src src/Stack.java'
    run -0 make j
    is "$(scored)" "t=0/1"
    sed -i s/false/true/ src/Stack.java
    run -0 make j
    is "$(scored)" "t=1/1"
    for source in 'class Pile {}' 'package mine; public class Stack {}'; do
        put src/Stack.java "$source"
        run -0 make j
        is "$(scored)" "The tests run=0/1"
        has "Stack.java must define the class Stack"
    done
}

@test "a one-file lab runs with * imports, whatever its file is called" {
    java_lab 1 'j.starts_from = Shapes.java'
    put Shapes.java 'class Circle {}'
    grader <<<'@Test public void t() { assertTrue(new ArrayList<>().add(new Circle())); }'
    sed -i '1i import java.util.*;' checks/Grader.java
    run -0 make j
    is "$(scored)" "t=1/1"
}

@test "a Stack that has a template in the student's folder is the one tested" {
    stack_lab 'j.starts_from = src'
    sed -i 's/assertTrue/List<Integer> jdks = new ArrayList<>(); &/' checks/Grader.java
    put partial/src/Stack.java '// TODO'
    run -0 make j
    is "$(scored)" "t=0/1"
    sed -i s/false/true/ src/Stack.java
    run -0 make j
    is "$(scored)" "t=1/1"
    mv src/Stack.java src/notes.txt
    run -0 make j
    has "Stack.java must define the class Stack"
}

@test "an added class that may be the one under test scores 0, and is named" {
    stack_lab 'j.accepts = src/*.java'
    sed -i 's/assertTrue/Calc.add(1, new StringBuilder().length()); &/' checks/Grader.java
    put src/StringBuilder.java 'public class StringBuilder {}'
    run -0 make j
    is "$(scored)" "The tests run=0/1"
    has "your class Stack from java.util.Stack"
    has "your class StringBuilder from java.lang.StringBuilder"
    rm src/*
    put src/Test.java 'class Test {} class Queue {}'
    run -0 make j
    is "$(scored)" "t=1/1"
}

@test "a class in a package that the grader does not import may be named like the JDK's" {
    java_lab 1 'j.accepts = mine/*.java'
    put mine/Path.java 'package mine; public class Path { public int steps = 2; }'
    calc 'static int steps() { return new mine.Path().steps; }'
    grader <<<'@Test public void a() { assertEquals(Path.of("a/b").getNameCount(), Calc.steps()); }'
    run -0 make j
    has "j: 1/1"
}
