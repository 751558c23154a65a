# Compiles, once for all machines, the programs whose compiler is not what is being tried.
all: $(basename $(wildcard c/*.c c/*.cpp rust/*.rs)) classes

CFLAGS = -Wall -Werror
LDLIBS = -pthread

rust/%: rust/%.rs
	rustc -C strip=symbols -o $@ $<

classes:
	javac java/*.java
