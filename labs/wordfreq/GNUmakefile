# Named GNUmakefile, which make prefers, because the students write a Makefile of their own.
STEPS    = build cases memory unseen speed report
PACKAGES = gcc libc6-dev
MARKS    = hidden/marks.csv

program = Makefile src/main.c src/rank.c src/table.c src/word.c include/wordfreq.h
added   = src/*.c include/*.h

build.title        = Building
build.description  = Build wordfreq with your Makefile
build.points       = 0
build.starts_from  = $(program)
build.accepts      = $(added)
build.evaluate     = grade-assert attempt 0 'make builds wordfreq' --timeout 60 -- make wordfreq

cases.title        = Counting words
cases.description  = Run the examples in checks/cases
cases.points       = 16
cases.starts_from  = $(program)
cases.accepts      = $(added)
cases.evaluate     = grade-cases --build 'make wordfreq' checks/cases -- ./wordfreq

# Not through the student's Makefile, which could leave the sanitizers out. Without use_stacks=0, a
# table that main never frees would pass for being still in use.
sanitize = gcc -g -Iinclude -fsanitize=address,undefined -fno-sanitize-recover=all -o asan src/*.c
checked  = env ASAN_OPTIONS=print_legend=0 LSAN_OPTIONS=use_stacks=0:use_registers=0 ./asan

memory.title       = Memory errors
memory.description = Look for overflows and leaks with AddressSanitizer
memory.points      = 6
memory.starts_from = $(program)
memory.accepts     = $(added)
memory.evaluate    = grade-cases --build '$(sanitize)' checks/memory -- $(checked)

unseen.title       = Hidden cases
unseen.points      = 8
unseen.starts_from = $(program)
unseen.accepts     = $(added)
unseen.evaluate    = grade-cases --build 'make wordfreq' hidden/cases -- ./wordfreq

speed.title        = Speed
speed.description  = Time wordfreq on a long text
speed.points       = 5
speed.starts_from  = $(program)
speed.accepts      = $(added)
speed.evaluate     = sh checks/speed.sh

report.title       = Report
report.description = Answer the questions in REPORT.md, which the staff grade by hand
report.points      = 5
report.starts_from = REPORT.md

include $(or $(wildcard ../../mk/lab.mk),$(shell grade-config --mk))
