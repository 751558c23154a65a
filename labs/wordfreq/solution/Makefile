# Builds wordfreq. To use it yourself, say: make -f Makefile
CFLAGS = -std=c11 -Wall -O1 -Iinclude

# BEGIN SOLUTION
wordfreq: $(wildcard src/*.c include/*.h)
	$(CC) $(CFLAGS) -o $@ $(filter %.c,$^)
# STUB: # TODO: a rule that makes wordfreq from every .c file in src/.
# END SOLUTION
