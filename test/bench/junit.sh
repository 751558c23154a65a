#!/bin/bash
# A grader of five tests, confined, against javac followed by java.
export XDG_CACHE_HOME=$PWD/cache
junit=/usr/share/java/junit4.jar:/usr/share/java/hamcrest-core.jar
mkdir work && cd work || exit
echo 'public class Twice { static int of(int n) { return 2 * n; } }' >Twice.java
{
    echo 'public class Grader {'
    for n in 1 2 3 4 5; do
        echo "@org.junit.Test public void of$n() { org.junit.Assert.assertEquals(2 * $n, Twice.of($n)); }"
    done
    echo '}'
} >../Grader.java
printf '%s\n' "javac -cp $junit -d ../classes ../Grader.java Twice.java &&" \
    "java -cp $junit:../classes org.junit.runner.JUnitCore Grader" >../plain.sh
graded='grade-junit --confine --points 5 ../Grader.java'
$graded | jq -es 'map(.score) | add == 5' >/dev/null

TURNS=7 ratio "five tests, confined / javac and java" 0.6 "sh ../plain.sh" "$graded" --runs 3
