#!/bin/bash
set -euo pipefail

echo 'class Hello { public static void main(String[] a) { System.out.println("ok"); } }' >Hello.java
javac Hello.java
java Hello
