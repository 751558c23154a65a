STEPS    = larger
PACKAGES = python3-ipykernel

larger.title       = The larger of two numbers
larger.starts_from = larger.ipynb
larger.evaluate    = grade-notebook larger.ipynb

include $(shell grade-config --mk)
