STEPS    = larger
PACKAGES = python3-pytest

larger.title       = The larger of two numbers
larger.points      = 10
larger.starts_from = larger.py
larger.evaluate    = grade-pytest checks/test_larger.py

include $(shell grade-config --mk)
