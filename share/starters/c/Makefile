STEPS    = larger
PACKAGES = gcc libc6-dev

larger.title       = The larger of two numbers
larger.points      = 10
larger.starts_from = larger.c
larger.evaluate    = grade-cases --build 'cc -o larger larger.c' checks/cases -- ./larger

include $(shell grade-config --mk)
