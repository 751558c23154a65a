STEPS    = rules patio testing
PACKAGES = gcc libc6-dev

rules.title         = No ready-made roots
rules.points        = 0
rules.starts_from   = patio.c
rules.evaluate      = grade-calls --ban sqrt,sqrtf,sqrtl,pow,powf,powl

patio.title         = Laying the patio
patio.points        = 6
patio.starts_from   = patio.c
patio.requires      = rules
patio.evaluate      = grade-cases --build 'cc -o patio patio.c' --any-prompt --timeout 1 \
                      checks/dialogues -- ./patio

testing.title       = Your tests
testing.points      = 4
testing.starts_from = tests/
testing.evaluate    = grade-tests --right solution/patio.c --faulty hidden/faulty/ \
                      --build 'cc -o patio patio.c' --cases '--any-prompt --timeout 1' \
                      tests -- ./patio

include $(or $(wildcard ../../mk/lab.mk),$(shell grade-config --mk))
